"""Each bot's CPU time for an action: python -m benchmarks.thinking_time"""

import argparse
import time
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from benchmarks.playing import RUMMY, play_match, random_mix
from parlour.core.engine import Action, AnyView, Json
from parlour.core.manifest import LEVELS

WILDEST = {
    **RUMMY.presets["five-hundred"].sets(2),
    "hand_size": 13,
    "jokers": 2,
    "joker_swap": True,
    "aces": "round",
}


class Trial(NamedTuple):
    tables: list[tuple[int, Json]]
    """The number of players and the rules, for each round."""
    hoarded: int = 0
    """Every seat hoards until the pile has so many cards."""


def hoarder(view: AnyView) -> Action:
    """Draws from the stock and lays nothing, so that the pile grows as deep as it can."""
    return view.legal[0 if view.phase == "draw" else -1]


def think(level: str, trial: Trial) -> list[float]:
    """Plays a round at each table, and returns the milliseconds of each action."""
    bot = RUMMY.bot(level)
    milliseconds = []

    def timed(view: AnyView) -> Action:
        if len(view.history) < 2 * trial.hoarded:
            return hoarder(view)
        began = time.process_time()
        action = bot(view)
        milliseconds.append(1000 * (time.process_time() - began))
        return action

    for number, (players, rules) in enumerate(trial.tables):
        play_match([timed] * players, f"timing-{number}", rules, most_rounds=1)
    return milliseconds


def trials(rounds: int) -> dict[str, Trial]:
    chance = Random(1)
    sizes = [(2, 2, 3, 4, 6)[number % 5] for number in range(rounds)]
    scorings = [("hands", "melds")[number % 2] for number in range(rounds)]
    found = {
        name: Trial([(size, dict(RUMMY.presets[name].sets(size))) for size in sizes])
        for name in ("family", "five-hundred")
    }
    found["random mixes"] = Trial([(size, random_mix(chance, size)) for size in sizes])
    contrived = [(2, WILDEST | {"scoring": scoring}) for scoring in scorings]
    found["jokers and a pile of 27"] = Trial(contrived, hoarded=27)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=LEVELS)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    for level in options.levels:
        # The first moves load numpy and the weights.
        think(level, Trial([(2, {}), (2, WILDEST)]))
        for name, trial in trials(options.rounds).items():
            times = think(level, trial)
            usual = f"mean {mean(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f}"
            print(f"{level}, {name}: {len(times):,} actions, {usual}, most {max(times):.1f}")


if __name__ == "__main__":
    main()
