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
    """Face up for a person, face down for a bot, which has no name here, and a space for whoever has not come."""

    name: str
    is_here: bool


def paint_place_cards(
    canvas: Canvas, room: Region, cards: Sequence[PlaceCard], spare_rows: int
) -> Region:
    """Along the top, if there are rows to spare and they fit. Returns what is left."""
    each = min(room.width // len(cards), PLACE_CARD.width + 2)
    if spare_rows <= PLACE_CARD.height or each < _NARROWEST + 2:
        return room
    left = room.x + (room.width + 2 - each * len(cards)) // 2
    for at, (name, is_here) in enumerate(cards):
        card, suit, ink = (
            Region(left + at * each, room.y, each - 2, PLACE_CARD.height),
            SUIT_SIGNS[at % 4],
            QUIET,
        )
        if not is_here:
            paint_space(canvas, card)
        elif not name:
            paint_card(canvas, card, None)
        else:
            ink = SUIT_INKS[suit]
            canvas.fill(card, "face")
            if canvas.look.outlined:
                canvas.box(card, ink)
            canvas.write(card.x + 1, card.y, suit, ink)
            canvas.write(card.right - 2, card.bottom - 1, suit, ink)
        canvas.centre(card, card.y + card.height // 2, clipped(name, card.width - 2), ink)
    return room.shrink((PLACE_CARD.height + 1, 0, 0, 0))
