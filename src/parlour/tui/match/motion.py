"""A card gliding over a table that already shows where it lands, so no key need wait for it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from textual.geometry import Region, Size
from textual.message_pump import MessagePump
from textual.timer import Timer

from parlour.store.preferences.theme import Deck
from parlour.tui.match.board import Flight
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import BARE_PICTURE, paint_card

_FRAMES = 6
_FRAME_SECONDS = 0.035
_SMALL_CARD = Size(5, 3)


@dataclass
class _Glide:
    flight: Flight
    start: Region
    """Where the card lay before the move."""
    timer: Timer
    frame: int = 1


class Motion:
    """Moves one card at a time. A new flight takes the place of the last."""

    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self._owner = owner
        self._redraw = redraw
        self._glide: _Glide | None = None

    def launch(
        self, flight: Flight | None, spots_before: Mapping[tuple[str, Hashable], Region]
    ) -> None:
        self.stop()
        if flight and flight.start in spots_before:
            timer = self._owner.set_interval(_FRAME_SECONDS, self._advance)
            self._glide = _Glide(flight, spots_before[flight.start], timer)

    def stop(self) -> None:
        if self._glide:
            self._glide.timer.stop()
        self._glide = None

    def _advance(self) -> None:
        if self._glide is None:
            return
        self._glide.frame += 1
        if self._glide.frame > _FRAMES:
            # A timer cannot be stopped from within its own callback.
            self._owner.call_later(self._land, self._glide)
        else:
            self._redraw()

    def _land(self, glide: _Glide) -> None:
        if glide is self._glide:
            self.stop()
            self._redraw()

    def paint(self, canvas: Canvas, area: Region, deck: Deck | None) -> None:
        glide = self._glide
        if glide is None or glide.flight.end not in canvas.spots:
            return
        time_left = 1 - min(glide.frame, _FRAMES) / (_FRAMES + 1)
        flown = 1 - time_left**2  # It slows as it lands.
        from_x, from_y = glide.start.center
        to_x, to_y = canvas.spots[glide.flight.end].center
        size = BARE_PICTURE if deck else _SMALL_CARD
        x = round(from_x + (to_x - from_x) * flown) - size.width // 2
        y = round(from_y + (to_y - from_y) * flown) - size.height // 2
        paint_card(canvas, Region(x, y, *size).translate_inside(area), glide.flight.card, deck)
