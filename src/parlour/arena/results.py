"""Totals over the matches played, with 95% intervals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from typing import NamedTuple

from parlour.arena.bout import Outcome
from parlour.arena.plan import Plan

_Z = 1.959964
_STUDENT_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class BotResult:
    """A share or an interval is None when it would mean nothing."""

    name: str
    matches_won: int
    rounds_won: int
    points: int
    points_share: float | None
    points_interval: Interval | None
    matches_share: float | None
    matches_interval: Interval | None


@dataclass(frozen=True)
class Results:
    game: str
    seed: str
    matches: int
    rounds: int
    blocked: int
    actions: int
    interrupted: bool
    bots: list[BotResult]


def results(plan: Plan, played: Sequence[Outcome]) -> Results:
    played = sorted(played)
    return Results(
        game=plan.game,
        seed=plan.seed,
        matches=len(played),
        rounds=sum(outcome.rounds for outcome in played),
        blocked=sum(outcome.blocked for outcome in played),
        actions=sum(outcome.actions for outcome in played),
        interrupted=len(played) < plan.matches,
        bots=[_standing(plan, played, entrant) for entrant in range(len(plan.entrants))],
    )


def _standing(plan: Plan, played: Sequence[Outcome], entrant: int) -> BotResult:
    own: dict[int, int] = defaultdict(int)
    everyone: dict[int, int] = defaultdict(int)
    for outcome in played:
        own[plan.set_of(outcome.number)] += outcome.points[entrant]
        everyone[plan.set_of(outcome.number)] += sum(outcome.points)
    points = sum(own.values())
    has_share = _points_can_be_shared(played)
    wins = len([outcome for outcome in played if outcome.won[entrant]])
    interval = ratio_interval(list(own.values()), list(everyone.values()))
    return BotResult(
        name=plan.entrants[entrant].name,
        matches_won=wins,
        rounds_won=sum(outcome.rounds_won[entrant] for outcome in played),
        points=points,
        points_share=points / sum(everyone.values()) if has_share else None,
        points_interval=interval if has_share else None,
        matches_share=wins / len(played) if played else None,
        matches_interval=wilson_interval(wins, len(played)),
    )


def _points_can_be_shared(played: Sequence[Outcome]) -> bool:
    """Whether some points were scored, and no entrant's total is below zero."""
    totals = [sum(points) for points in zip(*(outcome.points for outcome in played), strict=True)]
    return any(totals) and min(totals) >= 0


def ratio_interval(parts: Sequence[int], wholes: Sequence[int]) -> Interval | None:
    """The interval of Σ parts / Σ wholes.

    Matches that share a seed are not independent, so each sample should be a whole set of them.
    """
    samples = len(parts)
    total = sum(wholes)
    if samples < 2 or not total:
        return None
    share = sum(parts) / total
    scatter = hypot(*(part - share * whole for part, whole in zip(parts, wholes, strict=True)))
    margin = _student_t(samples - 1) * scatter * sqrt(samples / (samples - 1)) / total
    return _around(share, margin)


def _student_t(freedom: int) -> float:
    """The 97.5th percentile. From five degrees of freedom the series is good to 0.2%."""
    return _STUDENT_T.get(freedom) or _Z + 2.372 / freedom + 2.822 / freedom**2 + 2.556 / freedom**3


def wilson_interval(wins: int, tries: int) -> Interval | None:
    """The interval of the share of tries that are won."""
    if not tries:
        return None
    centre = (wins + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * sqrt(wins * (tries - wins) / tries + _Z**2 / 4) / (tries + _Z**2)
    return _around(centre, margin)


def _around(share: float, margin: float) -> Interval:
    return Interval(max(share - margin, 0.0), min(share + margin, 1.0))
