"""The value networks, which turn the features of a position into a forecast of the round."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

# The matrices are tiny, so a pool of BLAS threads would only spin. numpy reads these limits when it
# is first imported, which is why other modules import this one before numpy.
for _limit in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_limit, "1")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

Floats: TypeAlias = NDArray[np.float32]
Numbers: TypeAlias = NDArray[np.float64]

NETWORKS = ("basic", "five-hundred", "crowd", "hands", "melds", "melds-crowd")
"""The first is the specialist's, and the others are the generalist's."""
WEIGHTS = Path(__file__).with_name("weights")
POINT_SCALE = 40.0
"""A network counts points in units of this many."""


class Network(NamedTuple):
    """Two hidden layers of rectified units, and a linear output."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats
    clue_weights: Floats
    """How much each of the specialist's clues to a hidden hand counts. The generalist has none."""

    @property
    def layers(self) -> tuple[Floats, ...]:
        return self.first, self.first_bias, self.second, self.second_bias, self.last, self.last_bias


def weights_file(name: str) -> Path:
    return WEIGHTS / f"{name}.npz"


def read_network(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        return Network(*(arrays[name].astype(np.float32) for name in Network._fields))


@cache
def fitted(name: str) -> Network:
    """The network of that name that ships with Parlour."""
    return read_network(weights_file(name))


def blank(rows: int, columns: int) -> Floats:
    return np.zeros((rows, columns), np.float32)


def forecast(network: Network, rows: Floats) -> Numbers:
    """A row of outputs for each row of features."""
    zero = np.float32(0)
    hidden = np.maximum(rows @ network.first + network.first_bias, zero)
    hidden = np.maximum(hidden @ network.second + network.second_bias, zero)
    outputs: Floats = hidden @ network.last + network.last_bias
    return outputs.astype(np.float64)
