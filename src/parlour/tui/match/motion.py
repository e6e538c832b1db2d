"""A card gliding over a table that already shows where it lands, so that no key need wait for it."""

from collections.abc import Callable, Mapping

from textual.geometry import Region, Size
from textual.message_pump import MessagePump
from textual.timer import Timer

from parlour.store.preferences.theme import Deck
from parlour.tui.match.board import Flight
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.cards import paint_card

_FRAMES, _FRAME_SECONDS = 6, 0.035
_SIZE = Size(5, 3)


class Motion:
    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self._owner, self._redraw = owner, redraw
        self._flight: tuple[Flight, Region] | None = None
        self._frame = 0
        self._timer: Timer | None = None

    def launch(self, flight: Flight | None, spots_before: Mapping[Spot, Region]) -> None:
        self.stop()
        if flight and flight.start in spots_before:
            self._flight, self._frame = (flight, spots_before[flight.start]), 1
            self._timer = self._owner.set_interval(_FRAME_SECONDS, self._advance)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._flight = self._timer = None

    def _advance(self) -> None:
        self._frame += 1
        if self._frame > _FRAMES:
            self._owner.call_later(self._land, self._flight)
        else:
            self._redraw()

    def _land(self, flight: object) -> None:
        if flight is self._flight:
            self.stop()
            self._redraw()

    def paint(self, canvas: Canvas, area: Region, deck: Deck | None) -> None:
        if self._flight is None or self._flight[0].end not in canvas.spots:
            return
        flight, start = self._flight
        share = 1 - (1 - min(self._frame, _FRAMES) / (_FRAMES + 1)) ** 2
        (x, y), (to_x, to_y) = start.center, canvas.spots[flight.end].center
        card = Region(round(x + (to_x - x) * share) - 2, round(y + (to_y - y) * share) - 1, *_SIZE)
        paint_card(canvas, card.translate_inside(area), flight.card, deck)
