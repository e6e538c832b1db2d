"""The `simulate` command, which plays bots against each other and reports how they fared."""

import os
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from parlour.arena.bout import Outcome
from parlour.arena.plan import Plan, read_entrants
from parlour.arena.results import BotResult, Interval, Results, results
from parlour.arena.runner import outcomes
from parlour.cli.arguments import (
    AsJson,
    GameName,
    PresetName,
    RuleSettings,
    WrongArgument,
    checking_arguments,
    user_path,
)
from parlour.cli.output import say, say_json, say_table
from parlour.cli.playing import chosen_game, chosen_rules
from parlour.core.manifest import LEVELS
from parlour.core.text import counted
from parlour.games import GAMES
from parlour.store.files import cause, make_folder

_USUAL_SETS = 10
_MOST_MATCHES = 1_000_000
_MOST_JOBS = 256

_BOTS_HELP = f"Each is {', '.join(LEVELS)} or exec:COMMAND."
_SEED_HELP = "The same arguments give the same matches."
_Bots = Annotated[str, typer.Option(metavar="A,B,...", help=_BOTS_HELP)]
_Matches = Annotated[int | None, typer.Option(metavar="N", help="Default: ten for each bot.")]
_Seed = Annotated[str, typer.Option(metavar="TEXT", help=_SEED_HELP)]
_Jobs = Annotated[int, typer.Option(metavar="N", help="Processes to play in.")]
_Out = Annotated[str | None, typer.Option(metavar="DIR", help="Keep the logs in this folder.")]


def simulate(
    context: typer.Context,
    game_name: GameName,
    bots: _Bots,
    matches: _Matches = None,
    seed: _Seed = "arena",
    preset: PresetName = None,
    rule: RuleSettings = None,
    jobs: _Jobs = 1,
    out: _Out = None,
    as_json: AsJson = False,
) -> int:
    """Play bots against each other on paired deals."""
    with checking_arguments():
        game = chosen_game(game_name)
        entrants = tuple(read_entrants(bots))
        # Refuses a number of players that the game does not allow.
        game.rules_for({}, len(entrants))
        if matches is None:
            matches = _USUAL_SETS * len(entrants)
        _check_count("--matches", matches, _MOST_MATCHES)
        _check_count("--jobs", jobs, _MOST_JOBS)
        rules = chosen_rules(game, preset, rule, len(entrants))
        plan = Plan(game.name, entrants, rules, seed, matches, user_path(out) if out else None)
        # Refuses a seed that will be too long once the last set's number is added.
        plan.header(matches - 1)
    _prepare_folder(plan)
    found = results(plan, _play(plan, jobs, with_bar=not context.obj.plain))
    if as_json:
        say_json(asdict(found))
    else:
        _report(plan, found)
    return 130 if found.interrupted else 0


def _check_count(option: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise WrongArgument(f"{option} should be a number from 1 to {most:,}")


def _prepare_folder(plan: Plan) -> None:
    if plan.out is None:
        return
    try:
        make_folder(plan.out)
    except OSError as error:
        raise WrongArgument(f"cannot keep logs in {plan.out}: {cause(error)}") from None
    for path in map(plan.log_path, range(plan.matches)):
        if path and os.path.lexists(path):
            reason = "Parlour never overwrites a file; choose another --out"
            raise WrongArgument(f"{path} already exists, and {reason}")


def _play(plan: Plan, jobs: int, *, with_bar: bool) -> list[Outcome]:
    """Plays the matches. After Ctrl+C, it returns those that were finished."""
    console = Console(stderr=True)
    can_draw = sys.stderr is not None and sys.stderr.isatty() and not console.is_dumb_terminal
    is_hidden = not (with_bar and can_draw)
    columns = ("Matches", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=is_hidden
    )
    task = bar.add_task("", total=plan.matches)
    played = []
    with suppress(KeyboardInterrupt), bar, closing(outcomes(plan, jobs)) as finishing:
        for outcome in finishing:
            played.append(outcome)
            bar.advance(task)
    return played


def _report(plan: Plan, found: Results) -> None:
    if found.interrupted:
        say(f"Stopped after {found.matches:,} of {counted(plan.matches, 'match', 'matches')}.")
    game = GAMES[plan.game]
    matches = counted(found.matches, "match", "matches")
    rounds = f"{counted(found.rounds, 'round')} ({found.blocked:,} blocked)"
    say(f"{game.title}: {matches}, {rounds}, {counted(found.actions, 'action')}.", "")
    headings = ["Matches", "won (95%)", "Rounds", "Points", "share (95%)", "Bot"]
    say_table([headings, *map(_row, found.bots)], "><>><<")
    if any(bot.points < 0 for bot in found.bots):
        say("", "A total is below zero, so the points cannot be put as shares.")
    if not game.engine.scorekeeping.points_are_good:
        say("", "A point is a round lost, so fewer is better.")
    if found.matches % len(plan.entrants):
        say("", f"Luck cancels best when the matches are a multiple of {len(plan.entrants)}.")


def _row(bot: BotResult) -> list[str]:
    return [
        f"{bot.matches_won:,}",
        _share(bot.matches_share, bot.matches_interval),
        f"{bot.rounds_won:,}",
        f"{bot.points:,}",
        _share(bot.points_share, bot.points_interval),
        bot.name,
    ]


def _share(share: float | None, interval: Interval | None) -> str:
    if share is None:
        return "-"
    if interval is None:
        return f"{share:.1%}"
    return f"{share:.1%} ({100 * interval.low:.1f}-{100 * interval.high:.1f})"
