"""Checks every reason in many reviews, and counts the marks that get one.

    python -m benchmarks.review_reasons

The moves are checked as `parlour review --json` prints them, by `benchmarks.reason_checker`.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.playing import RUMMY, play_match, random_mix
from benchmarks.reason_checker.check import Verdict, check
from parlour.cli.review import move_as_json
from parlour.core.engine import Action, AnyView, Json
from parlour.core.manifest import Bot
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.play.coaching import review_round

MIXES = "mixes"
_PLAYERS = (2, 2, 3, 2, 4, 2, 3, 5)
_SLIP_CHANCE = 0.15


class Checked(NamedTuple):
    match: Match
    move: Json
    verdict: Verdict


def careless(chance: Random) -> Bot:
    """Returns a bot that plays as `steady` does, but for an occasional move at random."""
    steady = RUMMY.bot("steady")

    def choose(view: AnyView) -> Action:
        return chance.choice(view.legal) if chance.random() < _SLIP_CHANCE else steady(view)

    return choose


def one_round(rules_name: str, number: int, seed: str) -> Match:
    """Plays a round under a preset or a random mix, between players who make mistakes."""
    chance = Random(f"{seed}-{rules_name}-{number}")
    players = _PLAYERS[number % len(_PLAYERS)]
    if rules_name == MIXES:
        rules = random_mix(chance, players)
    else:
        rules = dict(RUMMY.presets[rules_name].sets(players))
    kinds: list[str | Bot] = ["easy", "steady", careless(chance)]
    seated = [chance.choice(kinds) for _ in range(players)]
    return play_match(seated, f"{seed}-{rules_name}-{number}", rules, most_rounds=1)


def checked_moves(match: Match, every: int = 1) -> Iterator[Checked]:
    """Checks each marked move of the first round, and one in `every` of the others."""
    log = list(match.lines())
    voice = Voice(match.header.names)
    for count, judgement in enumerate(review_round(match, 1).judgements):
        if judgement.grade or count % every == 0:
            move = json.loads(json.dumps(move_as_json(judgement, voice, None)))
            yield Checked(match, move, check(log, match.position(judgement.start), move))


def tally(rules_name: str, rounds: int, every: int, seed: str) -> Counter[str]:
    counts = Counter[str]()
    for number in range(rounds):
        for match, move, verdict in checked_moves(one_round(rules_name, number, seed), every):
            counts["checked"] += 1
            if verdict.faults:
                counts["faulty"] += 1
                print(f"{match.header.seed}, step {move['step']}: {move['reason']}")
                print(*(f"  {fault}" for fault in verdict.faults), sep="\n")
            if move["grade"]:
                counts["marked"] += 1
            if move["grade"] and verdict.fact and not verdict.faults:
                counts["explained"] += 1
            if verdict.fact == "rummy_open":
                counts["holding on"] += 1
            if verdict.fact == "rummy_open" and verdict.explains_the_discard:
                counts["discard explained"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=[*RUMMY.presets, MIXES])
    parser.add_argument("--rounds", type=int, default=50, help="for each preset, and for the mixes")
    parser.add_argument("--every", type=int, default=3, help="check one unmarked move in so many")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    faulty = 0
    for name in options.rules:
        counts = tally(name, options.rounds, options.every, options.seed)
        faulty += counts["faulty"]
        print(
            f"{name}: {counts['checked']} decisions checked, {counts['faulty']} with a fault; "
            f"{counts['explained']} of {counts['marked']} marks have a true reason; "
            f"{counts['discard explained']} of {counts['holding on']} reasons to hold on for "
            "rummy also give a fact about the discard",
            flush=True,
        )
    sys.exit(1 if faulty else 0)


if __name__ == "__main__":
    main()
