"""The ways to lay a hand, under any house rules."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple, TypeAlias

from parlour.core.cards import ANY_JOKER, CardSet, card_set, members
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap, cards_laid
from parlour.games.rummy.rules.laying import SHORT, Holding
from parlour.games.rummy.rules.melds import TableMeld

_BREADTH = 300
_CROWDED_HAND = 14
_ANY_LENGTH = 13
_UNSPLIT = 6
"""Wherever its jokers lie, a longer run or chain can be split, with one piece a meld of its own."""

# In the search for a way out, these bits follow those of the cards.
_THE_DISCARD = 1 << 54
_FIRST_PLACE = 55
_BITS = _FIRST_PLACE + 18

Chain: TypeAlias = tuple[Laying, ...]
"""Actions that must be played in this order."""


class Lay(NamedTuple):
    rest: CardSet
    """The cards left in hand."""
    actions: tuple[Laying, ...] = ()

    def played(self, held: Holding) -> Holding:
        return reduce(Holding.after, self.actions, held)


class _Opening(NamedTuple):
    """The actions whose order matters, and the position that they lead to."""

    actions: Chain
    held: Holding


class _Plan(NamedTuple):
    """A lay that is being built. Its melds become actions only if it is kept."""

    rest: CardSet
    melds: tuple[TableMeld, ...]
    lay_offs: Chain


def lays(held: Holding, breadth: int = _BREADTH) -> list[Lay]:
    """What any order of melds, lay-offs and swaps can come to.

    The first lays nothing, unless a card is owed. A hand with more than `breadth` of them gives
    only the fuller ones, and may then miss the very fullest.
    """
    most_openings = 1 + (60 + breadth // 2) // max(held.hand.bit_count(), _CROWDED_HAND)
    openings = list(islice(_openings(held), most_openings))
    breadth_of_each = max(breadth // len(openings), 4)
    return [
        Lay(lay.rest, opening.actions + lay.actions)
        for opening in openings
        for lay in _free_lays(opening.held, breadth_of_each)
    ]


def fullest(options: list[Lay], held: Holding) -> Lay:
    """The lay that leaves the fewest cards, or where melds score, the fewest points."""
    points = held.rules.melding.points
    if held.rules.scoring == "melds":
        return min(options, key=lambda lay: (points(lay.rest), lay.rest.bit_count()))
    return min(options, key=lambda lay: (lay.rest.bit_count(), points(lay.rest)))


def way_out(held: Holding) -> Lay | None:
    """A lay that leaves at most the discard. It never misses one, however large the hand."""
    if not _swaps(held) and (held.hand & ~_layable(held)).bit_count() > 1:
        return None
    if held.must_lay is not None or not held.may_lay_off:
        # There can be hundreds of ways to begin, so first see whether any order at all would do.
        freed = held._replace(must_lay=None, laid=held.hand)
        if not any(_whole_hand(opening.held) for opening in _openings(freed)):
            return None
    for opening in _openings(held):
        if lay := _whole_hand(opening.held):
            return Lay(lay.rest, opening.actions + lay.actions)
    return None


def _swaps(held: Holding) -> list[Laying]:
    """The swaps that the hand could make, now or after its first meld."""
    if not held.rules.joker_swap:
        return []
    additions = held._replace(laid=held.hand).additions(held.hand & ~ANY_JOKER)
    return [action for action in additions if isinstance(action, Swap)]


def _layable(held: Holding) -> CardSet:
    """The cards that could each be laid somehow, though perhaps not all together."""
    cards = 0
    for meld in held.rules.melding.melds_in(held.hand, SHORT):
        cards |= meld.cards
    for place in range(len(held.table)):
        for added in _chains(held, place, _UNSPLIT):
            cards |= added
    return cards


def _openings(held: Holding, done: Chain = ()) -> Iterator[_Opening]:
    """The ways to play the card that is owed, a first meld that allows lay-offs, and swaps."""
    is_owing = held.must_lay is not None
    if not is_owing:
        yield _Opening(done, held)
    needs_a_meld = not held.may_lay_off and held.hand & held.rules.melding.fits_any(held.table)
    if is_owing or needs_a_meld:
        longest = SHORT if held.hand & ANY_JOKER else _ANY_LENGTH
        following = sorted(held.lays(longest), key=_long_and_jokerless_first)
    else:
        following = _swaps(held) if held.may_lay_off else []
    for action in following:
        yield from _openings(held.after(action), (*done, action))


def _long_and_jokerless_first(action: Laying) -> tuple[int, int]:
    cards = cards_laid(action)
    return card_set(cards) & ANY_JOKER, -len(cards)


def _chains(held: Holding, place: int, longest_with_jokers: int) -> dict[CardSet, Chain]:
    """The chains of lay-offs on one meld of the table, by the cards that they add."""
    melding = held.rules.melding
    first = held.table[place]
    found: dict[CardSet, Chain] = {}
    if not melding.fits(first) & held.hand:
        return found
    queue: list[tuple[TableMeld, Chain]] = [(first, ())]
    seen = set()
    for meld, chain in queue:
        if len(chain) == longest_with_jokers and held.hand & ANY_JOKER:
            break
        for card in members(melding.fits(meld) & held.hand):
            for stands_for in melding.meanings(card, meld):
                grown = meld.plus(card, stands_for)
                shape = (grown.cards, grown.faces)
                if shape in seen:
                    continue
                seen.add(shape)
                longer = (*chain, LayOff(held.seat, card, place, stands_for))
                queue.append((grown, longer))
                found.setdefault(grown.cards ^ first.cards, longer)
    return found


def _new_melds(held: Holding, longest_with_jokers: int) -> dict[CardSet, TableMeld]:
    """One meld for each choice of cards, whatever else its jokers could mean."""
    longest = longest_with_jokers if held.hand & ANY_JOKER else _ANY_LENGTH
    found: dict[CardSet, TableMeld] = {}
    for meld in held.rules.melding.melds_in(held.hand, longest):
        found.setdefault(meld.cards, meld)
    return found


def _open_places(held: Holding) -> range:
    return range(len(held.table) if held.may_lay_off else 0)


def _free_lays(held: Holding, breadth: int) -> list[Lay]:
    """The combinations of new melds and lay-offs, once their order no longer matters."""
    plans = [_Plan(held.hand, (), ())]
    longest = _UNSPLIT if held.hand.bit_count() <= _CROWDED_HAND else 3
    for place in _open_places(held):
        plans += [
            _Plan(plan.rest ^ cards, plan.melds, plan.lay_offs + chain)
            for cards, chain in _chains(held, place, longest - 1).items()
            for plan in plans
            if plan.rest & cards == cards
        ]
        plans = _pruned(plans, breadth)
    for cards, meld in _new_melds(held, longest).items():
        plans += [
            _Plan(plan.rest ^ cards, (*plan.melds, meld), plan.lay_offs)
            for plan in plans
            if plan.rest & cards == cards
        ]
        plans = _pruned(plans, breadth)
    return [_as_lay(held, plan) for plan in plans if plan.rest or not held.rules.last_discard]


def _pruned(plans: list[_Plan], breadth: int) -> list[_Plan]:
    """When there are too many: the plan to lay nothing, and the fuller half of the others."""
    if len(plans) <= breadth:
        return plans
    unlaid, *others = plans
    others.sort(key=lambda plan: (plan.rest & ~ANY_JOKER).bit_count())
    return [unlaid, *others[: breadth // 2]]


def _as_lay(held: Holding, plan: _Plan) -> Lay:
    melds = [Meld.of(held.seat, meld.cards, meld.stands_for) for meld in plan.melds]
    return Lay(plan.rest, (*melds, *plan.lay_offs))


def _whole_hand(held: Holding) -> Lay | None:
    """Shares the hand out among new melds, chains of lay-offs and one discard, if that can be done.

    Each of those is a part, with a bit for each thing that it uses up: its cards, and a meld on the
    table or the turn's discard.
    """
    melds = _new_melds(held, _UNSPLIT)
    chains = {
        cards | 1 << (_FIRST_PLACE + place): chain
        for place in _open_places(held)
        for cards, chain in _chains(held, place, _UNSPLIT).items()
    }
    discards = [1 << card | _THE_DISCARD for card in members(held.hand)]
    needed = held.hand | _THE_DISCARD if held.rules.last_discard else held.hand
    chosen = _exact_cover(needed, [*melds, *chains, *discards])
    if chosen is None:
        return None
    plan = _Plan(
        rest=sum(part & held.hand for part in chosen if part & _THE_DISCARD),
        melds=tuple(melds[part] for part in chosen if part in melds),
        lay_offs=tuple(action for part in chosen for action in chains.get(part, ())),
    )
    return _as_lay(held, plan)


def _exact_cover(needed: int, parts: list[int]) -> list[int] | None:
    """Parts that share no bit, and that have every bit of `needed` between them.

    It places the most awkward bit first. A set of parts is itself a mask, with a bit for each.
    """
    # Transposing through a string is far quicker in Python than a loop over the bits.
    digits = "".join([f"{part:0{_BITS}b}" for part in reversed(parts)])
    parts_with = [int(digits[column::_BITS] or "0", 2) for column in reversed(range(_BITS))]
    hopeless: set[tuple[int, int]] = set()

    @cache
    def clashing_with(index: int) -> int:
        clashing = 0
        for bit in members(parts[index]):
            clashing |= parts_with[bit]
        return clashing

    def search(needed: int, bits: list[int], open_parts: int) -> list[int] | None:
        """`bits` holds the members of `needed`, and perhaps more."""
        if not needed:
            return []
        if (needed, open_parts) in hopeless:
            return None
        hopeless.add((needed, open_parts))
        bits = [bit for bit in bits if needed >> bit & 1]
        fewest_choices = min([parts_with[bit] & open_parts for bit in bits], key=int.bit_count)
        for index in members(fewest_choices):
            others = search(needed & ~parts[index], bits, open_parts & ~clashing_with(index))
            if others is not None:
                return [parts[index], *others]
        return None

    return search(needed, members(needed), (1 << len(parts)) - 1)
