"""Options that several commands share, and how a wrong one is reported."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Annotated, cast

import typer

from parlour.cli.screen import Screen
from parlour.core.errors import ParlourError, unknown
from parlour.store.preferences.choices import PAUSES, Pace
from parlour.store.preferences.shelf import theme_files

GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="Which game, such as rummy or old-maid.", show_default=False
    ),
]
PresetName = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        help="A set of house rules, such as classic, or a mix that you saved.",
    ),
]
RuleSettings = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="NAME=VALUE", help="A house rule, such as target=250. Repeatable."
    ),
]
ThemeName = Annotated[
    str | None, typer.Option("--theme", metavar="NAME", help="The colour theme, for this run.")
]
AsciiOnly = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]
Plain = Annotated[
    bool,
    typer.Option("--plain", help="Ordinary lines of text and typed commands, not full-screen."),
]
PaceName = Annotated[
    str | None,
    typer.Option(
        "--pace", metavar="PACE", help="How quickly bots move: slow, normal, fast or instant."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value, for scripts.")]


class WrongArgument(ParlourError):
    """A fault in the command line, for which the exit code is 2."""


@contextmanager
def checking_arguments() -> Iterator[None]:
    """Whatever is refused in here is the fault of the command line."""
    try:
        yield
    except ParlourError as error:
        raise WrongArgument(str(error)) from None


def chosen_screen(
    context: typer.Context, theme: str | None, ascii_only: bool, plain: bool, pace: str | None
) -> Screen:
    """How to show the app: these options, over any that came before the command."""
    before: Screen = context.obj or Screen()
    return Screen(
        theme=before.theme if theme is None else _one_of("theme", theme, theme_files()),
        ascii_only=ascii_only or before.ascii_only,
        plain=plain or before.plain,
        pace=None if pace is None else cast(Pace, _one_of("pace", pace, PAUSES)),
    )


def _one_of(kind: str, name: str, choices: Collection[str]) -> str:
    if name.lower() not in choices:
        raise WrongArgument(unknown(kind, name, choices))
    return name.lower()


def user_path(text: str) -> Path:
    """The path with `~` expanded, which shells leave undone after `=`, in quotes and on Windows."""
    path = Path(os.path.expanduser(text))
    if len(path.parts) > 1 and path.parts[0].startswith("~") and not os.path.isdir(path.parts[0]):
        raise WrongArgument(
            f"{path.parts[0]} is nobody's home folder; for your own, write ~{os.sep}"
        )
    return path


_UNFINISHED = {
    "--players": re.compile(r".*,\s*\n.*|.*\n,.*"),
    "--bots": re.compile(r".*,\s*\n.*|.*\n,.*"),
    "--rule": re.compile(r"[\w-]+\s*=?\s*\n.*"),
    "--key": re.compile(r"(ssh|ecdsa|sk)-\S+\nAAAA.*|\S+ AAAA\S+\n\S*@.*"),
}
"""For each option, a value and then on a new line a word that belongs to it."""


def rejoined(arguments: Sequence[str], *, takes_one_name: bool) -> list[str]:
    """Joins again what the shell split for want of quotes.

    That covers words such as `old maid`, `--players Ada, Ben` and `--rule target 250`.
    """
    leading = list(takewhile(lambda word: not word.startswith("-"), arguments))
    if takes_one_name and leading and not os.path.isfile(leading[0]):
        arguments = [" ".join(leading), *arguments[len(leading) :]]
    words: list[str] = []
    for word in arguments:
        if not word.startswith("--") and _continues_a_value(words, word):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _continues_a_value(before: Sequence[str], word: str) -> bool:
    """Whether the word belongs to the option's value that came just before it."""
    if before and before[-1].startswith("--"):
        option, _, value = before[-1].partition("=")
    elif len(before) >= 2:
        option, value = before[-2:]
    else:
        return False
    pattern = _UNFINISHED.get(option)
    return bool(value and pattern and pattern.fullmatch(f"{value}\n{word}"))
