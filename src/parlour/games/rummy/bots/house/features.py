"""The numbers that a network reads about the end of a turn. A change to any of them means training again.

Most count the melds of three by where their cards are: in the hand, in the pile, known to be with the next player,
or unseen. A table's rules decide which melds there are, so the same numbers serve every mix.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from parlour.games.rummy.bots.network import Floats  # isort: skip

import numpy as np

from parlour.core.cards import ANY_JOKER, CardSet, card_set
from parlour.games.rummy.bots.house.endings import Ending
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

FEATURES = 176
_CARDS = 54
_THROWN_BESIDE = 0.5
"""How much less likely a player is to hold a card that goes with one that they have just thrown."""

# A meld of three is numbered by its cards' places, in base four. Any card that is out of reach makes it kind 0.
_IN_HAND, _IN_PILE, _WITH_NEXT, _GONE = 16, 4, 1, 64
_SPLITS = [split for split in product(range(4), repeat=3) if sum(split) <= 3]
_KINDS = np.zeros(4 * _GONE, np.intp)
_KINDS[[_IN_HAND * hand + _IN_PILE * pile + known for hand, pile, known in _SPLITS]] = range(
    1, len(_SPLITS) + 1
)
_WAYS = np.array(
    [[0] * 9]
    + [
        [
            *(hand == 3, hand < 3 and hand + pile == 3, (hand, pile, known) == (2, 0, 0)),
            *((hand, pile, known) == (1, 1, 0), (hand, pile, known) == (0, 2, 0), known == 3),
            *(pile + known == 3, hand == 0, (hand, pile, known) == (1, 0, 0)),
        ]
        for hand, pile, known in _SPLITS
    ],
    np.float32,
).T
"""For each of the ways that `describe` names, whether each kind is one."""


class Rivals(NamedTuple):
    """What a seat knows of the other hands, in playing order from its left."""

    seats: list[int]
    held: list[CardSet]
    hand_points: list[float]
    """Expected."""
    unseen: CardSet
    unwanted: CardSet
    """Cards that go with the next player's latest discards."""
    thrown: list[int]
    """What each of the next player's discards counts, which says something of their hand and of their style."""


def rivals_of(view: RummyView) -> Rivals:
    memory, melding, players = remember(view), view.rules.melding, len(view.scores)
    seats = [(seat_of(view) + later) % players for later in range(1, players)]
    usual = melding.points(memory.unseen) / max(memory.unseen.bit_count(), 1)
    held = [memory.held[seat] for seat in seats]
    points = [
        melding.points(it) + usual * (view.hand_sizes[seat] - it.bit_count())
        for seat, it in zip(seats, held, strict=True)
    ]
    unwanted = melding.partners(card_set(memory.thrown[seats[0]][-3:]))
    thrown = [melding.worth[card] for card in memory.thrown[seats[0]]]
    return Rivals(
        seats, held, points, memory.unseen | card_set(memory.stock or ()), unwanted, thrown
    )


def _planes(sets: list[CardSet]) -> Floats:
    """A row for each set, with a 1 for each of its cards."""
    octets = np.array(sets, "<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=_CARDS, bitorder="little").astype(np.float32)


@cache
def _tables(melding: MeldRules) -> tuple[Floats, Floats]:
    return _planes(list(melding.trios)), np.array(melding.worth, np.float32)


def _about_the_table(view: RummyView, rivals: Rivals) -> list[float]:
    rules, players = view.rules, len(view.scores)
    sizes = [view.hand_sizes[seat] for seat in rivals.seats]
    numbers: list[float] = [
        players == 2,
        players == 3,
        players,
        rules.long_runs,
        rules.throw_back,
        rules.aces != "low",
    ]
    numbers += [
        rules.jokers,
        rules.joker_swap * rules.jokers,
        rules.deep_draw,
        rules.meld_first,
        rules.last_discard,
    ]
    numbers += [
        rules.empty_stock == "end",
        rules.values == "fives",
        (rivals.unseen & ANY_JOKER).bit_count(),
    ]
    numbers += [
        sizes[0] ** 0.5,
        sizes[0] == 1,
        sizes[0] == 2,
        sizes[0] == 3,
        min(sizes) ** 0.5,
        min(sizes) <= 2,
    ]
    numbers += [
        rivals.hand_points[0],
        sum(rivals.hand_points) / len(sizes),
        sizes[0] - rivals.held[0].bit_count(),
    ]
    numbers += [sum(bool(view.laid[seat]) for seat in rivals.seats) / len(sizes), len(view.melds)]
    numbers += [
        (sum(rivals.thrown[-count:]) + 7) / (len(rivals.thrown[-count:]) + 1) for count in (1, 6)
    ]
    return [*numbers, min(len(view.history) / players, 40)]


def _about_the_turn(view: RummyView, ending: Ending) -> tuple[float, ...]:
    """First come the cards left in the pile, under the discard."""
    laid, blind = ending.laid, ending.is_blind
    pile, stock = len(view.discards), view.stock_size
    if blind:
        pile, stock = (pile, stock - 1) if stock else (0, pile - 1)
    elif laid.draw:
        pile -= laid.draw.count
    idle = 0 if laid.lay.actions or view.laid_this_turn else view.idle_turns + 1
    stalled = max(0, 10 + idle - view.rules.blocked_after)
    return (
        pile,
        blind,
        stock,
        max(0, 8 - stock),
        stock == 0,
        stock == 1,
        laid.has_laid,
        min(idle, 12),
        stalled,
    )


def describe(view: RummyView, rivals: Rivals, endings: list[Ending]) -> Floats:
    trios, worth = _tables(view.rules.melding)
    count = len(endings)
    turn = np.array([_about_the_turn(view, ending) for ending in endings], np.float32)
    top = _planes([1 << ending.discard if ending.discard >= 0 else 0 for ending in endings])
    hand = _planes([ending.laid.lay.rest for ending in endings]) - top
    fitting = _planes([ending.laid.fitting for ending in endings])
    known, unseen, unwanted = _planes([rivals.held[0], rivals.unseen, rivals.unwanted])

    # For each card of the pile, how many cards and points come with it.
    place, below = np.full(_CARDS, _CARDS), turn[:, :1].astype(np.intp)
    place[list(view.discards)] = range(len(view.discards))
    running = np.zeros(_CARDS + 1, np.float32)
    running[1 : len(view.discards) + 1] = worth[list(view.discards)].cumsum()
    buried = (place < below).astype(np.float32)
    pile = buried + top
    depth = buried * (below - place).astype(np.float32) + pile * (1 - turn[:, 1:2])
    haul = buried * (running[below] - running[place]) + pile * (top @ worth)[:, None]

    places = (
        _GONE + (_IN_HAND - _GONE) * hand + (_IN_PILE - _GONE) * pile + (_WITH_NEXT - _GONE) * known
    )
    kinds = _KINDS[((places - _GONE * unseen) @ trios.T).astype(np.intp)]
    melded, diggable, paired, half_dug, waiting, their_meld, their_dig, not_mine, lone = _WAYS[
        :, kinds
    ]
    likely = unseen * (1 - _THROWN_BESIDE * unwanted)
    likely *= (view.hand_sizes[rivals.seats[0]] - known.sum()) / max(likely.sum(), 1)
    theirs = not_mine * np.exp(trios @ (unseen * np.log(likely.clip(1e-4, 1))))
    with_top, chance = top @ trios.T, theirs + (1 - not_mine)
    weights = (chance, chance * (trios @ worth), chance * with_top, chance * (depth @ trios.T))
    slots = (kinds + (len(_SPLITS) + 1) * np.arange(count)[:, None]).ravel()
    by_kind = [
        np.bincount(slots, it.ravel(), count * (len(_SPLITS) + 1)).reshape(count, -1)[:, 1:]
        for it in weights
    ]

    # From melds back to cards.
    ways = (
        melded,
        diggable,
        paired,
        half_dug,
        waiting,
        their_meld,
        their_dig,
        theirs * with_top,
        theirs,
        lone,
    )
    melded, diggable, paired, half_dug, waiting, their_meld, their_dig, fed, theirs, lone = (
        np.stack(ways) @ trios
    )
    ready = np.minimum(melded + fitting, 1)
    digs = (
        np.minimum(
            [diggable + fitting, (half_dug + waiting) / 4, their_dig + fitting, fed, theirs], 1
        )
        * pile
    )
    hauls = digs * haul
    loose = hand * (1 - ready)
    cards = np.minimum(
        [
            *(
                hand,
                hand * melded,
                hand * fitting,
                loose * diggable,
                loose * paired,
                loose * half_dug,
                loose * lone / 4,
            ),
            *(loose * (diggable + paired + half_dug == 0), loose, top, top * fitting, pile),
            *(unseen * paired, unseen * half_dug, unseen * fitting, known * (their_meld + fitting)),
        ],
        1,
    )
    sizes = cards.sum(2)
    counted = [
        *by_kind,
        sizes.T,
        (cards @ worth).T,
        hauls.max(2).T,
        hauls.sum(2).T,
        (digs * depth).max(2).T,
    ]
    few = [
        sizes[0][:, None] == (1, 2, 3),
        sizes[8][:, None] == (0, 1, 2, 3),
        hand[:, 52:].sum(1, keepdims=True),
    ]
    plain = [(cards[[0, 8, 11]] @ worth).T, top[:, 52:].sum(1, keepdims=True)]
    table = np.tile(_about_the_table(view, rivals), (count, 1))
    rows: Floats = np.hstack(
        [np.sqrt(np.hstack(counted)), *few, *plain, turn, table], dtype=np.float32
    )
    return rows
