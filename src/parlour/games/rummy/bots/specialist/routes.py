"""Counts the shortest routes by which a hand could go out, several cards ahead. Compiled in training."""

from typing import NamedTuple

from parlour.core.cards import CardSet
from parlour.games.rummy.bots.shapes import (
    Lay,
    beside,
    cards_in,
    completing,
    extending,
    melds_within,
)
from parlour.games.rummy.bots.specialist.prospects import Prospects, mass

LONGEST_ROUTE = 6
_MOST_PARTS_TRIED = 4000
_FIRST_MELD_MARK, _MELD_MARKS = 52, 10


class Part(NamedTuple):
    """A meld or a lay-off that could be part of going out."""

    missing: int
    size: int
    promise: float
    cards: CardSet
    """Those from the hand. A lay-off also has a bit above the cards, so that no route uses one place twice."""


class Routes(NamedTuple):
    """The routes that are short of the fewest cards, then those short of one more. Each is weighed by its promise."""

    missing: int
    promise: list[float]
    needing: list[float]
    """The part of that promise which depends on each card of the hand: 52 figures for each length."""


def _parts(lay: Lay, ahead: Prospects, long_runs: bool) -> list[Part]:
    hand, reach = lay.rest, ahead.reach
    parts = []
    for card in cards_in(hand):
        parts.append(Part(2, 3, ahead.alone[card], 1 << card))
    marks = 0
    for meld in lay.table:
        fitting = extending(meld, long_runs)
        if fitting:
            mark = 1 << _FIRST_MELD_MARK + marks % _MELD_MARKS
            marks += 1
            parts.append(Part(1, 1, mass(fitting, reach), mark))
            for card in cards_in(fitting & hand):
                parts.append(Part(0, 1, 1.0, 1 << card | mark))
    for meld in melds_within(hand, long_runs):
        parts.append(Part(0, meld.bit_count(), 1.0, meld))
        parts.append(Part(1, meld.bit_count() + 1, mass(extending(meld, long_runs), reach), meld))
    for pair in ahead.pairs:
        if pair.cards & hand == pair.cards:
            parts.append(Part(1, 3, pair.promise, pair.cards))
            parts.append(Part(2, 4, pair.growth / 2, pair.cards))
            if pair.cards & pair.cards >> 1:
                for gap in cards_in(completing(pair.cards)):
                    beyond = beside(1 << gap) & hand & ~pair.cards
                    if beyond:
                        parts.append(Part(1, 4, reach[gap], pair.cards | beyond))
    return sorted([part for part in parts if part.promise > 0])


def routes(lay: Lay, keeping: int, ahead: Prospects, long_runs: bool) -> Routes:
    """For a hand of `keeping` cards, chosen from what the lay leaves."""
    parts = _parts(lay, ahead, long_runs)
    promise, needing = [0.0] * (LONGEST_ROUTE + 2), [0.0] * (52 * (LONGEST_ROUTE + 2))
    shortest, tried = LONGEST_ROUTE, 0
    begun = [(0, Part(0, 0, 1.0, 0))]
    while begun and tried < _MOST_PARTS_TRIED:
        first, route = begun.pop()
        longer = begun[:0]
        for index in range(first, len(parts)):
            part = parts[index]
            missing, size = route.missing + part.missing, route.size + part.size
            if missing > shortest + 1:
                break
            tried += 1
            if part.cards & route.cards or size > keeping + 1:
                continue
            weight, cards = route.promise * part.promise, route.cards | part.cards
            if size < keeping:
                # The parts that follow are short of at least as many cards as this one.
                if missing + part.missing <= shortest + 1:
                    longer.append((index + 1, Part(missing, size, weight, cards)))
                continue
            shortest = min(shortest, missing)
            promise[missing] += weight
            cards &= lay.rest
            while cards:
                needing[52 * missing + ((cards & -cards) - 1).bit_count()] += weight
                cards &= cards - 1
        longer.reverse()
        begun.extend(longer)
    return Routes(
        shortest, promise[shortest : shortest + 2], needing[52 * shortest : 52 * (shortest + 2)]
    )
