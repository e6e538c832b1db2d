"""`play`, `resume` and `replay`."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from parlour.cli.arguments import (
    AsciiOnly,
    GameName,
    PaceName,
    Plain,
    PresetName,
    RuleSettings,
    ThemeName,
    WrongArgument,
    checking_arguments,
    chosen_screen,
    user_path,
)
from parlour.cli.output import warn
from parlour.cli.screen import Screen, latest_log
from parlour.core.errors import unknown
from parlour.core.manifest import LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import listed
from parlour.games import GAMES, game_named
from parlour.play.account import Account
from parlour.play.seating import daily_match, seats_for, seats_typed, usual_players
from parlour.store.folders import bundled_replays
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log

ChildLock = Annotated[
    bool,
    typer.Option("--lock", help="The child lock: only a grown-up can leave the game."),
]


def _with_lock(screen: Screen, lock: bool) -> Screen:
    if lock and screen.plain:
        raise WrongArgument("--lock works only full-screen, so it cannot go with --plain")
    return screen._replace(lock=lock)


def play(
    context: typer.Context,
    game_name: GameName,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help='Names and bots in seat order, as in "Ada,Ben,bot:steady". '
            f"After bot: comes {listed(LEVELS, 'or')}.",
        ),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same seed gives the same deals.")
    ] = None,
    preset: PresetName = None,
    rule: RuleSettings = None,
    daily: Annotated[
        bool, typer.Option("--daily", help="Today's short match, the same for everyone.")
    ] = False,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Where to keep the log. It must not exist.")
    ] = None,
    pace: PaceName = None,
    lock: ChildLock = False,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
    plain: Plain = False,
) -> int:
    """Start a match."""
    screen = _with_lock(chosen_screen(context, theme, ascii_only, plain, pace), lock)
    account = Account()
    settings = account.settings_file.settings
    with checking_arguments():
        game = chosen_game(game_name)
        if daily and (rule or (players, seed, preset) != (None, None, None)):
            raise WrongArgument(
                "--daily is the same for everyone, "
                "so it takes no --players, --seed, --preset or --rule"
            )
        if daily:
            match = daily_match(game, settings.name)
        else:
            if players is None:
                seats = seats_for(usual_players(game, settings.name))
            else:
                seats = seats_typed(game, players)
            proposed = {} if preset else settings.proposed_rules(game)
            rules = proposed | chosen_rules(game, preset, rule, len(seats))
            match = new_match(game, seats, rules, seed)
    path = None if save is None else _free_path(save)
    screen.check_usable()
    return screen.open(Ledger.start(match, account.saves, path))


def chosen_game(typed: str) -> Game:
    """The game of that name. Someone who names a preset instead is told how to ask for it."""
    name = _hyphenated(typed)
    if name not in GAMES:
        for game in GAMES.values():
            for key, preset in game.presets.items():
                if name in (key, _hyphenated(preset.title)):
                    advice = f"say {game.name} --preset {key}"
                    raise WrongArgument(f"{preset.title} is a way to play {game.title}; {advice}")
    return game_named(name)


def _hyphenated(words: str) -> str:
    return "-".join(words.lower().replace("_", " ").split())


def chosen_rules(
    game: Game, preset: str | None, settings: list[str] | None, players: int
) -> dict[str, Any]:
    rules = {} if preset is None else Account().mixes.named(game, preset).sets(players)
    settings = [re.sub(r"^\s*([\w-]+)[ :]+(?=\w)", r"\1=", setting) for setting in settings or ()]
    return {**rules, **dict(map(game.engine.house_rules.read_setting, settings))}


def _free_path(text: str) -> Path:
    path = user_path(text)
    if not text or text.endswith(("/", os.sep)) or os.path.isdir(path):
        raise WrongArgument(
            f"--save takes the name of a new file, such as {Path(text, 'match.jsonl')}"
        )
    if os.path.lexists(path):
        raise WrongArgument(
            f"{text} already exists, and Parlour never overwrites a file; "
            "resume it, or choose another"
        )
    return path


def resume(
    context: typer.Context,
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Default: the latest unfinished match.")
    ] = None,
    pace: PaceName = None,
    lock: ChildLock = False,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
    plain: Plain = False,
) -> int:
    """Go on with a match, exactly where it stopped."""
    screen = _with_lock(chosen_screen(context, theme, ascii_only, plain, pace), lock)
    return screen.resume(None if file is None else user_path(file))


def replay(
    context: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE | NAME]",
            help="A log, or an example such as going-rummy. Default: the latest match.",
        ),
    ] = None,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
    plain: Plain = False,
) -> int:
    """Step through a match."""
    screen = chosen_screen(context, theme, ascii_only, plain, None)
    path = latest_log(unfinished=False) if file is None else log_or_example(file)
    return screen.open(read_match(path))


def read_match(path: Path) -> Match:
    """Reads a log. Warns of a torn tail, and raises BadLog for anything worse."""
    reading = read_log(path)
    if reading.warning:
        warn(reading.warning)
    return reading.match


def named_log(text: str) -> Path:
    """The file, or if there is none the example of that name."""
    path = user_path(text)
    return path if os.path.isfile(path) else bundled_replays().get(_hyphenated(text), path)


def log_or_example(text: str) -> Path:
    path = named_log(text)
    if os.path.lexists(path) or path.suffix or path.name != text:
        return path
    raise WrongArgument(f"there is no such file, and {unknown('replay', text, bundled_replays())}")
