"""A marked move, played again before the answer is shown. Nothing here is saved."""

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import Judgement, grade_of
from parlour.core.match import Match
from parlour.play.coaching import judge_attempt
from parlour.store.preferences.keys import EVERYWHERE, MATCH, commands_in
from parlour.tui.look import BAD, GOOD, STRONG, Ink
from parlour.tui.screens.play import PlayScreen
from parlour.tui.screens.table import Talk


class TryAgain(PlayScreen):
    def __init__(self, match: Match, judgement: Judgement) -> None:
        super().__init__(match)
        self._original, self._judgement = match, judgement
        self._tried: list[Action] = []
        self._verdict: tuple[str, Ink] | None = None

    def opened(self) -> None:
        self.match, self._tried, self._verdict = self._original.cut_short(self._judgement.start), [], None
        self._show()

    def _show(self) -> None:
        self.set_scene(self._judgement.seat, self.match.step, self._judgement.seat)

    def perform(self, action: Action, by: str | None = None) -> None:
        self.match.play(action)
        self._tried.append(action)
        self._show()
        self.fly()
        loss = judge_attempt(self._original, self._judgement.start, self._tried)
        if loss is None:
            return
        if grade_of(loss) is None:
            self._verdict = "Yes! That is as good as the bot's own choice.", GOOD
        else:
            better = "Better, but that" if loss < self._judgement.loss - 0.5 else "That"
            self._verdict = f"{better} gives away about {loss:.0f} points, by the bot's estimate.", BAD

    def run(self, command: str) -> None:
        if command == "hint":
            self.opened()
            self.board.point_at(self._judgement.best[0])
            self.remark = self._judgement.reason
        elif self._verdict is None or command in commands_in(MATCH, EVERYWHERE):
            super().run(command)
        elif command == "confirm":
            self.opened()
        else:
            raise Refusal(f"Press {self.keymap.shown('confirm')} for another try.")

    def status(self) -> str:
        return "try again"

    def talk(self) -> Talk:
        news, prompt = super().talk()
        return [news, self._verdict] if self._verdict else [("Find a better move than was played.", STRONG), prompt]

    def offered(self) -> list[tuple[str, str]]:
        own = [("confirm", "another try")] if self._verdict else self.board.offered()
        return [*own, ("hint", "better move"), ("back", "replay")]
