"""What the match screen paints round a game's board: the table's edge, side panels and news."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.geometry import Region, Size

from parlour.core.cards import Card
from parlour.core.match import announce_winners
from parlour.tui.kit.app_protocol import Chapter
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT
from parlour.tui.match.board import Board
from parlour.tui.match.description import Line
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.tracker import TrackerMark, paint_tracker

_SIDE_PANEL = 34
_LARGEST_TABLE = Size(190, 46)
_LEAST_TABLE_ROWS = 14
_TALLEST_SUMMARY = 38
_VERDICT_ROWS = 2
_TRACKER_STRIP_ROWS = 5
_TRACKER_PANEL_ROWS = 11
# The least room in which each aid is shown.
_WIDTH_FOR_A_STORY = 140
_WIDTH_FOR_A_TRACKER_PANEL = 118
_HEIGHT_FOR_A_TRACKER_STRIP = 19
_HEIGHT_FOR_MORE_STORIES = 30


def is_vast(area: Region) -> bool:
    """Whether there is room for everything beside a table with its seats all round."""
    return area.width >= 150 and area.height >= 34


def strip_height(canvas: Canvas, wanted: int) -> int:
    """The rows for the news and the prompt. A narrow window gets more, if the table can spare."""
    if canvas.width >= 60:
        return wanted
    spare = (canvas.height - 2 - wanted - _LEAST_TABLE_ROWS) // 3
    return wanted + max(min(spare, 2), 0)


def paint_lines(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    """Paints from the bottom up. A line that is cut short can be tapped, to read the rest."""
    room = area.shrink((0, 1, 0, 1))
    for text, ink in reversed(lines):
        needed = len(wrapped(canvas.look.spelt(text), room.width))
        rows = min(needed, room.height)
        canvas.paragraph(band(room, room.bottom - rows, rows), text, ink)
        if rows < needed:
            canvas.spots[Spot("cut short", text)] = room
        room = room.shrink((0, 0, rows, 0))


def paint_aside(canvas: Canvas, body: Region, aside: Line) -> Region:
    """Paints over the title bar, and in any rows that the table can spare. Returns the rest."""
    rows_needed = len(wrapped(aside.text, body.width - 5))
    extra_rows = max(min(rows_needed - 1, body.height - _LEAST_TABLE_ROWS), 0)
    area = Region(3, 0, body.width - 3, 1 + extra_rows)  # The corner stays, as the way back.
    canvas.fill(area, "panel")
    canvas.paragraph(area.shrink((0, 1, 0, 1)), aside.text, aside.ink)
    canvas.spots[Spot("aside")] = area
    return body.shrink((extra_rows, 0, 0, 0))


def outcome_of(scene: Scene[Any]) -> str:
    """How the match ended, or nothing if it is still going on in this scene."""
    if scene.is_finished_early:
        return "Finished here. Nobody won or lost."
    winners = scene.view.winners
    return f"★ {announce_winners(winners, scene.voice)} ★" if winners else ""


def paint_summary(
    canvas: Canvas, area: Region, board: Board[Any], scene: Scene[Any], verdict: str, beats: int
) -> None:
    """Paints the end of a round. The verdict heads it, and the game's board paints the rest.

    A summary unfolds in steps, called beats. The verdict is held back until the last of them.
    """
    margin = 1 if area.height > 16 else 0
    top = area.y + margin + max(area.height - _TALLEST_SUMMARY, 0) // 2
    heading = band(area, top, _VERDICT_ROWS)
    if beats >= board.summary_beats():
        _paint_verdict(canvas, heading, verdict, outcome_of(scene))
    rows = min(area.bottom, top + _TALLEST_SUMMARY) - heading.bottom
    board.paint_summary(canvas, band(area, heading.bottom, rows), scene, beats)


def _paint_verdict(canvas: Canvas, area: Region, verdict: str, outcome: str) -> None:
    """Says who won the round and, if it is over, the match.

    The match's outcome gets its rows first. A verdict that is cut short can be tapped to read it.
    """
    rows_needed = len(wrapped(verdict, area.width - 2))
    rows = max(min(rows_needed, area.height - len(wrapped(outcome, area.width))), 0)
    verdict_area = band(area, area.y, rows).shrink((0, 1, 0, 1))
    canvas.paragraph(verdict_area, verdict, STRONG if outcome else ACCENT, centred=True)
    canvas.paragraph(area.shrink((rows, 0, 0, 0)), outcome, ACCENT, centred=True)
    if rows < rows_needed:
        canvas.spots[Spot("cut short", verdict)] = area


def paint_aids(
    canvas: Canvas,
    area: Region,
    stories: Sequence[Chapter],
    known: Mapping[Card, TrackerMark] | None,
) -> Region:
    """Paints the round's story, the tracker and other stories as fit. Returns the room left.

    `known` is what the card tracker shows, or None if it is not wanted.
    """
    width_for_a_side = _WIDTH_FOR_A_STORY if known is None else _WIDTH_FOR_A_TRACKER_PANEL
    if area.width < width_for_a_side:
        if known is None or area.height < _HEIGHT_FOR_A_TRACKER_STRIP:
            return area
        area, strip = area.split_horizontal(-_TRACKER_STRIP_ROWS)
        canvas.fill(strip, "panel")
        paint_tracker(canvas, centred(strip, min(strip.width - 2, 66), strip.height), known)
        return area
    side_width = _SIDE_PANEL + 4 if area.width >= 160 else _SIDE_PANEL
    area, side = area.split_vertical(-side_width)
    round_story, *other_stories = stories
    if side.height >= _HEIGHT_FOR_MORE_STORIES:
        for story in other_stories:
            side, under = side.split_horizontal(-(side.height // 4))
            _paint_story(canvas, under, story)
    if known is not None:
        side, under = side.split_horizontal(-_TRACKER_PANEL_ROWS)
        paint_tracker(canvas, canvas.panel(under, "Card tracker"), known)
    _paint_story(canvas, side, round_story)
    return area


def _paint_story(canvas: Canvas, area: Region, story: Chapter) -> None:
    """Paints as much of a story's end as fits, with the latest sentence brightest."""
    inside = canvas.panel(area, story.title)
    sentences = [sentence for _, text in story.sections for sentence in text.splitlines()]
    sentences = sentences[-inside.height :]
    lines = []
    for number, sentence in enumerate(sentences, 1):
        ink = TEXT if number == len(sentences) else QUIET
        lines += [Line(row, ink) for row in _with_hanging_indent(sentence, inside.width)]
    for y, line in enumerate(lines[-inside.height :], inside.y):
        canvas.sentence(inside.x, y, line.text, line.ink)


def paint_table_edge(canvas: Canvas, room: Region) -> Region:
    """The table's area. In a very large window it stops growing, and its edge is painted."""
    if room.height < _LARGEST_TABLE.height + 4 or room.width < 100:
        return centred(room, *_LARGEST_TABLE)
    table = centred(room.shrink((0, 2, 0, 2)), *_LARGEST_TABLE)
    canvas.fill(room, "bar")
    canvas.fill(table.grow((1, 2, 1, 2)), "table")
    canvas.box(table.grow((1, 2, 1, 2)), QUIET)
    return table


def _with_hanging_indent(sentence: str, width: int) -> list[str]:
    rows = wrapped(sentence, width - 1)
    return rows[:1] + [f" {row}" for row in rows[1:]]
