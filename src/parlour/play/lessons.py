"""Hands-on lessons, in which the learner makes each of their own moves on a prepared deal.

A lesson is two files in `replays/`. The log holds the cards and the moves, and the note on each
step is what the learner reads there. The guide, a TOML file of the same name, says how to make
each move and what is wrong with the others. A lesson is never saved, and counts in no record.
"""

import tomllib
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic import Field

from parlour.core.cards import RANKS, CardSet, parse_card
from parlour.core.engine import Action, Json
from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.manifest import LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import person
from parlour.core.validation import Strict
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.play.seating import branch, seats_for
from parlour.store.folders import bundled, bundled_replays
from parlour.store.log.reader import read_log

LEARNER = 0
"""The learner's seat."""
NEXT_LESSON = "next"


class _Mistake(Strict):
    move: dict[str, Any] = Field(default_factory=dict)
    """Part of a log line. A list stands for any of its values. An empty one fits every move."""
    why: str

    def fits(self, line: Json) -> bool:
        return all(
            line.get(key) in (wanted if isinstance(wanted, list) else [wanted])
            for key, wanted in self.move.items()
        )


class _Task(Strict):
    """One of the learner's moves."""

    keys: str
    """How to make it on the full screen. `{meld}` stands for that command's key."""
    typed: str
    """How to make it in line mode."""
    is_blind: bool = False
    """True for a pick among face-down cards, where any pick will do."""
    mistakes: list[_Mistake] = Field(default_factory=list)


class _Guide(Strict):
    welcome: str
    farewell: str
    tasks: dict[str, _Task]
    """By the number of the step that the move makes."""
    mistakes: list[_Mistake]
    """For whatever a task's own do not explain. The last fits every move."""


class LessonTitle(NamedTuple):
    name: str
    """Among the bundled replays."""
    title: str
    game: Game


class Stage(Enum):
    WELCOME = auto()
    TASK = auto()
    """The learner is to move."""
    WATCHING = auto()
    """Another player's move follows by itself."""
    READING = auto()
    """There is a note to read before the lesson goes on."""
    FAREWELL = auto()


class Sequel(NamedTuple):
    """Something to do after a lesson."""

    word: str
    """What to type for it in line mode."""
    title: str
    make: Callable[[], "Match | Lesson"]


def lesson_titles() -> list[LessonTitle]:
    return [
        LessonTitle(name, title, game) for game in GAMES.values() for title, name in game.lessons
    ]


def lesson_of(match: Match) -> "Lesson | None":
    """The lesson whose log this is, if it is one. A copy that has been played on is not."""
    for entry in lesson_titles():
        if entry.name == match.header.id:
            lesson = Lesson(entry)
            return lesson if list(lesson.script.lines()) == list(match.lines()) else None
    return None


def examples() -> dict[str, Match]:
    """The bundled replays that are not lessons, by name."""
    lessons = {entry.name for entry in lesson_titles()}
    return {name: bundled_match(name) for name in bundled_replays() if name not in lessons}


@cache
def bundled_match(name: str) -> Match:
    return read_log(bundled_replays()[name]).match


@cache
def _guide(name: str) -> _Guide:
    text = (bundled("replays") / f"{name}.toml").read_text("utf-8")
    return _Guide.model_validate(tomllib.loads(text))


class Lesson:
    """One learner's way through a lesson. Making one reads its two files."""

    def __init__(self, entry: LessonTitle) -> None:
        self.entry = entry
        self.script = bundled_match(entry.name)
        self.guide = _guide(entry.name)
        self.match = self.script.cut_short(0)
        """What has been played so far."""
        self._played: list[int] = []
        """The script's steps, in the order in which they were played."""
        self._has_said_farewell = False

    @property
    def _steps_left(self) -> list[int]:
        return [step for step in range(1, self.script.step + 1) if step not in self._played]

    @property
    def stage(self) -> Stage:
        if not self._played:
            return Stage.WELCOME
        if not self._steps_left:
            return Stage.FAREWELL if self._has_said_farewell else Stage.READING
        if self.match.state.to_act == LEARNER:
            return Stage.TASK
        return Stage.READING if self.note else Stage.WATCHING

    @property
    def note(self) -> str:
        """What the learner should know at this point."""
        steps_left = self._steps_left
        return self.script.note(steps_left[0] - 1 if steps_left else self.script.step)

    @property
    def progress(self) -> str:
        """Such as "3/14": which of the learner's moves comes next."""
        tasks = len(self.guide.tasks)
        done = len([step for step in self._played if str(step) in self.guide.tasks])
        return f"{min(done + 1, tasks)}/{tasks}"

    @property
    def next_action(self) -> Action:
        return self._action_at(self._steps_left[0])

    @property
    def _task(self) -> _Task:
        return self.guide.tasks[str(self._steps_left[0])]

    def _action_at(self, step: int) -> Action:
        return self.script.events[step - 1].action

    def how_by_keys(self, keys: dict[str, str], voice: Voice) -> str:
        """How to make the next move, given the key of each command."""
        return self._task.keys.format_map(keys | _names_in(self.next_action, voice))

    def how_by_typing(self) -> str:
        return self._task.typed

    def go_on(self) -> None:
        """Passes whatever is not the learner's move: the welcome, a note, or another's move."""
        if steps_left := self._steps_left:
            self._play(steps_left[0])
        else:
            self._has_said_farewell = True

    def attempt(self, action: Action, voice: Voice) -> None:
        """Plays the learner's move, or raises a Refusal that says what is wrong with it."""
        state, _ = self.match.engine.apply(self.match.state, action)
        if state == self.match.states[-2]:
            self._take_back()
        elif steps := self._steps_for(action, state.hands[LEARNER]):
            for step in steps:
                self._play(step)
        else:
            raise Refusal(self._why_not(action, voice))

    def _play(self, step: int) -> None:
        self.match.play(self._action_at(step))
        self._played.append(step)

    def _take_back(self) -> None:
        self._played.pop()
        self.match = self.match.cut_short(self.match.step - 1)

    def _steps_for(self, action: Action, hand_after: CardSet) -> list[int]:
        """The steps of the script that a move stands for, if the rest can still follow them.

        The moves of a turn may come in any order, and one may do the work of several.
        """
        if self._task.is_blind and type(action) is type(self.next_action):
            return self._steps_left[:1]
        alike = [step for step in self._turn_left() if type(self._action_at(step)) is type(action)]
        steps = [step for step in alike if _is_same(self._action_at(step), action)][:1]
        if not steps:
            put_down = self.match.state.hands[LEARNER] & ~hand_after
            parts = [step for step in alike if self._put_down_at(step) & put_down]
            if len(parts) > 1 and sum(map(self._put_down_at, parts)) == put_down:
                steps = parts
        rest = [step for step in self._steps_left if step not in steps]
        return steps if self._ends_as_planned([*steps, *rest]) else []

    def _turn_left(self) -> list[int]:
        """The learner's steps that come before another player's next."""
        events = self.script.events
        return list(takewhile(lambda step: events[step - 1].seat == LEARNER, self._steps_left))

    def _put_down_at(self, step: int) -> CardSet:
        states = self.script.states
        return states[step - 1].hands[LEARNER] & ~states[step].hands[LEARNER]

    def _ends_as_planned(self, steps: list[int]) -> bool:
        state = self.match.state
        try:
            for step in steps:
                state, _ = self.match.engine.apply(state, self._action_at(step))
        except Refusal:
            return False
        planned = self.script.state
        return state.hands == planned.hands and state.scores == planned.scores

    def _why_not(self, action: Action, voice: Voice) -> str:
        mistakes = [*self._task.mistakes, *self.guide.mistakes]
        mistake = next(one for one in mistakes if one.fits(action.line()))
        return f"Taken back. {mistake.why.format_map(_names_in(action, voice))}"

    def sequels(self, name: str) -> list[Sequel]:
        """What a learner of this name might do next, the likeliest first."""
        found = []
        entries = [entry for entry in lesson_titles() if entry.game is self.entry.game]
        if later := entries[entries.index(self.entry) + 1 :]:
            title = f"Next lesson: {later[0].title}"
            found.append(Sequel(NEXT_LESSON, title, lambda: Lesson(later[0])))
        if not self.match.is_over:
            found.append(Sequel("finish", "Play this round to its end", lambda: self._rest(name)))
        found.append(Sequel("play", "Play a real match", lambda: self._real_match(name)))
        found.append(Sequel("again", "Take this lesson again", lambda: Lesson(self.entry)))
        return found

    def _rest(self, name: str) -> Match:
        seats = list(self.script.header.seats)
        if person(name) not in map(person, self.script.header.names):
            seats[LEARNER] = Seat(name=name)
        return branch(self.script, self.script.step, seats)

    def _real_match(self, name: str) -> Match:
        """A short match by the lesson's rules, against the gentlest bots."""
        header = self.script.header
        bots = [f"bot:{LEVELS[0]}" for _ in header.seats[1:]]
        rules = {**header.rules, **self.entry.game.daily_rules}
        return new_match(self.entry.game, seats_for([name, *bots]), rules)


def _is_same(one: Action, other: Action) -> bool:
    """Whether two actions are one move, in whatever order they name their cards."""

    def in_order(line: Json) -> Json:
        return {
            key: sorted(value) if isinstance(value, list) else value for key, value in line.items()
        }

    return in_order(one.line()) == in_order(other.line())


def _names_in(action: Action, voice: Voice) -> dict[str, str]:
    """What `{card}` and `{rank}` stand for in a guide, in the words of the learner's own deck."""
    line = action.line()
    names = {}
    if "card" in line:
        names["card"] = voice.card(parse_card(line["card"]))
    if "rank" in line:
        names["rank"] = voice.plural(RANKS.index(line["rank"]))
    return names
