"""How long a match of each preset lasts between steady bots, and so the minutes that New game gives.

python -m benchmarks.match_length GAME [MATCHES]
"""

import sys
from statistics import median

from parlour.core.engine import Deal
from parlour.core.manifest import Game, Preset
from parlour.core.match import new_match
from parlour.games import game_named
from parlour.play.seating import seats_for

SECONDS_A_TURN, SECONDS_A_ROUND = 8, 15
"""Allowed for, not measured: people are slower than this, and bots quicker."""


def rounds_and_turns(game: Game, preset: Preset, players: int, seed: str) -> tuple[int, int]:
    match = new_match(game, seats_for(["bot:steady"] * players), dict(preset.sets(players)), seed)
    bot, turns = game.bot("steady"), 0
    while not match.is_over:
        seat = match.state.to_act
        match.play(Deal() if seat is None else bot(match.view(seat)))
        turns += seat is not None and match.state.to_act != seat
    return match.state.round, turns


def main(name: str, matches: str = "31") -> None:
    game = game_named(name)
    for preset in game.presets.values():
        for players in game.players:
            played = [
                rounds_and_turns(game, preset, players, f"length-{at}")
                for at in range(int(matches))
            ]
            rounds, turns = (median(column) for column in zip(*played, strict=True))
            minutes = (turns * SECONDS_A_TURN + rounds * SECONDS_A_ROUND) / 60
            print(
                f"{preset.title}, {players} players: {rounds} rounds, {turns} turns, {minutes:.0f} min",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
