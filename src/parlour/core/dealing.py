"""The cut for dealer and the deal, which every game shares."""

from collections.abc import Sequence
from itertools import count

from parlour.core.cards import DECK, Card, CardSet, card_set, rank_of, shuffled


def cuts(seed: str, players: int) -> list[dict[int, Card]]:
    """The card that each seat cut, for every cut that it took to find one highest."""
    found: list[dict[int, Card]] = []
    cutting = list(range(players))
    attempts = count(1)
    while len(cutting) > 1:
        cut = dict(zip(cutting, shuffled(DECK, seed, f"cut-{next(attempts)}"), strict=False))
        found.append(cut)
        highest = max(map(rank_of, cut.values()))
        cutting = [seat for seat, card in cut.items() if rank_of(card) == highest]
    return found


def first_dealer(seed: str, players: int) -> int:
    last = cuts(seed, players)[-1]
    return max(last, key=lambda seat: rank_of(last[seat]))


def next_dealer(dealer: int, rounds_dealt: int, players: int) -> int:
    return (dealer + 1) % players if rounds_dealt else dealer


def deal_hands(cards: Sequence[Card], dealer: int, players: int) -> tuple[CardSet, ...]:
    """Deals all of the cards, one at a time, from the dealer's left."""
    return tuple(
        card_set(cards[(seat - dealer - 1) % players :: players]) for seat in range(players)
    )
