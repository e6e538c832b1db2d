"""The facts and phrases that reasons share."""

from collections.abc import Iterable

from parlour.core.cards import ALL_CARDS, Card, CardSet, by_rank, card_set, members
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.games.rummy.bots.shapes import beside, completing, same_rank, two_away
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.view import RummyView

LONGEST = 100


def sentence(options: Iterable[tuple[str, str]]) -> str:
    """The first move and reason that fit on a line together, or else the shortest."""
    tried = []
    for move, reason in options:
        tried.append(f"{move}: {reason}.")
        if len(tried[-1]) <= LONGEST:
            return tried[-1]
    return min(tried, key=len)


def either(cards: CardSet, voice: Voice) -> str:
    return "the " + listed(map(voice.card, by_rank(cards)), "or")


def finishing(view: RummyView) -> str:
    return "go out" if seat_of(view) in view.laid_before else "go rummy"


def in_play(view: RummyView) -> CardSet:
    """The cards in the stock or in another hand."""
    return ALL_CARDS & ~(view.hand | view.on_table | card_set(view.discards))


def meld_with(card: Card, hand: CardSet, view: RummyView) -> CardSet:
    """The largest meld of the card with others of the hand, or no cards."""
    melds = [meld.cards for meld in view.rules.melding.melds_with(card, hand | 1 << card)]
    return max(melds, key=int.bit_count, default=0)


def meld_taking(card: Card, view: RummyView) -> CardSet:
    return next((meld.cards for meld in view.melds if view.rules.melding.fits(meld) >> card & 1), 0)


def partners(card: Card, hand: CardSet) -> CardSet:
    """The cards of the hand that could be in a meld of three with it."""
    one = 1 << card
    return (beside(one) | two_away(one) | same_rank(one)) & hand & ~one


def best_pair(card: Card, hand: CardSet, view: RummyView) -> tuple[Card, CardSet] | None:
    """The card's partner in the hand with the most third cards still in play, and those cards."""
    pairs = [(other, completing(1 << card | 1 << other) & in_play(view)) for other in members(partners(card, hand))]
    return max((pair for pair in pairs if pair[1]), key=lambda pair: pair[1].bit_count(), default=None)


def next_seat(view: RummyView) -> int:
    return (seat_of(view) + 1) % len(view.hand_sizes)
