"""The coach's judgements laid over a replay, and a marked move played again."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import Judgement, RoundReview, grade_of, seat_summaries
from parlour.core.match import Match
from parlour.core.text import capitalised
from parlour.play.coaching import can_review, check_reviewable, judge_attempt, review_round
from parlour.play.playhead import Hands
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, Ink
from parlour.tui.modes.branching import offer_branch
from parlour.tui.modes.playing import Playing
from parlour.tui.modes.replaying import Replaying
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.skill import paint_skill_and_luck
from parlour.tui.screens.furniture import Line
from parlour.tui.screens.match import GENERAL, SCORES, TABLE, MatchScreen, Mode, Offered, Talk

_SIGNS: dict[str | None, tuple[str, Ink]] = {
    "inaccuracy": ("?!", STRONG),
    "mistake": ("?", ACCENT),
    "blunder": ("??", BAD),
}
_NO_MISTAKES = "The review found no mistakes by the players in view."


class Reviewing(Mode):
    def __init__(self, replaying: Replaying, *, at_once: bool = False) -> None:
        """At once, it opens on the summary from the end of a match, and on the next marked move from anywhere else."""
        self._replaying, self._head, self._match = replaying, replaying.head, replaying.head.match
        replaying.marks = self._marks
        self._reviews: dict[int, RoundReview] = {}
        self._is_on = False
        self._at_once = at_once
        self._answered: int | None = None
        self._wanted: Callable[[], None] | None = None
        """A jump that is waiting for more rounds to be reviewed."""

    def enter(self) -> None:
        if self._at_once and self._head.step == self._match.step:
            self._turn_on()
            self.screen.page = SCORES
        elif self._at_once:
            self._turn_on()
            self._wanted = self._jump_within_the_round

    def _turn_on(self) -> None:
        check_reviewable(self._match)
        if not self._head.rounds_to_review:
            raise Refusal("A round is reviewed once it is over.")
        self._replaying.pause()
        if not self._is_on:
            self._is_on = True
            self.screen.in_background(self._review_each_round)

    async def _review_each_round(self) -> None:
        screen, rounds = self.screen, self._head.rounds_to_review
        while waiting := [number for number in rounds if number not in self._reviews]:
            number = min(waiting, key=lambda number: (number - screen.scene.view.round) % len(rounds))
            self._reviews[number] = await screen.parlour.account.coached(review_round, self._match, number)
            if self._wanted:
                screen.attempt(self._wanted)
            screen.redraw()

    def _is_shown(self, judgement: Judgement) -> bool:
        """Only for hands in sight, since a reason gives cards away. Bots are left out when people played."""
        if judgement.grade is None or judgement.by is not None:
            return False
        if self._head.viewpoint is not Hands.ALL:
            return judgement.seat == self._head.viewpoint
        return judgement.seat in self._match.people or not self._match.people

    def _marked(self, number: int) -> list[Judgement]:
        return list(filter(self._is_shown, self._reviews[number].judgements)) if number in self._reviews else []

    @property
    def _judgement(self) -> Judgement | None:
        return next((one for one in self._marked(self.screen.scene.view.round) if one.step == self._head.step), None)

    def _this_mark(self) -> Judgement:
        self._turn_on()
        if self._judgement is None:
            key = self.screen.keymap.shown("next_mistake")
            raise Refusal(f"This move is not marked. Press {key} for the next that is.")
        return self._judgement

    def uses_up(self, key: str) -> bool:
        self._wanted = None
        return False

    def commands(self, below: list[str]) -> list[str]:
        return [*below, "review", "next_mistake", "previous_mistake", "worst_mistake", "try_again", "answer"]

    def handler(self, command: str) -> Callable[[], object] | None:
        if command == "play_from_here" and (mark := self._judgement):
            return partial(offer_branch, self.screen.parlour, self._head, mark.start, "from just before this move")
        return super().handler(command)

    def do_review(self) -> None:
        was_on = self._is_on
        self._turn_on()
        self.screen.page = SCORES if was_on and self.screen.page != SCORES else TABLE

    def do_answer(self) -> None:
        self._answered = self._this_mark().step

    def do_try_again(self) -> None:
        self.screen.app.push_screen(try_again(self._match, self._this_mark()))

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
            steps = [one.step for one in self._marked(number)][::direction]
            if ahead := [step for step in steps if away or (step - self._head.step) * direction > 0]:
                self._go_to(ahead[0])
                return
        raise Refusal(_NO_MISTAKES)

    def do_previous_mistake(self) -> None:
        self.do_next_mistake(-1)

    def do_worst_mistake(self) -> None:
        self._turn_on()
        self._wanted = self.do_worst_mistake if len(self._reviews) < len(self._head.rounds_to_review) else None
        if not self._wanted:
            marked = [one for number in self._reviews for one in self._marked(number)]
            if not marked:
                raise Refusal(_NO_MISTAKES)
            self._go_to(max(marked, key=lambda one: one.loss).step)

    def _jump_within_the_round(self) -> None:
        self._wanted = None
        if marked := self._marked(self.screen.scene.view.round):
            self._go_to(marked[0].step)

    def _go_to(self, step: int) -> None:
        self.screen.page = TABLE
        self._replaying.go_to(step)

    def _marks(self) -> Mapping[int, tuple[str, Ink]]:
        return {one.step: _SIGNS[one.grade] for one in self._marked(self.screen.scene.view.round)}

    def talk(self, below: Talk) -> Talk:
        sentence, judgement, key = below[0], self._judgement, self.screen.keymap.shown
        if judgement and self.screen.page != SCORES:
            sign, ink = _SIGNS[judgement.grade]
            cost = f"about {judgement.loss:.0f} points"
            if self._answered == self._head.step:
                return [sentence, (f"{sign} Better by {cost}: {judgement.reason}", GOOD)]
            verdict = f"{sign} {capitalised(judgement.grade or '')}: {cost}, by the bot's estimate."
            invitation = f"Try it again ({key('try_again')}), or see the better move ({key('answer')})."
            return [sentence, (f"{verdict} {invitation}", ink)]
        if not self._is_on or (self._match.note(self._head.step) and not self._wanted):
            return below
        if len(self._reviews) < (rounds := len(self._head.rounds_to_review)):
            return [sentence, (f"Reviewing: {len(self._reviews)} of {rounds} rounds done…", QUIET)]
        return [sentence, ("Reviewed, by the expert bot's estimates: ?! inaccuracy, ? mistake, ?? blunder.", QUIET)]

    def offered(self, below: Offered) -> Offered:
        if not self._is_on:
            return [*below[:-1], *[("review", "review")] * can_review(self._match.game), below[-1]]
        on_mark = (
            [("try_again", "try again"), ("answer", "better move")] if self._judgement else [("review", "summary")]
        )
        return [
            ("step_back", "step"),
            ("worst_mistake", "worst"),
            ("next_mistake", "next mistake"),
            *on_mark,
            below[-1],
        ]

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        if not self._is_on or self.screen.page != SCORES:
            return False
        seats = len(self.screen.scene.seats)
        above, below = area.split_horizontal(-seats - 3)
        if above.height >= seats + 4:
            self.screen.paint_scores(canvas, above)
        finished = [review for number, review in self._reviews.items() if number <= len(self._match.results)]
        paint_skill_and_luck(
            canvas, below if above.height >= seats + 4 else area, seat_summaries(self._match, finished)
        )
        return True


def try_again(match: Match, judgement: Judgement) -> MatchScreen:
    trying = TryAgain(match, judgement)
    return MatchScreen(match, Playing(trying.perform), trying)


class TryAgain(Mode):
    """A marked move, played again before the answer is shown. Nothing here is saved."""

    def __init__(self, match: Match, judgement: Judgement) -> None:
        self._original, self._judgement = match, judgement
        self._tried: list[Action] = []
        self._verdict: Line | None = None
        self._is_answered = False

    def enter(self) -> None:
        self.screen.match, self._tried, self._verdict = self._original.cut_short(self._judgement.start), [], None
        self._show()

    def _show(self) -> None:
        self._is_answered = False
        self.screen.show(self._judgement.seat, self.screen.match.step, self._judgement.seat)

    def perform(self, action: Action, by: str | None) -> None:
        self.screen.match.play(action)
        self._tried.append(action)
        self._show()
        self.screen.parlour.errand(
            partial(judge_attempt, self._original, self._judgement.start, self._tried), self._judge
        )

    def _judge(self, loss: float | None) -> None:
        if loss is not None and grade_of(loss) is None:
            self._verdict = "Yes! That is as good as the bot's own choice.", GOOD
        elif loss is not None:
            better = "Better, but that" if loss < self._judgement.loss - 0.5 else "That"
            self._verdict = f"{better} gives away about {loss:.0f} points, by the bot's estimate.", BAD

    def do_hint(self) -> None:
        self.enter()
        self.screen.board.point_at(self._judgement.best[0])
        self._is_answered = True

    def uses_up(self, key: str) -> bool:
        keymap, self._is_answered = self.screen.keymap, False
        if self._verdict is None or keymap.command_for(key, ["hint", *GENERAL]):
            return False
        if key not in keymap.keys["confirm"]:
            raise Refusal(f"Press {keymap.shown('confirm')} for another try.")
        self.enter()
        return True

    def status(self, below: str) -> str:
        return "try again"

    def talk(self, below: Talk) -> Talk:
        prompt = (self._judgement.reason, STRONG) if self._is_answered else below[1]
        return [below[0], self._verdict] if self._verdict else [("Find a better move than was played.", STRONG), prompt]

    def offered(self, below: Offered) -> Offered:
        own = [("confirm", "another try")] if self._verdict else self.screen.board.offered()
        return [*own, ("hint", "better move"), ("back", "replay")]
