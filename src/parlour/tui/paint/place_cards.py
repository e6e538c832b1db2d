"""A row of place cards, to show at a glance who is here."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import SUIT_SIGNS
from parlour.tui.look import QUIET
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, clipped
from parlour.tui.paint.cards import paint_card, paint_space

PLACE_CARD = Size(10, 5)
_NARROWEST = 5


class PlaceCard(NamedTuple):
    """A person's card lies face up and a bot's face down. Whoever has not come leaves a space."""

    name: str
    """Empty for a bot."""
    is_here: bool


def paint_place_cards(
    canvas: Canvas, room: Region, cards: Sequence[PlaceCard], spare_rows: int
) -> Region:
    """Paints the cards along the top, if there are rows to spare. Returns the room that is left."""
    each = min(room.width // len(cards), PLACE_CARD.width + 2)
    if spare_rows <= PLACE_CARD.height or each < _NARROWEST + 2:
        return room
    left = room.x + (room.width + 2 - each * len(cards)) // 2
    for at, card in enumerate(cards):
        area = Region(left + at * each, room.y, each - 2, PLACE_CARD.height)
        _paint_place_card(canvas, area, card, SUIT_SIGNS[at % len(SUIT_SIGNS)])
    return room.shrink((PLACE_CARD.height + 1, 0, 0, 0))


def _paint_place_card(canvas: Canvas, area: Region, card: PlaceCard, suit: str) -> None:
    ink = QUIET
    if not card.is_here:
        paint_space(canvas, area)
    elif not card.name:
        paint_card(canvas, area, None)
    else:
        ink = SUIT_INKS[suit]
        canvas.fill(area, "face")
        if canvas.look.outlined:
            canvas.box(area, ink)
        canvas.write(area.x + 1, area.y, suit, ink)
        canvas.write(area.right - 2, area.bottom - 1, suit, ink)
    canvas.centre(area, area.y + area.height // 2, clipped(card.name, area.width - 2), ink)
