"""A round of the basic game for the specialist to train on. It is written to be compiled.

Numba cannot change a tuple's fields, so whatever changes is kept in a list or an array.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour.core.cards import ALL_CARDS, Card, CardSet
from parlour.games.rummy.bots.shapes import extending_any, pips, union
from parlour.games.rummy.bots.specialist.position import Position, Rival, Setting
from parlour.games.rummy.bots.specialist.search import Play

Ints: TypeAlias = NDArray[Any]

HAND, HAS_LAID, HELD, TAKEN, THROWN, LAST_THROWN, LATELY_THROWN, PASSED, LEFT_OPEN = range(9)
TURNS, IDLE_TURNS, STOCK_IS_KNOWN = range(3)


class BasicRules(NamedTuple):
    hand_size: int
    blocked_after: int
    long_runs: bool
    throw_back: bool
    reshuffle: bool


class SimulatedRound(NamedTuple):
    rules: BasicRules
    seats: Ints
    """A row for each seat, with the columns from HAND to LEFT_OPEN."""
    counters: Ints
    """TURNS, IDLE_TURNS and STOCK_IS_KNOWN."""
    table: list[CardSet]
    pile: list[Card]
    stock: list[Card]
    """Top first."""


def deal(players: int, rules: BasicRules) -> SimulatedRound:
    stock = [int(card) for card in np.random.permutation(52)]
    seats = np.zeros((players, 9), np.int64)
    for dealt in range(players * rules.hand_size):
        seats[dealt % players, HAND] |= 1 << stock.pop()
    pile = [stock.pop()]
    return SimulatedRound(rules, seats, np.zeros(3, np.int64), stock[:0], pile, stock)


def position_for(game: SimulatedRound, seat: int) -> Position:
    """What a seat knows before its draw."""
    players = len(game.seats)
    own = game.seats[seat]
    known_stock = game.stock.copy() if game.counters[STOCK_IS_KNOWN] else game.stock[:0]
    placed = own[HAND] | union(game.table)
    for card in game.pile + known_stock:
        placed |= 1 << card
    rivals = []
    for offset in range(1, players):
        other = game.seats[(seat + offset) % players]
        placed |= other[HELD]
        rival = Rival(
            size=other[HAND].bit_count(),
            has_laid=other[HAS_LAID] > 0,
            held=other[HELD],
            taken=other[TAKEN],
            thrown=other[THROWN],
            lately_thrown=other[LATELY_THROWN],
            passed=other[PASSED],
            left_open=other[LEFT_OPEN],
        )
        rivals.append(rival)
    setting = Setting(
        rivals=rivals,
        has_laid=own[HAS_LAID] > 0,
        turns=game.counters[TURNS],
        idle_turns=game.counters[IDLE_TURNS],
        blocked_after=game.rules.blocked_after,
        long_runs=game.rules.long_runs,
        throw_back=game.rules.throw_back,
        reshuffle=game.rules.reshuffle,
    )
    return Position(
        setting=setting,
        hand=own[HAND],
        table=game.table.copy(),
        pile=game.pile.copy(),
        stock_size=len(game.stock),
        stock=known_stock,
        unseen=ALL_CARDS ^ placed,
        taken=own[TAKEN],
        discardable=ALL_CARDS,
        laid_now=False,
    )


def take_discard(game: SimulatedRound, seat: int) -> None:
    top = 1 << game.pile.pop()
    for column in (HAND, HELD, TAKEN):
        game.seats[seat, column] |= top


def draw_from_stock(game: SimulatedRound, seat: int, imagined: Position) -> Position:
    """Draws, and returns the seat's position. `imagined` is what `after_drawing` foresaw."""
    game.seats[seat, PASSED] |= 1 << game.pile[-1]
    if not game.stock:
        order = np.arange(len(game.pile))
        if game.rules.reshuffle:
            np.random.shuffle(order)
        game.stock.extend([game.pile[index] for index in order])
        game.pile.clear()
        game.counters[STOCK_IS_KNOWN] = not game.rules.reshuffle
    top = 1 << game.stock.pop(0)
    game.seats[seat, HAND] |= top
    if game.counters[STOCK_IS_KNOWN]:
        game.seats[seat, HELD] |= top
        return imagined
    return Position(
        setting=imagined.setting,
        hand=imagined.hand | top,
        table=imagined.table,
        pile=imagined.pile,
        stock_size=imagined.stock_size,
        stock=imagined.stock,
        unseen=imagined.unseen ^ top,
        taken=imagined.taken,
        discardable=ALL_CARDS if game.rules.throw_back else ALL_CARDS ^ top,
        laid_now=False,
    )


def end_turn(game: SimulatedRound, seat: int, play: Play) -> None:
    """Makes a play that does not go out."""
    own = game.seats[seat]
    game.counters[TURNS] += 1
    if play.lay.rest == own[HAND]:
        game.counters[IDLE_TURNS] += 1
    else:
        game.counters[IDLE_TURNS] = 0
        own[HAS_LAID] = 1
    game.table.clear()
    game.table.extend(play.lay.table)
    game.pile.append(play.discard)
    thrown = 1 << play.discard
    own[HAND] = play.lay.rest ^ thrown
    own[HELD] &= own[HAND]
    own[THROWN] |= thrown
    own[LATELY_THROWN] = own[LAST_THROWN] | thrown
    own[LAST_THROWN] = thrown
    own[LEFT_OPEN] = extending_any(game.table, game.rules.long_runs)


def is_blocked(game: SimulatedRound) -> bool:
    each_has_one = game.seats[:, HAND].sum().bit_count() == len(game.seats)
    fitting = extending_any(game.table, game.rules.long_runs) & ~union(game.table)
    is_dead = each_has_one and not fitting
    return bool(is_dead or game.counters[IDLE_TURNS] >= game.rules.blocked_after)


def points_for_going_out(game: SimulatedRound, seat: int) -> int:
    caught = pips(game.seats[:, HAND].sum() - game.seats[seat, HAND])
    return caught if game.seats[seat, HAS_LAID] else 2 * caught
