"""How long a match of each preset lasts between steady bots, for the minutes in New game.

python -m benchmarks.match_length GAME [MATCHES]
"""

import sys
from statistics import median
from typing import NamedTuple

from parlour.core.engine import Deal
from parlour.core.manifest import Game, Preset
from parlour.core.match import new_match
from parlour.games import game_named
from parlour.play.seating import seats_for

SECONDS_A_TURN = 8
SECONDS_A_ROUND = 15
"""These two are allowed for, not measured: people are slower than this, and bots quicker."""


class Length(NamedTuple):
    rounds: int
    turns: int


def length_of(game: Game, preset: Preset, players: int, seed: str) -> Length:
    match = new_match(game, seats_for(["bot:steady"] * players), dict(preset.sets(players)), seed)
    bot = game.bot("steady")
    turns = 0
    while not match.is_over:
        seat = match.state.to_act
        match.play(Deal() if seat is None else bot(match.view(seat)))
        if seat is not None and match.state.to_act != seat:
            turns += 1
    return Length(match.state.round, turns)


def main(name: str, matches: str = "31") -> None:
    game = game_named(name)
    seeds = [f"length-{number}" for number in range(int(matches))]
    for preset in game.presets.values():
        for players in game.players:
            lengths = [length_of(game, preset, players, seed) for seed in seeds]
            rounds = median(length.rounds for length in lengths)
            turns = median(length.turns for length in lengths)
            minutes = (turns * SECONDS_A_TURN + rounds * SECONDS_A_ROUND) / 60
            figures = f"{rounds} rounds, {turns} turns, {minutes:.0f} min"
            print(f"{preset.title}, {players} players: {figures}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
