"""Counts the shortest routes by which a hand could go out, several cards ahead."""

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
_FIRST_MELD_MARK = 52
_MELD_MARKS = 10


class Part(NamedTuple):
    """A meld or a lay-off that could be part of going out."""

    missing: int
    """How many of its cards are still to come."""
    size: int
    promise: float
    """How likely they are to."""
    cards: CardSet
    """Those from the hand. A lay-off also has a bit for its meld, so no route uses that twice."""


class Routes(NamedTuple):
    """The routes that are short of the fewest cards, and those that are short of one more."""

    missing: int
    promise: list[float]
    """The sum over the routes of each of the two lengths."""
    needing: list[float]
    """The part of that promise which depends on each card: 52 figures for each length."""


class _Begun(NamedTuple):
    """A route that is not yet complete: its parts so far added up, and the next one to try."""

    next_part: int
    missing: int
    size: int
    promise: float
    cards: CardSet


def _parts(lay: Lay, ahead: Prospects, long_runs: bool) -> list[Part]:
    """Every part that the hand could begin, those short of the fewest cards first."""
    hand = lay.rest
    reach = ahead.reach
    parts = []
    for card in cards_in(hand):
        parts.append(Part(missing=2, size=3, promise=ahead.alone[card], cards=1 << card))
    marks = 0
    for meld in lay.table:
        fitting = extending(meld, long_runs)
        if fitting:
            mark = 1 << (_FIRST_MELD_MARK + marks % _MELD_MARKS)
            marks += 1
            parts.append(Part(missing=1, size=1, promise=mass(fitting, reach), cards=mark))
            for card in cards_in(fitting & hand):
                parts.append(Part(missing=0, size=1, promise=1.0, cards=1 << card | mark))
    for meld in melds_within(hand, long_runs):
        parts.append(Part(missing=0, size=meld.bit_count(), promise=1.0, cards=meld))
        parts.append(
            Part(
                missing=1,
                size=meld.bit_count() + 1,
                promise=mass(extending(meld, long_runs), reach),
                cards=meld,
            )
        )
    for pair in ahead.pairs:
        if pair.cards & hand == pair.cards:
            parts.append(Part(missing=1, size=3, promise=pair.promise, cards=pair.cards))
            parts.append(Part(missing=2, size=4, promise=pair.growth / 2, cards=pair.cards))
            if pair.cards & pair.cards >> 1:
                for gap in cards_in(completing(pair.cards)):
                    beyond = beside(1 << gap) & hand & ~pair.cards
                    if beyond:
                        parts.append(
                            Part(missing=1, size=4, promise=reach[gap], cards=pair.cards | beyond)
                        )
    return sorted([part for part in parts if part.promise > 0])


def routes(lay: Lay, keeping: int, ahead: Prospects, long_runs: bool) -> Routes:
    """The routes for a hand of `keeping` cards, chosen from what the lay leaves."""
    parts = _parts(lay, ahead, long_runs)
    promise = [0.0] * (LONGEST_ROUTE + 2)
    needing = [0.0] * (52 * len(promise))
    shortest = LONGEST_ROUTE
    tried = 0
    begun = [_Begun(next_part=0, missing=0, size=0, promise=1.0, cards=0)]
    while begun and tried < _MOST_PARTS_TRIED:
        route = begun.pop()
        longer = begun[:0]
        for index in range(route.next_part, len(parts)):
            part = parts[index]
            missing = route.missing + part.missing
            size = route.size + part.size
            if missing > shortest + 1:
                break
            tried += 1
            if part.cards & route.cards or size > keeping + 1:
                continue
            weight = route.promise * part.promise
            cards = route.cards | part.cards
            if size < keeping:
                # The parts that follow are short of at least as many cards as this one.
                if missing + part.missing <= shortest + 1:
                    longer.append(_Begun(index + 1, missing, size, weight, cards))
                continue
            shortest = min(shortest, missing)
            promise[missing] += weight
            # As a loop over `cards_in`, without the list, because this runs thousands of times.
            needed = cards & lay.rest
            while needed:
                needing[52 * missing + ((needed & -needed) - 1).bit_count()] += weight
                needed &= needed - 1
        longer.reverse()
        begun.extend(longer)
    end = shortest + 2
    return Routes(shortest, promise[shortest:end], needing[52 * shortest : 52 * end])
