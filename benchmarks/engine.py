"""Random legal play, in decisions for each CPU second, beside OpenSpiel's and RLCard's gin rummy.

Needs the `benchmark` extra for the comparison. The engines take turns, so that all meet the same
load.
"""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count
from random import Random
from statistics import median

from parlour.games import GAMES

SLICES, SECONDS = 7, 1.0


def parlour_rounds(name: str) -> Iterator[int]:
    """Yields after each round. Each has a fresh seed, so the cut and the deal are timed too."""
    game, choice = GAMES[name], Random(1).choice
    rules = game.rules_for({}, 2)
    for seed in count():
        state = game.engine.start(str(seed), 2, rules)
        state, _ = game.engine.apply(state, game.engine.legal(state)[0])
        decisions = 0
        while state.to_act is not None:
            state, _ = game.engine.apply(state, choice(game.engine.legal(state)))
            decisions += 1
        yield decisions


def open_spiel_rounds() -> Iterator[int]:
    import pyspiel

    game, choice = pyspiel.load_game("gin_rummy"), Random(1).choice
    while True:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            # Every chance outcome is equally likely, and this is quicker than chance_outcomes().
            decisions += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
        yield decisions


def rlcard_rounds() -> Iterator[int]:
    import rlcard

    env, choice = rlcard.make("gin-rummy", config={"seed": 1}), Random(1).choice
    while True:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(choice(list(state["legal_actions"])))
            decisions += 1
        yield decisions


def rate(rounds: Iterator[int]) -> float:
    started, decisions = time.process_time(), 0
    while (spent := time.process_time() - started) < SECONDS:
        decisions += next(rounds)
    return decisions / spent


def main() -> None:
    engines = {
        "Parlour Rummy": parlour_rounds("rummy"),
        "Parlour Old Maid": parlour_rounds("old-maid"),
    }
    for title, module, start in (
        ("OpenSpiel", "pyspiel", open_spiel_rounds),
        ("RLCard", "rlcard", rlcard_rounds),
    ):
        if find_spec(module):
            engines[title] = start()
        else:
            print(f"{title} is not installed.")
    for rounds in engines.values():
        next(rounds)
    slices = [{title: rate(rounds) for title, rounds in engines.items()} for _ in range(SLICES)]
    for title in engines:
        print(f"{title:18}{median(each[title] for each in slices):10,.0f} decisions a second")
    if "OpenSpiel" in engines:
        ratios = [each["Parlour Rummy"] / each["OpenSpiel"] for each in slices]
        print(
            f"Rummy is {median(ratios):.2f} x OpenSpiel ({min(ratios):.2f} to {max(ratios):.2f})."
        )


if __name__ == "__main__":
    main()
