"""What the coach finds, in a form that does not depend on the game. Nothing is put into words until it is shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from parlour.core.engine import Action, Json
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.core.voice import Voice

Grade = Literal["mistake", "blunder"]

LEAST_LOSS: dict[Grade, float] = {"blunder": 12.0, "mistake": 5.0}
"""Points lost, worst first. Play-outs do not bear out the estimate of anything smaller."""

ROUGH = "The coach was not measured on these house rules, so its figures are rough."


def grade_of(loss: float) -> Grade | None:
    return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), None)


class Fact(NamedTuple):
    """Something that a player could count at the table."""

    id: str
    heading: str
    """For a column of figures, in a word or two."""
    meaning: str


class Row(NamedTuple):
    actions: tuple[Action, ...]
    move: str
    brief: str
    """The move again, for where there is little room."""
    cost: float
    figures: Mapping[Fact, int]
    """A yes or a no is a bool. A fact that cannot be known of this move is left out."""
    was_played: bool

    def figure(self, fact: Fact) -> str:
        figure = self.figures.get(fact, "–")
        return ("no", "yes")[figure] if isinstance(figure, bool) else str(figure)


class Comparison(NamedTuple):
    """A choice as it is shown."""

    sentence: str
    rows: Sequence[Row]
    """The advised move first."""
    facts: Sequence[Fact]
    """Those in which the moves differ, the most telling first."""
    named: Fact | None
    """The one that the sentence gives as the reason."""
    is_rough: bool

    @property
    def caution(self) -> str:
        return ROUGH * self.is_rough


class Choice(Protocol):
    def shown(self, voice: Voice) -> Comparison: ...


class Habit(NamedTuple):
    """A kind of mistake."""

    id: str
    words: str
    advice: str


class HabitTally(NamedTuple):
    habit: Habit
    times: int
    points: float

    def __str__(self) -> str:
        times = "once" if self.times == 1 else f"{self.times:,} times"
        return f"{self.habit.words}, {times}, about {counted(round(self.points), 'point')}"

    def as_json(self) -> Json:
        return {
            "habit": self.habit.id,
            "words": self.habit.words,
            "times": self.times,
            "points": round(self.points, 2),
        }


@dataclass(frozen=True, slots=True)
class Hint:
    action: Action
    reason: str
    comparison: Comparison | None = None


@dataclass(frozen=True, slots=True)
class Judgement:
    step: int
    """The action judged: the first that left the best play, or else the decision's last."""
    start: int
    """The step of the position from which the decision begins."""
    round: int
    seat: int
    loss: float
    best: tuple[Action, ...]
    """The whole of the best play from `start`."""
    instead: Action
    """What the best play does in place of the action at `step`."""
    choice: Choice | None = field(compare=False)
    """May be dropped from a move that is not graded."""
    habit: Habit | None = None
    """For a move that is graded."""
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

    def own(self, seat: int) -> list[Judgement]:
        return [one for one in self.judgements if one.seat == seat and one.by is None]

    def loss(self, seat: int) -> float:
        return sum((one.loss for one in self.own(seat)), 0.0)


@dataclass(frozen=True, slots=True)
class SeatSummary:
    name: str
    decisions: int
    mean_loss: float
    loss: float
    luck: float
    mistakes: int
    blunders: int


Hinter = Callable[[Any, Voice], Hint]
"""From the view of the seat to act."""


class Judge(Protocol):
    def review_round(self, match: Match, number: int) -> RoundReview: ...

    def judge_attempt(self, trial: Match, start: int) -> Judgement | None:
        """Of the decision that began at `start`, or None until the actions since then complete it."""

    def is_rough(self, match: Match) -> bool: ...


def seat_summary(name: str, seat: int, reviews: Sequence[RoundReview]) -> SeatSummary:
    own = [one for review in reviews for one in review.own(seat)]
    loss, grades = sum((one.loss for one in own), 0.0), [one.grade for one in own]
    luck = sum((review.luck[seat] for review in reviews), 0.0)
    counts = grades.count("mistake"), grades.count("blunder")
    return SeatSummary(name, len(own), loss / max(len(own), 1), loss, luck, *counts)


def marked(reviews: Iterable[RoundReview], seats: Sequence[int]) -> list[Judgement]:
    """Those players' own graded moves, worst first."""
    found = [one for review in reviews for seat in seats for one in review.own(seat) if one.grade]
    return sorted(found, key=lambda one: (-one.loss, one.step))


def worst_of_each_habit(moves: Sequence[Judgement]) -> list[Judgement]:
    """Of moves that are worst first."""
    worst: dict[tuple[int, Habit | None], Judgement] = {}
    for one in moves:
        worst.setdefault((one.seat, one.habit), one)
    return list(worst.values())


def habits_in(moves: Iterable[Judgement]) -> list[HabitTally]:
    return added_up(HabitTally(one.habit, 1, one.loss) for one in moves if one.habit)


def added_up(tallies: Iterable[HabitTally]) -> list[HabitTally]:
    """One for each habit, the dearest first."""
    alike = defaultdict(list)
    for tally in tallies:
        alike[tally.habit].append(tally)
    sums = [
        HabitTally(habit, sum(one.times for one in some), sum(one.points for one in some))
        for habit, some in alike.items()
    ]
    return sorted(sums, key=lambda tally: -tally.points)
