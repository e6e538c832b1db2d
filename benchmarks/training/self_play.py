"""Plays rounds and turns them into examples for the value network. Written to be compiled."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from benchmarks.training.sparring import (
    HOLDER,
    LEARNER,
    PROMPT,
    VARIED,
    Habits,
    habits_of,
    play_by_habit,
    wants_top,
)
from parlour.core.cards import ALL_CARDS, Card, CardSet
from parlour.games.rummy.bots.network import (
    POINT_SCALE,
    Floats,
    Network,
)
from parlour.games.rummy.bots.shapes import Lay, cards_in, extending_any, lays, pips, union
from parlour.games.rummy.bots.specialist.features import FEATURES, NO_CARD
from parlour.games.rummy.bots.specialist.inference import CLUES, clues, hidden_count, lateness
from parlour.games.rummy.bots.specialist.position import (
    Position,
    Rival,
    Setting,
    after_drawing,
    after_taking,
)
from parlour.games.rummy.bots.specialist.prospects import Prospects
from parlour.games.rummy.bots.specialist.search import (
    BLOCKED,
    CONCEDED,
    GAINED,
    OUTPUTS,
    WON,
    Play,
    Stakes,
    Valued,
    best_of,
    describe,
    goes_out,
    search,
    survey,
    value_plays,
)
from parlour.games.rummy.bots.specialist.stakes import plain_stakes

Ints: TypeAlias = NDArray[Any]
Rules: TypeAlias = tuple[int, bool, bool, bool]
"""blocked_after, long_runs, throw_back and reshuffle."""
Trail: TypeAlias = tuple[Floats, Floats, Floats, Ints]
"""For each step: its features, the forecasts of the play chosen and of the best, and whose it was."""

HAND, HAS_LAID, HELD, TAKEN, THROWN, LAST_THROWN, LATELY_THROWN, PASSED, LEFT_OPEN = range(9)
ROUNDS, BLOCKED_ROUNDS, OWN_POINTS, ALL_POINTS = range(4)
MOST_EXAMPLES_A_ROUND = 4000
MIXED = 4
"""After the four kinds of player, a table with some of each."""


def seed(number: int) -> None:
    np.random.seed(number)


def _position(
    seats: Ints,
    seat: int,
    table: list[CardSet],
    pile: list[Card],
    stock: list[Card],
    stock_known: bool,
    turns: int,
    idle: int,
    rules: Rules,
) -> Position:
    players = len(seats)
    placed = seats[seat, HAND] | union(table)
    for card in pile:
        placed |= 1 << card
    if stock_known:
        for card in stock:
            placed |= 1 << card
    rivals = []
    for offset in range(1, players):
        it = seats[(seat + offset) % players]
        placed |= it[HELD]
        size, laid = it[HAND].bit_count(), it[HAS_LAID] > 0
        rivals.append(
            Rival(
                size,
                laid,
                it[HELD],
                it[TAKEN],
                it[THROWN],
                it[LATELY_THROWN],
                it[PASSED],
                it[LEFT_OPEN],
            )
        )
    setting = Setting(
        rivals, seats[seat, HAS_LAID] > 0, turns, idle, rules[0], rules[1], rules[2], rules[3]
    )
    known = stock.copy() if stock_known else stock[:0]
    hand, unseen = seats[seat, HAND], ALL_CARDS ^ placed
    return Position(
        setting,
        hand,
        table,
        pile.copy(),
        len(stock),
        known,
        unseen,
        seats[seat, TAKEN],
        ALL_CARDS,
        False,
    )


def _explored(
    at: Position,
    ahead: Prospects,
    found: list[Valued],
    network: Network,
    stakes: Stakes,
    daring: float,
) -> Valued:
    """Usually the best play, sometimes a close one, and now and then any at all, as the coach must judge those."""
    best, roll = best_of(found), np.random.random()
    if goes_out(best.play) or roll >= daring:
        return best
    if roll >= daring / 6:
        return found[
            np.array([one.value + 1.5 * np.random.gumbel(0.0, 1.0) for one in found]).argmax()
        ]
    options = lays(at.hand, at.table, at.setting.long_runs)
    lay = options[np.random.randint(len(options))] if np.random.random() < 0.5 else best.play.lay
    cards = cards_in(lay.rest & at.discardable)
    return value_plays(
        at, ahead, [Play(lay, cards[np.random.randint(len(cards))])], network, stakes
    )[0]


def _study_clues(at: Position, ahead: Prospects, seats: Ints, seat: int, slope: Floats) -> None:
    """Adds the gradient of the likelihood of the true hands."""
    index = np.random.randint(len(at.setting.rivals))
    rival, hand = at.setting.rivals[index], seats[(seat + 1 + index) % len(seats), HAND]
    if hidden_count(rival):
        for kind, cards in enumerate(clues(at, rival)):
            for card in cards_in(cards):
                surprise = (hand >> card & 1) - ahead.holds[index][card]
                slope[kind] += surprise
                slope[CLUES + kind] += surprise * lateness(rival)


def _note(trail: Trail, count: int, seat: int, row: Floats, chosen: Valued, best: Valued) -> int:
    rows, chosen_outcomes, best_outcomes, owners = trail
    rows[count], owners[count] = row, seat
    for output in range(OUTPUTS):
        chosen_outcomes[count, output], best_outcomes[count, output] = (
            chosen.outcome[output],
            best.outcome[output],
        )
    return count + 1


def _play_round(
    habits: list[Habits],
    hand_size: int,
    rules: Rules,
    network: Network,
    daring: float,
    trail: Trail,
    slope: Floats,
) -> tuple[int, int, int]:
    """Returns the winner or -1, their points, and how many steps were noted in the trail."""
    players, (blocked_after, long_runs, _, reshuffle) = len(habits), rules
    stakes = plain_stakes(players)
    stock = [int(card) for card in np.random.permutation(52)]
    seats = np.zeros((players, 9), np.int64)
    for dealt in range(players * hand_size):
        seats[dealt % players, HAND] |= 1 << stock.pop()
    pile, table = [stock.pop()], stock[:0]
    stock_known, idle, count, seat = False, 0, 0, np.random.randint(players)
    for turns in range(MOST_EXAMPLES_A_ROUND // 2):
        it, learning = seats[seat], habits[seat].kind == LEARNER
        before = _position(seats, seat, table, pile, stock, stock_known, turns, idle, rules)
        at, drawn = after_taking(before), after_drawing(before)
        if learning:
            ahead, drawn_ahead = survey(at, network), survey(drawn, network)
            found = search(at, ahead, network, stakes)
            _study_clues(at, ahead, seats, seat, slope)
            blind = [Play(Lay(drawn.hand, table), NO_CARD)]
            if drawn.hand == before.hand:
                if_drawn = value_plays(drawn, drawn_ahead, blind, network, stakes)
            else:
                if_drawn = search(drawn, drawn_ahead, network, stakes)
            taking, drawing = best_of(found), best_of(if_drawn)
            takes = goes_out(taking.play) or taking.value > drawing.value
            best = taking if takes else drawing
            if not goes_out(taking.play) and np.random.random() < daring / 2:
                takes = taking.value + 4 * np.random.logistic(0.0, 1.0) > drawing.value
        else:
            takes = wants_top(before, habits[seat])
        if takes:
            top = 1 << pile.pop()
            it[HELD], it[TAKEN] = it[HELD] | top, it[TAKEN] | top
        else:
            it[PASSED] |= 1 << pile[-1]
            if not stock:
                stock, pile, stock_known = pile, stock, not reshuffle
                if reshuffle:
                    stock = [stock[index] for index in np.random.permutation(len(stock))]
            top = 1 << stock.pop(0)
            at = drawn
            if stock_known:
                it[HELD] |= top
                if learning:
                    ahead, found = drawn_ahead, if_drawn
            else:
                allowed = ALL_CARDS if at.setting.throw_back else ALL_CARDS ^ top
                at = Position(
                    at.setting, at.hand | top, table, at.pile, at.stock_size, at.stock, at.unseen ^ top, at.taken,
                    allowed, False,
                )  # fmt: skip
                if learning:
                    count = _note(
                        trail, count, seat, describe(drawn, drawn_ahead, blind)[0], drawing, best
                    )
                    ahead = survey(at, network)
                    found = search(at, ahead, network, stakes)
                    best = best_of(found)
        if learning:
            chosen = _explored(at, ahead, found, network, stakes, daring)
            play = chosen.play
            if not goes_out(play):
                count = _note(trail, count, seat, describe(at, ahead, [play])[0], chosen, best)
        else:
            play = play_by_habit(at, habits[seat])
        if goes_out(play):
            it[HAND] = 0
            return seat, pips(seats[:, HAND].sum()) * (1 if it[HAS_LAID] else 2), count
        idle = idle + 1 if play.lay.rest == at.hand else 0
        table, thrown = play.lay.table, 1 << play.discard
        pile.append(play.discard)
        it[HAND], it[HAS_LAID] = play.lay.rest ^ thrown, it[HAS_LAID] | (idle == 0)
        it[HELD], it[THROWN] = it[HELD] & it[HAND], it[THROWN] | thrown
        it[LAST_THROWN], it[LATELY_THROWN] = thrown, it[LAST_THROWN] | thrown
        it[LEFT_OPEN] = extending_any(table, long_runs)
        dead = seats[:, HAND].sum().bit_count() == players and not it[LEFT_OPEN] & ~union(table)
        if dead or idle >= blocked_after:
            break
        seat = (seat + 1) % players
    return -1, 0, count


def _table_for_a_round() -> tuple[list[Habits], int, Rules, int, bool]:
    chance = np.random.random
    players = 2 + int(np.searchsorted(np.array([0.58, 0.67, 0.89, 0.945]), chance()))
    hand_size, rules = (10, 7, 7, 6, 6)[players - 2], (50, False, False, False)
    usual = chance() < 0.8
    if not usual:
        rules = (
            np.random.randint(10, 80) if chance() < 0.15 else 50,
            chance() < 0.55,
            chance() < 0.55,
            chance() < 0.3,
        )
        if chance() < 0.35:
            hand_size = np.random.randint(4, min(13, 42 // players) + 1)
    shares = (
        np.array([0.28, 0.52, 0.76, 1.0]) if players == 2 else np.array([0.2, 0.55, 0.62, 0.72])
    )
    company = int(np.searchsorted(shares, chance()))
    kinds = (LEARNER, PROMPT, HOLDER, VARIED, VARIED)
    habits = [habits_of(LEARNER)]
    for _ in range(1, players):
        habits.append(habits_of(kinds[np.random.randint(5)] if company == MIXED else company))
    return habits, hand_size, rules, company, usual


def gather(
    network: Network,
    rows: Floats,
    targets: Floats,
    daring: float,
    trace: float,
    slope: Floats,
    tally: Ints,
) -> int:
    """Fills `rows` and `targets` with TD(λ) examples, nearly to the end, and returns how many.

    Each step's return is corrected by the gap between the play chosen and the best, so exploring does not bias it.
    `tally[players, company]` gains rounds, blocked rounds, the first seat's points and everyone's.
    """
    room = MOST_EXAMPLES_A_ROUND
    outcomes = np.zeros((2, room, OUTPUTS), np.float32)
    trail = (
        np.zeros((room, FEATURES), np.float32),
        outcomes[0],
        outcomes[1],
        np.zeros(room, np.int64),
    )
    filled = 0
    while filled + room <= len(rows):
        habits, hand_size, rules, company, usual = _table_for_a_round()
        winner, points, count = _play_round(habits, hand_size, rules, network, daring, trail, slope)
        if usual:
            tally[len(habits), company] += np.array(
                [1, int(winner < 0), points * (winner == 0), points]
            )
        returns = np.zeros((len(habits), OUTPUTS), np.float32)
        for seat in range(len(habits)):
            returns[seat, GAINED if seat == winner else CONCEDED] = points / POINT_SCALE
            returns[seat, WON], returns[seat, BLOCKED] = seat == winner, winner < 0
        for step in range(count - 1, -1, -1):
            seat = trail[3][step]
            rows[filled], targets[filled] = trail[0][step], returns[seat]
            returns[seat] = trail[2][step] + trace * (returns[seat] - trail[1][step])
            filled += 1
    return filled
