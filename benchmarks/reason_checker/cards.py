"""Cards as their log codes, and the ways to lay a hand, found by trying every one."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

Cards = frozenset[str]

RANKS = "A23456789TJQK"
SUITS = "cdhs"
REAL = frozenset(rank + suit for rank in RANKS for suit in SUITS)
JOKERS = frozenset({"Xr", "Xb"})
NONE: Cards = frozenset()

_FACE = "(?:10|[2-9AJQK])[♣♦♥♠]"
CARD = rf"(?:{_FACE}|Jo[★☆](?: \(as {_FACE}\))?)"
"""A pattern for one card, as a sentence writes it."""


def named(words: str) -> Cards:
    """Returns the cards that these words name."""
    codes = set()
    for sign in re.findall(CARD, words):
        if sign.startswith("Jo"):
            codes.add("Xr" if sign[2] == "★" else "Xb")
        else:
            codes.add(sign[:-1].replace("10", "T") + SUITS["♣♦♥♠".index(sign[-1])])
    return frozenset(codes)


class Rules(NamedTuple):
    """The house rules, each with its default."""

    long_runs: bool = False
    throw_back: bool = False
    reshuffle: bool = False
    aces: str = "low"
    jokers: int = 0
    joker_swap: bool = False
    deep_draw: bool = False
    meld_first: bool = False
    last_discard: bool = False
    empty_stock: str = "turn"
    scoring: str = "hands"
    values: str = "face"

    def worth(self, card: str) -> int:
        """Returns what a card counts in a hand."""
        if card in JOKERS or (card[0] == "A" and self.aces != "low"):
            return 15
        number = min(RANKS.index(card[0]) + 1, 10)
        return 5 if self.values == "fives" and number < 10 else number

    def points(self, cards: Iterable[str]) -> int:
        return sum(map(self.worth, cards))


class Meld(NamedTuple):
    cards: Cards
    faces: Cards
    """The real cards, and in a run those that its jokers stand for."""

    @property
    def is_set(self) -> bool:
        return len({face[0] for face in self.faces}) == 1

    def points(self, cards: Cards, rules: Rules) -> int:
        """Returns what those of the cards that lie in this meld score."""
        ranks = {face[0] for face in self.faces}
        is_ace_low = "2" in ranks and "K" not in ranks
        low_ace = 5 if rules.values == "fives" else 1
        return sum(
            low_ace if card[0] == "A" and is_ace_low else rules.worth(card)
            for card in cards & self.cards
        )


@lru_cache
def runs(long_runs: bool, aces: str) -> frozenset[Cards]:
    order = {"low": RANKS, "high": RANKS + "A", "round": RANKS + RANKS}[aces]
    lengths = range(3, 14 if long_runs else 5)
    return frozenset(
        frozenset(rank + suit for rank in order[first : first + length])
        for suit in SUITS
        for length in lengths
        for first in range(len(order) - length + 1)
    )


def new_melds(hand: Cards, rules: Rules) -> Iterator[Meld]:
    """Yields every meld that the hand could lay."""
    jokers = sorted(hand & JOKERS)
    real = hand - JOKERS
    for rank in {card[0] for card in real}:
        alike = [card for card in real if card[0] == rank]
        for size in (3, 4) if len(alike) >= 2 else ():
            for chosen in map(frozenset, combinations(alike + jokers, size)):
                if len(chosen - JOKERS) >= 2:
                    yield Meld(chosen, chosen - JOKERS)
    for suit in SUITS:
        suited = frozenset(card for card in real if card[1] == suit)
        yield from _runs_in(suited, tuple(jokers), rules)


@lru_cache(maxsize=1 << 16)
def _runs_in(suited: Cards, jokers: tuple[str, ...], rules: Rules) -> list[Meld]:
    found = []
    for run in runs(rules.long_runs, rules.aces) if len(suited) >= 2 else ():
        held = run & suited
        if len(run) - len(held) > len(jokers):
            continue
        for count in range(max(len(run) - len(jokers), 2), len(held) + 1):
            for used in combinations(held, count):
                for wild in combinations(jokers, len(run) - count):
                    found.append(Meld(frozenset(used + wild), run))
    return found


def is_meld(cards: Cards, rules: Rules) -> bool:
    return any(meld.cards == cards for meld in new_melds(cards, rules))


@lru_cache(maxsize=1 << 16)
def grown_by(meld: Meld, card: str, rules: Rules) -> list[Meld]:
    """Returns what laying off the card could make of the meld."""
    if meld.is_set:
        fits = card in JOKERS or card[0] == min(meld.faces)[0]
        if not fits or len(meld.cards) == 4:
            return []
        return [Meld(meld.cards | {card}, meld.faces | ({card} - JOKERS))]
    suit = min(meld.faces)[1]
    meanings = [rank + suit for rank in RANKS] if card in JOKERS else [card]
    return [
        Meld(meld.cards | {card}, meld.faces | {face})
        for face in meanings
        if face not in meld.faces and meld.faces | {face} in runs(rules.long_runs, rules.aces)
    ]


def can_swap_in(meld: Meld, card: str, rules: Rules) -> bool:
    if not rules.joker_swap or not meld.cards & JOKERS or card in JOKERS:
        return False
    return card[0] == min(meld.faces)[0] if meld.is_set else card in meld.faces - meld.cards


def fits(meld: Meld, card: str, rules: Rules) -> bool:
    return bool(grown_by(meld, card, rules)) or can_swap_in(meld, card, rules)


class Seat(NamedTuple):
    """A hand, and the table on which it may lay."""

    hand: Cards
    table: tuple[Meld, ...]
    has_melded: bool
    rules: Rules

    def plus(self, *cards: str) -> "Seat":
        return self._replace(hand=self.hand | set(cards))

    @property
    def may_lay_off(self) -> bool:
        return self.has_melded or not self.rules.meld_first

    def first_lays(self, card: str) -> list[Cards]:
        """Returns the cards of each meld that this card could be in after one action."""
        melds = [meld.cards for meld in new_melds(self.hand, self.rules) if card in meld.cards]
        if self.may_lay_off:
            melds += [meld.cards | {card} for meld in self.table if fits(meld, card, self.rules)]
        return melds


@lru_cache(maxsize=4096)
def remainders(seat: Seat) -> frozenset[Cards]:
    """Returns every set of cards that could be left in hand. No card is kept for a last discard."""
    found = {seat.hand}
    if not seat.may_lay_off:
        for meld in new_melds(seat.hand, seat.rules):
            found |= remainders(Seat(seat.hand - meld.cards, (*seat.table, meld), True, seat.rules))
        return frozenset(found)
    for meld in seat.table:
        additions = _chains(meld, seat.hand, seat.rules)
        found |= {left - cards for left in found for cards in additions if cards <= left}
    for cards in {meld.cards for meld in new_melds(seat.hand, seat.rules)}:
        found |= {left - cards for left in found if cards <= left}
    for swapped in _after_a_swap(seat):
        found |= remainders(swapped)
    return frozenset(found)


def _chains(meld: Meld, hand: Cards, rules: Rules) -> set[Cards]:
    """Returns the sets of cards that could be laid off on the meld, one after another."""
    reached = {meld}
    waiting = [meld]
    while waiting:
        last = waiting.pop()
        grown = {it for card in hand - last.cards for it in grown_by(last, card, rules)}
        waiting += grown - reached
        reached |= grown
    return {it.cards - meld.cards for it in reached - {meld}}


def _after_a_swap(seat: Seat) -> Iterator[Seat]:
    for place, meld in enumerate(seat.table):
        for card in seat.hand:
            if can_swap_in(meld, card, seat.rules):
                joker = min(meld.cards & JOKERS)
                table = list(seat.table)
                table[place] = Meld(meld.cards - {joker} | {card}, meld.faces | {card})
                yield Seat(seat.hand - {card} | {joker}, tuple(table), True, seat.rules)


def loose(seat: Seat) -> Cards:
    """Returns the fewest cards that could be left, and of those the fewest points."""
    return min(remainders(seat), key=lambda left: (len(left), seat.rules.points(left)))


def can_go_out(seat: Seat) -> bool:
    sizes = {len(left) for left in remainders(seat)}
    return 1 in sizes or (0 in sizes and not seat.rules.last_discard)
