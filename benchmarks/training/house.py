"""Fits the expert's networks for house rules, by TD(λ) on rounds that the real engine plays."""

import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, forecast  # isort: skip

import numpy as np

from benchmarks.playing import RUMMY, play_match, random_mix
from benchmarks.training.fitting import Adam, gradients, new_network, save
from parlour.core.engine import Action, Json
from parlour.core.manifest import Bot
from parlour.games.rummy.bots.house.endings import endings
from parlour.games.rummy.bots.house.features import FEATURES, rivals_of
from parlour.games.rummy.bots.house.values import LEAD, SPREAD, appraise, banked, ends_round
from parlour.games.rummy.bots.turn import rest_of_turn, seat_of
from parlour.games.rummy.rules.view import RummyView

BATCHES = {"melds": 90, "hands": 20}
EXAMPLES_A_BATCH, REMEMBERED, MOST_LEARNT_A_BATCH = 8_000, 400_000, 160_000
WIDTHS = (FEATURES, 96, 48, 3)
RATE, DECAY, TRACE, DARING, STEP = 1e-3, 0.1, 0.6, 0.15, 512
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
        values = forecasts[:, LEAD] + [1e3 * (way.goes_out and view.rules.scoring == "hands") for way in ways]
        roll = self.rng.random()
        noise = (30 if roll < DARING / 6 else 3 if roll < DARING else 0) * self.rng.gumbel(size=len(ways))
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


def _table(scoring: str, chance: Random) -> tuple[Json, list[str]]:
    """The rules, and who sits with the first learner."""
    players = chance.choices(range(2, 7), (64, 8, 22, 3, 3))[0]
    if scoring == "melds" and chance.random() < 0.87:
        rules = dict(RUMMY.presets["five-hundred"].sets(players))
        company = chance.choices(("learner", "steady", "eager"), (3, 3, 4) if players == 2 else (3, 6, 1))
    else:
        rules = random_mix(chance, players) | {"scoring": scoring}
        company = chance.choices(("learner", "steady"))
    return rules, company * (players - 1)


def _gather(network: Network, scoring: str, chance: Random, leads: dict[str, list[float]]) -> Examples:
    rng = np.random.default_rng(chance.getrandbits(32))
    found: list[tuple[object, ...]] = []
    while len(found) < EXAMPLES_A_BATCH:
        rules, company = _table(scoring, chance)
        seated: list[str | Bot] = [Learner(network, rng) if it == "learner" else it for it in ("learner", *company)]
        points = play_match(seated, f"training-{chance.getrandbits(64)}", rules, most_rounds=1).results[0].points
        for seat, learner in enumerate(seated):
            if isinstance(learner, Learner):
                outcome = (points[seat] - (sum(points) - points[seat]) / len(company), points[seat])
                found += [(*step, outcome, [step is learner.trail[-1]]) for step in learner.trail]
                if company[0] != "learner":
                    leads.setdefault(f"{company[0]} {'for two' if len(company) == 1 else 'for more'}", []).append(
                        outcome[0]
                    )
    return Examples(*(np.array(column, np.float32) for column in zip(*found, strict=True)))


def _targets(network: Network, seen: Examples) -> Floats:
    """Worked out afresh with the latest network, so that old rounds go on teaching."""
    expected = POINT_SCALE * forecast(network, seen.rows)[:, :SPREAD] + seen.banked
    returns = expected
    for _ in range(12):
        following = np.roll(expected + TRACE * (returns - expected), -1, axis=0)
        returns = np.where(seen.is_last, seen.outcome, following) + seen.forgone
    spread = np.abs(seen.outcome - expected)[:, [LEAD]]
    targets: Floats = np.hstack([returns - seen.banked, spread], dtype=np.float32) / np.float32(POINT_SCALE)
    return targets


def train(scoring: str, out: Path) -> None:
    chance, rng = Random(1), np.random.default_rng(1)
    net = new_network(rng, WIDTHS)
    leads: dict[str, list[float]] = {}
    playing, seen = net, _gather(net, scoring, chance, leads)
    # The network learns from standardised features, and plays with the standardising folded into its first layer.
    centre, scale = seen.rows.mean(0), np.maximum(seen.rows.std(0), 0.3)
    average, layers = Network(*(array.copy() for array in net)), Adam(net[:-1], decay=DECAY)
    for batch in range(1, BATCHES[scoring] + 1):
        targets = _targets(playing, seen)
        for _ in range(min(8 * len(targets), MOST_LEARNT_A_BATCH) // STEP):
            picked = rng.integers(len(targets), size=STEP)
            slopes = gradients(net, (seen.rows[picked] - centre) / scale, targets[picked], OUTPUT_WEIGHTS)
            layers.step(slopes, RATE * (1.05 - batch / BATCHES[scoring]))
            for mean, array in zip(average, net, strict=True):
                mean += max(1 / layers.steps**0.7, 0.002) * (array - mean)
        first = average.first / scale[:, None]
        playing = average._replace(first=first, first_bias=average.first_bias - centre @ first)
        save(playing, out)
        if batch % 5 == 0:
            figures = ", ".join(f"{name} {np.mean(lead):+.1f}" for name, lead in sorted(leads.items()))
            print(f"batch {batch}, {time.process_time():.0f} s, points a round against {figures}", flush=True)
            leads.clear()
        # The rounds of a network that has only just begun go stale quickly.
        kept = min(REMEMBERED, (2 + 3 * batch // 4) * EXAMPLES_A_BATCH)
        fresh = _gather(playing, scoring, chance, leads)
        seen = Examples(*(np.concatenate(pair)[-kept:] for pair in zip(seen, fresh, strict=True)))
