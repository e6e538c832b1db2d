"""Cards as people type them: `7h`, `10♥`, `seven of hearts`, `7 hearts`, or just `sevens`."""

import re
from contextlib import suppress

from parlour.core.cards import (
    OF_RANK,
    RANK_LABELS,
    RANK_WORDS,
    RANKS,
    SUIT_WORDS,
    Card,
    CardSet,
    in_words,
    members,
    parse_card,
    rank_plural,
)
from parlour.core.errors import Refusal
from parlour.core.text import listed, quoted

_RANKS = {
    word.lower(): rank
    for rank in range(13)
    for word in (RANKS[rank], RANK_LABELS[rank], RANK_WORDS[rank], rank_plural(rank))
}
_SUITS = {word: suit for suit, plural in enumerate(SUIT_WORDS) for word in (plural, plural[:-1], plural[0])}
_FILLER = ("of", "the", "and")


def named_cards(text: str, hand: CardSet) -> list[list[Card]]:
    """For each mention, the cards that it could mean. A rank alone means all of that rank in the hand."""
    words = [word for word in re.split(r"[\s,]+", text.lower()) if word and word not in _FILLER]
    found = []
    while words:
        word = words.pop(0)
        if word not in _RANKS:
            found.append([_coded(word)])
        elif words and words[0] in _SUITS:
            found.append([_SUITS[words.pop(0)] * 13 + _RANKS[word]])
        elif alike := members(hand & OF_RANK[_RANKS[word]]):
            found.append(alike)
        else:
            raise Refusal(f"You have no {rank_plural(_RANKS[word])}.")
    return found


def _coded(word: str) -> Card:
    with suppress(ValueError):
        return parse_card(word)
    raise Refusal(f"{quoted(word)} is not a card. Type one as 7h, or as seven of hearts.")


def one_card(text: str, hand: CardSet) -> Card:
    mentions = named_cards(text, hand)
    if len(mentions) != 1:
        raise Refusal("Name one card, such as 7h or seven of hearts.")
    if len(mentions[0]) > 1:
        raise Refusal(f"Which one: the {listed(map(in_words, mentions[0]), 'or')}?")
    return mentions[0][0]
