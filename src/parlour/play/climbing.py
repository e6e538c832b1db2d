"""Finds out whether the totals climb under some house rules, so that a match can reach its target.

They may fall where the cards left in hand count against a player, and they stand still where
nearly every round is blocked. No formula covers every mix, so bots play a few rounds to see.
"""

from functools import lru_cache
from math import sqrt
from statistics import fmean, stdev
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
_FEWEST_TRIED = 5
_MOST_TRIED = 24


class NoClimb(NamedTuple):
    """Why a match may never end, and the house rule `rounds` that would end it."""

    reason: str
    rounds: int = PROPOSED_ROUNDS

    @property
    def sentence(self) -> str:
        return f"{self.reason} Play {self.rounds} rounds instead."


def fails_to_climb(game: Game, rules: HouseRules, players: int) -> NoClimb | None:
    """None for a match that will end. The answer for the same rules is always the same.

    A preset, or a match with a number of rounds, is answered at once. Another mix takes about a
    tenth of a second, and a doubtful one up to a second, so a screen should ask in a thread.
    """
    target = rules.model_dump().get("target")
    chosen = _without_target(rules)
    if target is None or chosen.get("rounds") or _is_preset(game, rules, players):
        return None
    pace = _pace(game, tuple(chosen.items()), players)
    if pace >= _SLOWEST_CLIMB or pace * _LONGEST_MATCH >= target:
        return None
    trend = "fall" if pace < -_SLOWEST_CLIMB else "hardly climb"
    return NoClimb(f"With these rules the totals {trend}, so nobody may ever reach {target:,}.")


def _is_preset(game: Game, rules: HouseRules, players: int) -> bool:
    """Whether the rules are a preset's, whatever the target."""
    presets = [game.rules_for(preset.sets(players), players) for preset in game.presets.values()]
    return _without_target(rules) in map(_without_target, presets)


def _without_target(rules: HouseRules) -> dict[str, object]:
    return rules.model_dump(exclude={"target"})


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
        if len(gains) >= _FEWEST_TRIED and _is_clear(gains):
            break
    return fmean(gains)


def _is_clear(gains: list[float]) -> bool:
    """Whether more rounds are unlikely to change the answer. A warning needs more evidence."""
    doubt = 2 * stdev(gains) / sqrt(len(gains))
    if fmean(gains) > _SLOWEST_CLIMB + doubt:
        return True
    return len(gains) >= _MOST_TRIED // 2 and fmean(gains) < _SLOWEST_CLIMB - doubt
