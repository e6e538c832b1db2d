"""Every card, as seen from one seat."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import DECK, JOKERS, RANK_LABELS, RANKS, SUIT_SIGNS, Card, rank_of, suit_of
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, clipped


class TrackerMark(NamedTuple):
    """Where a card is known to be."""

    sign: str
    meaning: str


UNSEEN = TrackerMark("·", "unseen")
_GRID_HEIGHT = 5


def _ink_of(sign: str) -> Ink:
    if sign == "●":
        return ACCENT
    if sign.isdigit():
        return GOOD
    return QUIET if sign == UNSEEN.sign else TEXT


def paint_tracker(canvas: Canvas, area: Region, known: Mapping[Card, TrackerMark]) -> None:
    """Paints a grid of ranks by suits, and its legend. Jokers show if they are in `known`."""
    is_low = area.height <= _GRID_HEIGHT
    step = 3 if area.width >= 44 and not is_low else 2
    for rank, heading in enumerate(RANK_LABELS if step == 3 else RANKS):
        canvas.write(area.x + 2 + rank * step, area.y, heading, STRONG)
    for suit, sign in enumerate(SUIT_SIGNS):
        canvas.write(area.x, area.y + 1 + suit, sign, SUIT_INKS[sign])
    jokers = [card for card in JOKERS if card in known]
    if jokers:
        canvas.write(area.x + 2 + len(RANKS) * step, area.y, "★", canvas.look.joker)
    for card in (*DECK, *jokers):
        sign, _meaning = known.get(card, UNSEEN)
        row = jokers.index(card) if card in jokers else suit_of(card)
        canvas.write(area.x + 2 + rank_of(card) * step, area.y + 1 + row, sign, _ink_of(sign))

    marks = sorted({*known.values(), UNSEEN}, reverse=True)
    entries = [f"{sign} {clipped(meaning, 10)}" for sign, meaning in marks]
    # A no-break space keeps each sign on the same line as its meaning.
    legend = ", ".join(entry.replace(" ", "\u00a0") for entry in entries)
    beside_or_below = (0, 0, 0, 31) if is_low else (_GRID_HEIGHT + 1, 0, 0, 0)
    canvas.paragraph(area.shrink(beside_or_below), legend, QUIET)
