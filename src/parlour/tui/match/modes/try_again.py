"""A marked move, played again before its answer is shown. No move made here is saved."""

from functools import partial

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import LEAST_LOSS, Judgement
from parlour.core.match import Match
from parlour.play.coaching import judge_attempt, shown
from parlour.tui.look import BAD, GOOD, STRONG
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.hints import Comparing
from parlour.tui.match.modes.playing import Playing
from parlour.tui.match.screen import GENERAL, MatchScreen

_GOOD_ENOUGH = min(LEAST_LOSS.values()) / 2


class TryAgain(Comparing):
    """The action that completes a try is judged and never shown, since it could turn up hidden cards."""

    title, onwards = "try again", "another try"

    def __init__(self, match: Match, judgement: Judgement) -> None:
        self._match, self._judgement = match, judgement
        self._verdict: Line | None = None

    def on_a_screen(self) -> MatchScreen:
        return MatchScreen(self._match, Playing(self._perform), self)

    def enter(self) -> None:
        self._verdict = self.comparison = None
        self._show(self._match.cut_short(self._judgement.start))

    def _show(self, trial: Match) -> None:
        self.screen.match = trial
        self.screen.show(self._judgement.seat, trial.step, self._judgement.seat)

    def _perform(self, action: Action, by: str | None) -> None:
        before = self.screen.match
        trial = before.cut_short(before.step)
        trial.play(action)
        if (trial.state.phase, trial.state.to_act) == (before.state.phase, before.state.to_act):
            self._show(trial)
        else:
            self.screen.parlour.run_blocking(
                partial(judge_attempt, trial, self._judgement.start), self._judge
            )

    def _judge(self, attempt: Judgement | None) -> None:
        if attempt is None:
            raise Refusal("This try begins after the draw, so that cannot be taken back.")
        self.enter()
        if attempt.loss < _GOOD_ENOUGH:
            self._verdict = Line(
                "Yes! That is the best move."
                if not attempt.loss
                else "Yes! That is near the best.",
                GOOD,
            )
            self.comparison = shown(attempt, self.screen.scene.voice)
        else:
            better = "Better, but that" if attempt.loss < self._judgement.loss - 1 else "That"
            self._verdict = Line(f"{better} loses about {attempt.loss:.0f} points.", BAD)
        self.tried(is_right=self.comparison is not None)

    def do_hint(self) -> None:
        if self.comparison is None:
            self.enter()
            self.screen.board.point_at(self._judgement.best[0])
            self._verdict, self.comparison = (
                Line("The answer:", STRONG),
                shown(self._judgement, self.screen.scene.voice),
            )
            self.tried(is_right=False)

    def tried(self, *, is_right: bool) -> None:
        """To see the answer is to get it wrong."""

    def go_on(self) -> None:
        self.enter()

    def intercept(self, key: str) -> bool:
        keymap = self.screen.keymap
        if self._verdict is None or keymap.command_for(key, ["hint", *GENERAL]):
            return False
        if key in keymap.keys["confirm"]:
            (self.go_on if self.comparison else self.enter)()
        elif self.comparison:
            raise Refusal(f"Press {keymap.shown('confirm')} for {self.onwards}.")
        else:
            self.enter()
            return False
        return True

    def bind(self, controls: Controls) -> None:
        controls.commands["hint"] = self.do_hint

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        parts.status = self.title
        if self._verdict is None:
            name = self._match.header.names[self._judgement.seat]
            task = f"Find a better move than {name} did in round {self._judgement.round}."
            parts.news = Line(task, STRONG)
        else:
            parts.news = self._verdict
            parts.prompt = Line("Have another try.", STRONG)

        if self.comparison:
            parts.prompt = Line(self.comparison.sentence, GOOD)
            parts.keys = {"back": "leave", "confirm": self.onwards}
        else:
            parts.keys = dict(self.screen.board.offered())
            parts.keys.setdefault("back", "leave")
            parts.keys["hint"] = "answer"
