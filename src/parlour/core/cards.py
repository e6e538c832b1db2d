"""Cards, sets of cards, and the seeded order that stands in for a shuffle."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeAlias

from parlour.core.text import quoted

Card: TypeAlias = int
"""suit × 13 + rank, both counted from 0. The jokers come after the 52."""

CardSet: TypeAlias = int
"""Any number of cards, with bit `card` set for each."""

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SIGNS = "♣♦♥♠"
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
ACE, KING = 0, 12

DECK = tuple(range(52))
RED_JOKER, BLACK_JOKER = JOKERS = (52, 53)
ANY_JOKER: CardSet = 3 << 52
JOKER_RANK = 13
ALL_CARDS: CardSet = (1 << 52) - 1
OF_RANK = tuple(sum(1 << card for card in DECK[rank::13]) for rank in range(13))
OF_SUIT = tuple(0x1FFF << 13 * suit for suit in range(4))
_CODES = (*tuple(rank + suit for suit in SUITS for rank in RANKS), "Xr", "Xb")
_LABELS = (*tuple(rank + suit for suit in SUIT_SIGNS for rank in RANK_LABELS), "Jo★", "Jo☆")
_WORDS = (
    *tuple(f"{rank} of {suit}" for suit in SUIT_WORDS for rank in RANK_WORDS),
    "red joker",
    "black joker",
)
_CODE_BYTES = tuple(text.encode() for text in _CODES)
_SPELLINGS = {
    (rank + suit).lower(): card
    for card in DECK
    for rank in (RANKS[card % 13], RANK_LABELS[card % 13])
    for suit in (SUITS[card // 13], SUIT_SIGNS[card // 13], "♧♢♡♤"[card // 13])
} | {name.lower(): card for card in JOKERS for name in (_CODES[card], _LABELS[card])}


def rank_of(card: Card) -> int:
    return card % 13 if card < 52 else JOKER_RANK


def suit_of(card: Card) -> int:
    return card // 13


def code(card: Card) -> str:
    """As a log writes it: `Th`."""
    return _CODES[card]


def label(card: Card, stands_for: Card | None = None) -> str:
    """As a screen shows it: `10♥`, or `★6♥` for a joker that stands for a card."""
    return _LABELS[card] if stands_for is None else _LABELS[card][-1] + _LABELS[stands_for]


def is_red(card: Card) -> bool:
    return card == RED_JOKER or suit_of(card) in (1, 2)


def in_words(card: Card) -> str:
    return _WORDS[card]


def rank_plural(rank: int) -> str:
    word = (*RANK_WORDS, "joker")[rank]
    return word + ("es" if word == "six" else "s")


def parse_card(text: str) -> Card:
    """Reads `Th`, `TH`, `10h` or `10♥`, even with the selector that phones put after a suit."""
    card = _SPELLINGS.get(text.lower().replace(" ", "").rstrip("\ufe0e\ufe0f"))
    if card is None:
        raise ValueError(f"{quoted(text)} is not a card; write one like Th, 10h or 10♥")
    return card


def card_set(cards: Iterable[Card]) -> CardSet:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


def members(cards: CardSet) -> list[Card]:
    """The cards by suit, then by rank."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def by_rank(cards: CardSet) -> list[Card]:
    return sorted(members(cards), key=rank_of)


def codes(cards: CardSet) -> list[str]:
    return [_CODES[card] for card in by_rank(cards)]


def shuffled(cards: Iterable[Card], seed: str, purpose: str) -> list[Card]:
    """The order that the log format fixes, top card first."""
    prefix = f"{seed}/{purpose}/".encode()
    return sorted(cards, key=lambda card: sha256(prefix + _CODE_BYTES[card]).digest())
