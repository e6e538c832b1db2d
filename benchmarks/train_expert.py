"""Fits the expert's three networks by self-play: python -m benchmarks.train_expert [sheet] [melds] [hands]"""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.training import house
from parlour.games.rummy.bots.house.values import weights_for
from parlour.games.rummy.bots.network import WEIGHTS

SHIPPED = {"sheet": WEIGHTS, "melds": weights_for("melds"), "hands": weights_for("hands")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=list(SHIPPED), help="all three unless named")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write there, and leave the shipped weights alone")
    options = parser.parse_args()
    if unknown := set(options.networks) - set(SHIPPED):
        parser.error(f"there is no network {unknown.pop()}; choose from {', '.join(SHIPPED)}")
    for name in options.networks:
        out = options.out / SHIPPED[name].name if options.out else SHIPPED[name]
        if name == "sheet":
            # Only this one needs numba.
            import_module("benchmarks.training.sheet").train(out)
        else:
            house.train(name, out)
