"""What makes a meld, what fits one and what cards count, under a table's house rules."""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations, permutations
from operator import or_
from typing import Literal, NamedTuple, TypeAlias

from parlour.core.cards import (
    ACE,
    ANY_JOKER,
    DECK,
    JOKERS,
    KING,
    OF_RANK,
    OF_SUIT,
    Card,
    CardSet,
    card_set,
    members,
    rank_of,
    suit_of,
)

Aces = Literal["low", "high", "round"]
Values = Literal["face", "fives"]
StandIns: TypeAlias = tuple[tuple[Card, Card], ...]
"""Each joker in a run with the card that it stands for, the red joker first."""

_RANKS = 0x1FFF
_TWOS, _KINGS = OF_RANK[1], OF_RANK[KING]
_NEAR_THE_CORNER = OF_RANK[KING - 1] | _KINGS | OF_RANK[ACE] | _TWOS
_HIGH_VALUE = 15


class TableMeld(NamedTuple):
    """A meld as it lies on the table, or as it would."""

    cards: CardSet
    stands_for: StandIns = ()

    @property
    def faces(self) -> CardSet:
        """The real cards, and those that jokers in a run stand for."""
        return self.cards & ~ANY_JOKER | card_set(card for _, card in self.stands_for)

    @property
    def is_set(self) -> bool:
        return of_one_rank(self.cards & ~ANY_JOKER)

    def in_order(self) -> list[Card]:
        """The cards as a player lays them out: a set by suit, and a run with jokers in place."""
        faces = members(self.faces)
        if self.is_set:
            return members(self.cards)
        start = next((at for at in range(1, len(faces)) if faces[at] > faces[at - 1] + 1), 0)
        jokers = {card: joker for joker, card in self.stands_for}
        return [jokers.get(card, card) for card in faces[start:] + faces[:start]]

    def plus(self, card: Card, stands_for: StandIns = ()) -> "TableMeld":
        return TableMeld(self.cards | 1 << card, tuple(sorted(self.stands_for + stands_for)))

    def swapped(self, card: Card, joker: Card) -> "TableMeld":
        return TableMeld(
            self.cards ^ (1 << card | 1 << joker),
            tuple(it for it in self.stands_for if it[0] != joker),
        )


Table: TypeAlias = tuple[TableMeld, ...]


def of_one_rank(cards: CardSet) -> bool:
    return not cards & ~OF_RANK[(cards.bit_length() - 1) % 13]


def cards_on(table: Table) -> CardSet:
    return sum([meld.cards for meld in table])


class MeldRules:
    """What makes a meld, and what cards are worth, under one mix of house rules.

    Get one from `RummyRules.melding`, so that tables with the same rules share what it has worked
    out.
    """

    def __init__(
        self, long_runs: bool, aces: Aces, jokers: int, joker_swap: bool, values: Values
    ) -> None:
        self.long_runs, self.aces, self.joker_swap, self._values = (
            long_runs,
            aces,
            joker_swap,
            values,
        )
        self.deck = DECK + JOKERS[:jokers]
        self.pack = card_set(self.deck)
        self.jokers = self.pack & ANY_JOKER
        self.low_ace = 5 if values == "fives" else 1
        pips = [self.low_ace if aces == "low" else _HIGH_VALUE]
        pips += [5 if values == "fives" else number for number in range(2, 10)] + [10] * 4
        self.worth = (*pips * 4, _HIGH_VALUE, _HIGH_VALUE)
        """By card: what it counts in a hand."""
        last = {"low": KING, "high": KING + 1, "round": 2 * KING}[aces]
        spans = [(start, size) for start in range(13) for size in range(3, 14 if long_runs else 5)]
        runs = [((1 << size) - 1) << start for start, size in spans if start + size - 1 <= last]
        self._runs = dict.fromkeys((run | run >> 13) & _RANKS for run in runs)
        """The ranks of every run, as bits."""
        self._short_runs = [
            run << 13 * suit for suit in range(4) for run in self._runs if run.bit_count() == 3
        ]
        self.trios = (*self._short_runs, *(OF_RANK[card % 13] ^ 1 << card for card in DECK))
        """Every meld of three real cards."""
        self._runs_in = lru_cache(maxsize=1 << 14)(self._find_runs)
        self._run_completions = lru_cache(maxsize=1 << 14)(self._find_run_completions)
        self.fits = lru_cache(maxsize=1 << 12)(self._fits)
        self.fits_any = lru_cache(maxsize=1 << 10)(self._fits_any)

    def __reduce__(self) -> tuple[object, ...]:
        return meld_rules, (
            self.long_runs,
            self.aces,
            self.jokers.bit_count(),
            self.joker_swap,
            self._values,
        )

    def points(self, cards: CardSet) -> int:
        """What the cards count in a hand."""
        return sum([self.worth[card] for card in members(cards)])

    def points_on(self, table: Table, cards: CardSet) -> int:
        """What these cards count where they lie on the table. An ace that starts a run is low."""
        total = self.points(cards)
        if cards & OF_RANK[ACE]:
            for meld in table:
                if (
                    meld.cards & cards & OF_RANK[ACE]
                    and meld.faces & _TWOS
                    and not meld.faces & _KINGS
                ):
                    total -= self.worth[ACE] - self.low_ace
        return total

    def is_run(self, faces: CardSet) -> bool:
        """For real cards."""
        suit = suit_of(faces.bit_length() - 1)
        return not faces & ~OF_SUIT[suit] and faces >> 13 * suit in self._runs

    def is_meld(self, meld: TableMeld) -> bool:
        size = meld.cards.bit_count()
        if size < 3 or (meld.cards & ~ANY_JOKER).bit_count() < 2:
            return False
        if meld.is_set:
            return size <= 4 and not meld.stands_for
        named = [joker for joker, _ in meld.stands_for] == members(meld.cards & ANY_JOKER)
        return (
            named
            and not meld.faces & ANY_JOKER
            and meld.faces.bit_count() == size
            and self.is_run(meld.faces)
        )

    def melds_in(self, hand: CardSet, longest: int = 13) -> list[TableMeld]:
        """Every meld that the hand could lay, overlapping or not, in each meaning of its jokers."""
        found: list[TableMeld] = []
        jokers = hand & ANY_JOKER
        clubs, diamonds, hearts, spades = (
            hand & _RANKS,
            hand >> 13 & _RANKS,
            hand >> 26 & _RANKS,
            hand >> 39 & _RANKS,
        )
        if jokers:
            ranks = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
        else:
            ranks = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
        if ranks:
            for rank in members(ranks):
                found += _sets_in(hand & OF_RANK[rank] | jokers)
        if in_runs := self._may_be_in_runs(hand):
            for suit in OF_SUIT:
                found += self._runs_in(in_runs & suit | jokers, longest)
        return found

    def _may_be_in_runs(self, hand: CardSet) -> CardSet:
        """The hand without cards that are in no run, so that `_runs_in` has few hands to cache."""
        if hand & ANY_JOKER:
            return hand
        starts = hand & (hand >> 1) & (hand >> 2)
        in_rows = starts | (starts << 1) | (starts << 2)
        return in_rows if self.aces == "low" else in_rows | (hand & _NEAR_THE_CORNER)

    def melds_with(self, card: Card, hand: CardSet, longest: int = 13) -> list[TableMeld]:
        """Those that hold this card of the hand."""
        if card in JOKERS:
            near = self.melds_in(hand, longest)
        else:
            jokers = hand & ANY_JOKER
            near = _sets_in(hand & OF_RANK[rank_of(card)] | jokers)
            of_its_suit = self._may_be_in_runs(hand) & OF_SUIT[suit_of(card)]
            near = near + self._runs_in(of_its_suit | jokers, longest)
        return [meld for meld in near if meld.cards >> card & 1]

    def readings(self, cards: CardSet) -> list[TableMeld]:
        """Each meld that exactly these cards make.

        Which joker takes which place is no real choice, so it is made here.
        """
        return list(
            {
                meld.faces: meld for meld in self.melds_in(cards)[::-1] if meld.cards == cards
            }.values()
        )[::-1]

    def _find_runs(self, cards: CardSet, longest: int) -> list[TableMeld]:
        """For cards of one suit, and jokers."""
        real, jokers = cards & ~ANY_JOKER, members(cards & ANY_JOKER)
        if real.bit_count() < 2:
            return []
        shift = 13 * suit_of(real.bit_length() - 1)
        runs = [
            run << shift for run in self._runs if (run << shift & ~real).bit_count() <= len(jokers)
        ]
        return [
            meld
            for run in runs
            if run.bit_count() <= longest
            for meld in _stand_ins(run, run & ~real, jokers)
        ]

    def ends(self, meld: TableMeld) -> CardSet:
        """The real cards that would lengthen a meld, wherever they are.

        For a run, these are also the cards that a joker could be laid as.
        """
        return self.fits(meld) & ~ANY_JOKER

    def meanings(self, card: Card, meld: TableMeld) -> list[StandIns]:
        """The ways to lay off a card that fits the meld. Only a joker on a run has two."""
        if card < 52 or meld.is_set:
            return [()]
        return [((card, end),) for end in members(self.ends(meld))]

    def _fits(self, meld: TableMeld) -> CardSet:
        """The cards that could be laid off on a meld as it stands, jokers included."""
        faces = meld.faces
        first = faces.bit_length() - 1
        if meld.is_set:
            real = OF_RANK[rank_of(first)] ^ faces if meld.cards.bit_count() < 4 else 0
        else:
            others = members(OF_SUIT[suit_of(first)] ^ faces)
            real = card_set(card for card in others if self.is_run(faces | 1 << card))
        return real and real | self.jokers & ~meld.cards

    def _fits_any(self, table: Table) -> CardSet:
        """The cards that could be laid off on some meld, or swapped into one."""
        fitting = 0
        for meld in table:
            fitting |= self.fits(meld) | card_set(card for card, _ in self.swaps(meld))
        return fitting

    def swaps(self, meld: TableMeld) -> list[tuple[Card, Card]]:
        """Each real card that could take a joker's place in the meld, with that joker."""
        if not (self.joker_swap and meld.cards & ANY_JOKER):
            return []
        if not meld.is_set:
            return [(card, joker) for joker, card in meld.stands_for]
        missing = members(OF_RANK[rank_of(meld.faces.bit_length() - 1)] & ~meld.cards)
        return [(card, joker) for card in missing for joker in members(meld.cards & ANY_JOKER)]

    def completions(self, cards: CardSet) -> CardSet:
        """The other real cards that would make a meld of three with two of these."""
        jokers, found = cards & ANY_JOKER, 0
        clubs, diamonds, hearts, spades = cards, cards >> 13, cards >> 26, cards >> 39
        twice = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
        for suit in OF_SUIT:
            found |= self._run_completions(cards & suit | jokers)
        return (
            found
            | ((clubs | diamonds | hearts | spades if jokers else twice) & _RANKS) * OF_RANK[ACE]
        ) & ~cards

    def _find_run_completions(self, cards: CardSet) -> CardSet:
        """For cards of one suit, and jokers."""
        needed = 1 if cards & ANY_JOKER else 2
        return reduce(
            or_, [run for run in self._short_runs if (run & cards).bit_count() >= needed], 0
        )

    def partners(self, cards: CardSet) -> CardSet:
        """The other real cards that could be in a meld of three with one of these."""
        return self.completions(cards | ANY_JOKER)


@cache
def meld_rules(
    long_runs: bool, aces: Aces, jokers: int, joker_swap: bool, values: Values
) -> MeldRules:
    return MeldRules(long_runs, aces, jokers, joker_swap, values)


@cache
def _sets_in(cards: CardSet) -> list[TableMeld]:
    """For cards of one rank, and jokers."""
    sets = [
        card_set(chosen) for size in (4, 3) for chosen in combinations(members(cards)[::-1], size)
    ]
    return [TableMeld(chosen) for chosen in sets if (chosen & ~ANY_JOKER).bit_count() >= 2]


def _stand_ins(run: CardSet, missing: CardSet, jokers: list[Card]) -> Iterator[TableMeld]:
    """The ways to lay a run, with jokers for its missing cards and perhaps for some held."""
    for count in range(missing.bit_count(), min(len(jokers), run.bit_count() - 2) + 1):
        for spared in combinations(members(run ^ missing), count - missing.bit_count()):
            replaced = missing | card_set(spared)
            for wild in permutations(jokers, count):
                stands_for = tuple(sorted(zip(wild, members(replaced), strict=True)))
                yield TableMeld(run ^ replaced | card_set(wild), stands_for)
