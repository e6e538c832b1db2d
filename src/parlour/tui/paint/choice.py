"""The options of one decision, each with its cost and the facts that set it apart."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, centred, width_of, wrapped

if TYPE_CHECKING:
    from parlour.core.findings import Comparison, Fact, Row

_HEADING_ROWS = 2
_GAP = 2
_ROOMY = 70
_LEAST_FACTS = 2
"""Moves are named in full only if that leaves room for this many facts."""


class _Column(NamedTuple):
    heading: list[str]
    figures: list[str]
    is_the_reason: bool = False

    @property
    def width(self) -> int:
        return max(map(len, (*self.heading, *self.figures))) + _GAP


def choice_height(comparison: Comparison) -> int:
    return _HEADING_ROWS + len(comparison.rows)


def paint_choice(canvas: Canvas, area: Region, comparison: Comparison) -> None:
    canvas.fill(area, "bar")
    room = area.shrink((0, 1, 0, 1))
    rows = comparison.rows
    costs = ["best", *(f"{row.cost:.1f}" for row in rows[1:])]
    cost_heading = ["points", "lost"] if area.width < _ROOMY else ["points lost", "on average"]
    columns = [_Column(cost_heading, costs)]
    columns += [_fact_column(fact, comparison) for fact in comparison.facts]

    names = [_longest_name(row, room.width - _width(columns[: 1 + _LEAST_FACTS])) for row in rows]
    is_starred = max(map(width_of, names)) + _width(columns[:2]) > room.width
    if is_starred:
        names = [f"{row.brief}*" if row.was_played else row.brief for row in rows]
    names_width = max(map(width_of, names))
    while len(columns) > 1 and names_width + _width(columns) > room.width:
        columns.pop()

    room = centred(room, min(names_width + _width(columns), room.width), room.height)
    top = room.y + _HEADING_ROWS
    if is_starred and comparison.played:
        canvas.write(room.x, top - 1, "* played", QUIET)
    inks = [_ink(row, comparison) for row in rows]
    right = room.right - _width(columns)
    for y, (name, ink) in enumerate(zip(names, inks, strict=True), top):
        canvas.sentence(room.x, y, name, ink, right - room.x + _GAP)
    for column in columns:
        right += column.width
        for y, words in enumerate(column.heading, top - len(column.heading)):
            canvas.right(right, y, words, ACCENT if column.is_the_reason else QUIET)
        for y, (figure, ink) in enumerate(zip(column.figures, inks, strict=True), top):
            canvas.right(right, y, figure, ACCENT if column.is_the_reason else ink)


def _fact_column(fact: Fact, comparison: Comparison) -> _Column:
    """Returns a column that is as narrow as its heading allows."""
    widths = range(max(map(len, fact.heading.split())), len(fact.heading) + 1)
    wrappings = (wrapped(fact.heading, width) for width in widths)
    heading = next(lines for lines in wrappings if len(lines) <= _HEADING_ROWS)
    figures = [row.figure(fact) for row in comparison.rows]
    return _Column(heading, figures, is_the_reason=fact == comparison.named)


def _width(columns: list[_Column]) -> int:
    return sum(column.width for column in columns)


def _longest_name(row: Row, width: int) -> str:
    """Returns the fullest name for a move that fits, or else its briefest."""
    played = " (played)" if row.was_played else ""
    names = [row.in_full, row.move + played]
    return next((name for name in names if width_of(name) <= width), row.brief + played)


def _ink(row: Row, comparison: Comparison) -> Ink:
    if row is comparison.rows[0]:
        return Ink(GOOD.colour)
    return Ink(BAD.colour) if row.was_played else TEXT
