"""What the coach finds, in a form that does not depend on the game.

Findings are data. Nothing is put into words until it is shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple, Protocol

from parlour.core.engine import Action, Json
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.core.voice import Voice

Grade = Literal["mistake", "blunder"]

LEAST_LOSS: dict[Grade, float] = {"blunder": 12.0, "mistake": 5.0}
"""The points lost for each grade, worst first. Play-outs do not bear out smaller estimates."""

NEARLY_BEST = 2.5
"""A move that loses fewer points than this counts as a right answer."""

ROUGH = "Under these house rules, the coach's figures are rough."


def grade_of(loss: float) -> Grade | None:
    for grade, least in LEAST_LOSS.items():
        if loss >= least:
            return grade
    return None


class Fact(NamedTuple):
    """Something about a move that a player could count at the table."""

    id: str
    heading: str
    """The heading of its column. It must make sense without the meaning."""
    meaning: str
    unit: str = ""
    """Written straight after the figure, as in 25%."""


class Row(NamedTuple):
    """One of the moves that a comparison sets side by side."""

    actions: tuple[Action, ...]
    then: tuple[Action, ...]
    """For a draw of known cards, the rest of the turn that its figures assume."""
    move: str
    follow_up: str
    """The rest of the turn in words, if there is one."""
    brief: str
    """The move again, for where there is little room."""
    cost: float
    figures: Mapping[Fact, int]
    """A yes or a no is a bool. A fact that cannot be known of this move is left out."""
    was_played: bool

    @property
    def in_full(self) -> str:
        """The move, whether it was played, and what its figures assume would follow."""
        words = f"{self.move} (played)" if self.was_played else self.move
        return f"{words}, then {self.follow_up}" if self.follow_up else words

    def figure(self, fact: Fact) -> str:
        """Returns the figure as a table shows it."""
        if fact not in self.figures:
            return "–"
        figure = self.figures[fact]
        if isinstance(figure, bool):
            return "yes" if figure else "no"
        if figure == 0 and not fact.unit:
            return "none"
        return f"{figure}{fact.unit}"


class PlayOuts(NamedTuple):
    """How two moves fared when the round was played to its end, on the same deals.

    Each figure is the player's points from the round, less the average of the others'.
    """

    advised: Sequence[float]
    played: Sequence[float]

    @property
    def deals(self) -> int:
        return len(self.advised)

    @property
    def gain(self) -> float:
        """How many points better the advised move did, on average."""
        return fmean(self.advised) - fmean(self.played)

    @property
    def margin(self) -> float:
        """Half the width of the gain's 95% interval."""
        gains = [one - other for one, other in zip(self.advised, self.played, strict=True)]
        return 1.96 * stdev(gains) / sqrt(self.deals)

    def as_json(self) -> Json:
        return {
            "deals": self.deals,
            "best": round(fmean(self.advised), 2),
            "played": round(fmean(self.played), 2),
            "margin": round(self.margin, 2),
        }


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
        return ROUGH if self.is_rough else ""

    @property
    def played(self) -> Row | None:
        return next((row for row in self.rows if row.was_played), None)


class Choice(Protocol):
    """The options that a player had at one decision."""

    def shown(self, voice: Voice, play_outs: PlayOuts | None = None) -> Comparison: ...

    def name_the_played(self, voice: Voice) -> str: ...

    def play_out(self) -> PlayOuts:
        """Plays the advised move and the played one to the end of the round, which is slow."""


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
    """What the coach makes of one decision."""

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
    """Only a graded move has one."""
    by: str | None = None
    """Who chose the move, if not the seat's player."""
    has_reason: bool = False
    """For a graded move, whether a fact explains why the best play is better."""
    is_clear: bool = False
    """For a graded move, whether no other play is nearly as good as the best."""

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.loss)

    @property
    def needs_play_outs(self) -> bool:
        """Whether the move is marked, and there is no reason to show for that."""
        return self.grade is not None and not self.has_reason

    @property
    def makes_a_puzzle(self) -> bool:
        return self.has_reason and self.is_clear


@dataclass(frozen=True, slots=True)
class RoundReview:
    judgements: list[Judgement]
    luck: tuple[float, ...]
    """By seat, the points that the deal and the draws gave or took. They add up to nothing."""

    def own(self, seat: int) -> list[Judgement]:
        """Returns the seat's moves, without those that a hint or a stand-in chose."""
        return [move for move in self.judgements if move.seat == seat and move.by is None]

    def loss(self, seat: int) -> float:
        return sum((move.loss for move in self.own(seat)), 0.0)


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
"""Gives a hint from the view of the seat to act."""


class Judge(Protocol):
    """A game's review."""

    def review_round(self, match: Match, number: int) -> RoundReview: ...

    def own_moves(self, match: Match, number: int, seat: int) -> list[Judgement]:
        """Returns what `review_round(...).own(seat)` would, without judging the other seats."""

    def judge_attempt(self, trial: Match, start: int) -> Judgement | None:
        """Judges the decision that began at `start`. Returns None while it is not complete."""

    def is_rough(self, match: Match) -> bool: ...


def seat_summary(name: str, seat: int, reviews: Sequence[RoundReview]) -> SeatSummary:
    moves = [move for review in reviews for move in review.own(seat)]
    loss = sum((move.loss for move in moves), 0.0)
    grades = [move.grade for move in moves]
    return SeatSummary(
        name=name,
        decisions=len(moves),
        mean_loss=loss / max(len(moves), 1),
        loss=loss,
        luck=sum((review.luck[seat] for review in reviews), 0.0),
        mistakes=grades.count("mistake"),
        blunders=grades.count("blunder"),
    )


def marked(reviews: Iterable[RoundReview], seats: Sequence[int]) -> list[Judgement]:
    """Returns those players' own graded moves, worst first."""
    moves = [move for review in reviews for seat in seats for move in review.own(seat)]
    graded = [move for move in moves if move.grade]
    return sorted(graded, key=lambda move: (-move.loss, move.step))


def worst_of_each_habit(worst_first: Sequence[Judgement]) -> list[Judgement]:
    """Returns one move for each habit of each player."""
    worst: dict[tuple[int, Habit | None], Judgement] = {}
    for move in worst_first:
        worst.setdefault((move.seat, move.habit), move)
    return list(worst.values())


def habits_in(moves: Iterable[Judgement]) -> list[HabitTally]:
    return added_up(HabitTally(move.habit, 1, move.loss) for move in moves if move.habit)


def added_up(tallies: Iterable[HabitTally]) -> list[HabitTally]:
    """Returns one tally for each habit, the most costly first."""
    by_habit = defaultdict(list)
    for tally in tallies:
        by_habit[tally.habit].append(tally)
    totals = []
    for habit, alike in by_habit.items():
        times = sum(tally.times for tally in alike)
        points = sum(tally.points for tally in alike)
        totals.append(HabitTally(habit, times, points))
    return sorted(totals, key=lambda tally: -tally.points)
