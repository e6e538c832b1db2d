"""The fitted value networks: from the features of a position to what the rest of the round will bring."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

# The matrices are tiny, so a pool of BLAS threads would only spin. These are read when numpy is first imported.
for _limit in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_limit, "1")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

Floats: TypeAlias = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("sheet") / "weights.npz"
GAINED, CONCEDED, WON, BLOCKED = range(4)
"""The sheet's outputs: points that the seat will score and that others will, and the chances of a win and a block."""
OUTPUTS = 4
POINT_SCALE = 40.0
"""The network counts points in units of this many."""


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats
    clue_weights: Floats


def read_network(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        return Network(*(arrays[name].astype(np.float32) for name in Network._fields))


@cache
def fitted(path: Path = WEIGHTS) -> Network:
    return read_network(path)


def blank(rows: int, columns: int) -> Floats:
    return np.zeros((rows, columns), np.float32)


def forecast(network: Network, rows: Floats) -> NDArray[np.float64]:
    zero = np.float32(0)
    hidden = np.maximum(rows @ network.first + network.first_bias, zero)
    hidden = np.maximum(hidden @ network.second + network.second_bias, zero)
    outputs: Floats = hidden @ network.last + network.last_bias
    return outputs.astype(np.float64)
