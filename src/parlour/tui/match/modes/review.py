"""The coach's judgements laid over a replay."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.findings import ROUGH, Judgement, RoundReview, marked
from parlour.core.text import capitalised
from parlour.play.coaching import can_review, is_rough, review_for, seats_in_review, shown
from parlour.tui.look import GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.match.modes.branching import offer_branch
from parlour.tui.match.modes.hints import Comparing
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.match.screen import TABLE, Offered, Talk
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

    def uses_up(self, key: str) -> bool:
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

    def clicked(self, spot: Spot) -> bool:
        if spot[0] == "entry" and isinstance(spot[1], int):
            self._cursor.at = spot[1]
            self._go_to(self._this_mark())
        return spot[0] == "entry"

    def commands(self, below: list[str]) -> list[str]:
        return [
            *below,
            "review",
            "next_mistake",
            "previous_mistake",
            "worst_mistake",
            "try_again",
            "answer",
        ]

    def handler(self, command: str) -> Callable[[], object] | None:
        if command == "play_from_here" and self._mark:
            return partial(
                offer_branch,
                self.screen.parlour,
                self._head,
                self._head.step,
                "from just before this move",
            )
        return super().handler(command)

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

    def status(self, below: str) -> str:
        if not self._is_on:
            return below
        if not self._is_done:
            return f"reviewing {len(self._reviews)}/{len(self._head.rounds_to_review)}"
        view = self.screen.scene.view
        return "review" if self._summary or (self._mark and view.open_hands is None) else below

    def talk(self, below: Talk) -> Talk:
        if not self._is_on:
            return below
        voice, key = self.screen.scene.voice, self.screen.keymap.shown
        if self._wanted:
            return [below[0], ("Looking for a marked move…", QUIET)]
        if self._summary:
            caution = (
                ROUGH if is_rough(self._match) else "All figures are the expert bot's estimates."
            )
            return [(caution, QUIET), (self._chosen().about, TEXT)]
        if (mark := self._mark) is None:
            return (
                below
                if below[1][0]
                else [below[0], ("On the timeline, ? is a mistake and ?? a blunder.", QUIET)]
            )
        (sign, ink), comparison = SIGNS[mark.grade], shown(mark, voice)
        verdict = f"{sign} {capitalised(mark.grade or '')} by {voice.whom(mark.seat)}, about {mark.loss:.0f} points"
        if self.comparison:
            return [
                (f"{verdict}: {mark.habit.words if mark.habit else ''}.", ink),
                (comparison.sentence, GOOD),
            ]
        played = next(row.move for row in comparison.rows if row.was_played)
        invitation = f"Try it again ({key('try_again')}), or see the options ({key('answer')})."
        return [
            (f"{verdict}.", ink),
            (f"Played: {played[0].lower()}{played[1:]}. {invitation}", STRONG),
        ]

    def offered(self, below: Offered) -> Offered:
        if not self._is_on:
            return [*below[:-1], *[("review", "review")] * can_review(self._match.game), below[-1]]
        jumps = [("worst_mistake", "worst"), ("next_mistake", "next")]
        if self._summary:
            return [*jumps, ("review", "table"), ("turn_back", "choose"), ("confirm", "look")]
        on_mark = [("try_again", "try again"), ("answer", "options")] * bool(self._mark)
        return [("step_back", "step"), below[-1], ("review", "summary"), *jumps, *on_mark]

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        if not self._summary:
            return super().paint_body(canvas, area)
        self._chosen()
        paint_entries(canvas, area, "Review", self._entries(), self._cursor.at)
        return True
