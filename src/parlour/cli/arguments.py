"""Options that several commands share, and how a wrong one is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from parlour.cli.screen import Screen
from parlour.core.errors import ParlourError, unknown
from parlour.store.preferences.choices import Pace

if TYPE_CHECKING:
    from parlour.core.manifest import Game

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="Which game, such as rummy or old-maid.", show_default=False)
]
PresetName = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help="A set of house rules: family, or for Rummy classic.")
]
RuleSettings = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, such as target=250. Repeatable.")
]
ThemeName = Annotated[str | None, typer.Option("--theme", metavar="NAME", help="The colour theme, for this run.")]
AsciiOnly = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]
Plain = Annotated[bool, typer.Option("--plain", help="Ordinary lines of text and typed commands, not full-screen.")]
PaceName = Annotated[
    str | None, typer.Option("--pace", metavar="PACE", help="How quickly bots move: slow, normal, fast or instant.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value, for scripts.")]


class WrongArgument(ParlourError):
    """Exits 2."""


@contextmanager
def checking_arguments() -> Iterator[None]:
    """Whatever is refused in here is the fault of the command line."""
    try:
        yield
    except ParlourError as error:
        raise WrongArgument(str(error)) from None


def chosen_screen(context: typer.Context, theme: str | None, ascii_only: bool, plain: bool, pace: str | None) -> Screen:
    """These options, over any that came before the command."""
    before: Screen = context.obj or Screen()
    return Screen(
        before.theme if theme is None else _known_theme(theme),
        ascii_only or before.ascii_only,
        plain or before.plain,
        None if pace is None else _known_pace(pace),
    )


def _known_theme(name: str) -> str:
    from parlour.store.preferences.shelf import theme_files

    themes = {theme.lower(): theme for theme in theme_files()}
    if name.lower() not in themes:
        raise WrongArgument(unknown("theme", name, themes.values()))
    return themes[name.lower()]


def _known_pace(name: str) -> Pace:
    paces: tuple[Pace, ...] = get_args(Pace)
    for pace in paces:
        if pace == name.lower():
            return pace
    raise WrongArgument(unknown("pace", name, paces))


def chosen_game(name: str) -> "Game":
    from parlour.games import game_named

    return game_named(name.strip().lower().replace("_", "-").replace(" ", "-"))


def chosen_rules(game: "Game", preset: str | None, settings: list[str] | None, players: int) -> dict[str, Any]:
    if preset is not None and preset.lower() not in game.presets:
        raise WrongArgument(unknown("preset", preset, game.presets))
    rules = {} if preset is None else game.presets[preset.lower()].sets(players)
    return {**rules, **dict(map(game.engine.house_rules.read_setting, settings or ()))}
