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
_BY_RANK = (_QUEENS, *(alike for alike in OF_RANK if alike != _QUEENS))
"""A small pack is the first so many of these."""
_RED = OF_SUIT[1] | OF_SUIT[2]


@cache
def pack(rules: OldMaidRules) -> CardSet:
    """As everyone knows it, and so with a secret card still in it."""
    cards = sum(_BY_RANK[: rules.ranks])
    return {"queen": cards ^ 1 << _LEFT_OUT, "joker": cards | 1 << RED_JOKER, "secret": cards}[
        rules.odd_card
    ]


def old_maids(rules: OldMaidRules, paired: CardSet) -> CardSet:
    """The cards that anyone would know for the Old Maid on sight, once these have been put down."""
    if rules.odd_card != "queen":
        return pack(rules) & 1 << RED_JOKER
    if rules.pairs == "colour":
        return _QUEENS & ~_RED & pack(rules)
    return _QUEENS & ~paired & pack(rules) if _QUEENS & paired & pack(rules) else 0


def matching(cards: CardSet, rules: OldMaidRules) -> list[list[Card]]:
    """Each group of two or more cards that would pair with one another, lowest first."""
    colours = (_RED, ~_RED) if rules.pairs == "colour" else (-1,)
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
    clubs, diamonds, hearts, spades = (
        cards & 0x1FFF,
        cards >> 13 & 0x1FFF,
        cards >> 26 & 0x1FFF,
        cards >> 39 & 0x1FFF,
    )
    of_a_colour = clubs & spades | diamonds & hearts
    return (
        of_a_colour
        if rules.pairs == "colour"
        else of_a_colour | (clubs | spades) & (diamonds | hearts)
    )
