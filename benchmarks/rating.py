"""Measures the rating's scale, and checks it on players that it was not fitted to.

python -m benchmarks.rating calibrate    rewrites play/rating_scale.json
python -m benchmarks.rating validate     compares each yardstick's rating with its real results
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from statistics import median

from benchmarks.playing import RUMMY, lead, play_match
from parlour.core.manifest import LEVELS
from parlour.core.match import Match
from parlour.play.coaching import own_moves
from parlour.play.rating import (
    SCALE,
    RatedRound,
    Scale,
    counted_loss,
    estimate_of,
    rating_of,
    scale_for,
)

_JUDGED_LEVELS = LEVELS[:-1]
"""The expert is the judge, so it loses nothing."""
_ALIKE_SIZES = ((2,), (3, 4), (5, 6))
"""Tables at which each player is dealt as many cards share a row of the scale."""
_LONGEST_MATCH = 8
_TRIALS = 400
_UNSEEN_PLAYERS = {
    "family": ("greedy", "holding", "eager"),
    "classic": ("eager",),
    "quick": ("eager",),
    "five-hundred": ("eager",),
}


def _rounds_of(match: Match, seat: int) -> Iterator[RatedRound]:
    for number in range(1, len(match.results) + 1):
        moves = own_moves(match, number, seat)
        yield RatedRound("", len(match.header.seats), len(moves), counted_loss(moves))


def _losses_by_level(preset: str, sizes: Sequence[int], rounds: int) -> list[float]:
    """Seats the levels at random until each has played so many rounds."""
    chance = Random(f"scale {preset} {sizes}")
    played: dict[str, list[RatedRound]] = defaultdict(list)
    while min(len(played[level]) for level in _JUDGED_LEVELS) < rounds:
        players = chance.choice(sizes)
        least_played = sorted(_JUDGED_LEVELS, key=lambda it: len(played[it]) + 9 * chance.random())
        levels = chance.sample((least_played * 2)[:players], players)
        rules = RUMMY.presets[preset].sets(players)
        match = play_match(levels, f"scale-{chance.getrandbits(32)}", rules, _LONGEST_MATCH)
        for seat, level in enumerate(levels):
            played[level] += _rounds_of(match, seat)
    losses = [
        round(sum(one.loss for one in played[level]) / sum(one.moves for one in played[level]), 3)
        for level in _JUDGED_LEVELS
    ]
    return [*losses, 0.0]


def _spaced(losses: list[float]) -> list[float]:
    """Keeps casual in the middle third of the way from easy to steady, where its results put it.

    The three lose so nearly alike that chance could otherwise leave two of them level.
    """
    easy, casual, steady, *stronger = losses
    third = (easy - steady) / 3
    casual = round(min(max(casual, steady + third), easy - third), 3)
    spaced = [easy, casual, steady, *stronger]
    if spaced != sorted(set(spaced), reverse=True):
        raise SystemExit("The levels are out of order. Measure with more --rounds.")
    return spaced


def calibrate(presets: Sequence[str], rounds: int) -> None:
    for preset in presets:
        scale: Scale = {}
        for sizes in _ALIKE_SIZES:
            losses = _losses_by_level(preset, sizes, rounds)
            print(f"{preset}, {sizes}: {losses}", flush=True)
            scale |= dict.fromkeys(map(str, sizes), _spaced(losses))
        scales = json.loads(SCALE.read_bytes())
        scales[RUMMY.name][preset] = scale
        SCALE.write_text(json.dumps(scales, indent=1) + "\n")


def _own_rounds(name: str, preset: str, players: int, rounds: int) -> list[RatedRound]:
    """Against easy, casual and steady in turn."""
    played: list[RatedRound] = []
    rules = RUMMY.presets[preset].sets(players)
    for number in count():
        rivals = [LEVELS[number % 3]] * (players - 1)
        match = play_match([name, *rivals], f"validate-{number}", rules, _LONGEST_MATCH)
        played += _rounds_of(match, seat=0)
        if len(played) >= rounds:
            break
    return played


def _rounds_needed(played: list[RatedRound], scale: Scale) -> str:
    """Draws short careers from the rounds, to see when a place is first told."""
    chance = Random(0)
    firsts = [rating_of(chance.choices(played, k=40), scale).history[0] for _ in range(_TRIALS)]
    return f"first told after {median(first.rounds for first in firsts):.0f} rounds"


def validate(presets: Sequence[str], players: int, rounds: int) -> None:
    for preset in presets:
        scale = scale_for(RUMMY.name, preset)
        assert scale is not None
        rules = {**RUMMY.presets[preset].sets(players), "rounds": 3}
        for name in _UNSEEN_PLAYERS[preset]:
            played = _own_rounds(name, preset, players, rounds)
            estimate = estimate_of(played, scale)
            place = f"{estimate.place:.1f} ({estimate.low:.1f} to {estimate.high:.1f})"
            print(f"{preset}, {name}: {estimate.words}, {place}; {_rounds_needed(played, scale)}")
            for rung, level in enumerate(LEVELS):
                if abs(rung - estimate.place) < 1.5:
                    points, margin = lead(name, level, players, rules, 4 * rounds, "validate")
                    print(f"    against {level}: {points:+.1f} ± {margin:.1f} a round", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["calibrate", "validate"])
    parser.add_argument("presets", nargs="*", default=list(RUMMY.presets))
    parser.add_argument("--players", type=int, default=2, help="to validate")
    parser.add_argument("--rounds", type=int, help="judged for each; default: 200 or 120")
    options = parser.parse_args()
    if options.task == "calibrate":
        calibrate(options.presets, options.rounds or 200)
    else:
        validate(options.presets, options.players, options.rounds or 120)


if __name__ == "__main__":
    main()
