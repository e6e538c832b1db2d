"""The expert's CPU time for a decision: python -m benchmarks.thinking_time"""

import argparse
import time
from statistics import mean, quantiles

from benchmarks.playing import play_match
from parlour.games import GAMES

TABLES = [(2, {}), (4, {}), (6, {}), (2, {"hand_size": 13, "long_runs": True})]


def think(players, rules, rounds):
    expert, milliseconds = GAMES["rummy"].bot("expert"), []

    def timed(view):
        began = time.process_time()
        action = expert(view)
        milliseconds.append(1000 * (time.process_time() - began))
        return action

    play_match([timed] * players, "timing", {"target": 10_000, **rules}, most_rounds=rounds)
    return milliseconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    for players, rules in TABLES:
        times = think(players, rules, options.rounds)
        figures = f"mean {mean(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f}, most {max(times):.1f}"
        print(f"{players} players {rules or ''}: {len(times):,} decisions, {figures}")
