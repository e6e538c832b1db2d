"""Plays rounds and turns them into examples for the specialist. It is written to be compiled."""

from typing import NamedTuple

import numpy as np

from benchmarks.training.simulated_round import (
    HAND,
    BasicRules,
    Ints,
    SimulatedRound,
    deal,
    draw_from_stock,
    end_turn,
    is_blocked,
    points_for_going_out,
    position_for,
    take_discard,
)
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
from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network
from parlour.games.rummy.bots.shapes import Lay, cards_in, lays
from parlour.games.rummy.bots.specialist.hand_features import NO_CARD
from parlour.games.rummy.bots.specialist.inference import CLUES, clues, hidden_count, lateness
from parlour.games.rummy.bots.specialist.position import Position, after_drawing, after_taking
from parlour.games.rummy.bots.specialist.prospects import Prospects
from parlour.games.rummy.bots.specialist.search import (
    BLOCKED,
    CONCEDED,
    FEATURES,
    GAINED,
    OUTPUTS,
    WON,
    Play,
    Valued,
    best_of,
    describe,
    goes_out,
    search,
    survey,
    value_plays,
)
from parlour.games.rummy.bots.specialist.stakes import plain_stakes

ROUNDS, BLOCKED_ROUNDS, OWN_POINTS, ALL_POINTS = range(4)
"""The columns of a tally."""
MOST_EXAMPLES_A_ROUND = 4000
MIXED = 4
"""After the four kinds of player, this is a table with some of each."""
_NOBODY = -1


class _Trail(NamedTuple):
    """The learners' decisions in one round. The arrays have a row for each of `seats`."""

    seats: list[int]
    rows: Floats
    chosen: Floats
    """The forecast of the play that was chosen."""
    best: Floats
    """The forecast of the best play."""


class _Lesson(NamedTuple):
    """What a learner plays with, and where it leaves what it has learnt."""

    network: Network
    daring: float
    trail: _Trail
    clue_slope: Floats


class _Thought(NamedTuple):
    position: Position
    ahead: Prospects
    plays: list[Valued]


class _Company(NamedTuple):
    """The table for one round. Seat 0 is always a learner."""

    habits: list[Habits]
    rules: BasicRules
    kind: int
    has_usual_rules: bool


class _Result(NamedTuple):
    winner: int
    points: int


def seed(number: int) -> None:
    np.random.seed(number)


def _think(position: Position, network: Network, is_blind: bool) -> _Thought:
    """Values the plays from a position, or only the draw itself if its card has not been seen."""
    ahead = survey(position, network)
    stakes = plain_stakes(len(position.setting.rivals) + 1)
    if is_blind:
        blind = [Play(Lay(position.hand, position.table), NO_CARD)]
        return _Thought(position, ahead, value_plays(position, ahead, blind, network, stakes))
    return _Thought(position, ahead, search(position, ahead, network, stakes))


def _explored(thought: _Thought, lesson: _Lesson) -> Valued:
    """Usually the best play, sometimes a close one, and now and then any, for the coach's sake."""
    position, ahead, plays = thought
    best = best_of(plays)
    roll = np.random.random()
    if goes_out(best.play) or roll >= lesson.daring:
        return best
    if roll >= lesson.daring / 6:
        shaken = [one.value + 1.5 * np.random.gumbel(0.0, 1.0) for one in plays]
        return plays[np.array(shaken).argmax()]
    options = lays(position.hand, position.table, position.setting.long_runs)
    lay = options[np.random.randint(len(options))] if np.random.random() < 0.5 else best.play.lay
    cards = cards_in(lay.rest & position.discardable)
    play = Play(lay, cards[np.random.randint(len(cards))])
    stakes = plain_stakes(len(position.setting.rivals) + 1)
    return value_plays(position, ahead, [play], lesson.network, stakes)[0]


def _study_clues(thought: _Thought, game: SimulatedRound, seat: int, slope: Floats) -> None:
    """Adds the gradient of the likelihood of one rival's true hand."""
    rivals = thought.position.setting.rivals
    index = np.random.randint(len(rivals))
    rival = rivals[index]
    hand = game.seats[(seat + 1 + index) % len(game.seats), HAND]
    if hidden_count(rival):
        for kind, cards in enumerate(clues(thought.position, rival)):
            for card in cards_in(cards):
                surprise = (hand >> card & 1) - thought.ahead.holds[index][card]
                slope[kind] += surprise
                slope[CLUES + kind] += surprise * lateness(rival)


def _note(trail: _Trail, seat: int, thought: _Thought, chosen: Valued, best: Valued) -> None:
    step = len(trail.seats)
    trail.seats.append(seat)
    trail.rows[step] = describe(thought.position, thought.ahead, [chosen.play])[0]
    for output in range(OUTPUTS):
        trail.chosen[step, output] = chosen.outcome[output]
        trail.best[step, output] = best.outcome[output]


def _learners_turn(game: SimulatedRound, seat: int, lesson: _Lesson) -> Play:
    """Draws, and returns the play that follows."""
    before = position_for(game, seat)
    imagined = after_drawing(before)
    is_blind = imagined.hand == before.hand
    if_taken = _think(after_taking(before), lesson.network, False)
    if_drawn = _think(imagined, lesson.network, is_blind)
    _study_clues(if_taken, game, seat, lesson.clue_slope)

    taking = best_of(if_taken.plays)
    drawing = best_of(if_drawn.plays)
    takes = goes_out(taking.play) or taking.value > drawing.value
    best = taking if takes else drawing
    if not goes_out(taking.play) and np.random.random() < lesson.daring / 2:
        takes = taking.value + 4 * np.random.logistic(0.0, 1.0) > drawing.value

    thought = if_taken if takes else if_drawn
    if takes:
        take_discard(game, seat)
    else:
        drawn = draw_from_stock(game, seat, imagined)
        if is_blind:
            _note(lesson.trail, seat, if_drawn, drawing, best)
            thought = _think(drawn, lesson.network, False)
            best = best_of(thought.plays)
    chosen = _explored(thought, lesson)
    if not goes_out(chosen.play):
        _note(lesson.trail, seat, thought, chosen, best)
    return chosen.play


def _habitual_turn(game: SimulatedRound, seat: int, habits: Habits) -> Play:
    before = position_for(game, seat)
    if wants_top(before, habits):
        take_discard(game, seat)
        return play_by_habit(after_taking(before), habits)
    return play_by_habit(draw_from_stock(game, seat, after_drawing(before)), habits)


def _play_round(company: _Company, lesson: _Lesson) -> _Result:
    players = len(company.habits)
    game = deal(players, company.rules)
    seat = np.random.randint(players)
    for _ in range(MOST_EXAMPLES_A_ROUND // 2):
        if company.habits[seat].kind == LEARNER:
            play = _learners_turn(game, seat, lesson)
        else:
            play = _habitual_turn(game, seat, company.habits[seat])
        if goes_out(play):
            return _Result(seat, points_for_going_out(game, seat))
        end_turn(game, seat, play)
        if is_blocked(game):
            break
        seat = (seat + 1) % players
    return _Result(_NOBODY, 0)


def _pick(running_shares: list[float]) -> int:
    """A number from 0 up, each with its share of the chance."""
    return int(np.searchsorted(np.array(running_shares), np.random.random()))


def _random_company() -> _Company:
    chance = np.random.random
    players = 2 + _pick([0.58, 0.67, 0.89, 0.945])
    hand_size = (10, 7, 7, 6, 6)[players - 2]
    rules = BasicRules(hand_size, 50, long_runs=False, throw_back=False, reshuffle=False)
    has_usual_rules = chance() < 0.8
    if not has_usual_rules:
        if chance() < 0.35:
            hand_size = np.random.randint(4, min(13, 42 // players) + 1)
        rules = BasicRules(
            hand_size=hand_size,
            blocked_after=np.random.randint(10, 80) if chance() < 0.15 else 50,
            long_runs=chance() < 0.55,
            throw_back=chance() < 0.55,
            reshuffle=chance() < 0.3,
        )
    kind = _pick([0.28, 0.52, 0.76, 1.0] if players == 2 else [0.2, 0.55, 0.62, 0.72])
    some_of_each = (LEARNER, PROMPT, HOLDER, VARIED, VARIED)
    habits = [habits_of(LEARNER)]
    for _ in range(1, players):
        habits.append(habits_of(some_of_each[np.random.randint(5)] if kind == MIXED else kind))
    return _Company(habits, rules, kind, has_usual_rules)


def _count(counts: Ints, result: _Result) -> None:
    counts[ROUNDS] += 1
    counts[ALL_POINTS] += result.points
    if result.winner == 0:
        counts[OWN_POINTS] += result.points
    elif result.winner == _NOBODY:
        counts[BLOCKED_ROUNDS] += 1


def _outcomes(players: int, result: _Result) -> Floats:
    """For each seat, what the network should have forecast."""
    outcomes = np.zeros((players, OUTPUTS), np.float32)
    for seat in range(players):
        outcomes[seat, GAINED if seat == result.winner else CONCEDED] = result.points / POINT_SCALE
        outcomes[seat, WON] = seat == result.winner
        outcomes[seat, BLOCKED] = result.winner == _NOBODY
    return outcomes


def gather(
    network: Network,
    rows: Floats,
    targets: Floats,
    daring: float,
    trace: float,
    clue_slope: Floats,
    tally: Ints,
) -> int:
    """Fills `rows` and `targets` with TD(λ) examples, nearly to the end, and returns how many.

    Each step's return is corrected by the gap between the play chosen and the best, so exploring
    does not bias it. The rounds under usual rules are counted in `tally[players, kind of company]`.
    """
    room = MOST_EXAMPLES_A_ROUND
    trail = _Trail(
        seats=[0],
        rows=np.zeros((room, FEATURES), np.float32),
        chosen=np.zeros((room, OUTPUTS), np.float32),
        best=np.zeros((room, OUTPUTS), np.float32),
    )
    lesson = _Lesson(network, daring, trail, clue_slope)
    filled = 0
    while filled + room <= len(rows):
        trail.seats.clear()
        company = _random_company()
        result = _play_round(company, lesson)
        if company.has_usual_rules:
            _count(tally[len(company.habits), company.kind], result)
        returns = _outcomes(len(company.habits), result)
        for step in range(len(trail.seats) - 1, -1, -1):
            seat = trail.seats[step]
            rows[filled] = trail.rows[step]
            targets[filled] = returns[seat]
            returns[seat] = trail.best[step] + trace * (returns[seat] - trail.chosen[step])
            filled += 1
    return filled
