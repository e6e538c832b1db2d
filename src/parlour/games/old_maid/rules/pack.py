"""Which cards are played with, and which of them pair."""

from functools import cache

from parlour.core.cards import (
    OF_RANK,
    OF_SUIT,
    RED_JOKER,
    Card,
    CardSet,
    card_set,
    members,
    parse_card,
    rank_of,
)
from parlour.games.old_maid.rules.house_rules import OldMaidRules

_LEFT_OUT = parse_card("Qc")
_QUEENS = OF_RANK[rank_of(_LEFT_OUT)]
_BLACK = OF_SUIT[0] | OF_SUIT[3]
_RED = OF_SUIT[1] | OF_SUIT[2]
_ONE_SUIT = OF_SUIT[0]


@cache
def pack(rules: OldMaidRules) -> CardSet:
    """The cards that everyone knows to be in the pack. A secret card is still among them."""
    cards = sum(OF_RANK[rank] for rank in rules.pack_ranks())
    if rules.copies == 2:
        cards &= _BLACK
    if rules.odd_card == "queen":
        return cards ^ 1 << _LEFT_OUT
    if rules.odd_card == "joker":
        return cards | 1 << RED_JOKER
    return cards


def old_maids(rules: OldMaidRules, paired: CardSet) -> CardSet:
    """The cards that anyone would know for the Old Maid on sight, once `paired` are down."""
    if rules.odd_card != "queen":
        return pack(rules) & 1 << RED_JOKER
    queens = _QUEENS & pack(rules)
    if rules.pairs == "colour" or rules.copies == 2:
        return queens & _BLACK
    # Three queens are alike until two of them have been paired.
    return queens & ~paired if queens & paired else 0


def matching(cards: CardSet, rules: OldMaidRules) -> list[list[Card]]:
    """Each group of two or more cards that would pair with one another, lowest first."""
    colours = (_RED, _BLACK) if rules.pairs == "colour" else (_RED | _BLACK,)
    groups = (
        cards & OF_RANK[rank] & colour
        for rank in members(paired_ranks(cards, rules))
        for colour in colours
    )
    return [members(group) for group in groups if group.bit_count() > 1]


def split_into_pairs(cards: CardSet, rules: OldMaidRules) -> tuple[tuple[CardSet, ...], CardSet]:
    """The pairs among the cards, lowest first, and what is left over."""
    pairs = [
        card_set(alike[at : at + 2])
        for alike in matching(cards, rules)
        for at in range(0, len(alike) - 1, 2)
    ]
    return tuple(pairs), cards - sum(pairs)


def paired_ranks(cards: CardSet, rules: OldMaidRules) -> int:
    """A bit for each rank in which the cards hold a pair."""
    clubs = cards & _ONE_SUIT
    diamonds = cards >> 13 & _ONE_SUIT
    hearts = cards >> 26 & _ONE_SUIT
    spades = cards >> 39 & _ONE_SUIT
    of_one_colour = clubs & spades | diamonds & hearts
    if rules.pairs == "colour":
        return of_one_colour
    return of_one_colour | (clubs | spades) & (diamonds | hearts)
