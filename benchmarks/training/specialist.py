"""Fits the specialist's network by compiled self-play. It needs numba and scipy."""

import time
from typing import NamedTuple

from parlour.games.rummy.bots.network import Network  # isort: skip

import numpy as np

from benchmarks.training import self_play
from benchmarks.training.compiled import compiled
from benchmarks.training.fitting import Adam, copy_of, gradients, new_network
from benchmarks.training.self_play import ALL_POINTS, BLOCKED_ROUNDS, OWN_POINTS, ROUNDS
from benchmarks.training.simulated_round import Ints
from benchmarks.training.sparring import HOLDER, LEARNER, PROMPT, VARIED
from parlour.games.rummy.bots.specialist.inference import CLUES
from parlour.games.rummy.bots.specialist.search import FEATURES, OUTPUTS


class Stage(NamedTuple):
    batches: int
    """Of about 20,000 examples each."""
    pace: float
    """The share of the full learning rate to begin with."""
    slows_over: int
    """The batches in which the full rate would fall to nothing."""
    daring: float
    """How often a play may be other than the best."""
    gathers_first: int
    """Batches to play before learning anything."""
    seed: int


LEARN = Stage(batches=450, pace=1.0, slows_over=1000, daring=0.12, gathers_first=0, seed=1)
POLISH = Stage(batches=150, pace=0.3, slows_over=500, daring=0.1, gathers_first=15, seed=2)
_WIDTHS = (FEATURES, 192, 64, OUTPUTS)
_OUTPUT_WEIGHTS = np.array([1, 1, 1, 2], np.float32)
_RATE = 1e-3
_TRACE = 0.7
_ROOM_FOR_A_BATCH = 24_000
_REMEMBERED = 900_000
_STEP = 512
_PASSES = 4
_REPORT_EVERY = 25
_REPORTED = {
    "one prompt": (2, PROMPT),
    "one holder": (2, HOLDER),
    "one varied": (2, VARIED),
    "three prompt": (4, PROMPT),
}


def train() -> Network:
    """Learns the network from nothing, printing its progress."""
    return _run(_run(None, LEARN), POLISH)


def _run(start: Network | None, stage: Stage) -> Network:
    """Plays batches of rounds, and learns from each in turn."""
    rng = np.random.default_rng(stage.seed)
    compiled(self_play.seed)(stage.seed)
    gather = compiled(self_play.gather)
    net = start or new_network(rng, _WIDTHS, 2 * CLUES)
    # Rounds are played by a running average of the weights, which is steadier than the latest step.
    average = copy_of(net)
    layers = Adam(net.layers, decay=0.02)
    clues = Adam([net.clue_weights])
    rows = np.zeros((_REMEMBERED, FEATURES), np.float32)
    targets = np.zeros((_REMEMBERED, OUTPUTS), np.float32)
    fresh_rows = rows[:_ROOM_FOR_A_BATCH].copy()
    fresh_targets = targets[:_ROOM_FOR_A_BATCH].copy()
    tally = np.zeros((7, 5, 4), np.int64)
    seen = 0
    for batch in range(1, stage.batches + 1):
        clue_slope = np.zeros(2 * CLUES, np.float32)
        count = gather(average, fresh_rows, fresh_targets, stage.daring, _TRACE, clue_slope, tally)
        places = np.arange(seen, seen + count) % _REMEMBERED
        rows[places] = fresh_rows[:count]
        targets[places] = fresh_targets[:count]
        seen += count
        if batch <= stage.gathers_first:
            continue
        pace = stage.pace - batch / stage.slows_over
        clues.step([-clue_slope], 0.03 * pace + 0.002)
        # The examples of a network that has only just begun go stale quickly.
        recent = min(seen, seen if start else seen // 4 + count, _REMEMBERED)
        for _ in range(_PASSES * count // _STEP):
            picked = (seen - 1 - rng.integers(recent, size=_STEP)) % _REMEMBERED
            slopes = gradients(net, rows[picked], targets[picked], _OUTPUT_WEIGHTS)
            layers.step(slopes, _RATE * (0.03 + 0.97 * pace))
        for mean, array in zip(average, net, strict=True):
            mean += max(0.1, 10 / (10 + batch)) * (array - mean)
        if batch % _REPORT_EVERY == 0 or batch == stage.batches:
            print(
                f"basic, batch {batch}, {time.process_time():.0f} s: {_report(tally)}", flush=True
            )
            tally[:] = 0
    return average


def _report(tally: Ints) -> str:
    def share(counts: Ints, part: int, whole: int) -> str:
        return f"{counts[part] / max(counts[whole], 1):.1%}"

    points = ", ".join(
        f"{name} {share(tally[table], OWN_POINTS, ALL_POINTS)}" for name, table in _REPORTED.items()
    )
    blocked = " ".join(
        share(tally[players, LEARNER], BLOCKED_ROUNDS, ROUNDS) for players in range(2, 7)
    )
    return f"share of points against {points}; blocked in self-play {blocked}"
