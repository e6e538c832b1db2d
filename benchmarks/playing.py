"""Plays matches in one process between built-in bots, the yardstick and random play."""

from math import sqrt
from random import Random

from benchmarks.yardstick import STYLES
from parlour.arena.protocol import request
from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.manifest import LEVELS
from parlour.core.match import Match
from parlour.games import GAMES


def player(name, match):
    """A function from a view to an action. `name` may be such a function already."""
    if callable(name):
        return name
    if name in LEVELS:
        return GAMES["rummy"].bot(name)
    if name == "random":
        chance = Random(match.header.seed)
        return lambda view: chance.choice(view.legal)
    outsider, heard = STYLES[name](), 0

    def ask(view):
        nonlocal heard
        asked = request(match.game, view, match.events[heard:])
        heard = match.step
        answer = outsider.answer(asked) | {"seat": view.seat}
        return match.engine.lines[answer["do"]].model_validate(answer).action()

    return ask


def play_match(names, seed, rules=None, most_rounds=200):
    match = Match(
        GAMES["rummy"],
        new_header(GAMES["rummy"], [Seat(name=f"Seat {seat}") for seat in range(len(names))], rules, seed),
    )
    players = [player(name, match) for name in names]
    while not match.is_over and len(match.results) < most_rounds:
        seat = match.state.to_act
        match.play(Deal() if seat is None else players[seat](match.view(seat)))
    return match


def ratio_with_interval(parts, wholes):
    """Σ parts / Σ wholes, and half the width of its 95% interval, taking each pair as one independent sample."""
    ratio, count = sum(parts) / sum(wholes), len(parts)
    scatter = sum((part - ratio * whole) ** 2 for part, whole in zip(parts, wholes, strict=True))
    return ratio, 1.96 * sqrt(scatter * count / max(count - 1, 1)) / sum(wholes)
