"""Picture cards laid out so that each stays a picture. Where all do not fit, fewer are shown."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.tui.look import CURSOR, Ink
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.cards import BARE_PICTURE, DOUBLE_PICTURE, PICTURE
from parlour.tui.paint.emblems import crayon

PICTURE_SIZES = (DOUBLE_PICTURE, PICTURE, BARE_PICTURE)
"""Largest first."""
MORE = "more"
"""The kind of spot that an arrow is. Its value is -1 or 1."""

_ARROW_WIDTH = 3
_ARROWS = {-1: (" ▄█", "███", " ▀█"), 1: ("█▄ ", "███", "█▀ ")}
_ASCII_ARROWS = {-1: ("  /", " < ", "  \\"), 1: ("\\  ", " > ", "/  ")}


class Grid(NamedTuple):
    """Rows of pictures of one size, with a gap after each picture and a line under each row."""

    size: Size
    across: int
    rows: int

    @property
    def holds(self) -> int:
        return self.across * self.rows

    @property
    def height(self) -> int:
        return self.rows * (self.size.height + 1)

    def places(self, area: Region, count: int) -> list[Region]:
        """Where so many pictures go, with the grid in the middle of the area."""
        width = min(self.across, count) * (self.size.width + 1) - 1
        box = centred(area, width, self.height)
        return [
            Region(
                box.x + at % self.across * (self.size.width + 1),
                box.y + at // self.across * (self.size.height + 1),
                *self.size,
            )
            for at in range(count)
        ]


def fit_across(width: int, size: Size) -> int:
    """How many pictures of a size fit side by side."""
    return (width + 1) // (size.width + 1)


def room_between_arrows(width: int) -> int:
    return width - 2 * (_ARROW_WIDTH + 1)


def largest_picture(room: Size, across: int = 1) -> Size:
    """The largest size of which so many fit side by side, or else the smallest."""
    for size in PICTURE_SIZES:
        if size.height <= room.height and fit_across(room.width, size) >= across:
            return size
    return BARE_PICTURE


def grid_for(room: Size, count: int, sizes: Sequence[Size] = PICTURE_SIZES) -> Grid:
    """The largest pictures of which all fit, or else as many as fit between two arrows."""
    count = max(count, 1)
    for size in sizes:
        across = fit_across(room.width, size)
        if across and ceil(count / across) * (size.height + 1) <= room.height:
            rows = ceil(count / across)
            return Grid(size, ceil(count / rows), rows)
    smallest = sizes[-1]
    across = fit_across(room_between_arrows(room.width), smallest)
    return Grid(smallest, max(across, 1), max(room.height // (smallest.height + 1), 1))


def paint_arrow(canvas: Canvas, area: Region, direction: int) -> None:
    """Paints a button at one side of the area, which says that there is more that way."""
    x = area.x if direction < 0 else area.right - _ARROW_WIDTH
    side = Region(x, area.y, _ARROW_WIDTH, area.height)
    shape = (_ASCII_ARROWS if canvas.look.ascii_only else _ARROWS)[direction]
    for y, row in enumerate(shape, area.y + (area.height - len(shape)) // 2):
        canvas.write(x, y, row, Ink(crayon("y", canvas.look), None, "bold"))
    canvas.spots[MORE, direction] = side


def paint_pointer(canvas: Canvas, place: Region) -> None:
    """Paints the cursor under a picture."""
    canvas.write(place.x, place.bottom, "▲".center(place.width), CURSOR)
