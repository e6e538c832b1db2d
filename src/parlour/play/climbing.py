"""Finds out whether the totals climb under some house rules, so that a match can reach its target.

They may fall where the cards left in hand count against a player, and they stand still where
nearly every round is blocked. No formula covers every mix, so bots play a few rounds to see.
"""

from functools import lru_cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from parlour.core.engine import Deal
from parlour.core.header import Seat
from parlour.core.house_rules import HouseRules
from parlour.core.manifest import DEFAULT_LEVEL, Game
from parlour.core.match import new_match

PROPOSED_ROUNDS = 5
_SLOWEST_CLIMB = 2.0
"""Points a round for each player. At this pace a match to 500 takes some two hundred rounds."""
_LONGEST_MATCH = 50
"""Rounds. A slow climb is no trouble if the target is so near."""
_FEWEST_TRIED = 4
_MOST_TRIED = 30
_USUAL_SPREAD = 14.0
"""How far the players' mean points vary from round to round, under rules that are in doubt."""


class NoClimb(NamedTuple):
    """Why a match may never end, and the house rule `rounds` that would end it."""

    reason: str
    rounds: int = PROPOSED_ROUNDS

    @property
    def sentence(self) -> str:
        return f"{self.reason} Play {self.rounds} rounds instead."


def fails_to_climb(game: Game, rules: HouseRules, players: int) -> NoClimb | None:
    """None for a match that will end. The answer for the same rules is always the same.

    A preset, or a match with a number of rounds, is answered at once. Another mix takes a few
    hundredths of a second, and one that fails may take half a second.
    """
    chosen = rules.model_dump()
    target = chosen.pop("target", None)
    if target is None or chosen["rounds"] or _is_preset(game, rules, players):
        return None
    pace = _pace(game, tuple(chosen.items()), players)
    if pace >= _SLOWEST_CLIMB or pace * _LONGEST_MATCH >= target:
        return None
    trend = "fall" if pace < -_SLOWEST_CLIMB else "hardly climb"
    return NoClimb(f"With these rules the totals {trend}, so nobody may ever reach {target:,}.")


def _is_preset(game: Game, rules: HouseRules, players: int) -> bool:
    presets = [game.rules_for(preset.sets(players), players) for preset in game.presets.values()]
    return rules.model_dump() in [preset.model_dump() for preset in presets]


@lru_cache(maxsize=64)
def _pace(game: Game, rules: tuple[tuple[str, object], ...], players: int) -> float:
    """The points that each player gains in a round, from as few rounds as will tell."""
    seats = [Seat(name=f"Bot {number}") for number in range(players)]
    bot = game.bot(DEFAULT_LEVEL)
    gains: list[float] = []
    while len(gains) < _MOST_TRIED:
        match = new_match(game, seats, dict(rules), f"climb {len(gains)}")
        while not match.results:
            seat = match.state.to_act
            match.play(Deal() if seat is None else bot(match.view(seat)))
        gains.append(fmean(match.state.scores))
        doubt = 2 * _USUAL_SPREAD / sqrt(len(gains))
        if len(gains) >= _FEWEST_TRIED and abs(fmean(gains) - _SLOWEST_CLIMB) > doubt:
            break
    return fmean(gains)
