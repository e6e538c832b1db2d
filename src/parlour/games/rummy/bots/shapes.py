"""The ways to lay a hand with low aces and no jokers, and the cards that would improve it.

Training compiles the expert with numba, so this and the modules built on it keep to numbers, lists and plain loops.
"""

from typing import NamedTuple

from parlour.core.cards import ACE, ALL_CARDS, KING, OF_RANK, Card, CardSet

_NOT_ACES, _NOT_KINGS = ALL_CARDS ^ OF_RANK[ACE], ALL_CARDS ^ OF_RANK[KING]
_EACH_SUIT = OF_RANK[ACE]
_HUGE = 99
POINTS = tuple(min(card % 13 + 1, 10) for card in range(52))


class Lay(NamedTuple):
    rest: CardSet
    table: list[CardSet]
    """The old melds in their places, grown or not, and then the new ones."""


class Outlook(NamedTuple):
    """How near a hand is to going out. Each set of outs leaves out the cards already placed."""

    loose: CardSet
    """What the fullest lay would leave."""
    winning: CardSet
    lays_one: CardSet
    """Cards that would let exactly one more card be laid, themselves counted."""
    lays_two: CardSet
    lays_more: CardSet
    nearly_winning: CardSet
    """Cards that would leave two."""


def lowest(cards: CardSet) -> Card:
    return ((cards & -cards) - 1).bit_count()


def cards_in(cards: CardSet) -> list[Card]:
    found = []
    while cards:
        found.append(((cards & -cards) - 1).bit_count())
        cards &= cards - 1
    return found


def pips(cards: CardSet) -> int:
    total = 0
    while cards:
        rank = ((cards & -cards) - 1).bit_count() % 13
        total += rank + 1 if rank < 9 else 10
        cards &= cards - 1
    return total


def union(melds: list[CardSet]) -> CardSet:
    cards = 0
    for meld in melds:
        cards |= meld
    return cards


def beside(cards: CardSet) -> CardSet:
    """The cards one rank away in the same suit."""
    return (cards & _NOT_KINGS) << 1 | (cards & _NOT_ACES) >> 1


def two_away(cards: CardSet) -> CardSet:
    return ((cards & _NOT_KINGS) << 1 & _NOT_KINGS) << 1 | (
        (cards & _NOT_ACES) >> 1 & _NOT_ACES
    ) >> 1


def same_rank(cards: CardSet) -> CardSet:
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & 0x1FFF) * _EACH_SUIT


def run_middles(cards: CardSet) -> CardSet:
    """The cards that have both of their neighbours with them."""
    return cards & (cards & _NOT_KINGS) << 1 & (cards & _NOT_ACES) >> 1


def completing(cards: CardSet) -> CardSet:
    """The other cards that would make a meld with two of these."""
    above, below = (cards & _NOT_KINGS) << 1, (cards & _NOT_ACES) >> 1
    runs = above & below | (cards & above & _NOT_KINGS) << 1 | (cards & below & _NOT_ACES) >> 1
    clubs, diamonds, hearts, spades = cards, cards >> 13, cards >> 26, cards >> 39
    twice = (clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)) & 0x1FFF
    return (runs | twice * _EACH_SUIT) & ~cards


def _bridging(cards: CardSet) -> CardSet:
    """The cards that would join a lone card and two more into a run of four."""
    above, below = (cards & _NOT_KINGS) << 1, (cards & _NOT_ACES) >> 1
    return above & below & ((cards & above & _NOT_KINGS) << 1 | (cards & below & _NOT_ACES) >> 1)


def extending(meld: CardSet, long_runs: bool) -> CardSet:
    if not meld & meld >> 1:
        return same_rank(meld) ^ meld
    return beside(meld) & ~meld if long_runs or meld.bit_count() == 3 else 0


def extending_any(table: list[CardSet], long_runs: bool) -> CardSet:
    cards = 0
    for meld in table:
        cards |= extending(meld, long_runs)
    return cards


def melds_within(hand: CardSet, long_runs: bool) -> list[CardSet]:
    found = []
    clubs, diamonds, hearts, spades = hand, hand >> 13, hand >> 26, hand >> 39
    thrice = (clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)) & 0x1FFF
    while thrice:
        alike = hand & (thrice & -thrice) * _EACH_SUIT
        found.append(alike)
        if alike.bit_count() == 4:
            for card in cards_in(alike):
                found.append(alike ^ 1 << card)
        thrice &= thrice - 1
    middles = run_middles(hand)
    while middles:
        top = (middles & -middles) << 1
        run = top | top >> 1 | top >> 2
        found.append(run)
        while (top & _NOT_KINGS) << 1 & hand and (long_runs or run.bit_count() == 3):
            top <<= 1
            run |= top
            found.append(run)
        middles &= middles - 1
    return found


def _growths(meld: CardSet, hand: CardSet, long_runs: bool) -> list[CardSet]:
    """The meld, and all that lay-offs from the hand could make of it."""
    found = [meld]
    at = 0
    while at < len(found):
        for card in cards_in(extending(found[at], long_runs) & hand):
            if found[at] | 1 << card not in found:
                found.append(found[at] | 1 << card)
        at += 1
    return found


def lays(hand: CardSet, table: list[CardSet], long_runs: bool) -> list[Lay]:
    """Every result of any order of melds and lay-offs. The first is to lay nothing."""
    found = [Lay(hand, table)]
    for place in range(len(table)):
        if extending(table[place], long_runs) & hand:
            before = len(found)
            for grown in _growths(table[place], hand, long_runs)[1:]:
                added = grown ^ table[place]
                for at in range(before):
                    if found[at].rest & added == added:
                        melds = found[at].table.copy()
                        melds[place] = grown
                        found.append(Lay(found[at].rest ^ added, melds))
    for meld in melds_within(hand, long_runs):
        for at in range(len(found)):
            if found[at].rest & meld == meld:
                melds = found[at].table.copy()
                melds.append(meld)
                found.append(Lay(found[at].rest ^ meld, melds))
    return found


def fullest(options: list[Lay]) -> Lay:
    """The lay that leaves the fewest cards, and then the fewest points."""
    best = options[0]
    for lay in options:
        more = lay.rest.bit_count() - best.rest.bit_count()
        if more < 0 or (more == 0 and pips(lay.rest) < pips(best.rest)):
            best = lay
    return best


def _groupings(
    hand: CardSet, table: list[CardSet], long_runs: bool
) -> list[tuple[CardSet, CardSet]]:
    """As `lays`, but only the cards left and the cards that would then fit the table."""
    found = [(hand, 0)]
    untouched = 0
    for meld in table:
        fitting = extending(meld, long_runs)
        if not fitting & hand:
            untouched |= fitting
            continue
        before = len(found)
        for grown in _growths(meld, hand, long_runs)[1:]:
            added = grown ^ meld
            for at in range(before):
                rest, open_to = found[at]
                if rest & added == added:
                    found.append((rest ^ added, open_to | extending(grown, long_runs)))
        for at in range(before):
            found[at] = (found[at][0], found[at][1] | fitting)
    for meld in melds_within(hand, long_runs):
        fitting = extending(meld, long_runs)
        for at in range(len(found)):
            rest, open_to = found[at]
            if rest & meld == meld:
                found.append((rest ^ meld, open_to | fitting))
    return [(rest, open_to | untouched) for rest, open_to in found]


def outlook(hand: CardSet, table: list[CardSet], long_runs: bool) -> Outlook:
    """Exact for runs of up to four. With long runs, a card that links two stretches may be undercounted."""
    groupings = _groupings(hand, table, long_runs)
    loose, fewest = hand, _HUGE
    for rest, _ in groupings:
        size = rest.bit_count()
        if size < fewest or (size == fewest and pips(rest) < pips(loose)):
            loose, fewest = rest, size
    one = two = three = four = 0
    for rest, open_to in groupings:
        extra = rest.bit_count() - fewest
        if extra == 0:
            one |= open_to
            three |= completing(rest)
            four |= _bridging(rest)
        elif extra == 1:
            two |= completing(rest)
            three |= _bridging(rest)
        elif extra == 2:
            one |= completing(rest)
            two |= _bridging(rest)
        elif extra == 3:
            one |= _bridging(rest)
    free = ALL_CARDS & ~hand & ~union(table)
    three |= four
    two |= three
    one |= two
    at_least = (free, one & free, two & free, three & free, four & free, 0)
    winning, nearly = at_least[min(fewest, 5)], at_least[min(max(fewest - 1, 0), 5)]
    return Outlook(
        loose, winning, one & ~two & free, two & ~three & free, three & free, nearly & ~winning
    )
