"""The coach's judgements laid over a replay."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.findings import ROUGH, Judgement, RoundReview, marked
from parlour.core.text import capitalised
from parlour.play.coaching import can_review, is_rough, review_for, seats_in_review, shown
from parlour.tui.look import GOOD, STRONG, TEXT, Ink
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.branching import offer_branch
from parlour.tui.match.modes.hints import Comparing
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.match.screen import TABLE
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.menu import Cursor
from parlour.tui.paint.skill import (
    SIGNS,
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


class Reviewing(Comparing):
    """A mark lies on the position before its move."""

    def __init__(self, replaying: Replaying, *, at_once: bool = False) -> None:
        """At once, it opens on the summary from the end of a match, and elsewhere on the round's first marked move."""
        self._replaying, self._head, self._match = replaying, replaying.head, replaying.head.match
        replaying.marks = self._marks
        self._reviews: dict[int, RoundReview] = {}
        self._listed: tuple[object, list[SkillEntry]] = None, []
        """The summary's lines, after what they were made from."""
        self._is_on, self._at_once = False, at_once
        self._summary: Cursor | None = None
        """Its cursor, while it is open."""
        self._cursor = Cursor()
        self._toured: list[Judgement] = []
        """Where an unbroken run of presses for the worst has been."""
        self._wanted: Callable[[], None] | None = None
        """A jump that is waiting for more rounds to be reviewed."""

    def enter(self) -> None:
        if self._at_once and self._head.step == self._match.step:
            self.do_review()
        elif self._at_once:
            self._turn_on()
            self._wanted = self._jump_within_the_round

    def _jump_within_the_round(self) -> None:
        self._wanted = None
        if not (marks := self._marked(self.screen.scene.view.round)):
            raise Refusal("The review found no mistakes in this round.")
        self._go_to(min(marks, key=lambda one: one.start))

    def _turn_on(self) -> None:
        seats_in_review(self._head)
        self._replaying.pause()
        if not self._is_on:
            self._is_on = True
            self.screen.in_background(self._review_each_round)

    async def _review_each_round(self) -> None:
        screen, rounds = self.screen, self._head.rounds_to_review
        while waiting := [number for number in rounds if number not in self._reviews]:
            number = min(
                waiting, key=lambda number: (number - max(screen.scene.view.round, 1)) % len(rounds)
            )
            self._reviews[number] = await review_for(screen.parlour.account, self._match, number)
            is_news = (
                self._wanted is not None or number == screen.scene.view.round or len(waiting) == 1
            )
            if self._wanted:
                screen.attempt(self._wanted)
            if is_news or len(self._reviews) % _ROUNDS_A_FRAME == 1:
                screen.redraw()

    @property
    def _is_done(self) -> bool:
        return len(self._reviews) >= len(self._head.rounds_to_review)

    @property
    def _seats(self) -> list[int]:
        return seats_in_review(self._head)

    def _marked(self, number: int) -> list[Judgement]:
        """Worst first."""
        return marked([self._reviews[number]], self._seats) if number in self._reviews else []

    @property
    def _mark(self) -> Judgement | None:
        return next(
            (
                one
                for one in self._marked(self.screen.scene.view.round)
                if one.start == self._head.step
            ),
            None,
        )

    def _entries(self) -> list[SkillEntry]:
        width, finished = (
            line_width(self.screen.canvas_widget.canvas.area),
            len(self._match.results),
        )
        seats, voice = self._seats, self.screen.scene.voice
        if self._listed[0] != (wanted := (len(self._reviews), finished, seats, voice, width)):
            self._listed = wanted, review_entries(self._reviews, finished, seats, voice, width)
        return self._listed[1]

    def _chosen(self) -> SkillEntry:
        entries = self._entries()
        stops = stops_in(entries)
        self._cursor.go_to(self._cursor.at, len(stops))
        return entries[stops[self._cursor.at]] if stops else SkillEntry()

    def _this_mark(self) -> Judgement:
        self._turn_on()
        if (mark := self._chosen().move if self._summary else self._mark) is None:
            key = self.screen.keymap.shown("next_mistake")
            raise Refusal(f"No marked move comes next. Press {key} to go to one.")
        return mark

    def shown(self, *, moved: bool) -> None:
        self.comparison = None
        self._summary = None if moved else self._summary

    def intercept(self, key: str) -> bool:
        keys, self._wanted = self.screen.keymap.keys, None
        self._toured = self._toured if key in keys["worst_mistake"] else []
        if self._summary and key in (*keys["next_page"], *keys["previous_page"]):
            self._summary = None
        elif self._summary and key in keys["confirm"]:
            self._go_to(self._this_mark())
        else:
            return self._summary is not None and self._summary.press(
                key, len(stops_in(self._entries()))
            )
        return True

    def _tap_entry(self, spot: Spot) -> None:
        if isinstance(spot.value, int):
            self._cursor.at = spot.value
            self._go_to(self._this_mark())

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
        if self._is_on and self._mark:
            controls.commands["play_from_here"] = self._play_from_before_the_mark

    def _play_from_before_the_mark(self) -> None:
        offer_branch(self.screen.parlour, self._head, self._head.step, "from just before this move")

    def do_review(self) -> None:
        self._turn_on()
        self.screen.page, self._summary = TABLE, None if self._summary else self._cursor

    def do_answer(self) -> None:
        mark, was_open = self._this_mark(), self.comparison is not None and not self._summary
        self._go_to(mark)
        self.comparison = None if was_open else shown(mark, self.screen.scene.voice)

    def do_try_again(self) -> None:
        self.screen.app.push_screen(TryAgain(self._match, self._this_mark()).on_a_screen())

    def do_next_mistake(self, direction: int = 1) -> None:
        """Goes round at the ends."""
        self._turn_on()
        rounds = len(self._head.rounds_to_review)
        here, self._wanted = min(max(self.screen.scene.view.round, 1), rounds), None
        for away in range(rounds + 1):
            number = (here - 1 + away * direction) % rounds + 1
            if number not in self._reviews:
                self._wanted = partial(self.do_next_mistake, direction)
                return
            if ahead := [
                one
                for one in self._marked(number)
                if away or (one.start - self._head.step) * direction > 0
            ]:
                self._go_to(min(ahead, key=lambda one: one.start * direction))
                return
        raise Refusal(_NO_MISTAKES)

    def do_previous_mistake(self) -> None:
        self.do_next_mistake(-1)

    def do_worst_mistake(self) -> None:
        """The worst so far, and then each time the next worst."""
        self._turn_on()
        self._wanted = None
        if left := [
            one for one in marked(self._reviews.values(), self._seats) if one not in self._toured
        ]:
            self._toured.append(left[0])
            self._go_to(left[0])
        elif not self._is_done:
            self._wanted = self.do_worst_mistake
        else:
            raise Refusal(
                "That was the last of the marked moves." if self._toured else _NO_MISTAKES
            )

    def _go_to(self, mark: Judgement) -> None:
        """From its player's own seat. The options stay open from one mark to the next."""
        screen, was_open = self.screen, self.comparison is not None
        screen.page, self._summary = TABLE, None
        self._head.go_to(mark.start)
        screen.show(mark.seat, mark.start, self._replaying.you)
        self.comparison = shown(mark, screen.scene.voice) if was_open else None

    def _marks(self) -> Mapping[int, tuple[str, Ink]]:
        return {one.start: SIGNS[one.grade] for one in self._marked(self.screen.scene.view.round)}

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        self._describe_keys(parts)
        if not self._is_on:
            return
        self._describe_move(parts)
        is_seen_by_its_player = self._mark and self.screen.scene.view.open_hands is None
        if not self._is_done:
            parts.status = f"reviewing {len(self._reviews)}/{len(self._head.rounds_to_review)}"
        elif self._summary or is_seen_by_its_player:
            parts.status = "review"
        if self._summary:
            parts.body = self._paint_summary

    def _describe_move(self, parts: Description) -> None:
        if self._wanted:
            parts.prompt = Line("Looking for a marked move…")
        elif self._summary:
            is_a_rough_guide = is_rough(self._match)
            parts.news = Line(ROUGH if is_a_rough_guide else _ESTIMATES)
            parts.prompt = Line(self._chosen().about, TEXT)
        elif mark := self._mark:
            self._describe_mark(parts, mark)
        elif not parts.prompt.text:
            parts.prompt = Line("On the timeline, ? is a mistake and ?? a blunder.")

    def _describe_mark(self, parts: Description, mark: Judgement) -> None:
        voice = self.screen.scene.voice
        sign, ink = SIGNS[mark.grade]
        comparison = shown(mark, voice)
        grade = capitalised(mark.grade or "")
        verdict = f"{sign} {grade} by {voice.whom(mark.seat)}, about {mark.loss:.0f} points"
        if self.comparison:
            habit = mark.habit.words if mark.habit else ""
            parts.news = Line(f"{verdict}: {habit}.", ink)
            parts.prompt = Line(comparison.sentence, GOOD)
            return
        key = self.screen.keymap.shown
        played = next(row.move for row in comparison.rows if row.was_played)
        invitation = f"Try it again ({key('try_again')}), or see the options ({key('answer')})."
        parts.news = Line(f"{verdict}.", ink)
        parts.prompt = Line(f"Played: {played[0].lower()}{played[1:]}. {invitation}", STRONG)

    def _describe_keys(self, parts: Description) -> None:
        branch = {"play_from_here": parts.keys.pop("play_from_here")}
        jumps = {"worst_mistake": "worst", "next_mistake": "next"}
        if not self._is_on:
            if can_review(self._match.game):
                parts.keys["review"] = "review"
            parts.keys |= branch
        elif self._summary:
            parts.keys = {**jumps, "review": "table", "turn_back": "choose", "confirm": "look"}
        else:
            parts.keys = {"step_back": "step", **branch, "review": "summary", **jumps}
            if self._mark:
                parts.keys |= {"try_again": "try again", "answer": "options"}

    def _paint_summary(self, canvas: Canvas, area: Region) -> None:
        paint_entries(canvas, area, "Review", self._entries(), self._cursor.at)
