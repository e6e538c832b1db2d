"""A marked move, played again before its answer is shown. No move made here is saved."""

from functools import partial

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.play.trial import Feedback, Trial
from parlour.tui.look import BAD, GOOD, STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.comparing import Comparing
from parlour.tui.match.modes.playing import Playing
from parlour.tui.match.screen import GENERAL, MatchScreen


class TryAgain(Comparing):
    title = "try again"
    onwards = "another try"
    """Where Enter leads once the answer has been shown."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._task = ""
        self._verdict: Line | None = None

    def on_a_screen(self) -> MatchScreen:
        return MatchScreen(self._trial.position, Playing(self._perform), self)

    def enter(self) -> None:
        self._start_again()
        self._task = self._trial.task(self.screen.scene.voice)

    def _start_again(self) -> None:
        self._verdict = None
        self.comparison = None
        self._trial.start_again()
        self._show_the_position()

    def _show_the_position(self) -> None:
        seat = self._trial.mistake.seat
        self.screen.match = self._trial.position
        self.screen.show(seat, self._trial.position.step, seat)

    def _perform(self, action: Action, by: str | None) -> None:
        finished = self._trial.play(action)
        if finished is None:
            self._show_the_position()
        else:
            self.screen.parlour.run_blocking(partial(self._trial.judge, finished), self._judged)

    def _judged(self, feedback: Feedback) -> None:
        self._start_again()
        self._verdict = Line(feedback.words, GOOD if feedback.is_right else BAD)
        if feedback.is_right:
            self._show_the_answer()
        self.tried(is_right=feedback.is_right)

    def do_hint(self) -> None:
        if self.comparison is None:
            self._start_again()
            self._verdict = BLANK
            self._show_the_answer()
            self.tried(is_right=False)

    def _show_the_answer(self) -> None:
        mistake = self._trial.mistake
        self.screen.board.point_at(mistake.best[0])
        self.explain(mistake, partial(self._trial.answer, self.screen.scene.voice))

    def tried(self, *, is_right: bool) -> None:
        """Called after each try. To ask for the answer counts as a wrong one."""

    def go_on(self) -> None:
        """Called for Enter, once the answer has been shown."""
        self._start_again()

    def intercept(self, key: str) -> bool:
        keymap = self.screen.keymap
        if self._verdict is None or keymap.command_for(key, ["hint", *GENERAL]):
            return False
        is_confirm = key in keymap.keys["confirm"]
        if self.comparison is None:
            self._start_again()
            return is_confirm
        if not is_confirm:
            raise Refusal(f"Press {keymap.shown('confirm')} for {self.onwards}.")
        self.go_on()
        return True

    def bind(self, controls: Controls) -> None:
        controls.commands["hint"] = self.do_hint
        if self.comparison:  # Otherwise the first press would only drop the answer's pointer.
            controls.commands["back"] = self.screen.do_back

    def describe(self, parts: Description) -> None:
        parts.status = self.title
        if self.comparison:
            parts.news = self._verdict or BLANK
            parts.keys = {"back": "leave", "confirm": self.onwards}
            super().describe(parts)
            return
        if self._verdict:
            parts.news = self._verdict
            parts.prompt = Line("Have another try.", STRONG)
        else:
            parts.news = Line(self._task, STRONG)
            self.make_room_for_words(parts)
        parts.keys = self.screen.board.key_labels()
        parts.keys.setdefault("back", "leave")
        parts.keys["hint"] = "answer"
