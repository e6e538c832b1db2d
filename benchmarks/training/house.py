"""Fits the expert's networks for house rules, by TD(λ) and self-play."""

import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, forecast, read_network  # isort: skip

import numpy as np

from benchmarks.playing import play_match, random_mix
from benchmarks.training.fitting import Adam, gradients, new_network, save
from benchmarks.training.five_hundred import FOR_A_CROWD, FOR_TWO, Simulator
from parlour.core.engine import Action
from parlour.core.manifest import Bot
from parlour.games.rummy.bots.house.endings import endings
from parlour.games.rummy.bots.house.features import FEATURES, rivals_of
from parlour.games.rummy.bots.house.values import (
    CROWD,
    FIVE_HUNDRED,
    LEAD,
    SPREAD,
    appraise,
    banked,
    ends_round,
    weights_for,
)
from parlour.games.rummy.bots.turn import rest_of_turn, seat_of
from parlour.games.rummy.rules.view import RummyView


class Course(NamedTuple):
    batches: int
    examples_a_batch: int
    rate: float
    decay: float
    trace: float
    daring: float
    """How often a play may be other than the best."""
    step: int
    most_learnt_a_batch: int


FROM_NOTHING = {
    FIVE_HUNDRED: (
        FOR_TWO,
        Course(80, 60_000, 1e-3, 0.03, 0.6, 0.12, step=512, most_learnt_a_batch=200_000),
    ),
    CROWD: (
        FOR_A_CROWD,
        Course(110, 60_000, 1e-3, 0.03, 0.25, 0.08, step=1024, most_learnt_a_batch=240_000),
    ),
}
FROM_FIVE_HUNDRED = Course(
    20, 8_000, 5e-4, 0.1, trace=0.6, daring=0.12, step=512, most_learnt_a_batch=200_000
)
WIDTHS = (FEATURES, 96, 48, 3)
REMEMBERED = 480_000
OUTPUT_WEIGHTS = np.array([1, 0.3, 0.1], np.float32)


class Examples(NamedTuple):
    """Each seat's decisions in order. Points are pairs: the lead, and the seat's own."""

    rows: Floats
    banked: Floats
    """The points already on the table."""
    forgone: Floats
    """What the next decision gave up by exploring."""
    outcome: Floats
    is_last: Floats


class Learner:
    """One seat for one round. Usually the best play, sometimes a close one, and now and then any at all."""

    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self.network, self.rng = network, rng
        self.planned: list[Action] = []
        self.trail: list[list[Floats]] = []

    def __call__(self, view: RummyView) -> Action:
        if not self.planned:
            self._decide(view)
        return self.planned.pop(0)

    def _decide(self, view: RummyView) -> None:
        ways = endings(view)
        rows, forecasts = appraise(view, rivals_of(view), ways, self.network)
        values = forecasts[:, LEAD] + [
            1e3 * (way.goes_out and view.rules.scoring == "hands") for way in ways
        ]
        roll, daring = self.rng.random(), FROM_FIVE_HUNDRED.daring
        noise = (30 if roll < daring / 6 else 3 if roll < daring else 0) * self.rng.gumbel(
            size=len(ways)
        )
        chosen = (values + noise).argmax()
        way = ways[chosen]
        if self.trail:
            self.trail[-1][2] += (forecasts[values.argmax()] - forecasts[chosen])[:SPREAD]
        if not ends_round(view, way):
            points = banked(view, [way])[0, :SPREAD].astype(np.float32)
            self.trail.append([rows[chosen].copy(), points, np.zeros(2, np.float32)])
        self.planned = [way.laid.draw] if way.laid.draw else []
        if not way.is_blind:
            self.planned += rest_of_turn(seat_of(view), way.laid.lay, way.discard)


def _gather(
    network: Network, scoring: str, count: int, chance: Random, leads: dict[str, list[float]]
) -> Floats:
    """From random mixes with that scoring, played by the real engine."""
    rng = np.random.default_rng(chance.getrandbits(32))
    found: list[Floats] = []
    while len(found) < count:
        players, alone = chance.choices(range(2, 7), (50, 15, 25, 5, 5))[0], chance.random() < 0.3
        learners = [Learner(network, rng) for _ in range(1 if alone else players)]
        seated: list[str | Bot] = [*learners, *["steady"] * (players - len(learners))]
        rules = random_mix(chance, players) | {"scoring": scoring}
        points = (
            play_match(seated, f"training-{chance.getrandbits(64)}", rules, most_rounds=1)
            .results[0]
            .points
        )
        for learner, own in zip(learners, points, strict=False):
            lead = own - (sum(points) - own) / (players - 1)
            found += [
                np.hstack([*step, lead, own, step is learner.trail[-1]], dtype=np.float32)
                for step in learner.trail
            ]
            if alone:
                leads.setdefault("steady", []).append(lead)
    return np.array(found)


def _targets(network: Network, seen: Examples, trace: float) -> Floats:
    """Worked out afresh with the latest network, so that old rounds go on teaching."""
    expected = POINT_SCALE * forecast(network, seen.rows)[:, :SPREAD] + seen.banked
    returns = expected
    for _ in range(12):
        following = np.roll(expected + trace * (returns - expected), -1, axis=0)
        returns = np.where(seen.is_last, seen.outcome, following) + seen.forgone
    spread = np.abs(seen.outcome - expected)[:, [LEAD]]
    targets: Floats = np.hstack([returns - seen.banked, spread], dtype=np.float32) / np.float32(
        POINT_SCALE
    )
    return targets


def train(name: str, folder: Path) -> None:
    """500 Rum is learnt from nothing, in C. The other networks start from the two-player weights in the same folder."""
    chance, rng = Random(1), np.random.default_rng(1)
    leads: dict[str, list[float]] = {}
    diet, course = FROM_NOTHING.get(name, (None, FROM_FIVE_HUNDRED))
    simulator = Simulator(WIDTHS, diet) if diet else None
    playing = (
        new_network(rng, WIDTHS)
        if simulator
        else read_network(folder / weights_for(FIVE_HUNDRED).name)
    )

    def gather() -> Floats:
        if simulator:
            return simulator.gather(playing, course.examples_a_batch, course.daring, chance, leads)
        return _gather(playing, name, course.examples_a_batch, chance, leads)

    # The network learns from standardised features, and plays with the standardising folded into its first layer.
    recent = gather()
    centre, spread = recent[:, :FEATURES].mean(0), recent[:, :FEATURES].std(0)
    scale, net = np.maximum(spread, 0.3), Network(*(array.copy() for array in playing))
    if simulator:
        # What never varies in 500 Rum must count for nothing when other rules first vary it.
        net.first[spread < 1e-4] = 0
    else:
        net = net._replace(
            first=net.first * scale[:, None], first_bias=net.first_bias + centre @ net.first
        )
    average, layers = Network(*(array.copy() for array in net)), Adam(net[:-1], decay=course.decay)
    for batch in range(1, course.batches + 1):
        seen = Examples(*np.split(recent, FEATURES + np.array([0, 2, 4, 6]), axis=1))
        targets = _targets(playing, seen, course.trace)
        for _ in range(min(6 * len(targets), course.most_learnt_a_batch) // course.step):
            picked = rng.integers(len(targets), size=course.step)
            slopes = gradients(
                net, (seen.rows[picked] - centre) / scale, targets[picked], OUTPUT_WEIGHTS
            )
            layers.step(slopes, course.rate * (1.05 - batch / course.batches))
            for mean, array in zip(average, net, strict=True):
                mean += max(1 / layers.steps**0.7, 0.001) * (array - mean)
        first = average.first / scale[:, None]
        playing = average._replace(first=first, first_bias=average.first_bias - centre @ first)
        save(playing, folder / weights_for(name).name)
        if batch % 5 == 0:
            figures = ", ".join(
                f"{company} {np.mean(lead):+.1f}" for company, lead in sorted(leads.items())
            )
            print(
                f"{name}, batch {batch}, {time.process_time():.0f} s, points a round against {figures}",
                flush=True,
            )
            leads.clear()
        # The rounds of a network that has only just begun go stale quickly.
        kept = min(REMEMBERED, (1 + 3 * batch // 4) * course.examples_a_batch)
        recent = np.concatenate([recent[-kept:], gather()]) if batch < course.batches else recent
