"""The ways to lay a hand, under any house rules."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from parlour.core.cards import ANY_JOKER, CardSet, card_set, members
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap, cards_laid
from parlour.games.rummy.rules.laying import SHORT, Holding
from parlour.games.rummy.rules.melds import TableMeld

_BREADTH = 300
_CROWDED = 14
_UNSPLIT = 6
"""Wherever its jokers lie, a longer run or chain of lay-offs can be split, with one piece a meld of its own."""
_DISCARD, _FIRST_PLACE, _COLUMNS = 54, 55, 73


class Lay(NamedTuple):
    rest: CardSet
    """The cards left in hand."""
    actions: tuple[Laying, ...] = ()

    def played(self, held: Holding) -> Holding:
        return reduce(Holding.after, self.actions, held)


def lays(held: Holding, breadth: int = _BREADTH) -> list[Lay]:
    """What any order of melds, lay-offs and swaps can come to. The first lays nothing, unless a card is owed.

    A hand with more than `breadth` of them gives only the fuller ones, and may then miss the very fullest.
    """
    openings = list(
        islice(_openings(held, ()), 1 + (60 + breadth // 2) // max(held.hand.bit_count(), _CROWDED))
    )
    share = max(breadth // len(openings), 4)
    return [
        Lay(rest, first + later)
        for start, first in openings
        for rest, later in _endings(start, share)
    ]


def fullest(options: list[Lay], held: Holding) -> Lay:
    """The lay that leaves the fewest cards, or where melds score, the fewest points."""
    points = held.rules.melding.points
    if held.rules.scoring == "melds":
        return min(options, key=lambda lay: (points(lay.rest), lay.rest.bit_count()))
    return min(options, key=lambda lay: (lay.rest.bit_count(), points(lay.rest)))


def way_out(held: Holding) -> Lay | None:
    """A lay that leaves at most the discard. However large the hand, it finds one if there is one."""
    if not _swaps(held) and (held.hand & ~_layable(held)).bit_count() > 1:
        return None
    if held.must_lay is not None or not held.may_lay_off:
        # There can be hundreds of ways to begin, so first see whether any order at all would do.
        freed = held._replace(must_lay=None, laid=held.hand)
        if not any(_cover(start) for start, _ in _openings(freed, ())):
            return None
    return next(
        (
            Lay(lay.rest, first + lay.actions)
            for it, first in _openings(held, ())
            if (lay := _cover(it))
        ),
        None,
    )


def _swaps(held: Holding) -> list[Laying]:
    """Those that the hand could make, now or after its first meld."""
    if not held.rules.joker_swap:
        return []
    return [
        it
        for it in held._replace(laid=held.hand).additions(held.hand & ~ANY_JOKER)
        if isinstance(it, Swap)
    ]


def _layable(held: Holding) -> CardSet:
    cards = 0
    for meld in held.rules.melding.melds_in(held.hand, SHORT):
        cards |= meld.cards
    for place in range(len(held.table)):
        for added in _growths(held, place, _UNSPLIT):
            cards |= added
    return cards


def _openings(
    held: Holding, done: tuple[Laying, ...]
) -> Iterator[tuple[Holding, tuple[Laying, ...]]]:
    """The actions whose order matters: the card that is owed, a first meld that allows lay-offs, and swaps."""
    if held.must_lay is None:
        yield held, done
    if held.must_lay is not None or (
        not held.may_lay_off and held.hand & held.rules.melding.fits_any(held.table)
    ):
        following = sorted(
            held.lays(SHORT if held.hand & ANY_JOKER else 13),
            key=lambda it: (card_set(cards_laid(it)) >> 52, -len(cards_laid(it))),
        )
    else:
        following = _swaps(held) if held.may_lay_off else []
    for action in following:
        yield from _openings(held.after(action), (*done, action))


def _growths(
    held: Holding, place: int, longest_with_jokers: int
) -> dict[CardSet, tuple[Laying, ...]]:
    """By the cards that they add, the chains of lay-offs on one meld."""
    melding, first = held.rules.melding, held.table[place]
    found: dict[CardSet, tuple[Laying, ...]] = {}
    if not melding.fits(first) & held.hand:
        return found
    chains: list[tuple[TableMeld, tuple[Laying, ...]]] = [(first, ())]
    seen = set()
    for meld, chain in chains:
        if len(chain) == longest_with_jokers and held.hand & ANY_JOKER:
            break
        for card in members(melding.fits(meld) & held.hand):
            for stands_for in melding.meanings(card, meld):
                grown = meld.plus(card, stands_for)
                if (key := (grown.cards, grown.faces)) not in seen:
                    seen.add(key)
                    chains.append((grown, (*chain, LayOff(held.seat, card, place, stands_for))))
                    found.setdefault(grown.cards ^ first.cards, chains[-1][1])
    return found


def _new_melds(held: Holding, longest_with_jokers: int) -> dict[CardSet, TableMeld]:
    """One for each choice of cards, whatever else its jokers could mean."""
    found: dict[CardSet, TableMeld] = {}
    for meld in held.rules.melding.melds_in(
        held.hand, longest_with_jokers if held.hand & ANY_JOKER else 13
    ):
        found.setdefault(meld.cards, meld)
    return found


def _endings(held: Holding, breadth: int) -> list[Lay]:
    found: list[tuple[CardSet, tuple[TableMeld, ...], tuple[Laying, ...]]] = [(held.hand, (), ())]

    longest = _UNSPLIT if held.hand.bit_count() <= _CROWDED else 3

    def prune() -> None:
        if len(found) > breadth:
            found[1:] = sorted(found[1:], key=lambda it: (it[0] & ~ANY_JOKER).bit_count())[
                : breadth // 2
            ]

    for place in range(len(held.table) if held.may_lay_off else 0):
        found += [
            (rest ^ cards, melds, added + chain)
            for cards, chain in _growths(held, place, longest - 1).items()
            for rest, melds, added in found
            if rest & cards == cards
        ]
        prune()
    for cards, meld in _new_melds(held, longest).items():
        found += [
            (rest ^ cards, (*melds, meld), added)
            for rest, melds, added in found
            if rest & cards == cards
        ]
        prune()
    return [
        Lay(rest, (*[Meld.of(held.seat, *meld) for meld in melds], *added))
        for rest, melds, added in found
        if rest or not held.rules.last_discard
    ]


def _cover(held: Holding) -> Lay | None:
    """Shares the hand out among new melds, chains of lay-offs and a discard, placing the most awkward card first.

    A part has a bit for each thing that it uses up: its cards, and a meld on the table or the turn's discard.
    """
    ways: dict[int, TableMeld | tuple[Laying, ...]] = dict(_new_melds(held, _UNSPLIT).items())
    for place in range(len(held.table) if held.may_lay_off else 0):
        ways |= {
            cards | 1 << _FIRST_PLACE + place: chain
            for cards, chain in _growths(held, place, _UNSPLIT).items()
        }
    ways |= {1 << card | 1 << _DISCARD: () for card in members(held.hand)}
    parts = list(ways)
    # The transpose: for each thing, a bit for each part that uses it.
    digits = "".join([f"{part:0{_COLUMNS}b}" for part in parts[::-1]])
    users = [int(digits[column::_COLUMNS] or "0", 2) for column in range(_COLUMNS)][::-1]
    hopeless: set[tuple[int, int]] = set()

    @cache
    def spared_by(index: int) -> int:
        return ~reduce(or_, [users[thing] for thing in members(parts[index])])

    def search(needed: int, things: list[int], open_parts: int) -> list[int] | None:
        """`things` holds the members of `needed`, and perhaps more."""
        if not needed:
            return []
        if (needed, open_parts) not in hopeless:
            hopeless.add((needed, open_parts))
            things = [thing for thing in things if needed >> thing & 1]
            for index in members(
                min([users[thing] & open_parts for thing in things], key=int.bit_count)
            ):
                if (
                    others := search(needed & ~parts[index], things, open_parts & spared_by(index))
                ) is not None:
                    return [parts[index], *others]
        return None

    needed = held.hand | held.rules.last_discard << _DISCARD
    chosen = search(needed, members(needed), (1 << len(parts)) - 1)
    if chosen is None:
        return None
    melds = [
        Meld.of(held.seat, *way) for part in chosen if isinstance(way := ways[part], TableMeld)
    ]
    added = [
        action for part in chosen if not isinstance(way := ways[part], TableMeld) for action in way
    ]
    return Lay(sum(part & held.hand for part in chosen if part >> _DISCARD & 1), (*melds, *added))
