"""The coach's judgements laid over a replay."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.errors import ParlourError, Refusal
from parlour.core.findings import ROUGH, Judgement, marked
from parlour.core.text import capitalised
from parlour.core.voice import Voice
from parlour.play.coaching import (
    can_review,
    is_rough,
    move_played,
    review_for,
    seats_in_review,
    shown,
)
from parlour.play.trial import Trial
from parlour.tui.look import STRONG, TEXT
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.branching import offer_branch
from parlour.tui.match.modes.comparing import Comparing
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.match.screen import TABLE
from parlour.tui.paint.canvas import Canvas, Spot, width_of
from parlour.tui.paint.menu import Cursor
from parlour.tui.paint.skill import (
    SIGNS,
    GradeSign,
    SkillEntry,
    line_width,
    paint_entries,
    review_entries,
    stops_in,
)

_NO_MISTAKES = "The review found no mistakes by the players in view."
_ESTIMATES = "All figures are the expert bot's estimates."
_ROUNDS_A_FRAME = 4
"""A frame for every round of a long review would take a tenth of a server's time."""


class _SummarySources(NamedTuple):
    """What the summary's lines were made from. They are made again when this changes."""

    batches_reviewed: int
    """Counted in batches of `_ROUNDS_A_FRAME`, since a move at any table can ask for a frame."""
    is_done: bool
    rounds_finished: int
    seats: list[int]
    voice: Voice
    width: int


class Reviewing(Comparing):
    """Adds the review's marks, its summary and its keys to a replay.

    A mark lies on the position before its move, so that the move can be tried again.
    """

    def __init__(self, replaying: Replaying, *, at_once: bool = False) -> None:
        """With `at_once`, it opens on the summary, or in mid-match on the round's first mark."""
        self._replaying = replaying
        self._head = replaying.head
        self._match = replaying.head.match
        replaying.marks = self._marks
        self._at_once = at_once
        self._is_on = False
        self._reviews = replaying.head.reviews
        """By round. The list of moments shares them, and may add to them."""
        self._is_summary_open = False
        self._summary: list[SkillEntry] = []
        self._summary_sources: _SummarySources | None = None
        self._cursor = Cursor()
        self._toured: list[Judgement] = []
        """The marks that an unbroken run of presses for the worst has gone to."""
        self._waiting_jump: Callable[[], None] | None = None
        """A jump that cannot be made until more rounds have been reviewed."""

    def enter(self) -> None:
        if self._at_once and self._head.step == self._match.step:
            self.do_review()
        elif self._at_once:
            self._turn_on()
            self._waiting_jump = self._jump_within_the_round

    # Reviewing in the background

    def _turn_on(self) -> None:
        seats_in_review(self._head)  # Refuses if there is nothing to review.
        self._replaying.pause()
        if not self._is_on:
            self._is_on = True
            self.screen.in_background(self._review_each_round)

    async def _review_each_round(self) -> None:
        screen = self.screen
        while number := self._next_to_review():
            try:
                review = await review_for(screen.parlour.account, self._match, number)
            except ParlourError:
                self._turn_off()
                raise
            self._reviews[number] = review
            is_awaited = self._waiting_jump or number == self._round or self._is_done
            if self._waiting_jump:
                screen.attempt(self._waiting_jump)
            if is_awaited or len(self._reviews) % _ROUNDS_A_FRAME == 1:
                screen.redraw()
        if self._waiting_jump:
            screen.attempt(self._waiting_jump)

    def _turn_off(self) -> None:
        """Goes back to a plain replay, so that the review can be asked for again."""
        self._is_on = False
        self._is_summary_open = False
        self._waiting_jump = None

    def _next_to_review(self) -> int | None:
        """Returns the round in sight, then those after it, and then those before."""
        waiting = [number for number in self._head.rounds_to_review if number not in self._reviews]
        from_here = [number for number in waiting if number >= self._round]
        return next(iter(from_here or waiting), None)

    @property
    def _is_done(self) -> bool:
        return self._next_to_review() is None

    # Marks

    @property
    def _round(self) -> int:
        return int(self.screen.scene.view.round)

    def _marked(self, number: int) -> list[Judgement]:
        """Returns a round's marked moves, worst first."""
        if not self._is_on or number not in self._reviews:
            return []
        return marked([self._reviews[number]], seats_in_review(self._head))

    @property
    def _mark(self) -> Judgement | None:
        """The marked move that comes next from the position in sight."""
        here = (move for move in self._marked(self._round) if move.start == self._head.step)
        return next(here, None)

    def _marks(self) -> Mapping[int, GradeSign]:
        return {move.start: SIGNS[move.grade] for move in self._marked(self._round)}

    def _chosen_mark(self) -> Judgement:
        """Returns the mark under the summary's cursor or on the table, or raises a Refusal."""
        self._turn_on()
        mark = self._chosen_entry().move if self._is_summary_open else self._mark
        if mark is None:
            key = self.screen.keymap.shown("next_mistake")
            raise Refusal(f"No marked move comes next. Press {key} to go to one.")
        return mark

    def go_to_move(self, mark: Judgement) -> None:
        """Shows the position from its player's own seat. Options that are open stay open."""
        self._turn_on()
        were_options_open = self.comparison is not None
        self.screen.page = TABLE
        self._is_summary_open = False
        self._head.go_to(mark.start)
        self.screen.show(mark.seat, mark.start, self._replaying.you)
        if were_options_open:
            self._open_the_options(mark)

    def _open_the_options(self, mark: Judgement) -> None:
        self.explain(mark, partial(shown, mark, self.screen.scene.voice))

    # The summary

    def _entries(self) -> list[SkillEntry]:
        sources = _SummarySources(
            batches_reviewed=ceil(len(self._reviews) / _ROUNDS_A_FRAME),
            is_done=self._is_done,
            rounds_finished=len(self._match.results),
            seats=seats_in_review(self._head),
            voice=self.screen.scene.voice,
            width=line_width(self.screen.canvas_widget.canvas.area),
        )
        if sources != self._summary_sources:
            self._summary_sources = sources
            self._summary = review_entries(
                self._reviews, sources.rounds_finished, sources.seats, sources.voice, sources.width
            )
        return self._summary

    def _chosen_entry(self) -> SkillEntry:
        entries = self._entries()
        stops = stops_in(entries)
        self._cursor.go_to(self._cursor.at, len(stops))
        return entries[stops[self._cursor.at]] if stops else SkillEntry()

    # Keys

    def shown(self, *, moved: bool) -> None:
        self.comparison = None
        if moved:
            self._is_summary_open = False

    def intercept(self, key: str) -> bool:
        keys = self.screen.keymap.keys
        self._waiting_jump = None
        if key not in keys["worst_mistake"]:
            self._toured = []
        if not self._is_summary_open:
            return False
        if key in (*keys["next_page"], *keys["previous_page"]):
            self._is_summary_open = False
            return True
        if key in keys["confirm"]:
            self.go_to_move(self._chosen_mark())
            return True
        return self._cursor.press(key, len(stops_in(self._entries())))

    def _tap_entry(self, spot: Spot) -> None:
        if isinstance(spot.value, int):
            self._cursor.at = spot.value
            self.go_to_move(self._chosen_mark())

    def bind(self, controls: Controls) -> None:
        controls.taps["entry"] = self._tap_entry
        controls.commands |= {
            "review": self.do_review,
            "next_mistake": self.do_next_mistake,
            "previous_mistake": self.do_previous_mistake,
            "worst_mistake": self.do_worst_mistake,
            "try_again": self.do_try_again,
            "answer": self.do_answer,
        }
        if self._mark:
            controls.commands["play_from_here"] = self._play_from_before_the_mark

    def _play_from_before_the_mark(self) -> None:
        offer_branch(self.screen.parlour, self._head, self._head.step, "from just before this move")

    def do_review(self) -> None:
        self._turn_on()
        self.screen.page = TABLE
        self.comparison = None
        self._is_summary_open = not self._is_summary_open

    def do_answer(self) -> None:
        mark = self._chosen_mark()
        was_open = self.comparison is not None
        self.comparison = None
        self.go_to_move(mark)
        if not was_open:
            self._open_the_options(mark)

    def do_try_again(self) -> None:
        trial = Trial(self._match, self._chosen_mark())
        self.screen.app.push_screen(TryAgain(trial).on_a_screen())

    def _jump_within_the_round(self) -> None:
        self._waiting_jump = None
        marks = self._marked(self._round)
        if not marks:
            raise Refusal("The review found no mistakes in this round.")
        self.go_to_move(min(marks, key=lambda move: move.start))

    def do_next_mistake(self, direction: int = 1) -> None:
        """Goes to the next mark, or with -1 to the one before. It wraps round at the ends."""
        self._turn_on()
        self._waiting_jump = None
        rounds = len(self._head.rounds_to_review)
        here = min(max(self._round, 1), rounds)
        for rounds_away in range(rounds + 1):
            number = (here - 1 + rounds_away * direction) % rounds + 1
            if number not in self._reviews:
                self._waiting_jump = partial(self.do_next_mistake, direction)
                return
            ahead = self._marked(number)
            if rounds_away == 0:
                ahead = [move for move in ahead if (move.start - self._head.step) * direction > 0]
            if ahead:
                self.go_to_move(min(ahead, key=lambda move: move.start * direction))
                return
        raise Refusal(_NO_MISTAKES)

    def do_previous_mistake(self) -> None:
        self.do_next_mistake(-1)

    def do_worst_mistake(self) -> None:
        """Goes to the worst mark found so far, and on each further press to the next worst."""
        self._turn_on()
        self._waiting_jump = None
        marks = marked(self._reviews.values(), seats_in_review(self._head))
        left = [move for move in marks if move not in self._toured]
        if left:
            self._toured.append(left[0])
            self.go_to_move(left[0])
        elif not self._is_done:
            self._waiting_jump = self.do_worst_mistake
        elif self._toured:
            raise Refusal("That was the last of the marked moves.")
        else:
            raise Refusal(_NO_MISTAKES)

    # What is shown

    def describe(self, parts: Description) -> None:
        self._describe_keys(parts)
        if not self._is_on:
            return
        self._describe_move(parts)
        super().describe(parts)
        is_seen_by_its_player = self._mark and self.screen.scene.view.open_hands is None
        if not self._is_done:
            parts.status = f"reviewing {len(self._reviews)}/{len(self._head.rounds_to_review)}"
        elif self._is_summary_open or is_seen_by_its_player:
            parts.status = "review"
        if self._is_summary_open:
            parts.body = self._paint_summary

    def _describe_move(self, parts: Description) -> None:
        if self._waiting_jump:
            parts.prompt = Line("Looking for a marked move…")
        elif self._is_summary_open:
            parts.news = Line(ROUGH if is_rough(self._match) else _ESTIMATES)
            parts.prompt = Line(self._chosen_entry().about, TEXT)
        elif mark := self._mark:
            self._describe_mark(parts, mark)
        elif not parts.prompt.text:
            parts.prompt = Line("On the timeline, ? is a mistake and ?? a blunder.")

    def _describe_mark(self, parts: Description, mark: Judgement) -> None:
        voice = self.screen.scene.voice
        sign = SIGNS[mark.grade]
        grade = capitalised(mark.grade or "")
        verdict = f"{sign.text} {grade} by {voice.whom(mark.seat)}, about {mark.loss:.0f} points"
        if self.comparison:
            habit = mark.habit.words if mark.habit else ""
            news = f"{verdict}: {habit}."
            if width_of(news) > self.screen.size.width - 2:
                news = f"{sign.text} {capitalised(habit)}"
            parts.news = Line(news, sign.ink)
            return
        key = self.screen.keymap.shown
        invitation = f"Try it again ({key('try_again')}), or see why ({key('answer')})."
        parts.news = Line(f"{verdict}.", sign.ink)
        parts.prompt = Line(f"Played: {move_played(mark, voice)}. {invitation}", STRONG)
        self.make_room_for_words(parts)

    def _describe_keys(self, parts: Description) -> None:
        branch = {"play_from_here": parts.keys.pop("play_from_here")}
        jumps = {"worst_mistake": "worst", "next_mistake": "next"}
        if not self._is_on:
            if can_review(self._match.game):
                parts.keys["review"] = "review"
            parts.keys |= branch
        elif self._is_summary_open:
            parts.keys = {**jumps, "review": "table", "turn_back": "choose", "confirm": "look"}
        else:
            parts.keys = {"step_back": "step", **branch, "review": "summary", **jumps}
            if self._mark:
                answer = "hide" if self.comparison else "why"
                parts.keys |= {"try_again": "try again", "answer": answer}

    def _paint_summary(self, canvas: Canvas, area: Region) -> None:
        self._chosen_entry()  # Keeps the cursor within a summary that has grown or shrunk.
        paint_entries(canvas, area, "Review", self._entries(), self._cursor.at)
