"""What the match screen paints round a game's board: the table's edge, the side panels and the talk."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.geometry import Region, Size

from parlour.core.match import announce_winners
from parlour.tui.board import Board
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.tracker import paint_tracker

_SIDE_PANEL = 34
_LARGEST_TABLE = Size(170, 42)
_LEAST_TABLE_ROWS = 14

Line = tuple[str, Ink]


def paint_talk(canvas: Canvas, area: Region, talk: Sequence[Line]) -> None:
    room = area.shrink((0, 1, 0, 1))
    for text, ink in reversed(talk):
        rows = min(len(wrapped(canvas.look.spelt(text), room.width)), room.height)
        canvas.paragraph(band(room, room.bottom - rows, rows), text, ink)
        room = room.shrink((0, 0, rows, 0))


def paint_aside(canvas: Canvas, body: Region, aside: Line) -> Region:
    """Over the title bar, and in what more the table can spare, so that it covers no card. Returns what is left."""
    more = max(min(len(wrapped(aside[0], body.width - 2)) - 1, body.height - _LEAST_TABLE_ROWS), 0)
    area = band(body, 0, 1 + more)
    canvas.fill(area, "panel")
    canvas.paragraph(area.shrink((0, 1, 0, 1)), *aside)
    canvas.spots["aside", 0] = area
    return body.shrink((more, 0, 0, 0))


def paint_summary(canvas: Canvas, area: Region, board: Board[Any], scene: Scene[Any], verdict: str, beats: int) -> None:
    view = scene.view
    top = area.y + (area.height > 16) + max(area.height - 30, 0) // 2
    if beats >= board.summary_beats():
        y = canvas.paragraph(band(area, top, 2), verdict, STRONG if view.winners else ACCENT, centred=True)
        if view.winners and y == top + 1:
            canvas.centre(area, y, f"★ {announce_winners(view.winners, scene.voice)} ★", ACCENT)
    board.paint_summary(canvas, band(area, top + 2, min(area.bottom - top - 2, 28)), scene, beats)


def paint_aids(
    canvas: Canvas,
    area: Region,
    board: Board[Any],
    scene: Scene[Any],
    sentences: Callable[[Sequence[Any]], list[str]],
    *,
    tracking: bool,
) -> Region:
    """The history and the tracker, as far as there is room for them. Returns what is left for the table."""
    if scene.deck is not None:
        return area  # Small children need large cards more.
    if area.width < (118 if tracking else 140):
        if not tracking or area.height < 19:
            return area
        area, strip = area.split_horizontal(-5)
        canvas.fill(strip, "panel")
        paint_tracker(canvas, centred(strip, min(strip.width - 2, 66), 5), board.tracked(scene))
        return area
    area, side = area.split_vertical(-_SIDE_PANEL)
    if tracking:
        side, under = side.split_horizontal(-11)
        paint_tracker(canvas, canvas.panel(under, "Card tracker"), board.tracked(scene))
    inside = canvas.panel(side, "This round")
    told = sentences(scene.view.history[-inside.height :])
    lines = [(line, at) for at, sentence in enumerate(told, 1) for line in _hanging(sentence, inside.width)]
    for y, (line, at) in enumerate(lines[-inside.height :], inside.y):
        canvas.sentence(inside.x, y, line, TEXT if at == len(told) else QUIET)
    return area


def set_the_table(canvas: Canvas, room: Region) -> Region:
    """In a very large window the table stops growing, and gets an edge."""
    if room.height < _LARGEST_TABLE.height + 4 or room.width < 100:
        return centred(room, *_LARGEST_TABLE)
    table = centred(room.shrink((0, 2, 0, 2)), *_LARGEST_TABLE)
    canvas.fill(room, "bar")
    canvas.fill(table.grow((1, 2, 1, 2)), "table")
    canvas.box(table.grow((1, 2, 1, 2)), QUIET)
    return table


def _hanging(sentence: str, width: int) -> Sequence[str]:
    first, *rest = wrapped(sentence, width - 1)
    return [first, *(f" {line}" for line in rest)]
