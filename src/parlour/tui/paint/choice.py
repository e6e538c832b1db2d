"""The options of one decision, each with its cost and the facts that set it apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, centred, width_of, wrapped

if TYPE_CHECKING:
    from parlour.core.findings import Comparison, Row

_HEADING = 9
_PLAYED = " (played)"
_LEAST_FOR_TABLE = 11


def make_room_for_choice(area: Region, comparison: Comparison) -> tuple[Region, Region]:
    """Where the table goes, and the options: under it, or in a small window over the other players' seats."""
    height = len(comparison.rows) + 2
    if area.height - height < _LEAST_FOR_TABLE:
        return area, area.split_horizontal(height)[0]
    return area.split_horizontal(-height)


def paint_choice(canvas: Canvas, area: Region, comparison: Comparison) -> None:
    canvas.fill(area, "bar")
    rows, room = comparison.rows, area.shrink((0, 1, 0, 1))
    costs = ["best", *(f"{row.cost:.1f}" for row in rows[1:])]
    columns = [(["roughly" if comparison.is_rough else "points", "lost"], costs, False)]
    for fact in comparison.facts:
        columns.append(
            (
                wrapped(fact.heading, _HEADING),
                [row.figure(fact) for row in rows],
                fact == comparison.named,
            )
        )
    widths = [max(map(len, (*heading, *figures))) + 2 for heading, figures, _ in columns]
    # A move is named in full before a third fact is shown.
    spare = room.width - sum(widths[:3])
    names = [
        _name(row, row.move) if width_of(_name(row, row.move)) <= spare else _name(row, row.brief)
        for row in rows
    ]
    is_starred = max(map(width_of, names)) + sum(widths[:2]) > room.width
    if is_starred:
        names = [row.brief + "*" * row.was_played for row in rows]
    x = max(map(width_of, names))
    while len(widths) > 1 and x + sum(widths) > room.width:
        widths.pop()
    room = centred(room, x + sum(widths), room.height)
    canvas.write(
        room.x, room.y + 1, "* played" * (is_starred and any(row.was_played for row in rows)), QUIET
    )
    for y, (row, name) in enumerate(zip(rows, names, strict=True), room.y + 2):
        canvas.sentence(room.x, y, name, _ink(row, comparison), room.width - sum(widths))
    x = room.right - sum(widths)
    for (heading, figures, is_named), width in zip(columns, widths, strict=False):
        x += width
        for y, word in enumerate(heading, room.y + 2 - len(heading)):
            canvas.right(x, y, word, ACCENT if is_named else QUIET)
        for y, (row, figure) in enumerate(zip(rows, figures, strict=True), room.y + 2):
            canvas.right(x, y, figure, ACCENT if is_named else _ink(row, comparison))


def _name(row: Row, move: str) -> str:
    return move + _PLAYED * row.was_played


def _ink(row: Row, comparison: Comparison) -> Ink:
    return (
        Ink(GOOD.colour)
        if row is comparison.rows[0]
        else Ink(BAD.colour)
        if row.was_played
        else TEXT
    )
