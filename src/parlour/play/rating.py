"""Turns the points that a player loses a move into a place on the ladder of bots, and into words.

A place counts the levels from 0, so that 2.5 is half-way from the third to the fourth. Results are
mostly luck, but the coach judges each move by what its player could know, so the loss is not.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil, floor, hypot, sqrt
from pathlib import Path
from typing import NamedTuple

from parlour.core.engine import Json
from parlour.core.findings import LEAST_LOSS, Judgement
from parlour.core.manifest import LEVELS
from parlour.core.text import capitalised, counted

SCALE = Path(__file__).with_name("rating_scale.json")
"""By game, preset and size of table, what each level loses a move. benchmarks.rating writes it."""
WINDOW = 80
"""A place rests on so many of the latest rounds, so that it follows a player who learns."""
LOWEST_PLACE = -1.0
_FEWEST_ROUNDS = 10
_WIDEST_RANGE = 2.0
"""Levels. Until chance leaves a range as narrow as this, it is too early to tell."""
_ALWAYS_ENOUGH = 40
"""Rounds. An erratic player has a place by then, with however wide an interval."""
_SCALE_DOUBT = 0.07
"""The scale was itself measured, to within this share of each figure."""
_STYLE_DOUBT = 0.8
"""Levels. However many rounds it sees, the coach flatters some styles and is hard on others."""
_ABOUT_LEVEL = 0.25


class RatedRound(NamedTuple):
    """A player's own moves in one round."""

    day: str
    players: int
    moves: int
    loss: float


class Estimate(NamedTuple):
    """A place, with its likely range, as it stood on one day."""

    place: float
    low: float
    high: float
    chance_width: float
    """The width of the 95% interval from chance alone, which more rounds would narrow."""
    loss: float
    """The points lost a move."""
    rounds: int
    day: str

    @property
    def is_telling(self) -> bool:
        return self.chance_width <= _WIDEST_RANGE or self.rounds >= _ALWAYS_ENOUGH

    @property
    def words(self) -> str:
        """Such as "between steady and sharp"."""
        nearest = round(self.place)
        if nearest >= 0 and abs(self.place - nearest) <= _ABOUT_LEVEL:
            return f"level with {LEVELS[nearest]}"
        if self.place < 0:
            return f"on the way to {LEVELS[0]}"
        return f"between {LEVELS[floor(self.place)]} and {LEVELS[ceil(self.place)]}"

    @property
    def doubt(self) -> str:
        """Such as "give or take 0.9 of a level"."""
        margin = round(max(self.high - self.place, self.place - self.low), 1)
        if margin == 1:
            return "give or take a level"
        return f"give or take {margin} {'levels' if margin > 1 else 'of a level'}"

    @property
    def next_opponent(self) -> str:
        """The weakest level that is clearly above this place, or else the strongest."""
        return LEVELS[min(max(floor(self.place + _ABOUT_LEVEL) + 1, 0), len(LEVELS) - 1)]


class Rating(NamedTuple):
    """One person's standing at one preset."""

    rounds: int
    """How many rounds the latest place rests on."""
    history: list[Estimate]
    """The place after each round, oldest first, from the first that could be told."""
    now: Estimate | None
    """None while it is too early to tell."""

    @property
    def headline(self) -> str:
        return self.now.words if self.now else "too early to tell"

    def in_brief(self) -> str:
        """One line, for a table of figures."""
        rounds = counted(self.rounds, "round")
        if self.now is None:
            return f"{self.headline}, after {rounds}"
        return f"{self.headline}, {self.now.doubt} ({rounds}); try {self.now.next_opponent} next"

    def confidence_sentence(self) -> str:
        """Says how sure the place is and what it rests on, or why there is none yet."""
        rounds = counted(self.rounds, "round")
        if self.now is None:
            needed = f"from {_FEWEST_ROUNDS} to {_ALWAYS_ENOUGH}"
            return f"The coach has seen {rounds}. A rating takes {needed}."
        lost = f"{self.now.loss:.2f} points lost a move"
        return f"{capitalised(self.now.doubt)}. It rests on {rounds}, with {lost}."

    def trend(self) -> str:
        """Compares the place with one from earlier rounds. It is empty until there are enough."""
        if self.now is None or len(self.history) <= WINDOW:
            return ""
        before = self.history[-1 - WINDOW]
        # A player's style is much the same at both times, so only chance can mislead here.
        doubt = hypot(before.chance_width, self.now.chance_width) / 2
        if abs(self.now.place - before.place) <= doubt:
            return f"There is no clear change since {before.day}."
        change = "risen" if self.now.place > before.place else "fallen"
        return f"It has {change} since {before.day}, when it was {before.words}."

    def sentences(self) -> list[str]:
        """Everything that the rating screen says, for reading aloud."""
        said = [f"{capitalised(self.headline)}.", self.confidence_sentence(), self.trend()]
        if self.now:
            said.append(f"The opponent to try next is {self.now.next_opponent}.")
        return [sentence for sentence in said if sentence]

    def as_json(self) -> Json:
        now = self.now
        return {
            "words": self.headline,
            "rounds": self.rounds,
            "levels": list(LEVELS),
            "place": round(now.place, 2) if now else None,
            "interval": [round(now.low, 2), round(now.high, 2)] if now else None,
            "loss_per_move": round(now.loss, 3) if now else None,
            "next_opponent": now.next_opponent if now else None,
        }


Scale = dict[str, list[float]]
"""By the number of players, what each level loses a move."""


@cache
def _scales() -> dict[str, dict[str, Scale]]:
    scales: dict[str, dict[str, Scale]] = json.loads(SCALE.read_bytes())
    return scales


def scale_for(game: str, preset: str | None) -> Scale | None:
    """None for a mix of house rules, or a game that the coach does not review."""
    return _scales().get(game, {}).get(preset or "")


def counted_loss(moves: Sequence[Judgement]) -> float:
    """The points that the moves lost, with no move counted as worse than the mildest blunder.

    How much a blunder costs is largely the luck of the position, and would drown out the rest.
    """
    return sum((min(move.loss, LEAST_LOSS["blunder"]) for move in moves), 0.0)


def rating_of(played: Sequence[RatedRound], scale: Scale) -> Rating:
    """The rating from these rounds, oldest first."""
    history: list[Estimate] = []
    window: list[RatedRound] = []
    now = None
    for count in range(1, len(played) + 1):
        window = [one for one in played[max(count - WINDOW, 0) : count] if one.moves]
        estimate = estimate_of(window, scale) if len(window) >= _FEWEST_ROUNDS else None
        now = estimate if estimate and estimate.is_telling else None
        if estimate and (now or history):
            history.append(estimate)
    return Rating(len(window), history, now)


def estimate_of(played: Sequence[RatedRound], scale: Scale) -> Estimate:
    """The place from two or more rounds. Moves in a round go together, so a round is one sample."""
    count = len(played)
    moves = sum(one.moves for one in played)
    loss = sum(one.loss for one in played) / moves
    scatter = hypot(*(one.loss - loss * one.moves for one in played))
    # Close to Student's t for 95%, from ten rounds up.
    student_t = 1.96 + 2.7 / (count - 1)
    margin = hypot(student_t * scatter * sqrt(count / (count - 1)) / moves, _SCALE_DOUBT * loss)
    # What each level would have lost a move at the same sizes of table.
    by_level = [
        sum(one.moves * scale[str(one.players)][level] for one in played) / moves
        for level in range(len(LEVELS))
    ]
    place = _place(loss, by_level)
    below = place - _place(loss + margin, by_level)
    above = _place(max(loss - margin, 0), by_level) - place
    return Estimate(
        place=place,
        low=max(place - hypot(below, _STYLE_DOUBT), LOWEST_PLACE),
        high=min(place + hypot(above, _STYLE_DOUBT), len(LEVELS) - 1),
        chance_width=below + above,
        loss=loss,
        rounds=count,
        day=played[-1].day,
    )


def _place(loss: float, by_level: Sequence[float]) -> float:
    """Reads a loss off the levels', which fall to nothing, along straight lines between them."""
    for level, (weaker, stronger) in enumerate(pairwise(by_level)):
        if loss >= stronger:
            return max(level + (weaker - loss) / (weaker - stronger), LOWEST_PLACE)
    return len(by_level) - 1
