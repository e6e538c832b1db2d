"""Fits the expert's six networks by self-play: python -m benchmarks.train_expert [NETWORK...]"""

import argparse
from pathlib import Path

from benchmarks.training import generalist
from benchmarks.training.fingerprint import save
from parlour.games.rummy.bots.network import NETWORKS, WEIGHTS, Network, read_network, weights_file


def train(name: str, folder: Path) -> Network:
    if name == "basic":
        # Only this one needs numba.
        from benchmarks.training import specialist

        return specialist.train()
    earlier = generalist.COURSES[name].goes_on_from
    if earlier is None:
        return generalist.train(name)
    just_trained = folder / weights_file(earlier).name
    start = read_network(just_trained if just_trained.exists() else weights_file(earlier))
    return generalist.train(name, start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = ", ".join(NETWORKS)
    parser.add_argument("networks", nargs="*", default=NETWORKS, help=f"default: {choices}")
    parser.add_argument(
        "--out",
        type=Path,
        default=WEIGHTS,
        metavar="FOLDER",
        help="write there, and leave the shipped weights alone",
    )
    options = parser.parse_args()
    if unknown := set(options.networks) - set(NETWORKS):
        parser.error(f"there is no network {unknown.pop()}; choose from {choices}")
    options.out.mkdir(parents=True, exist_ok=True)
    for name in options.networks:
        # Nothing is written until a run is complete, so one that is stopped leaves no weak weights.
        save(name, train(name, options.out), options.out / weights_file(name).name)


if __name__ == "__main__":
    main()
