"""The mean loss a move of weak and strong players, and the time that a review takes.

python -m benchmarks.review_ranking
"""

import argparse
import time

from benchmarks.playing import play_match, ratio_with_interval
from parlour.core.findings import seat_summary
from parlour.games import GAMES
from parlour.play.coaching import review_round

PLAYERS = ["random", "easy", "steady"]


def rank(preset: str, name: str, matches: int, rounds: int, seed: str) -> str:
    """Reviews one player's matches against `steady`, from each seat in turn."""
    summaries = []
    seconds = []
    rules = dict(GAMES["rummy"].presets[preset].sets(2))
    for number in range(matches):
        seat = number % 2
        players = ["steady", name] if seat else [name, "steady"]
        match = play_match(players, f"{seed}-{number}", rules, rounds)
        reviews = []
        for played in range(1, len(match.deals) + 1):
            began = time.process_time()
            reviews.append(review_round(match, played))
            seconds.append(time.process_time() - began)
        summaries.append(seat_summary(name, seat, reviews))
    losses = [summary.loss for summary in summaries]
    decisions = [summary.decisions for summary in summaries]
    loss, margin = ratio_with_interval(losses, decisions)
    return (
        f"{preset}, {name}: {loss:.2f} ± {margin:.2f} a move; "
        f"a round takes {sum(seconds) / len(seconds):.2f} s, at most {max(seconds):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["family", "five-hundred"])
    parser.add_argument("--matches", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=4, help="of each match")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    for preset in options.presets:
        for name in PLAYERS:
            print(rank(preset, name, options.matches, options.rounds, options.seed), flush=True)


if __name__ == "__main__":
    main()
