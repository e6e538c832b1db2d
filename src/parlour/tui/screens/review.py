"""A replay with the coach's judgements laid over it."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.findings import Judgement, RoundReview, seat_summaries
from parlour.core.match import Match
from parlour.core.text import capitalised
from parlour.play.coaching import can_review, check_reviewable, review_round
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, Ink
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.skill import paint_skill_and_luck
from parlour.tui.screens.replay import ALL_HANDS, ReplayScreen
from parlour.tui.screens.table import SCORES, TABLE, Talk
from parlour.tui.screens.try_again import TryAgain

_SIGNS: dict[str | None, tuple[str, Ink]] = {
    "inaccuracy": ("?!", STRONG),
    "mistake": ("?", ACCENT),
    "blunder": ("??", BAD),
}
_COMMANDS = ("review", "next_mistake", "previous_mistake", "worst_mistake", "try_again", "answer")
_NO_MISTAKES = "The review found no mistakes by the players in view."
# One for the whole process, so that many guests' reviews cannot crowd out the tables.
_COACH = ThreadPoolExecutor(1, "coach")


class ReviewScreen(ReplayScreen):
    def __init__(self, match: Match, step: int = 0, *, review: bool = False) -> None:
        super().__init__(match, match.step if review else step)
        self._reviews: dict[int, RoundReview] = {}
        self._is_on = review
        self._answered: int | None = None
        self._wanted: Callable[[], None] | None = None
        """A jump that is waiting for more rounds to be reviewed."""
        if review:
            self.page = SCORES

    def opened(self) -> None:
        super().opened()
        if self._is_on:
            self.in_background(self._review_each_round)

    async def _review_each_round(self) -> None:
        rounds = range(1, len(self.match.deals) + 1)
        while waiting := [number for number in rounds if number not in self._reviews]:
            number = min(waiting, key=lambda number: (number - self.scene.view.round) % len(rounds))
            loop = asyncio.get_running_loop()
            self._reviews[number] = await loop.run_in_executor(_COACH, review_round, self.match, number)
            if self._wanted:
                self.attempt(self._wanted)
            self.redraw()

    def commands(self) -> list[str]:
        return [*super().commands(), *_COMMANDS]

    def _is_shown(self, judgement: Judgement) -> bool:
        """Only for hands in sight, since a reason gives cards away. Bots are left out when people played."""
        if judgement.grade is None or judgement.by is not None:
            return False
        if self.viewpoint != ALL_HANDS:
            return judgement.seat == self.viewpoint
        seats = self.match.header.seats
        return seats[judgement.seat].bot is None or all(seat.bot for seat in seats)

    def _marked(self, number: int) -> list[Judgement]:
        return list(filter(self._is_shown, self._reviews[number].judgements)) if number in self._reviews else []

    @property
    def judgement(self) -> Judgement | None:
        return next((one for one in self._marked(self.scene.view.round) if one.step == self.step), None)

    def run(self, command: str) -> None:
        self._wanted = None
        if command not in _COMMANDS:
            super().run(command)
            return
        check_reviewable(self.match)
        self.pause()
        was_on, self._is_on = self._is_on, True
        if not was_on:
            self.in_background(self._review_each_round)
        if command == "review":
            self.page = SCORES if was_on and self.page != SCORES else TABLE
        elif command in ("next_mistake", "previous_mistake"):
            self._jump(1 if command == "next_mistake" else -1)
        elif command == "worst_mistake":
            self._jump_to_the_worst()
        elif (judgement := self.judgement) is None:
            raise Refusal(f"This move is not marked. Press {self.keymap.shown('next_mistake')} for the next that is.")
        elif command == "answer":
            self._answered = self.step
        else:
            self.app.push_screen(TryAgain(self.match, judgement))

    def _jump(self, direction: int) -> None:
        """To the next marked move, going round at the ends."""
        rounds, here = len(self.match.deals), max(self.scene.view.round, 1)
        self._wanted = None
        for away in range(rounds + 1 if rounds else 0):
            number = (here - 1 + away * direction) % rounds + 1
            if number not in self._reviews:
                self._wanted = partial(self._jump, direction)
                return
            steps = [one.step for one in self._marked(number)][::direction]
            if ahead := [step for step in steps if away or (step - self.step) * direction > 0]:
                self.page = TABLE
                self.go_to(ahead[0])
                return
        raise Refusal(_NO_MISTAKES)

    def _jump_to_the_worst(self) -> None:
        self._wanted = self._jump_to_the_worst if len(self._reviews) < len(self.match.deals) else None
        if self._wanted:
            return
        marked = [one for number in self._reviews for one in self._marked(number)]
        if not marked:
            raise Refusal(_NO_MISTAKES)
        self.page = TABLE
        self.go_to(max(marked, key=lambda one: one.loss).step)

    def marks(self) -> Mapping[int, tuple[str, Ink]]:
        return {one.step: _SIGNS[one.grade] for one in self._marked(self.scene.view.round)}

    def talk(self) -> Talk:
        sentence, note = super().talk()
        judgement, key = self.judgement, self.keymap.shown
        if judgement and self.page != SCORES:
            sign, ink = _SIGNS[judgement.grade]
            cost = f"about {judgement.loss:.0f} points"
            if self._answered == self.step:
                return [sentence, (f"{sign} Better by {cost}: {judgement.reason}", GOOD)]
            verdict = f"{sign} {capitalised(judgement.grade or '')}: {cost}, by the bot's estimate."
            invitation = f"Try it again ({key('try_again')}), or see the better move ({key('answer')})."
            return [sentence, (f"{verdict} {invitation}", ink)]
        if not self._is_on or (note[0] and not self._wanted):
            return [sentence, note]
        if len(self._reviews) < len(self.match.deals):
            return [sentence, (f"Reviewing: {len(self._reviews)} of {len(self.match.deals)} rounds done…", QUIET)]
        return [
            sentence,
            ("Reviewed, by the expert bot's estimates: ?! inaccuracy, ? mistake, ?? blunder.", QUIET),
        ]

    def offered(self) -> list[tuple[str, str]]:
        if not self._is_on:
            return [*super().offered(), *[("review", "review")] * can_review(self.match.game)]
        on_mark = [("try_again", "try again"), ("answer", "better move")] if self.judgement else [("review", "summary")]
        return [("step_back", "step"), ("worst_mistake", "worst"), ("next_mistake", "next mistake"), *on_mark]

    def paint_scores(self, canvas: Canvas, area: Region) -> None:
        if not self._is_on:
            super().paint_scores(canvas, area)
            return
        seats = len(self.scene.seats)
        above, below = area.split_horizontal(-seats - 3)
        if above.height >= seats + 4:
            super().paint_scores(canvas, above)
        finished = [review for number, review in self._reviews.items() if number <= len(self.match.results)]
        paint_skill_and_luck(canvas, below if above.height >= seats + 4 else area, seat_summaries(self.match, finished))
