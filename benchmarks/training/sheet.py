"""Fits the expert's network for the sheet's rules, by compiled self-play. Needs numba and scipy."""

import time
from pathlib import Path
from typing import NamedTuple

from parlour.games.rummy.bots.network import OUTPUTS, Network, read_network  # isort: skip

import numpy as np

from benchmarks.training import self_play
from benchmarks.training.compiled import compiled
from benchmarks.training.fitting import Adam, gradients, new_network, save
from benchmarks.training.sparring import HOLDER, LEARNER, PROMPT, VARIED
from parlour.games.rummy.bots.sheet.features import FEATURES
from parlour.games.rummy.bots.sheet.inference import CLUES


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
RATE, TRACE, REPORT_EVERY = 1e-3, 0.7, 25
WIDTHS = (FEATURES, 192, 64, OUTPUTS)
FRESH, REMEMBERED, BATCH, PASSES = 24_000, 900_000, 512, 4
OUTPUT_WEIGHTS = np.array([1, 1, 1, 2], np.float32)
REPORTED = {
    "2 prompt": (2, PROMPT),
    "2 holder": (2, HOLDER),
    "2 varied": (2, VARIED),
    "4 prompt": (4, PROMPT),
}


def _report(tally: self_play.Ints) -> str:
    shares = [
        f"{name} {tally[key][2] / max(tally[key][3], 1):.1%}" for name, key in REPORTED.items()
    ]
    blocked = [
        f"{tally[players, LEARNER, 1] / max(tally[players, LEARNER, 0], 1):.1%}"
        for players in range(2, 7)
    ]
    return f"{tally[..., 0].sum():,} usual rounds; {', '.join(shares)}; blocked in self-play {' '.join(blocked)}"


def _run(net: Network | None, stage: Stage, out: Path) -> None:
    """Plays batches of rounds and learns from each in turn. The weights so far are saved with every report."""
    rng = np.random.default_rng(stage.seed)
    compiled(self_play.seed)(stage.seed)
    gather, net = compiled(self_play.gather), net or new_network(rng, WIDTHS, 2 * CLUES)
    # Games are played, and the file is written, by a running average, which is steadier than the latest step.
    average = Network(*(array.copy() for array in net))
    layers, clues = Adam(net[:-1], decay=0.02), Adam(net[-1:])
    rows, targets = (
        np.zeros((REMEMBERED, FEATURES), np.float32),
        np.zeros((REMEMBERED, OUTPUTS), np.float32),
    )
    fresh_rows, fresh_targets = rows[:FRESH].copy(), targets[:FRESH].copy()
    tally, seen = np.zeros((7, 5, 4), np.int64), 0
    for batch in range(1, stage.batches + 1):
        pace = stage.pace - batch / stage.slows_over
        slope = np.zeros(2 * CLUES, np.float32)
        count = gather(average, fresh_rows, fresh_targets, stage.daring, TRACE, slope, tally)
        places = np.arange(seen, seen + count) % REMEMBERED
        rows[places], targets[places] = fresh_rows[:count], fresh_targets[:count]
        seen += count
        if batch <= stage.gathers_first:
            continue
        # The examples of a network that has only just begun go stale quickly.
        recent = min(seen, seen if stage.gathers_first else seen // 4 + count, REMEMBERED)
        clues.step([-slope], 0.03 * pace + 0.002)
        for _ in range(PASSES * count // BATCH):
            picked = (seen - 1 - rng.integers(recent, size=BATCH)) % REMEMBERED
            layers.step(
                gradients(net, rows[picked], targets[picked], OUTPUT_WEIGHTS),
                RATE * (0.03 + 0.97 * pace),
            )
        for mean, array in zip(average, net, strict=True):
            mean += max(0.1, 10 / (10 + batch)) * (array - mean)
        if batch % REPORT_EVERY == 0 or batch == stage.batches:
            save(average, out)
            print(f"batch {batch}, {time.process_time():.0f} s: {_report(tally)}", flush=True)
            tally[:] = 0


def train(out: Path) -> None:
    _run(None, LEARN, out)
    _run(read_network(out), POLISH, out)
