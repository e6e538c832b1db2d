"""Plays marked moves out, to set measured losses beside predicted ones: python -m benchmarks.review_playouts

The move played and the advised move are played out on the same shuffles of the unknown stock, with the true hands.
Needs numba and scipy.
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
from parlour.core.engine import Action
from parlour.core.findings import Grade, Judgement
from parlour.core.manifest import Bot
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import RummyState
from parlour.games.rummy.rules.view import RummyView
from parlour.play.coaching import review_round, shown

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


def rounds_played(preset: str, seed: str) -> Iterator[list[Case]]:
    """The decisions of each round, from the first three rounds of one match after another."""
    for number in count():
        levels = TABLES[number % len(TABLES)]
        rules = dict(RUMMY.presets[preset].sets(len(levels)))
        match = play_match(levels, f"{seed}-{preset}-{number}", rules, most_rounds=3)
        for played in range(1, len(match.results) + 1):
            yield [Case(levels, match, one) for one in review_round(match, played).judgements]


def sample(preset: str, wanted: dict[Grade, int], seed: str) -> Iterator[Case]:
    """At most one move of each grade from a round, so that the cases of a grade are independent."""
    chance, left, rounds = Random(seed), dict(wanted), rounds_played(preset, seed)
    while any(left.values()):
        cases = next(rounds)
        for grade in wanted:
            if left[grade] and (
                graded := [case for case in cases if case.judgement.grade == grade]
            ):
                left[grade] -= 1
                yield chance.choice(graded)


def reshuffled(case: Case, chance: Random) -> RummyState:
    start = case.judgement.start
    state = cast(RummyState, case.match.states[start])
    is_known = (
        remember(cast(RummyView, case.match.view(case.judgement.seat, start))).stock is not None
    )
    stock = state.stock if is_known else tuple(chance.sample(state.stock, len(state.stock)))
    return state._replace(stock=stock)


def margin(case: Case, state: RummyState, actions: Sequence[Action], bots: Sequence[Bot]) -> float:
    """The judged seat's points from the round, less the average of the others'."""
    match, start = case.match, case.judgement.start
    history, planned = (
        match.events[match.deals[case.judgement.round - 1] - 1 : start],
        list(actions),
    )
    while (seat := state.to_act) is not None:
        action = planned.pop(0) if planned else bots[seat](match.engine.view(state, seat, history))
        state, event = match.engine.apply(state, action)
        history.append(event)
    assert event.result is not None
    own = event.result.points[case.judgement.seat]
    return float(own - (sum(event.result.points) - own) / (len(bots) - 1))


def measured_loss(case: Case, bots: Sequence[Bot], shuffles: int, chance: Random) -> float:
    rows = shown(case.judgement, Voice(case.match.header.names)).rows
    played = next(row.actions for row in rows if row.was_played)
    states = [reshuffled(case, chance) for _ in range(shuffles)]
    return fmean(
        margin(case, it, case.judgement.best, bots) - margin(case, it, played, bots)
        for it in states
    )


def measure(case: Case, shuffles: int, chance: Random) -> tuple[float, float, float]:
    """The loss predicted, the loss with the expert playing on in that seat, and with `steady` in every seat."""
    bots = [RUMMY.bot(level) for level in case.levels]
    bots[case.judgement.seat] = fast_expert.choose
    steady = [RUMMY.bot("steady")] * len(bots)
    # Steady's gain is the smaller, so it takes more shuffles to see.
    strong, weak = (
        measured_loss(case, bots, shuffles, chance),
        measured_loss(case, steady, 2 * shuffles, chance),
    )
    return case.judgement.loss, strong, weak


def with_interval(losses: Sequence[float]) -> str:
    return f"{fmean(losses):.1f} ± {1.96 * stdev(losses) / len(losses) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(RUMMY.presets))
    parser.add_argument("--mistakes", type=int, default=700)
    parser.add_argument("--blunders", type=int, default=300)
    parser.add_argument("--shuffles", type=int, default=3, help="for each move")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    wanted: dict[Grade, int] = {"mistake": options.mistakes, "blunder": options.blunders}
    for preset in options.presets:
        chance, began = Random(options.seed), time.process_time()
        rows: dict[Grade | None, list[tuple[float, float, float]]] = {grade: [] for grade in wanted}
        for case in sample(preset, wanted, options.seed):
            rows[case.judgement.grade].append(measure(case, options.shuffles, chance))
        for grade, found in rows.items():
            predicted, expert, steady = zip(*found, strict=True)
            figures = f"predicted {fmean(predicted):.1f}, expert {with_interval(expert)}, steady {with_interval(steady)}"
            print(f"{preset}, {grade}: {len(found)} moves, {figures}", flush=True)
        print(f"{preset}: {time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
