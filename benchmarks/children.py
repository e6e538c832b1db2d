"""How much a child gets to do in one round of each preset for little ones, against easy bots.

python -m benchmarks.children
"""

from statistics import mean, median

from parlour.core.engine import Deal
from parlour.core.manifest import LITTLE, PICTURE_PAIRS
from parlour.core.match import Match, new_match
from parlour.games import GAMES
from parlour.play.seating import seats_for

ROUNDS = 1000
TABLE_SIZES = (2, 3, 4)
CHOOSING_PHASES = {"old-maid": "take", "go-fish": "ask"}


def played(game_name: str, preset: str, players: int, seed: int) -> Match:
    game = GAMES[game_name]
    seats = seats_for(["bot:easy"] * players)
    match = new_match(game, seats, game.presets[preset].sets(players), f"children-{seed}")
    match.play(Deal())
    while not match.is_over:
        match.play(game.bot("easy")(match.view(match.state.to_act)))
    return match


def share(counts: list[int], at_most: int) -> str:
    return f"{len([count for count in counts if count <= at_most]) / len(counts):.0%}"


def report(game: str, preset: str, players: int) -> str:
    """Seat 0 stands for the child. Its first hand is counted once the dealt pairs are down."""
    phase = CHOOSING_PHASES[game]
    choices = []
    hands = []
    for seed in range(ROUNDS):
        states = played(game, preset, players, seed).states
        choosing = [state for state in states if state.phase == phase]
        choices.append(len([state for state in choosing if state.to_act == 0]))
        hands.append(choosing[0].hands[0].bit_count() if choosing else 0)
    return (
        f"{game:9} {preset:14} {players} players: "
        f"median choices {median(choices):g}, one or none {share(choices, 1)}; "
        f"mean first hand {mean(hands):.1f}, two cards or fewer {share(hands, 2)}"
    )


if __name__ == "__main__":
    for game in CHOOSING_PHASES:
        for preset in (LITTLE, PICTURE_PAIRS):
            for players in TABLE_SIZES:
                print(report(game, preset, players))
