"""The sticker album, which a child can leaf through without reading."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.match import Match
from parlour.play.album import AlbumSection, Slot, read_album
from parlour.store.preferences.keys import EVERYWHERE, commands_in
from parlour.tui.kit.app_protocol import Parlour
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, QUIET, STRONG
from parlour.tui.paint.bars import KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, band, clipped, width_of
from parlour.tui.paint.cards import paint_picture
from parlour.tui.paint.emblems import Sign, paint_badge, paint_button_face, paint_portrait
from parlour.tui.paint.picture_row import (
    MORE,
    Grid,
    grid_for,
    paint_arrow,
    paint_pointer,
    room_between_arrows,
)

_FULL_SECTION = 15
"""Thirteen stickers, the child's own picture and the way out."""
_TURNS = {"left": -1, "up": -1, "right": 1, "down": 1}


def open_album(parlour: Parlour, children: Mapping[str, int], match: Match | None = None) -> None:
    """Opens the album of these children, who come with their emblems, at the deck in use."""
    latest = match.header.identity if match else ""
    read = partial(read_album, parlour.account, list(children), latest)
    in_use = parlour.profile.settings.childrens_deck

    def show(sections: list[AlbumSection]) -> None:
        sections.sort(key=lambda section: section.deck.name != in_use)
        parlour.push_screen(Album(sections, children))

    parlour.run_blocking(read, show)


class _Leaf(NamedTuple):
    """As much of a section as fits on the screen."""

    section: AlbumSection
    slots: Sequence[Slot]


class Album(Page):
    works_under_lock = True

    def __init__(self, sections: Sequence[AlbumSection], emblems: Mapping[str, int]) -> None:
        super().__init__()
        self._sections = sections
        self._emblems = emblems
        self._leaf = 0

    def press(self, key: str) -> None:
        if key in _TURNS:
            self._leaf += _TURNS[key]
        elif key in ("enter", "space"):
            self.do_back()
        elif self.keymap.command_for(key, commands_in(EVERYWHERE)):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot.kind == MORE and isinstance(spot.value, int):
            self._leaf += spot.value
        elif spot.kind == "door":
            self.do_back()

    def scrolled(self, rows: int) -> None:
        self._leaf += rows

    def _leaves(self, stickers_each: int) -> list[_Leaf]:
        """Filled slots come first on a small screen, so that no leaf need be turned to see one."""
        leaves = []
        for section in self._sections:
            slots = section.slots
            if len(slots) > stickers_each:
                slots = sorted(slots, key=lambda slot: (not slot.is_new, not slot.is_filled))
            for first in range(0, len(slots), stickers_each):
                leaves.append(_Leaf(section, slots[first : first + stickers_each]))
        return leaves

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, "Sticker album")
        body = canvas.area.shrink((3, 0, 1, 0))
        grid = grid_for(Size(room_between_arrows(body.width), body.height), _FULL_SECTION)
        if grid.holds < _FULL_SECTION:
            grid = grid_for(body.size, 2 * _FULL_SECTION)
        leaves = self._leaves(grid.holds - 2)
        self._leaf %= len(leaves)
        leaf = leaves[self._leaf]
        self._paint_heading(canvas, band(body, 1, 1), leaf.section)
        self._paint_leaf(canvas, body, grid, leaf)
        if len(leaves) > 1:
            paint_arrow(canvas, body, -1)
            paint_arrow(canvas, body, 1)
        hints = [KeyHint("←→", "turn over", "right", "left"), KeyHint("enter", "close", "enter")]
        paint_keys(canvas, hints)

    def _paint_heading(self, canvas: Canvas, row: Region, section: AlbumSection) -> None:
        count = f"{section.filled} of {len(section.slots)}"
        if section.filled == len(section.slots):
            count = f"★ all {section.filled}! ★"
        title = clipped(f" {section.name} · {section.deck.title} · ", row.width - len(count) - 4)
        x = row.x + (row.width - width_of(title + count) - 2) // 2
        x = paint_badge(canvas, x, row.y, self._emblems[section.name])
        canvas.write(canvas.write(x, row.y, title, STRONG), row.y, count, ACCENT)

    def _paint_leaf(self, canvas: Canvas, body: Region, grid: Grid, leaf: _Leaf) -> None:
        portrait, *places, door = grid.places(body, grid.holds)
        paint_portrait(canvas, portrait, self._emblems[leaf.section.name])
        for place, slot in zip(places, leaf.slots, strict=False):
            if slot.is_filled:
                paint_picture(canvas, place, slot.picture)
            else:
                canvas.box(place, QUIET)
                canvas.centre(place, place.y + place.height // 2, "?", QUIET)
            if slot.is_new:
                canvas.centre(place, place.bottom, "★ new ★", ACCENT)
        paint_button_face(canvas, door, Sign.DOOR)
        paint_pointer(canvas, door)
        canvas.spots["door", 0] = door
