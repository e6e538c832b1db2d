"""Every card, as seen from one seat."""

from collections.abc import Mapping

from textual.geometry import Region

from parlour.core.cards import DECK, JOKERS, RANKS, SUIT_SIGNS, Card, rank_of, suit_of
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, band, clipped

UNSEEN = ("·", "unseen")


def paint_tracker(canvas: Canvas, area: Region, known: Mapping[Card, tuple[str, str]]) -> None:
    """The legend goes under the grid, or beside it in an area five rows high. Jokers show if they are in `known`."""
    step = 3 if area.width >= 44 and area.height > 5 else 2
    for rank, letter in enumerate(RANKS):
        canvas.write(
            area.x + 2 + rank * step, area.y, "10" if letter == "T" and step > 2 else letter, STRONG
        )
    for suit, sign in enumerate(SUIT_SIGNS):
        canvas.write(area.x, area.y + 1 + suit, sign, SUIT_INKS[sign])
    jokers = [card for card in JOKERS if card in known]
    canvas.write(area.x + 2 + len(RANKS) * step, area.y, "★" * bool(jokers), canvas.look.joker)
    for card in (*DECK, *jokers):
        sign, _ = known.get(card, UNSEEN)
        ink = (
            ACCENT
            if sign == "●"
            else GOOD
            if sign.isdigit()
            else QUIET
            if sign == UNSEEN[0]
            else TEXT
        )
        row = jokers.index(card) if card in jokers else suit_of(card)
        canvas.write(area.x + 2 + rank_of(card) * step, area.y + 1 + row, sign, ink)
    # A no-break space keeps each sign on the same line as its meaning.
    meanings = (
        f"{sign} {clipped(meaning, 10)}"
        for sign, meaning in sorted({*known.values(), UNSEEN}, reverse=True)
    )
    legend = ", ".join(meaning.replace(" ", "\u00a0") for meaning in meanings)
    beside = (
        area.shrink((0, 0, 0, 31)) if area.height <= 5 else band(area, area.y + 6, area.height - 6)
    )
    canvas.paragraph(beside, legend, QUIET)
