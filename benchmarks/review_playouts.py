"""Plays marked moves out, to set the losses measured beside those predicted.

    python -m benchmarks.review_playouts family aces=high,jokers=2

Each argument is a preset or a mix of house rules. The move played and the advised move are played
out with the true hands, on the same shuffles of the unknown stock. Needs numba and scipy.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, cast

from benchmarks.playing import play_match
from benchmarks.training import fast_expert
from parlour.core.engine import Action, Json
from parlour.core.findings import Grade, Judgement
from parlour.core.manifest import Bot
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import RummyState
from parlour.games.rummy.rules.view import RummyView
from parlour.play.coaching import review_round

RUMMY = GAMES["rummy"]
TABLES = [
    ["easy", "steady"],
    ["steady", "steady"],
    ["steady", "easy", "steady"],
    ["steady", "easy"],
    ["easy", "steady", "steady", "easy"],
]


class Case(NamedTuple):
    levels: Sequence[str]
    match: Match
    judgement: Judgement


class Losses(NamedTuple):
    predicted: float
    with_expert: float
    """Measured with the expert playing on in the judged seat."""
    with_steady: float | None
    """Measured with `steady` in every seat, unless that was left out to save time."""


def rules_named(name: str, players: int) -> Json:
    """Takes a preset's name, or settings such as `aces=high,jokers=2`."""
    if name in RUMMY.presets:
        return dict(RUMMY.presets[name].sets(players))
    return dict(map(RUMMY.engine.house_rules.read_setting, name.split(",")))


def rounds_played(rules: str, seed: str) -> Iterator[list[Case]]:
    """Yields the decisions of each round, from the first three rounds of match after match."""
    for number in count():
        levels = TABLES[number % len(TABLES)]
        chosen = rules_named(rules, len(levels))
        match = play_match(levels, f"{seed}-{rules}-{number}", chosen, most_rounds=3)
        for played in range(1, len(match.results) + 1):
            yield [Case(levels, match, move) for move in review_round(match, played).judgements]


def sample(rules: str, wanted: dict[Grade, int], seed: str) -> Iterator[Case]:
    """Yields at most one move of each grade from a round, so that the cases are independent."""
    chance = Random(seed)
    left = dict(wanted)
    rounds = rounds_played(rules, seed)
    while any(left.values()):
        cases = next(rounds)
        for grade in wanted:
            graded = [case for case in cases if case.judgement.grade == grade]
            if left[grade] and graded:
                left[grade] -= 1
                yield chance.choice(graded)


def reshuffled(case: Case, chance: Random) -> RummyState:
    """Returns the position with its stock shuffled, unless the player knew the stock's order."""
    start = case.judgement.start
    state = cast(RummyState, case.match.states[start])
    view = cast(RummyView, case.match.view(case.judgement.seat, start))
    if remember(view).stock is not None:
        return state
    return state._replace(stock=tuple(chance.sample(state.stock, len(state.stock))))


def lead(case: Case, state: RummyState, actions: Sequence[Action], bots: Sequence[Bot]) -> float:
    """Returns the judged seat's points from the round, less the average of the others'."""
    match = case.match
    deal = match.deals[case.judgement.round - 1]
    history = match.events[deal - 1 : case.judgement.start]
    planned = list(actions)
    while (seat := state.to_act) is not None:
        action = planned.pop(0) if planned else bots[seat](match.engine.view(state, seat, history))
        state, event = match.engine.apply(state, action)
        history.append(event)
    assert event.result is not None
    own = event.result.points[case.judgement.seat]
    return float(own - (sum(event.result.points) - own) / (len(bots) - 1))


def measured_loss(case: Case, bots: Sequence[Bot], shuffles: int, chance: Random) -> float:
    played = cast(Choice, case.judgement.choice).played
    assert played is not None
    states = [reshuffled(case, chance) for _ in range(shuffles)]
    return fmean(
        lead(case, state, case.judgement.best, bots) - lead(case, state, played.actions, bots)
        for state in states
    )


def measure(case: Case, shuffles: int, chance: Random, *, expert_only: bool) -> Losses:
    bots = [RUMMY.bot(level) for level in case.levels]
    bots[case.judgement.seat] = fast_expert.choose
    with_expert = measured_loss(case, bots, shuffles, chance)
    with_steady = None
    if not expert_only:
        # Steady's gain is the smaller, so it takes more shuffles to see.
        with_steady = measured_loss(case, [RUMMY.bot("steady")] * len(bots), 2 * shuffles, chance)
    return Losses(case.judgement.loss, with_expert, with_steady)


def with_interval(losses: Sequence[float]) -> str:
    return f"{fmean(losses):.1f} ± {1.96 * stdev(losses) / len(losses) ** 0.5:.1f}"


def summed_up(moves: Sequence[Losses]) -> str:
    parts = [
        f"{len(moves)} moves",
        f"predicted {fmean(move.predicted for move in moves):.1f}",
        f"expert {with_interval([move.with_expert for move in moves])}",
    ]
    if with_steady := [move.with_steady for move in moves if move.with_steady is not None]:
        parts.append(f"steady {with_interval(with_steady)}")
    return ", ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(RUMMY.presets))
    parser.add_argument("--mistakes", type=int, default=700)
    parser.add_argument("--blunders", type=int, default=300)
    parser.add_argument("--shuffles", type=int, default=3, help="for each move")
    parser.add_argument("--expert-only", action="store_true", help="leave out steady playing on")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    wanted: dict[Grade, int] = {"mistake": options.mistakes, "blunder": options.blunders}
    for rules in options.rules:
        chance = Random(options.seed)
        began = time.process_time()
        by_grade: dict[Grade | None, list[Losses]] = {grade: [] for grade in wanted}
        for case in sample(rules, wanted, options.seed):
            losses = measure(case, options.shuffles, chance, expert_only=options.expert_only)
            by_grade[case.judgement.grade].append(losses)
        for grade, moves in by_grade.items():
            print(f"{rules}, {grade}: {summed_up(moves)}")
        print(f"{rules}: {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
