"""What the match screen paints round a game's board: the table's edge, the side panels and the talk."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.geometry import Region, Size

from parlour.core.cards import Card
from parlour.core.engine import AnyEngine
from parlour.core.match import announce_winners
from parlour.tui.kit.page import Chapter
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT
from parlour.tui.match.board import Board
from parlour.tui.match.description import Line
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.tracker import paint_tracker

_SIDE_PANEL = 34
_LARGEST_TABLE = Size(190, 46)
_LEAST_TABLE_ROWS = 14
_MOST_NEWS = 24


def is_vast(area: Region) -> bool:
    """Whether there is room for everything beside a table with its seats all round."""
    return area.width >= 150 and area.height >= 34


def latest_news(scene: Scene[Any], engine: AnyEngine, width: int) -> str:
    """As much as a line holds of what happened since this seat last acted. What only it saw comes first."""
    view = scene.view
    own = max((at for at, event in enumerate(view.history) if event.seat == view.seat), default=0)
    recent = list(view.history[own:])[-_MOST_NEWS:]
    sentences = [engine.narrate(event, scene.voice) for event in recent]
    is_private = [event != engine.hide(event, None) for event in recent]
    told: list[int] = []
    for at in sorted(
        range(len(recent)), key=lambda at: (at < len(recent) - 1, not is_private[at], -at)
    ):
        is_stale = at == 0 and told and recent[0].seat == view.seat and not is_private[0]
        if told and (is_stale or sum(len(sentences[each]) + 1 for each in (*told, at)) >= width):
            break
        told.append(at)
    return " ".join(sentences[at] for at in sorted(told))


def strip_height(canvas: Canvas, wanted: int) -> int:
    """Words take more rows in a narrow window, as far as the table can spare them."""
    spare = (canvas.height - 2 - wanted - _LEAST_TABLE_ROWS) // 3
    return wanted + max(min(spare, 2), 0) * (canvas.width < 60)


def paint_lines(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    """A line that is cut short can be tapped, to read the rest."""
    room = area.shrink((0, 1, 0, 1))
    for text, ink in reversed(lines):
        needed = len(wrapped(canvas.look.spelt(text), room.width))
        rows = min(needed, room.height)
        canvas.paragraph(band(room, room.bottom - rows, rows), text, ink)
        if rows < needed:
            canvas.spots["cut short", text] = room
        room = room.shrink((0, 0, rows, 0))


def paint_aside(canvas: Canvas, body: Region, aside: Line) -> Region:
    """Over the title bar but for its corner, and in what more the table can spare. Returns what is left."""
    more = max(min(len(wrapped(aside[0], body.width - 5)) - 1, body.height - _LEAST_TABLE_ROWS), 0)
    area = Region(3, 0, body.width - 3, 1 + more)
    canvas.fill(area, "panel")
    canvas.paragraph(area.shrink((0, 1, 0, 1)), *aside)
    canvas.spots["aside", 0] = area
    return body.shrink((more, 0, 0, 0))


def paint_summary(
    canvas: Canvas, area: Region, board: Board[Any], scene: Scene[Any], verdict: str, beats: int
) -> None:
    view = scene.view
    top = area.y + (area.height > 16) + max(area.height - 38, 0) // 2
    if beats >= board.summary_beats():
        lines = [
            (line, STRONG if view.winners else ACCENT) for line in wrapped(verdict, area.width - 2)
        ]
        if view.winners:
            cheer = f"★ {announce_winners(view.winners, scene.voice)} ★"
            lines = [
                *lines * (len(lines) == 1),
                *((line, ACCENT) for line in wrapped(cheer, area.width)),
            ][-2:]
        for y, (line, ink) in enumerate(lines[:2], top):
            canvas.centre(area, y, line, ink)
    board.paint_summary(canvas, band(area, top + 2, min(area.bottom - top - 2, 36)), scene, beats)


def paint_aids(
    canvas: Canvas,
    area: Region,
    stories: Sequence[Chapter],
    known: Mapping[Card, tuple[str, str]] | None,
) -> Region:
    """The round's story, the tracker and any other story, as far as there is room. Returns what is left."""
    if area.width < (140 if known is None else 118):
        if known is None or area.height < 19:
            return area
        area, strip = area.split_horizontal(-5)
        canvas.fill(strip, "panel")
        paint_tracker(canvas, centred(strip, min(strip.width - 2, 66), 5), known)
        return area
    area, side = area.split_vertical(-_SIDE_PANEL - 4 * (area.width >= 160))
    for story in stories[1:] if side.height >= 30 else ():
        side, under = side.split_horizontal(-(side.height // 4))
        _paint_story(canvas, under, story)
    if known is not None:
        side, under = side.split_horizontal(-11)
        paint_tracker(canvas, canvas.panel(under, "Card tracker"), known)
    _paint_story(canvas, side, stories[0])
    return area


def _paint_story(canvas: Canvas, area: Region, story: Chapter) -> None:
    """As much of its end as fits, the latest sentence brightest."""
    inside = canvas.panel(area, story.title)
    told = [sentence for _, text in story.sections for sentence in text.splitlines()][
        -inside.height :
    ]
    lines = [
        (line, at)
        for at, sentence in enumerate(told, 1)
        for line in _hanging(sentence, inside.width)
    ]
    for y, (line, at) in enumerate(lines[-inside.height :], inside.y):
        canvas.sentence(inside.x, y, line, TEXT if at == len(told) else QUIET)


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
    return [" " * bool(at) + line for at, line in enumerate(wrapped(sentence, width - 1))]
