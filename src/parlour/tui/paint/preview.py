"""A corner of a table, to show a theme or a deck while it is being chosen."""

from textual.geometry import Region

from parlour.core.cards import parse_card, rank_of
from parlour.store.preferences.theme import Deck
from parlour.tui.look import QUIET
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.fan import paint_fan, paint_pointers, spread

_SAMPLE = [parse_card(card) for card in ("As", "7h", "Td", "Kc")]
_PICTURES = [parse_card(card) for card in ("As", "4h", "Qd")]


def paint_preview(canvas: Canvas, area: Region, deck: Deck | None, *, of_deck: bool) -> None:
    """Paints a few sample cards: with a cursor and marks if there is room, or else just faces."""
    area = centred(area, area.width, 19)
    if of_deck:
        cards = _PICTURES[1:] if area.width < 38 else _PICTURES
        deck = deck.for_ranks([rank_of(card) for card in _PICTURES]) if deck else None
    else:
        cards = _SAMPLE
        deck = None
    if area.height < 19:
        paint_fan(canvas, spread(area, [len(cards)], deck=deck), cards, deck)
        return
    paint_fan(canvas, spread(band(area, area.y + 1, 4), [5], widest_step=3), [None] * 5)
    places = spread(band(area, area.y + 7, 7), [len(cards)], deck=deck)
    paint_fan(canvas, places, cards, deck, marked=cards[:1])
    paint_pointers(canvas, places, 1, len(cards) - 1)
    canvas.centre(area, area.y + 16, "Preview", QUIET)
