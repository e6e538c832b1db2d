"""Each bot's CPU time for an action: python -m benchmarks.thinking_time"""

import argparse
import time
from random import Random
from statistics import mean, quantiles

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


def hoarder(view: AnyView) -> Action:
    """Draws from the stock and lays nothing, so that the pile grows as deep as it can."""
    return view.legal[0 if view.phase == "draw" else -1]


def think(level: str, tables: list[tuple[int, Json]], waits_for: int = 0) -> list[float]:
    """A round at each table. With `waits_for`, every seat hoards until the pile has that many cards."""
    bot, milliseconds = RUMMY.bot(level), []

    def timed(view: AnyView) -> Action:
        if len(view.history) < 2 * waits_for:
            return hoarder(view)
        began = time.process_time()
        action = bot(view)
        milliseconds.append(1000 * (time.process_time() - began))
        return action

    for number, (players, rules) in enumerate(tables):
        play_match([timed] * players, f"timing-{number}", rules, most_rounds=1)
    return milliseconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=LEVELS)
    parser.add_argument("--rounds", type=int, default=40)
    options, chance = parser.parse_args(), Random(1)
    sizes = [(2, 2, 3, 4, 6)[number % 5] for number in range(options.rounds)]
    trials = {
        name: ([(it, dict(RUMMY.presets[name].sets(it))) for it in sizes], 0)
        for name in ("family", "five-hundred")
    }
    trials["random mixes"] = [(it, random_mix(chance, it)) for it in sizes], 0
    trials["jokers and a pile of 27"] = (
        [(2, WILDEST | {"scoring": ("hands", "melds")[it % 2]}) for it in range(options.rounds)],
        27,
    )
    for level in options.levels:
        think(level, [(2, {}), (2, WILDEST)])
        for name, trial in trials.items():
            times = think(level, *trial)
            figures = f"mean {mean(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f}, most {max(times):.1f}"
            print(f"{level}, {name}: {len(times):,} actions, {figures}", flush=True)
