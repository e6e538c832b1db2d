"""Fits a value network to examples."""

from collections.abc import Sequence
from itertools import pairwise

from parlour.games.rummy.bots.network import Floats, Network  # isort: skip

import numpy as np


def new_network(rng: np.random.Generator, widths: Sequence[int], clues: int = 0) -> Network:
    """Random weights, which forecast next to nothing."""
    arrays = []
    for inputs, outputs in pairwise(widths):
        spread = 0.01 if outputs == widths[-1] else inputs**-0.5
        arrays += [rng.normal(0, spread, (inputs, outputs)), np.zeros(outputs)]
    return Network(*(array.astype(np.float32) for array in [*arrays, np.zeros(clues)]))


def copy_of(network: Network) -> Network:
    return Network(*(array.copy() for array in network))


def gradients(net: Network, rows: Floats, targets: Floats, output_weights: Floats) -> list[Floats]:
    """The slope of the weighted squared error, for each of the network's layers."""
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
    """The Adam optimiser with weight decay. It changes its arrays in place."""

    def __init__(self, arrays: Sequence[Floats], decay: float = 0.0) -> None:
        self.steps = 0
        self._arrays = arrays
        self._decay = decay
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]

    def step(self, slopes: Sequence[Floats], rate: float) -> None:
        self.steps += 1
        rate = float(rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps))
        together = zip(self._arrays, self._means, self._squares, slopes, strict=True)
        for array, mean, square, slope in together:
            # The tiny constants keep unused weights out of denormal numbers, which are very slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.001 * (slope * slope - square) + 1e-20
            array -= rate * (mean / (np.sqrt(square) + 1e-8) + self._decay * array)
