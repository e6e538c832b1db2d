"""Turns the cells of a canvas into the JSON that grid.js paints."""

from collections.abc import Sequence
from itertools import compress, count, groupby
from operator import ne
from typing import TypedDict

from rich.color import Color
from rich.terminal_theme import TerminalTheme

from parlour.tui.look import Ink, Look
from parlour.tui.paint.canvas import Canvas

# A browser has no palette, so these stand for the colours that a theme leaves to the terminal.
_TERMINAL_COLOURS = TerminalTheme(
    background=(24, 24, 28),
    foreground=(230, 230, 230),
    normal=[
        (0, 0, 0),
        (205, 49, 49),
        (13, 188, 121),
        (229, 200, 16),
        (36, 114, 200),
        (188, 63, 188),
        (17, 168, 205),
        (229, 229, 229),
    ],
    bright=[
        (128, 128, 128),
        (255, 100, 100),
        (35, 209, 139),
        (245, 245, 67),
        (59, 142, 234),
        (214, 112, 214),
        (41, 184, 219),
        (255, 255, 255),
    ],
)

_CARD_ROLES = ("face", "back")

Runs = list[int | str | list[str]]
"""A style's number, then the text in that style, and so on along a row.

The text is a string if each character takes one cell, and otherwise a list with a string for
each cell.
"""


class CellStyle(TypedDict):
    colour: str
    on: str
    effects: list[str]
    """Those of the text, and "card" for a cell whose outer corners are rounded."""


class Patch(TypedDict):
    """Part of a row, starting at a cell."""

    x: int
    y: int
    runs: Runs


def style_of(look: Look, ink: Ink) -> CellStyle:
    style = look.style(ink)
    colour = (style.color or Color.default()).get_truecolor(_TERMINAL_COLOURS).hex
    on = (style.bgcolor or Color.default()).get_truecolor(_TERMINAL_COLOURS, foreground=False).hex
    if style.reverse:
        colour, on = on, colour
    effects = [name for name in ("bold", "dim", "italic", "underline") if getattr(style, name)]
    if ink.on in _CARD_ROLES:
        effects.append("card")
    return CellStyle(colour=colour, on=on, effects=effects)


def page_colours(look: Look) -> dict[str, str]:
    """The theme's colours for what a page shows around the cells, by role."""
    colours = {role: style_of(look, Ink("text", role))["on"] for role in ("table", "bar", "panel")}
    return colours | {role: style_of(look, Ink(role))["colour"] for role in ("text", "accent")}


class CellEncoder:
    """Encodes canvases, and numbers their styles so that each style is sent only once."""

    def __init__(self) -> None:
        self.styles: list[CellStyle] = []
        self._look: Look | None = None
        self._numbers: dict[Ink, int] = {}

    def row(self, canvas: Canvas, y: int, start: int = 0, end: int | None = None) -> Runs:
        runs: Runs = []
        x = start
        for ink, run in groupby(canvas.inks[y][start:end]):
            cells = canvas.characters[y][x : x + len(list(run))]
            text = "".join(cells)
            is_simple = len(text) == len(cells) and "" not in cells
            runs += [self._number(canvas.look, ink), text if is_simple else cells]
            x += len(cells)
        return runs

    def patches(self, old: Canvas | None, new: Canvas) -> list[Patch]:
        """What must be painted over the old canvas to make the new one."""
        if old is None or old.area != new.area or old.look is not new.look:
            return [Patch(x=0, y=y, runs=self.row(new, y)) for y in range(new.height)]
        return [
            Patch(x=span.start, y=y, runs=self.row(new, y, span.start, span.stop))
            for y in range(new.height)
            if (span := _changed_columns(old, new, y))
        ]

    def _number(self, look: Look, ink: Ink) -> int:
        if look is not self._look:
            self._look = look
            self._numbers = {}
        if ink not in self._numbers:
            style = style_of(look, ink)
            if style not in self.styles:
                self.styles.append(style)
            self._numbers[ink] = self.styles.index(style)
        return self._numbers[ink]


def _changed_columns(old: Canvas, new: Canvas, y: int) -> range:
    changed = _differences(old.characters[y], new.characters[y])
    changed += _differences(old.inks[y], new.inks[y])
    return range(min(changed), max(changed) + 1) if changed else range(0)


def _differences(old: Sequence[object], new: Sequence[object]) -> list[int]:
    """The places at which two rows differ."""
    return [] if old == new else list(compress(count(), map(ne, old, new)))
