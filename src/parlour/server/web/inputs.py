"""Turns a page's keys, text and gestures into the events that a terminal would have caused."""

from math import floor, hypot

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message

from parlour.server.web.messages import Gesture, Input, KeyPress, Point, ScrollRequest, TextEdit
from parlour.tui.kit.page import Page

_MOST_AT_ONCE = 40
_COLUMNS_IN_A_ROW_HEIGHT = 2


def events_for(message: Input, page: Page) -> list[Message]:
    """`page` is the top one, in whose cells a gesture is measured."""
    match message:
        case KeyPress(key=key):
            return [events.Key(key, " " if key == "space" else None)]
        case TextEdit():
            return _edit(message, page)
        case ScrollRequest(rows=rows):
            turn = events.MouseScrollDown if rows > 0 else events.MouseScrollUp
            place = page.canvas_widget.region.offset
            return [_mouse(turn, place) for _ in range(min(abs(rows), _MOST_AT_ONCE))]
        case Gesture():
            return _gesture(message, page)


def _edit(edit: TextEdit, page: Page) -> list[Message]:
    """The text goes as a paste, so that a late correction can never be played as keys."""
    erased = min(edit.erase, _MOST_AT_ONCE) if page.takes_text else 0
    found: list[Message] = [events.Key("backspace", None) for _ in range(erased)]
    if edit.text:
        found.append(events.Paste(edit.text))
    return found


def _gesture(gesture: Gesture, page: Page) -> list[Message]:
    widget = page.canvas_widget
    window = page.size.region
    start, end = (
        window.size.clamp_offset(_aimed_at(point, gesture.reach, page) + widget.region.offset)
        for point in (gesture.start, gesture.end)
    )
    return [_mouse(events.MouseDown, start), _mouse(events.MouseUp, end)]


def _aimed_at(point: Point, reach: float, page: Page) -> Offset:
    """The cell under a finger, or the nearest cell within reach that does something."""
    canvas = page.canvas_widget.canvas
    cell = Offset(floor(point.x), floor(point.y))
    if canvas.spot_at(*cell) is not None:
        return cell
    candidates = [_nearest_cell(area, cell) for area in canvas.spots.values() if area]

    def distance(other: Offset) -> float:
        rows = other.y + 0.5 - point.y
        return hypot(other.x + 0.5 - point.x, rows * _COLUMNS_IN_A_ROW_HEIGHT)

    nearest = min(candidates, key=distance, default=cell)
    return nearest if distance(nearest) <= reach else cell


def _nearest_cell(area: Region, cell: Offset) -> Offset:
    return area.offset + area.size.clamp_offset(cell - area.offset)


def _mouse(kind: type[events.MouseEvent], cell: Offset) -> Message:
    return kind(None, cell.x, cell.y, 0, 0, button=1, shift=False, meta=False, ctrl=False)
