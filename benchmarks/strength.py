"""How the first bot of a table fares against the rest: python -m benchmarks.strength"""

import argparse
from collections import Counter
from random import Random

from benchmarks.playing import RUMMY, play_match, random_mix, ratio_with_interval
from parlour.core.engine import Json

MIXES = "mixes"


def rules_of(preset: str, players: int, seed: str) -> Json:
    if preset == MIXES:
        return random_mix(Random(seed), players) | {"rounds": 3}
    return dict(RUMMY.presets[preset].sets(players))


def play_set(names: list[str], preset: str, seed: str) -> Counter[str]:
    """Matches that share a seed, with the first bot in each seat in turn."""
    tally: Counter[str] = Counter()
    rules = rules_of(preset, len(names), seed)
    all_alike = len(set(names)) == 1
    for seat in range(1 if all_alike else len(names)):
        match = play_match(names[-seat:] + names[:-seat], seed, rules)
        tally.update(
            matches=1,
            won=1 if match.state.winners == (seat,) else 0,
            rounds=len(match.results),
            blocked=len([result for result in match.results if not result.winners]),
            own=match.state.scores[seat],
            points=sum(match.state.scores),
        )
    return tally


def measure(names: list[str], preset: str, rounds: int, seed: str) -> str:
    """Plays at least so many rounds, and says how they went. A set of matches is one sample."""
    sets: list[Counter[str]] = []
    while sum(one["rounds"] for one in sets) < rounds or len(sets) < 2:
        sets.append(play_set(names, preset, f"{seed}-{len(sets)}"))

    def figure(part: str, whole: str) -> str:
        parts = [one[part] for one in sets]
        ratio, interval = ratio_with_interval(parts, [one[whole] for one in sets])
        return f"{ratio:.1%} ± {interval:.1%}"

    found = [f"{sum(one[count] for one in sets):,} {count}" for count in ("matches", "rounds")]
    found += [f"nobody out {figure('blocked', 'rounds')}"]
    if len(set(names)) > 1:
        found += [
            f"share of points {figure('own', 'points')}",
            f"matches won outright {figure('won', 'matches')}",
        ]
    return ", ".join(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", help="such as expert,greedy")
    parser.add_argument("--preset", default="family", choices=[*RUMMY.presets, MIXES])
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument(
        "--seed", default="held-out", help="tune on another, and keep this one for the figures"
    )
    options = parser.parse_args()
    for table in options.tables:
        figures = measure(table.split(","), options.preset, options.rounds, options.seed)
        print(f"{table}: {figures}", flush=True)
