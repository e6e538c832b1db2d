"""Fits the expert's five networks by self-play: python -m benchmarks.train_expert [NETWORK...]"""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.training import house
from parlour.games.rummy.bots.house.values import CROWD, FIVE_HUNDRED, weights_for
from parlour.games.rummy.bots.network import WEIGHTS

NETWORKS = ("sheet", FIVE_HUNDRED, CROWD, "melds", "hands")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "networks", nargs="*", default=NETWORKS, help=f"all of {', '.join(NETWORKS)}, unless named"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FOLDER",
        help="write there, and leave the shipped weights alone",
    )
    options = parser.parse_args()
    if unknown := set(options.networks) - set(NETWORKS):
        parser.error(f"there is no network {unknown.pop()}; choose from {', '.join(NETWORKS)}")
    for name in options.networks:
        if name == "sheet":
            # Only this one needs numba.
            import_module("benchmarks.training.sheet").train(
                (options.out or WEIGHTS.parent) / WEIGHTS.name
            )
        else:
            house.train(name, options.out or weights_for(name).parent)
