"""Reads cards as people type them: `7h`, `10♥`, `seven of hearts`, `7 8 9 hearts`, `sevens`."""

import re
from contextlib import suppress

from parlour.core.cards import (
    ANY_JOKER,
    BLACK_JOKER,
    JOKER_RANK,
    OF_RANK,
    RANK_LABELS,
    RANK_WORDS,
    RANKS,
    RED_JOKER,
    SUIT_SIGNS,
    SUIT_WORDS,
    Card,
    CardSet,
    card_set,
    in_words,
    members,
    parse_card,
    rank_plural,
)
from parlour.core.errors import Refusal
from parlour.core.text import listed, quoted

_RANKS = {
    word.lower(): rank
    for rank in range(len(RANKS))
    for word in (RANKS[rank], RANK_LABELS[rank], RANK_WORDS[rank], rank_plural(rank))
}
_SUITS = {
    word: suit
    for suit, plural in enumerate(SUIT_WORDS)
    for word in (plural, plural[:-1], plural[0], SUIT_SIGNS[suit])
}
_JOKER_WORDS = ("joker", "jokers", "jo")
_JOKER_COLOURS = {"red": RED_JOKER, "black": BLACK_JOKER}
_FILLER = ("of", "the", "and")


def named_cards(text: str, hand: CardSet) -> list[list[Card]]:
    """For each card or rank that the text mentions, the cards that it could mean.

    A suit goes with every rank since the last whole card: `7 8 9 of hearts`, `7 to 9 hearts`.
    A rank with no suit means all of that rank in the hand. Raises a Refusal.
    """
    split = re.split(r"[\s,]+", text.lower().replace("-", " to "))
    words = [word for word in split if word and word not in _FILLER]
    found: list[list[Card]] = []
    ranks: list[int] = []  # Those that still wait for a suit.
    while words:
        word = words.pop(0)
        following = words[0] if words else ""
        if word in _RANKS:
            ranks.append(_RANKS[word])
        elif word == "to" and ranks and following in _RANKS:
            ranks += _ranks_between(ranks[-1], _RANKS[following])
        elif word in _SUITS and ranks:
            found += [[_SUITS[word] * len(RANKS) + rank] for rank in ranks]
            ranks = []
        elif word in _JOKER_COLOURS and following in _JOKER_WORDS:
            words.pop(0)
            found.append([_JOKER_COLOURS[word]])
        elif word in _JOKER_WORDS:
            # The jokers are alike, so "joker" is whichever has not been named yet.
            named = card_set(cards[0] for cards in found)
            spare = _held(hand & ANY_JOKER & ~named, JOKER_RANK)
            found.append(spare if word == "jokers" else spare[:1])
        else:
            found += _whole_ranks(ranks, hand)
            found.append([_coded(word)])
            ranks = []
    return found + _whole_ranks(ranks, hand)


def _ranks_between(first: int, last: int) -> list[int]:
    """The ranks above the first and below the last, going round from king to ace."""
    return [(first + step) % len(RANKS) for step in range(1, (last - first) % len(RANKS))]


def _whole_ranks(ranks: list[int], hand: CardSet) -> list[list[Card]]:
    return [_held(hand & OF_RANK[rank], rank) for rank in ranks]


def _held(alike: CardSet, rank: int) -> list[Card]:
    if not alike:
        raise Refusal(f"You have no {rank_plural(rank)}.")
    return members(alike)


def _coded(word: str) -> Card:
    with suppress(ValueError):
        return parse_card(word)
    raise Refusal(f"{quoted(word)} is not a card. Type one as 7h, or as seven of hearts.")


def one_card(text: str, hand: CardSet) -> Card:
    """The one card that the text means, or a Refusal."""
    mentions = named_cards(text, hand)
    if len(mentions) != 1:
        raise Refusal("Name one card, such as 7h or seven of hearts.")
    if len(mentions[0]) > 1:
        raise Refusal(f"Which one: the {listed(map(in_words, mentions[0]), 'or')}?")
    return mentions[0][0]
