"""Fits a value network to examples."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from parlour.games.rummy.bots.network import Floats, Network  # isort: skip

import numpy as np


def new_network(rng: np.random.Generator, widths: Sequence[int], clues: int = 0) -> Network:
    arrays = []
    for inputs, outputs in pairwise(widths):
        spread = 0.01 if outputs == widths[-1] else inputs**-0.5
        arrays += [rng.normal(0, spread, (inputs, outputs)), np.zeros(outputs)]
    return Network(*(array.astype(np.float32) for array in [*arrays, np.zeros(clues)]))


def gradients(net: Network, rows: Floats, targets: Floats, output_weights: Floats) -> list[Floats]:
    first = np.maximum(rows @ net.first + net.first_bias, 0)
    second = np.maximum(first @ net.second + net.second_bias, 0)
    error = (second @ net.last + net.last_bias - targets) * (output_weights / len(rows))
    at_second = (error @ net.last.T) * (second > 0)
    at_first = (at_second @ net.second.T) * (first > 0)
    return [
        rows.T @ at_first,
        at_first.sum(0),
        first.T @ at_second,
        at_second.sum(0),
        second.T @ error,
        error.sum(0),
    ]


class Adam:
    def __init__(self, arrays: Sequence[Floats], decay: float = 0.0) -> None:
        self.arrays, self.decay, self.steps = arrays, decay, 0
        self.means = [np.zeros_like(array) for array in arrays]
        self.squares = [np.zeros_like(array) for array in arrays]

    def step(self, slopes: Sequence[Floats], rate: float) -> None:
        self.steps += 1
        rate = float(rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps))
        for array, mean, square, slope in zip(
            self.arrays, self.means, self.squares, slopes, strict=True
        ):
            # The tiny constants keep unused weights out of denormal numbers, which are very slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.001 * (slope * slope - square) + 1e-20
            array -= rate * (mean / (np.sqrt(square) + 1e-8) + self.decay * array)


def save(net: Network, path: Path) -> None:
    arrays: dict[str, Any] = {
        name: array.astype(np.float16) for name, array in net._asdict().items()
    }
    np.savez_compressed(path, **arrays)
