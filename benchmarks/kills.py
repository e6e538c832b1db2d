"""Kills `parlour resume --plain` in mid-play, by default 500 times, and counts lost actions."""

import sys
from pathlib import Path
from random import Random

from benchmarks.scratch_home import scratch_home
from tests.killing import SIGNALS, endless_match, kill_in_play

KILLS_A_LOG = 25


def main(kills: int) -> int:
    chance, counts = Random(1), []
    with scratch_home() as home:
        for kill in range(kills):
            if kill % KILLS_A_LOG == 0:
                path = endless_match(Path(home, f"{kill}.jsonl"), str(kill))
            counts.append(kill_in_play(path, SIGNALS[kill % len(SIGNALS)], chance))
    lost = sum(max(shown - saved, 0) for shown, saved in counts)
    print(f"{kills} kills, {sum(shown for shown, _ in counts):,} actions shown, {lost} lost.")
    unshown = sum(saved > shown for shown, saved in counts)
    print(f"{unshown} kills fell between saving an action and showing it.")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 500))
