"""Features that count the melds of three by where their cards are.

A card is in the hand, in the pile, known to be with the next player, unseen, or out of reach. The
rules decide which melds there are, so the same numbers serve every mix. All the endings of a
decision are worked out at once: an array has a row for each, and a column for each card or meld.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

from parlour.games.rummy.bots.network import Floats  # isort: skip

import numpy as np
from numpy.typing import NDArray

from parlour.core.cards import ANY_JOKER, CardSet
from parlour.games.rummy.bots.generalist.endings import Ending
from parlour.games.rummy.bots.generalist.rivals import Rivals
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.view import RummyView

COUNTING_FEATURES = 176
_CARDS = 54
_FIRST_JOKER = 52
_THROWN_BESIDE = 0.5
"""How much less likely a player is to hold a card that goes with one that they have just thrown."""


class _Split(NamedTuple):
    """Where the three cards of a meld are. Those not counted here are unseen."""

    hand: int
    pile: int
    known: int


_SPLITS = [_Split(*counts) for counts in product(range(4), repeat=3) if sum(counts) <= 3]

# Adding up these codes for a meld's three cards spells its split in base four.
_IN_HAND = 16
_IN_PILE = 4
_WITH_NEXT = 1
_OUT_OF_REACH = 64
_KIND_BY_CODE = np.zeros(4 * _OUT_OF_REACH, np.intp)
"""A meld's kind is its place in _SPLITS, counted from 1. Kind 0 has a card that is out of reach."""
for _kind, _split in enumerate(_SPLITS, 1):
    _KIND_BY_CODE[_IN_HAND * _split.hand + _IN_PILE * _split.pile + _split.known] = _kind
_KINDS = len(_SPLITS) + 1


def _by_kind(test: Callable[[_Split], bool]) -> list[bool]:
    return [False, *map(test, _SPLITS)]


_WITHOUT_HAND = np.array(_by_kind(lambda split: split.hand == 0), np.float32)


class _Memberships(NamedTuple):
    """For each card, how many melds of each sort it is in."""

    melded: Floats
    """The hand has all three."""
    diggable: Floats
    """The hand and the pile have all three between them."""
    paired: Floats
    """The hand has two, and the third is unseen."""
    half_dug: Floats
    """One is in the hand, one in the pile, and one unseen."""
    waiting: Floats
    """Two are in the pile, for whoever draws the third."""
    their_meld: Floats
    """The next player is known to have all three."""
    their_dig: Floats
    """The next player and the pile have all three between them."""
    lone: Floats
    """The hand has one, and the other two are unseen."""
    theirs: Floats
    """The hand has none. Each counts by the chance that the next player has its unseen cards."""
    fed: Floats
    """Those of `theirs` that the discard is in."""


_SORTS = np.array(
    [
        _by_kind(lambda split: split.hand == 3),
        _by_kind(lambda split: split.hand < 3 and split.hand + split.pile == 3),
        _by_kind(lambda split: split == _Split(hand=2, pile=0, known=0)),
        _by_kind(lambda split: split == _Split(hand=1, pile=1, known=0)),
        _by_kind(lambda split: split == _Split(hand=0, pile=2, known=0)),
        _by_kind(lambda split: split.known == 3),
        _by_kind(lambda split: split.pile + split.known == 3),
        _by_kind(lambda split: split == _Split(hand=1, pile=0, known=0)),
    ],
    np.float32,
)
"""For each of the first fields of _Memberships, a 1 for each kind that is of that sort."""


class _Places(NamedTuple):
    """Where the cards are after each ending: 1 for a card that is there, and 0 for the rest."""

    hand: Floats
    top: Floats
    """The discard."""
    pile: Floats
    fitting: Floats
    """The cards that could be laid off."""
    known: Floats
    unseen: Floats
    depth: Floats
    """For a card of the pile, how many cards a dig for it would take."""
    haul: Floats
    """For a card of the pile, how many points a dig for it would take."""


class _Turn(NamedTuple):
    """The features of the turn itself."""

    buried: int
    """The cards in the pile, under the discard."""
    is_blind: bool
    stock: int
    # How soon the stock runs out, which ends the round or brings the pile back.
    stock_below_eight: int
    stock_is_empty: bool
    stock_has_one: bool
    has_laid: bool
    """A seat that has laid can no longer go rummy, but may always lay off."""
    idle_turns: int
    nearly_blocked: int


def count_melds(view: RummyView, rivals: Rivals, endings: list[Ending]) -> Floats:
    """A row of COUNTING_FEATURES numbers for each ending."""
    trios, worth = _melds_and_worths(view.rules.melding)
    turns = [_about_the_turn(view, ending) for ending in endings]
    places = _places(view, rivals, endings, turns, worth)
    kinds = _kinds(places, trios)

    # A meld that the hand has no part in matters only if the next player can make it.
    not_mine = _WITHOUT_HAND[kinds]
    theirs = not_mine * _chance_next_player_has(view, rivals, places, trios)
    chance = theirs + (1 - not_mine)
    with_top = places.top @ trios.T
    # By kind: how many melds there are, their points, those with the discard, and their depth.
    weights = (1, trios @ worth, with_top, places.depth @ trios.T)
    by_kind = _totals_by_kind(kinds, [chance * weight for weight in weights])

    sorts = np.concatenate([_SORTS[:, kinds], [theirs, theirs * with_top]])
    melds = _Memberships(*(sorts @ trios))
    loose = places.hand * (1 - np.minimum(melds.melded + places.fitting, 1))
    groups = _groups_of_cards(places, melds, loose)
    digs = _digs(places, melds)
    hauls = digs * places.haul
    counts = [
        *by_kind,
        groups.sum(2).T,
        (groups @ worth).T,
        # For each reason to dig: the richest dig, all of them together, and the deepest.
        hauls.max(2).T,
        hauls.sum(2).T,
        (digs * places.depth).max(2).T,
    ]
    columns = [
        # Square roots, because the first of anything matters more than the tenth.
        np.sqrt(np.hstack(counts)),
        # Small hands, and hands that are nearly laid, each play in a way of their own.
        places.hand.sum(1, keepdims=True) == (1, 2, 3),
        loose.sum(1, keepdims=True) == (0, 1, 2, 3),
        places.hand[:, _FIRST_JOKER:].sum(1, keepdims=True),
        # Points count in full when the round ends, so these have no square root.
        (np.stack([places.hand, loose, places.pile]) @ worth).T,
        places.top[:, _FIRST_JOKER:].sum(1, keepdims=True),
        np.array(turns, np.float32),
        np.tile(_about_the_table(view, rivals), (len(endings), 1)),
    ]
    rows: Floats = np.hstack(columns, dtype=np.float32)
    return rows


def _as_rows(sets: list[CardSet]) -> Floats:
    """A row for each set, with a 1 for each of its cards."""
    octets = np.array(sets, "<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=_CARDS, bitorder="little").astype(np.float32)


@cache
def _melds_and_worths(melding: MeldRules) -> tuple[Floats, Floats]:
    return _as_rows(list(melding.trios)), np.array(melding.worth, np.float32)


def _places(
    view: RummyView, rivals: Rivals, endings: list[Ending], turns: list[_Turn], worth: Floats
) -> _Places:
    top = _as_rows([ending.thrown for ending in endings])
    discards = list(view.discards)
    height = np.full(_CARDS, _CARDS)
    height[discards] = range(len(discards))
    points_below = np.zeros(_CARDS + 1, np.float32)
    points_below[1 : len(discards) + 1] = worth[discards].cumsum()

    buried_count = np.array([turn.buried for turn in turns])[:, None]
    buried = (height < buried_count).astype(np.float32)
    pile = buried + top
    buried_depth = buried * (buried_count - height).astype(np.float32)
    buried_haul = buried * (points_below[buried_count] - points_below[height])
    known, unseen = _as_rows([rivals.held[0], rivals.unseen])
    return _Places(
        hand=_as_rows([ending.laid.lay.rest for ending in endings]) - top,
        top=top,
        pile=pile,
        fitting=_as_rows([ending.laid.fitting for ending in endings]),
        known=known,
        unseen=unseen,
        depth=buried_depth + pile * top.sum(1, keepdims=True),
        haul=buried_haul + pile * (top @ worth)[:, None],
    )


def _kinds(places: _Places, trios: Floats) -> NDArray[np.intp]:
    out_of_reach = 1 - places.hand - places.pile - places.known - places.unseen
    codes = _IN_HAND * places.hand + _IN_PILE * places.pile + _WITH_NEXT * places.known
    codes += _OUT_OF_REACH * out_of_reach
    return _KIND_BY_CODE[(codes @ trios.T).astype(np.intp)]


def _chance_next_player_has(
    view: RummyView, rivals: Rivals, places: _Places, trios: Floats
) -> Floats:
    """For each meld, the chance that all of its unseen cards are in the next player's hand."""
    [unwanted] = _as_rows([rivals.unwanted])
    likely = places.unseen * (1 - _THROWN_BESIDE * unwanted)
    hidden = view.hand_sizes[rivals.seats[0]] - places.known.sum()
    likely *= hidden / max(likely.sum(), 1)
    chances: Floats = np.exp(trios @ (places.unseen * np.log(likely.clip(1e-4, 1))))
    return chances


def _totals_by_kind(kinds: NDArray[np.intp], amounts: list[Floats]) -> list[NDArray[np.generic]]:
    """Adds up each amount over the melds of each kind, without those that are out of reach."""
    count = len(kinds)
    slots = (kinds + _KINDS * np.arange(count)[:, None]).ravel()
    totals = [np.bincount(slots, amount.ravel(), count * _KINDS) for amount in amounts]
    return [total.reshape(count, _KINDS)[:, 1:] for total in totals]


def _groups_of_cards(places: _Places, melds: _Memberships, loose: Floats) -> Floats:
    """Sixteen groups, each of which is measured by its size and by its points."""
    hand, fitting, unseen = places.hand, places.fitting, places.unseen
    groups = [
        # The hand, and what it could lay at once.
        hand,
        hand * melds.melded,
        hand * fitting,
        # Its loose cards, from the most hopeful to the least, and then all of them.
        loose * melds.diggable,
        loose * melds.paired,
        loose * melds.half_dug,
        loose * melds.lone / 4,
        np.where(melds.diggable + melds.paired + melds.half_dug == 0, loose, 0),
        loose,
        # What the next player is offered.
        places.top,
        places.top * fitting,
        places.pile,
        # The unseen cards that would help.
        unseen * melds.paired,
        unseen * melds.half_dug,
        unseen * fitting,
        # What the next player is known to be able to lay.
        places.known * (melds.their_meld + fitting),
    ]
    return np.minimum(groups, 1)


def _digs(places: _Places, melds: _Memberships) -> Floats:
    """Five reasons to dig for a card of the pile, each from 0 to 1."""
    reasons = [
        # This seat could lay it now, or anyone could after one more card.
        melds.diggable + places.fitting,
        (melds.half_dug + melds.waiting) / 4,
        # The next player can surely lay it, may be able to thanks to the discard, or may anyway.
        melds.their_dig + places.fitting,
        melds.fed,
        melds.theirs,
    ]
    digs: Floats = np.minimum(reasons, 1) * places.pile
    return digs


def _about_the_turn(view: RummyView, ending: Ending) -> _Turn:
    buried = len(view.discards) - ending.laid.taken
    stock = view.stock_size
    if ending.is_blind:
        if not stock:
            stock = buried
            buried = 0
        stock -= 1
    has_laid_now = ending.laid.lay.actions or view.laid_this_turn
    idle = 0 if has_laid_now else view.idle_turns + 1
    return _Turn(
        buried=buried,
        is_blind=ending.is_blind,
        stock=stock,
        stock_below_eight=max(0, 8 - stock),
        stock_is_empty=stock == 0,
        stock_has_one=stock == 1,
        has_laid=ending.laid.has_laid,
        idle_turns=min(idle, 12),
        nearly_blocked=max(0, 10 + idle - view.rules.blocked_after),
    )


def _about_the_table(view: RummyView, rivals: Rivals) -> list[float]:
    """The features that are the same for every ending."""
    rules = view.rules
    players = len(view.scores)
    sizes = [view.hand_sizes[seat] for seat in rivals.seats]
    next_size = sizes[0]
    have_laid = [seat for seat in rivals.seats if view.laid[seat]]
    return [
        # Which game this is.
        players == 2,
        players == 3,
        players,
        rules.long_runs,
        rules.throw_back,
        rules.aces != "low",
        rules.jokers,
        rules.jokers if rules.joker_swap else 0,
        rules.deep_draw,
        rules.meld_first,
        rules.last_discard,
        rules.empty_stock == "end",
        rules.values == "fives",
        (rivals.unseen & ANY_JOKER).bit_count(),
        # How near the next player is to going out, and how near anyone is.
        next_size**0.5,
        next_size == 1,
        next_size == 2,
        next_size == 3,
        min(sizes) ** 0.5,
        min(sizes) <= 2,
        # What going out would catch them with, and how much of the next hand is hidden.
        rivals.hand_points[0],
        sum(rivals.hand_points) / len(sizes),
        next_size - rivals.held[0].bit_count(),
        len(have_laid) / len(sizes),
        len(view.melds),
        # A player who has begun to throw low cards has few high ones left.
        _usual_discard(rivals.thrown_points[-1:]),
        _usual_discard(rivals.thrown_points[-6:]),
        # How old the round is.
        min(len(view.history) / players, 40),
    ]


def _usual_discard(points: list[int]) -> float:
    """Their mean, with one middling card added so that there is always one."""
    return (sum(points) + 7) / (len(points) + 1)
