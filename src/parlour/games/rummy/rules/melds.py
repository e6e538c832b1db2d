"""What makes a meld, what fits one, and why something does not."""

from functools import cache, lru_cache

from parlour.core.cards import (
    ACE,
    KING,
    OF_RANK,
    OF_SUIT,
    Card,
    CardSet,
    card_set,
    label,
    members,
    rank_of,
    rank_plural,
    suit_of,
)
from parlour.core.text import listed

POINTS = tuple(min(rank_of(card) + 1, 10) for card in range(52))
_ACES, _KINGS = OF_RANK[ACE], OF_RANK[KING]
_RUN_STARTS = sum(OF_RANK[: KING - 1])
_SETS = tuple((four, *(four ^ 1 << card for card in members(four))) for four in OF_RANK)


def points(cards: CardSet) -> int:
    return sum([POINTS[card] for card in members(cards)])


def is_set(cards: CardSet) -> bool:
    """Whether the cards are all of one rank."""
    return not cards & ~OF_RANK[rank_of(cards.bit_length() - 1)]


def _is_sequence(cards: CardSet) -> bool:
    return not cards & (cards + (cards & -cards)) and not cards & ~OF_SUIT[suit_of(cards.bit_length() - 1)]


def is_meld(cards: CardSet, long_runs: bool) -> bool:
    size = cards.bit_count()
    return size >= 3 and (is_set(cards) or (_is_sequence(cards) and (size <= 4 or long_runs)))


def melds_in(hand: CardSet, long_runs: bool) -> list[CardSet]:
    """Every meld that the hand could lay, overlapping or not."""
    found: list[CardSet] = []
    clubs, diamonds, hearts, spades = hand & 0x1FFF, hand >> 13 & 0x1FFF, hand >> 26 & 0x1FFF, hand >> 39
    if thrice := clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds):
        found += [meld for rank in members(thrice) for meld in _SETS[rank] if meld & hand == meld]
    if starts := hand & hand >> 1 & hand >> 2 & _RUN_STARTS:
        for start in members(starts):
            for length in range(3, min(13 if long_runs else 4, 13 - rank_of(start)) + 1):
                run = ((1 << length) - 1) << start
                if run & hand != run:
                    break
                found.append(run)
    return found


@cache
def fits(meld: CardSet, long_runs: bool) -> CardSet:
    """The cards that could be laid off on a meld as it stands."""
    if is_set(meld):
        return OF_RANK[rank_of(meld.bit_length() - 1)] ^ meld
    if meld.bit_count() >= 4 and not long_runs:
        return 0
    return ((meld & ~_KINGS) << 1 | (meld & ~_ACES) >> 1) & ~meld


@lru_cache(maxsize=1024)
def fits_any(melds: tuple[CardSet, ...], long_runs: bool) -> CardSet:
    fitting = 0
    for meld in melds:
        fitting |= fits(meld, long_runs)
    return fitting


def completions(cards: CardSet) -> CardSet:
    """The cards that would make a meld of these two."""
    low, high = members(cards)
    near = OF_RANK[rank_of(low)] | card_set(range(max(high - 2, 0), min(low + 3, 52)))
    return card_set(card for card in members(near & ~cards) if is_meld(cards | 1 << card, False))


def why_not_a_meld(cards: CardSet) -> str:
    ranks = sorted(map(rank_of, members(cards)))
    if len(ranks) < 3:
        return "A meld needs at least three cards."
    if cards & ~OF_SUIT[suit_of(cards.bit_length() - 1)]:
        if ranks == list(range(ranks[0], ranks[0] + len(ranks))):
            return "A run must be all one suit."
        return "A meld is cards of one rank, or cards in sequence in one suit."
    if ranks[0] == ACE and ranks[-1] == KING:
        return "Aces are low, so a run cannot join an ace to a king."
    if _is_sequence(cards):
        return "A run is three or four cards long at this table."
    missing = [card for card in range(min(members(cards)), cards.bit_length()) if not cards >> card & 1]
    return f"That run has a gap: it needs the {label(missing[0])}."


def why_it_does_not_fit(card: Card, meld: CardSet, long_runs: bool) -> str:
    wanted = fits(meld, long_runs)
    if not is_set(meld) and meld >> (suit_of(card) * 13 + KING) & 1 and rank_of(card) == ACE:
        return "Aces are low, so an ace cannot follow a king."
    if wanted:
        return f"The {label(card)} does not fit: that meld takes the {listed(map(label, members(wanted)), 'or')}."
    if is_set(meld):
        return f"That meld is full: it has all four {rank_plural(rank_of(meld.bit_length() - 1))}."
    return "That run is full." if long_runs else "That run is full: four cards is the most at this table."
