"""Plays matches in one process between built-in bots, the yardstick and random play."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any

from benchmarks.yardstick import STYLES
from parlour.arena.protocol import request
from parlour.core.engine import Action, AnyView, Deal, Json
from parlour.core.header import Seat
from parlour.core.manifest import LEVELS, Bot
from parlour.core.match import Match, new_match
from parlour.games import GAMES

RUMMY = GAMES["rummy"]


def player(name: str | Bot, match: Match) -> Bot:
    if callable(name):
        return name
    if name in LEVELS:
        return RUMMY.bot(name)
    if name == "random":
        chance = Random(match.header.seed)
        return lambda view: chance.choice(view.legal)
    outsider, heard = STYLES[name](), 0

    def ask(view: AnyView) -> Action:
        nonlocal heard
        asked = request(match.game, view, match.events[heard:])
        heard = match.step
        answer: Json = outsider.answer(asked) | {"seat": view.seat}
        return match.engine.lines[answer["do"]].model_validate(answer).action()

    return ask


def play_match(
    names: Sequence[str | Bot],
    seed: str,
    rules: Mapping[str, Any] | None = None,
    most_rounds: int = 200,
) -> Match:
    match = new_match(RUMMY, [Seat(name=f"Seat {seat}") for seat in range(len(names))], rules, seed)
    players = [player(name, match) for name in names]
    while not match.is_over and len(match.results) < most_rounds:
        seat = match.state.to_act
        match.play(Deal() if seat is None else players[seat](match.view(seat)))
    return match


def random_mix(chance: Random, players: int) -> Json:
    """House rules with each choice made at random, bar the length of the match."""
    rules: Json = {
        name: chance.choice(rule.choices)
        for name, rule in RUMMY.engine.house_rules.described().items()
        if rule.choices
    }
    rules["jokers"] = chance.randrange(3)
    if chance.random() < 0.25:
        rules["hand_size"] = chance.randint(4, min(13, 42 // players))
    return rules


def ratio_with_interval(parts: Sequence[float], wholes: Sequence[float]) -> tuple[float, float]:
    """Σ parts / Σ wholes, and half the width of its 95% interval, taking each pair as one independent sample."""
    ratio, count = sum(parts) / sum(wholes), len(parts)
    scatter = sum((part - ratio * whole) ** 2 for part, whole in zip(parts, wholes, strict=True))
    return ratio, 1.96 * sqrt(scatter * count / max(count - 1, 1)) / sum(wholes)
