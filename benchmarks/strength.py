"""Each bot's share of the points against the yardstick, and blocked rounds: python -m benchmarks.strength"""

import argparse
from functools import partial
from importlib import import_module
from pathlib import Path

from benchmarks.playing import play_match, ratio_with_interval
from parlour.games.rummy.bots.network import WEIGHTS, read_network

TABLES = [
    "expert,greedy",
    "expert,holding",
    "expert,greedy,greedy,greedy",
    "steady,greedy",
    "easy,greedy",
    *(",".join([level] * players) for level in ("steady", "expert") for players in range(2, 7)),
]


def measure(names, rounds, seed, rules=None):
    """Sets of matches share a seed, with the first bot in each seat in turn. A set is one sample."""
    sets = []
    while sum(one["rounds"] for one in sets) < rounds or len(sets) < 2:
        tally = dict.fromkeys(("rounds", "blocked", "own", "points", "matches", "won"), 0)
        for seat in range(len(names) if len(set(names)) > 1 else 1):
            match = play_match(names[-seat:] + names[:-seat], f"{seed}-{len(sets)}", rules)
            tally["rounds"] += len(match.results)
            tally["blocked"] += sum(not result.winners for result in match.results)
            tally["own"] += match.state.scores[seat]
            tally["points"] += sum(match.state.scores)
            tally["matches"] += 1
            tally["won"] += seat in match.state.winners
        sets.append(tally)

    def figure(part, whole):
        return "{:.1%} ± {:.1%}".format(*ratio_with_interval([s[part] for s in sets], [s[whole] for s in sets]))

    found = f"{sum(one['rounds'] for one in sets):,} rounds, blocked {figure('blocked', 'rounds')}"
    if len(set(names)) > 1:
        found += f", share {figure('own', 'points')}, matches won {figure('won', 'matches')}"
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, help="such as expert,greedy")
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument("--seed", default="held-out", help="tune on another, and keep this one for the figures")
    parser.add_argument("--classic", action="store_true", help="play with long_runs and throw_back")
    parser.add_argument(
        "--weights", type=Path, default=WEIGHTS, help="for the expert, in place of those that it ships with"
    )
    parser.add_argument("--compiled", action="store_true", help="run the expert's search through numba, for speed")
    options = parser.parse_args()
    expert = import_module("benchmarks.training.fast_expert" if options.compiled else "parlour.games.rummy.bots.expert")
    swapped = {"expert": partial(expert.choose, network=read_network(options.weights))}
    house_rules = {"long_runs": True, "throw_back": True} if options.classic else None
    for table in options.tables:
        bots = [swapped.get(name, name) for name in table.split(",")]
        print(f"{table}: {measure(bots, options.rounds, options.seed, house_rules)}", flush=True)
