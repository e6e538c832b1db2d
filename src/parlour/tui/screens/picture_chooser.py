"""A child chooses the picture that stands for them at every table."""

from collections.abc import Callable, Sequence
from time import monotonic

from parlour.store.preferences.keys import EVERYWHERE, commands_in
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT
from parlour.tui.paint.bars import KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, clipped
from parlour.tui.paint.emblems import paint_portrait
from parlour.tui.paint.hand_layout import HandLayout, lay_out_pictures
from parlour.tui.paint.picture_row import MORE, paint_pointer

_SEEN_SECONDS = 0.5
"""A press sooner than this was meant for the page before."""


class PictureChooser(Page):
    def __init__(
        self, name: str, free: Sequence[int], at_first: int, chosen: Callable[[int], object]
    ) -> None:
        """`free` are the emblems to choose among. `chosen` is called once this page has closed."""
        super().__init__()
        self._child = name
        self._free = free
        self._cursor = free.index(at_first) if at_first in free else 0
        self._chosen = chosen
        self._layout = HandLayout()
        self._opened_at = monotonic()

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % len(self._free)
        elif key in ("up", "down"):
            below = self._layout.rows_from(self._cursor, 1 if key == "down" else -1)
            self._cursor = self._cursor if below is None else below
        elif key in ("enter", "space"):
            self._choose(self._cursor)
        elif self.keymap.command_for(key, commands_in(EVERYWHERE)):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "picture" and isinstance(spot.value, int):
            self._choose(spot.value)
        elif spot.kind == MORE and isinstance(spot.value, int):
            self._cursor = self._layout.page_from_here(spot.value)

    def _choose(self, index: int) -> None:
        if self.parlour.profile.pause() and self.pressed_at < self._opened_at + _SEEN_SECONDS:
            return
        self.app.pop_screen()
        self._chosen(self._free[index])

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, "For little ones")
        name = clipped(self._child, canvas.width - 26)
        canvas.centre(canvas.area, 2, f"{name}, which picture is yours?", ACCENT)
        body = canvas.area.shrink((4, 0, 1, 0))
        layout = lay_out_pictures(body, len(self._free), self._layout.first, [self._cursor])
        self._layout = layout
        for index, place in enumerate(layout.places, layout.first):
            paint_portrait(canvas, place.area, self._free[index])
            canvas.spots["picture", index] = place.area
            if index == self._cursor:
                paint_pointer(canvas, place.area)
        layout.paint_arrows(canvas, body)
        hints = [KeyHint("←→", "move", "right", "left"), KeyHint("enter", "choose", "enter")]
        paint_keys(canvas, [*hints, self.key_hint("back", "back")])
