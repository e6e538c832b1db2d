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
    """The bot for a level, a style of the yardstick, or "random". A bot is returned as it is."""
    if callable(name):
        return name
    if name in LEVELS:
        return RUMMY.bot(name)
    if name == "random":
        chance = Random(match.header.seed)
        return lambda view: chance.choice(view.legal)
    outsider = STYLES[name]()
    events_told = 0

    def ask(view: AnyView) -> Action:
        nonlocal events_told
        asked = request(match.game, view, match.events[events_told:])
        events_told = match.step
        answer: Json = outsider.answer(asked) | {"seat": view.seat}
        return match.engine.lines[answer["do"]].model_validate(answer).action()

    return ask


def play_match(
    names: Sequence[str | Bot],
    seed: str,
    rules: Mapping[str, Any] | None = None,
    most_rounds: int = 200,
) -> Match:
    seats = [Seat(name=f"Seat {seat}") for seat in range(len(names))]
    match = new_match(RUMMY, seats, rules, seed)
    players = [player(name, match) for name in names]
    while not match.is_over and len(match.results) < most_rounds:
        seat = match.state.to_act
        match.play(Deal() if seat is None else players[seat](match.view(seat)))
    return match


def random_mix(chance: Random, players: int) -> Json:
    """House rules with each choice made at random, apart from the length of the match."""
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
    """Σ parts / Σ wholes, and half the width of its 95% interval. Each pair is one sample."""
    ratio = sum(parts) / sum(wholes)
    count = len(parts)
    scatter = sum((part - ratio * whole) ** 2 for part, whole in zip(parts, wholes, strict=True))
    return ratio, 1.96 * sqrt(scatter * count / max(count - 1, 1)) / sum(wholes)


def lead(
    strong: str | Bot, weak: str | Bot, players: int, rules: Json, rounds: int, seed: str
) -> tuple[float, float]:
    """The points a round by which one bot leads a table of the other, and half its 95% interval.

    Matches come in sets that share a seed, with `strong` in each seat in turn. A set is one sample.
    """
    leads: list[float] = []
    lengths: list[int] = []
    while sum(lengths) < rounds:
        matches = [
            play_match(
                [strong if other == seat else weak for other in range(players)],
                f"{seed}-{len(leads)}",
                rules,
            )
            for seat in range(players)
        ]
        own = sum(match.state.scores[seat] for seat, match in enumerate(matches))
        everyone = sum(sum(match.state.scores) for match in matches)
        leads.append(own - (everyone - own) / (players - 1))
        lengths.append(sum(len(match.results) for match in matches))
    return ratio_with_interval(leads, lengths)
