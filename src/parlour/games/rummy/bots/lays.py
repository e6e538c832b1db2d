"""The ways to lay a hand, under any house rules."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import NamedTuple

from parlour.core.cards import ANY_JOKER, JOKERS, CardSet, card_set, members
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap, cards_laid
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld

_BREADTH = 300
_FIRST_PLACE = 54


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
    openings = list(islice(_openings(held, ()), 3 + breadth // 30))
    share = max(breadth // len(openings), 4)
    return [Lay(rest, first + later) for start, first in openings for rest, later in _endings(start, share)]


def fullest(options: list[Lay], held: Holding) -> Lay:
    """The lay that leaves the fewest cards, or where melds score, the fewest points."""
    points = held.rules.melding.points
    if held.rules.scoring == "melds":
        return min(options, key=lambda lay: (points(lay.rest), lay.rest.bit_count()))
    return min(options, key=lambda lay: (lay.rest.bit_count(), points(lay.rest)))


def way_out(held: Holding) -> Lay | None:
    """A lay that leaves at most the discard. However large the hand, it finds one if there is one."""
    if not _swaps(held) and (held.hand & ~_layable(held)).bit_count() > 1 and held.must_lay not in JOKERS:
        return None
    for start, first in _openings(held, ()):
        # A longer first meld is a short one and some lay-offs.
        if all(len(cards_laid(action)) <= 4 for action in first) and (lay := _cover(start)):
            return Lay(lay.rest, first + lay.actions)
    return None


def _swaps(held: Holding) -> list[Laying]:
    """Those that the hand could make, now or after its first meld."""
    if not held.rules.joker_swap:
        return []
    return [it for it in held._replace(laid=held.hand).additions(held.hand & ~ANY_JOKER) if isinstance(it, Swap)]


def _layable(held: Holding) -> CardSet:
    cards = 0
    for meld in held.rules.melding.melds_in(held.hand):
        cards |= meld.cards
    for place in range(len(held.table)):
        for added in _growths(held, place):
            cards |= added
    return cards


def _openings(held: Holding, done: tuple[Laying, ...]) -> Iterator[tuple[Holding, tuple[Laying, ...]]]:
    """The actions whose order matters: the card that is owed, a first meld that allows lay-offs, and swaps."""
    if held.must_lay is None:
        yield held, done
    if held.must_lay is not None or (not held.may_lay_off and held.hand & held.rules.melding.fits_any(held.table)):
        following = sorted(held.lays(), key=lambda it: (card_set(cards_laid(it)) >> 52, -len(cards_laid(it))))
    else:
        following = _swaps(held) if held.may_lay_off else []
    for action in following:
        yield from _openings(held.after(action), (*done, action))


def _growths(held: Holding, place: int) -> dict[CardSet, tuple[Laying, ...]]:
    """By the cards that they add, the chains of lay-offs on one meld."""
    melding, first = held.rules.melding, held.table[place]
    found: dict[CardSet, tuple[Laying, ...]] = {}
    if not melding.fits(first) & held.hand:
        return found
    chains: list[tuple[TableMeld, tuple[Laying, ...]]] = [(first, ())]
    seen = set()
    for meld, chain in chains:
        for card in members(melding.fits(meld) & held.hand):
            for stands_for in melding.meanings(card, meld):
                grown = meld.plus(card, stands_for)
                if (key := (grown.cards, grown.faces)) not in seen:
                    seen.add(key)
                    chains.append((grown, (*chain, LayOff(held.seat, card, place, stands_for))))
                    found.setdefault(grown.cards ^ first.cards, chains[-1][1])
    return found


def _new_melds(held: Holding) -> dict[CardSet, TableMeld]:
    """One for each choice of cards, whatever else its jokers could mean."""
    found: dict[CardSet, TableMeld] = {}
    for meld in held.rules.melding.melds_in(held.hand):
        found.setdefault(meld.cards, meld)
    return found


def _endings(held: Holding, breadth: int) -> list[Lay]:
    found: list[tuple[CardSet, tuple[TableMeld, ...], tuple[Laying, ...]]] = [(held.hand, (), ())]

    def prune() -> None:
        if len(found) > breadth:
            found[1:] = sorted(found[1:], key=lambda it: (it[0] & ~ANY_JOKER).bit_count())[: breadth // 2]

    for place in range(len(held.table) if held.may_lay_off else 0):
        found += [
            (rest ^ cards, melds, added + chain)
            for cards, chain in _growths(held, place).items()
            for rest, melds, added in found
            if rest & cards == cards
        ]
        prune()
    for cards, meld in _new_melds(held).items():
        found += [(rest ^ cards, (*melds, meld), added) for rest, melds, added in found if rest & cards == cards]
        prune()
    return [
        Lay(rest, (*[Meld.of(held.seat, *meld) for meld in melds], *added))
        for rest, melds, added in found
        if rest or not held.rules.last_discard
    ]


def _cover(held: Holding) -> Lay | None:
    """Shares the hand out among new melds and chains of lay-offs. Each meld on the table is a bit to be used once."""
    parts: dict[int, TableMeld | tuple[Laying, ...]] = dict(_new_melds(held))
    for place in range(len(held.table) if held.may_lay_off else 0):
        parts |= {cards | 1 << _FIRST_PLACE + place: chain for cards, chain in _growths(held, place).items()}
    homes = [(1 << card, [part for part in parts if part >> card & 1]) for card in members(held.hand)]
    homes.sort(key=lambda home: len(home[1]))
    hopeless = set()

    def search(used: int, thrown: CardSet) -> Lay | None:
        card, choices = next((home for home in homes if not home[0] & used), (0, []))
        if not card:
            return Lay(thrown) if thrown or not held.rules.last_discard else None
        if (used, not thrown) in hopeless:
            return None
        for part in choices:
            if not part & used and (lay := search(used | part, thrown)):
                way = parts[part]
                return Lay(lay.rest, ((Meld.of(held.seat, *way),) if isinstance(way, TableMeld) else way) + lay.actions)
        hopeless.add((used, not thrown))
        return None if thrown else search(used | card, card)

    return search(0, 0)
