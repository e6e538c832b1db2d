"""One level against another, under each house rule alone and under random mixes.

python -m benchmarks.ladder expert steady

A figure is the points a round by which the first leads each of the others, over matches of three
rounds, with its 95% interval.
"""

import argparse
from collections.abc import Iterator
from math import hypot
from random import Random
from statistics import fmean

from benchmarks.playing import RUMMY, lead, random_mix
from parlour.core.engine import Json

ONE_RULE: list[Json] = [
    {},
    {"aces": "high"},
    {"aces": "round"},
    {"jokers": 2},
    {"jokers": 2, "joker_swap": True},
    {"deep_draw": True},
    {"meld_first": True},
    {"last_discard": True},
    {"empty_stock": "end"},
    {"values": "fives"},
    {"scoring": "melds"},
    {"reshuffle": True},
    {"hand_size": 7},
]
_SIZES_OF_THE_MIXES = (2, 3, 4)


def tables(mixes: int, seed: str) -> Iterator[tuple[int, Json]]:
    """The number of players and the rules of each table."""
    yield from ((2, rules) for rules in ONE_RULE)
    chance = Random(seed)
    for number in range(mixes):
        players = _SIZES_OF_THE_MIXES[number % len(_SIZES_OF_THE_MIXES)]
        yield players, random_mix(chance, players)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strong")
    parser.add_argument("weak")
    parser.add_argument("--rounds", type=int, default=400, help="at each table")
    parser.add_argument("--mixes", type=int, default=12)
    parser.add_argument("--seed", default="ladder", help="keep the default for the figures")
    options = parser.parse_args()
    leads, margins = [], []
    for number, (players, rules) in enumerate(tables(options.mixes, options.seed)):
        seed = f"{options.seed}-{number}"
        three_rounds = rules | {"rounds": 3}
        points, margin = lead(
            options.strong, options.weak, players, three_rounds, options.rounds, seed
        )
        leads.append(points)
        margins.append(margin)
        changes = RUMMY.rules_for(rules, players).changes(players)
        words = " ".join(f"{name}={choice}".lower() for name, choice in changes.items())
        print(f"{points:+6.1f} ± {margin:4.1f}  {players} players  {words or 'family'}", flush=True)
    behind = len([points for points in leads if points < 0])
    mean = f"mean {fmean(leads):+.1f} ± {hypot(*margins) / len(leads):.1f}"
    print(f"{mean}, worst {min(leads):+.1f}, behind at {behind} of {len(leads)} tables")


if __name__ == "__main__":
    main()
