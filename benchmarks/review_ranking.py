"""Mean loss by level, and how long a review takes: python -m benchmarks.review_ranking"""

import argparse
import time
from statistics import mean

from benchmarks.playing import play_match, ratio_with_interval
from parlour.core.findings import seat_summaries
from parlour.play.coaching import review_round

PLAYERS = ["random", "easy", "steady", "expert"]


def rank(tables, matches, rounds, seed):
    """Each table is played in every rotation of its seats, and the first-named player is measured."""
    for names in tables:
        summaries = []
        for number in range(matches):
            seat = number % len(names)
            match = play_match(names[-seat:] + names[:-seat], f"{seed}-{number}", most_rounds=rounds)
            reviews = [review_round(match, played) for played in range(1, len(match.deals) + 1)]
            summaries.append(seat_summaries(match, reviews)[seat])
        decisions = [one.decisions for one in summaries]
        loss, margin = ratio_with_interval([one.loss for one in summaries], decisions)
        blunders = sum(one.blunders for one in summaries) / sum(decisions)
        print(f"{','.join(names)}: {loss:.2f} ± {margin:.2f} in {sum(decisions):,} decisions, {blunders:.1%} blunders")


def time_reviews(seed):
    for players in (2, 4):
        match = play_match(["steady"] * players, seed, {"target": 10_000}, most_rounds=40)
        seconds = []
        for number in range(1, len(match.deals) + 1):
            began = time.process_time()
            review_round(match, number)
            seconds.append(time.process_time() - began)
        totals = ", ".join(f"{count} rounds {sum(seconds[:count]):.1f} s" for count in (10, 20, 40))
        print(f"{players} players: a round takes {mean(seconds):.2f} s, at most {max(seconds):.2f} s; {totals}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=8, help="of each match")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    for others in (1, 3):
        rank([[name, *["steady"] * others] for name in PLAYERS], options.matches, options.rounds, options.seed)
    time_reviews(options.seed)
