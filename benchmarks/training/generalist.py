"""Fits the generalist's five networks by TD(λ), on rounds from the simulator."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, forecast  # isort: skip

import numpy as np

from benchmarks.playing import RUMMY, random_mix
from benchmarks.training.fitting import Adam, copy_of, gradients, new_network
from benchmarks.training.simulation import COMPANY, Simulator, TrainingTable
from parlour.games.rummy.bots.generalist.counting import COUNTING_FEATURES
from parlour.games.rummy.bots.generalist.features import ALL_FEATURES
from parlour.games.rummy.bots.generalist.stakes import LEAD, SPREAD
from parlour.games.rummy.rules.house_rules import RummyRules

_REMEMBERED = 480_000
_EXAMPLES_A_BATCH = 60_000
_OUTPUT_WEIGHTS = np.array([1, 0.3, 0.1], np.float32)
_WEIGHT_DECAY = 0.03
_TABLES_CHECKED = 30


def _five_hundred(chance: Random, players: int) -> RummyRules:
    return RummyRules.for_table(RUMMY.presets["five-hundred"].sets(players), players)


def _any_mix(scoring: str, chance: Random, players: int) -> RummyRules:
    """Half are wholly random. The rest change only a few rules, as most families do."""
    mix = random_mix(chance, players)
    if chance.random() < 0.5:
        mix = {name: choice for name, choice in mix.items() if chance.random() < 0.3}
    return RummyRules.for_table(mix | {"scoring": scoring}, players)


class Course(NamedTuple):
    """How one network is trained."""

    rules: Callable[[Random, int], RummyRules]
    players: tuple[int, ...]
    """How often each size of table is played, from two up."""
    company_for_two: tuple[int, ...]
    """How often each of COMPANY is the opponent."""
    company_for_more: tuple[int, ...]
    widths: tuple[int, ...]
    batches: int
    trace: float
    """The λ of TD(λ): how much a target rests on what followed, and not on the next forecast."""
    daring: float
    """How often a play may be other than the best."""
    step: int
    """The examples in one step of the optimiser."""
    most_learnt_a_batch: int
    first_rate: float = 1e-3
    goes_on_from: str | None = None
    """The network that it starts from, if not from nothing."""


_SMALL = (COUNTING_FEATURES, 96, 48, 3)
_LARGE = (ALL_FEATURES, 128, 64, 3)
_MIXES = Course(
    partial(_any_mix, "hands"),
    players=(60, 17, 17, 3, 3),
    company_for_two=(7, 1, 10, 2),
    company_for_more=(3, 2, 13, 2),
    widths=_LARGE,
    batches=170,
    trace=0.5,
    daring=0.1,
    step=1024,
    most_learnt_a_batch=240_000,
)
COURSES = {
    "five-hundred": Course(
        _five_hundred,
        players=(58, 6, 32, 2, 2),
        company_for_two=(2, 3, 0, 5),
        company_for_more=(2, 7, 0, 1),
        widths=_SMALL,
        batches=80,
        trace=0.6,
        daring=0.12,
        step=512,
        most_learnt_a_batch=200_000,
    ),
    "crowd": Course(
        _five_hundred,
        players=(2, 10, 82, 3, 3),
        company_for_two=(2, 0, 3, 5),
        company_for_more=(1, 0, 18, 1),
        widths=_SMALL,
        batches=110,
        trace=0.25,
        daring=0.08,
        step=1024,
        most_learnt_a_batch=240_000,
    ),
    "hands": _MIXES,
    "melds": _MIXES._replace(rules=partial(_any_mix, "melds"), batches=60, trace=0.4),
    "melds-crowd": _MIXES._replace(
        rules=partial(_any_mix, "melds"),
        players=(0, 30, 60, 5, 5),
        company_for_more=(1, 1, 17, 1),
        batches=65,
        trace=0.25,
        daring=0.07,
        first_rate=7e-4,
        goes_on_from="melds",
    ),
}


class Examples(NamedTuple):
    """Each seat's decisions in order. Points come in pairs: the lead, and the seat's own."""

    rows: Floats
    banked: Floats
    """The points already on the table."""
    forgone: Floats
    """What the next decision gave up by exploring."""
    outcome: Floats
    is_last: Floats


def tables(course: Course, chance: Random) -> Iterator[TrainingTable]:
    while True:
        [players] = chance.choices(range(2, 7), course.players)
        rules = course.rules(chance, players)
        weights = course.company_for_two if players == 2 else course.company_for_more
        for company in chance.choices(COMPANY, weights, k=2):
            yield TrainingTable(players, rules, company)


def _targets(network: Network, seen: Examples, trace: float) -> Floats:
    """What each example should forecast. The latest network lets old rounds go on teaching."""
    expected = POINT_SCALE * forecast(network, seen.rows)[:, :SPREAD] + seen.banked
    returns = expected
    for _ in range(12):
        following = np.roll(expected + trace * (returns - expected), -1, axis=0)
        returns = np.where(seen.is_last, seen.outcome, following) + seen.forgone
    spread = np.abs(seen.outcome - expected)[:, [LEAD]]
    points: Floats = np.hstack([returns - seen.banked, spread], dtype=np.float32)
    return points / np.float32(POINT_SCALE)


class _Fitter:
    """Learns from standardised features, and keeps a running average of the weights."""

    def __init__(self, course: Course, start: Network, sample: Floats) -> None:
        self._course = course
        self._rng = np.random.default_rng(2)
        self._centre = sample.mean(0)
        self._scale = np.maximum(sample.std(0), 0.3)
        if course.goes_on_from:
            first_bias = start.first_bias + self._centre @ start.first
            start = start._replace(first=start.first * self._scale[:, None], first_bias=first_bias)
        self._learning = copy_of(start)
        self._average = copy_of(start)
        self._optimiser = Adam(self._learning.layers, decay=_WEIGHT_DECAY)

    def learn(self, rows: Floats, targets: Floats, rate: float) -> None:
        step = self._course.step
        for _ in range(min(6 * len(rows), self._course.most_learnt_a_batch) // step):
            picked = self._rng.integers(len(rows), size=step)
            inputs = (rows[picked] - self._centre) / self._scale
            slopes = gradients(self._learning, inputs, targets[picked], _OUTPUT_WEIGHTS)
            self._optimiser.step(slopes, rate)
            share = max(1 / self._optimiser.steps**0.7, 0.002)
            for mean, array in zip(self._average, self._learning, strict=True):
                mean += share * (array - mean)

    def network(self) -> Network:
        """The average, with the standardising folded into its first layer."""
        first = self._average.first / self._scale[:, None]
        first_bias = self._average.first_bias - self._centre @ first
        return self._average._replace(first=first, first_bias=first_bias)


def train(name: str, start: Network | None = None) -> Network:
    """Learns one network, printing its progress. `start` is the one that it goes on from."""
    course = COURSES[name]
    features = course.widths[0]
    chance = Random(f"training {name}")
    simulator = Simulator(course.widths)
    for number, table in enumerate(islice(tables(course, chance), _TABLES_CHECKED)):
        simulator.check_features(table, f"check {number}")
    leads: dict[str, list[float]] = {}

    def gather(network: Network) -> Floats:
        rounds = tables(course, chance)
        return simulator.gather(network, rounds, _EXAMPLES_A_BATCH, course.daring, chance, leads)

    network = start or new_network(np.random.default_rng(1), course.widths)
    recent = gather(network)
    fitter = _Fitter(course, network, recent[:, :features])
    for batch in range(1, course.batches + 1):
        seen = Examples(*np.split(recent, features + np.array([0, 2, 4, 6]), axis=1))
        rate = course.first_rate * (1.05 - batch / course.batches)
        fitter.learn(seen.rows, _targets(network, seen, course.trace), rate)
        network = fitter.network()
        if batch % 5 == 0:
            _report(name, batch, leads)
            leads.clear()
        # The rounds of a network that has only just begun go stale quickly.
        kept = _REMEMBERED if start else min(_REMEMBERED, (1 + batch // 3) * _EXAMPLES_A_BATCH)
        recent = np.concatenate([recent[-kept:], gather(network)])
    return network


def _report(name: str, batch: int, leads: dict[str, list[float]]) -> None:
    figures = ", ".join(
        f"{company} {np.mean(lead):+.1f}" for company, lead in sorted(leads.items())
    )
    seconds = time.process_time()
    print(f"{name}, batch {batch}, {seconds:.0f} s, points a round against {figures}", flush=True)
