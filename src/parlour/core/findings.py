"""What the coach has to say, in a form that does not depend on the game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from parlour.core.engine import Action
from parlour.core.match import Match
from parlour.core.voice import Voice

Grade = Literal["inaccuracy", "mistake", "blunder"]

LEAST_LOSS: dict[Grade, float] = {"blunder": 10.0, "mistake": 5.0, "inaccuracy": 2.5}
"""Points lost, worst first. Anything smaller is a near-tie, within the error of the estimate."""


def grade_of(loss: float) -> Grade | None:
    return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), None)


@dataclass(frozen=True, slots=True)
class Hint:
    action: Action
    reason: str


@dataclass(frozen=True, slots=True)
class Judgement:
    step: int
    """The action judged: the first that left the best play, or else the decision's last."""
    start: int
    """The step of the position from which the decision begins."""
    seat: int
    loss: float
    best: tuple[Action, ...]
    """The whole of the best play from `start`."""
    instead: Action
    """What the best play does in place of the action at `step`. The reason is about this."""
    reason: str
    by: str | None = None
    """Who chose it, if not the seat's player."""

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.loss)


@dataclass(frozen=True, slots=True)
class RoundReview:
    judgements: list[Judgement]
    luck: tuple[float, ...]
    """By seat, the points that the deal and the draws gave or took. They add up to nothing."""
    loss: tuple[float, ...]
    """By seat, the points given away by the player's own decisions."""


@dataclass(frozen=True, slots=True)
class SeatSummary:
    name: str
    decisions: int
    mean_loss: float
    loss: float
    luck: float
    inaccuracies: int
    mistakes: int
    blunders: int


Hinter = Callable[[Any, Voice], Hint]
"""From the view of the seat to act."""


class Judge(Protocol):
    def review_round(self, match: Match, number: int, voice: Voice) -> RoundReview: ...

    def judge_attempt(self, match: Match, start: int, actions: Sequence[Action]) -> float | None:
        """The points lost by playing `actions` from `match.states[start]`, or None until they complete the decision."""


def seat_summaries(match: Match, reviews: Iterable[RoundReview]) -> list[SeatSummary]:
    rounds = list(reviews)
    summaries = []
    for seat, name in enumerate(match.header.names):
        own = [one for review in rounds for one in review.judgements if one.seat == seat and one.by is None]
        loss, grades = float(sum(one.loss for one in own)), [one.grade for one in own]
        luck = float(sum(review.luck[seat] for review in rounds))
        counts = grades.count("inaccuracy"), grades.count("mistake"), grades.count("blunder")
        summaries.append(SeatSummary(name, len(own), loss / max(len(own), 1), loss, luck, *counts))
    return summaries
