"""Which cards Old Maid is played with, and which of them pair."""

from functools import cache

from parlour.core.cards import (
    OF_RANK,
    OF_SUIT,
    RANKS,
    RED_JOKER,
    Card,
    CardSet,
    card_set,
    members,
    parse_card,
)
from parlour.games.old_maid.rules.house_rules import OldMaidRules

_CLUBS, _DIAMONDS, _HEARTS, _SPADES = OF_SUIT
_BLACK = _CLUBS | _SPADES
_RED = _DIAMONDS | _HEARTS
_QUEENS = OF_RANK[RANKS.index("Q")]
_REMOVED_QUEEN = card_set([parse_card("Qc")])
_JOKER = card_set([RED_JOKER])
_SUIT_BITS = len(RANKS)
"""A set of cards has this many bits for each suit, with the clubs lowest."""


@cache
def pack(rules: OldMaidRules) -> CardSet:
    """Every card in the game. If the odd card is a secret, that includes the one set aside."""
    cards = 0
    for rank in rules.pack_ranks():
        cards |= OF_RANK[rank]
    if rules.copies == 2:
        cards &= _BLACK  # The two copies of each rank are its club and its spade.
    if rules.odd_card == "queen":
        return cards & ~_REMOVED_QUEEN
    if rules.odd_card == "joker":
        return cards | _JOKER
    return cards


def known_old_maid(rules: OldMaidRules, paired: CardSet) -> CardSet:
    """The one card that anyone can tell is the Old Maid, or no card if they cannot tell yet.

    `paired` are the cards that have been put down so far.
    """
    if rules.odd_card == "joker":
        return _JOKER
    if rules.odd_card == "secret":
        return 0
    queens = _QUEENS & pack(rules)
    if rules.pairs == "colour" or rules.copies == 2:
        return queens & _SPADES  # The club is out, and no other queen can pair with the spade.
    # Three queens are alike until two of them have been paired.
    return (queens & ~paired) if (queens & paired) else 0


def matching_groups(cards: CardSet, rules: OldMaidRules) -> list[list[Card]]:
    """Each group of two or more cards that would pair with one another, lowest rank first."""
    colours = (_RED, _BLACK) if rules.pairs == "colour" else (_RED | _BLACK,)
    groups = (
        cards & OF_RANK[rank] & colour
        for rank in members(ranks_with_a_pair(cards, rules))
        for colour in colours
    )
    return [members(group) for group in groups if group.bit_count() > 1]


def split_into_pairs(cards: CardSet, rules: OldMaidRules) -> tuple[tuple[CardSet, ...], CardSet]:
    """The pairs among the cards, lowest rank first, and then the cards that are left over."""
    pairs = []
    left_over = cards
    for alike in matching_groups(cards, rules):
        for first in range(0, len(alike) - 1, 2):
            pair = card_set(alike[first : first + 2])
            pairs.append(pair)
            left_over &= ~pair
    return tuple(pairs), left_over


def ranks_with_a_pair(cards: CardSet, rules: OldMaidRules) -> int:
    """A number with a bit set for each rank in which the cards hold a pair.

    This runs after every move, so it lays the suits over one another instead of counting.
    """
    clubs = cards & _CLUBS
    diamonds = (cards & _DIAMONDS) >> _SUIT_BITS
    hearts = (cards & _HEARTS) >> (2 * _SUIT_BITS)
    spades = (cards & _SPADES) >> (3 * _SUIT_BITS)
    same_colour_pairs = (clubs & spades) | (diamonds & hearts)
    if rules.pairs == "colour":
        return same_colour_pairs
    mixed_colour_pairs = (clubs | spades) & (diamonds | hearts)
    return same_colour_pairs | mixed_colour_pairs
