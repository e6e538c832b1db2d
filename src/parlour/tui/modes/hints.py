"""The coach's advice on the move to be made. Asked for twice, it is played."""

from functools import partial

from parlour.core.findings import Hint
from parlour.play.coaching import hint
from parlour.store.ledger import BY_HINT
from parlour.tui.look import GOOD
from parlour.tui.modes.playing import Perform, check_my_turn, leave_scores
from parlour.tui.screens.match import SCORES, Mode, Offered, Talk


class Hints(Mode):
    def __init__(self, perform: Perform) -> None:
        self._perform = perform
        self._hint: Hint | None = None

    def commands(self, below: list[str]) -> list[str]:
        at = below.index("shift_right") + 1
        return [*below[:at], "hint", *below[at:]]

    def shown(self, *, moved: bool) -> None:
        self._hint = None if moved else self._hint

    def uses_up(self, key: str) -> bool:
        if key not in self.screen.keymap.keys["hint"]:
            self._hint = None
        return False

    def do_hint(self) -> None:
        screen, hinted, self._hint = self.screen, self._hint, None
        leave_scores(screen)
        check_my_turn(screen)
        scene = screen.scene
        if hinted and hinted.action in scene.view.legal:
            self._perform(hinted.action, BY_HINT)
        else:
            screen.parlour.errand(partial(hint, screen.match.game, scene.view, scene.voice), self._show)

    def _show(self, advice: Hint) -> None:
        if advice.action in self.screen.scene.view.legal:
            self.screen.board.point_at(advice.action)
            self._hint = advice

    def talk(self, below: Talk) -> Talk:
        return [*below[:-1], (self._hint.reason, GOOD)] if self._hint else below

    def offered(self, below: Offered) -> Offered:
        if self.screen.page == SCORES or not self.screen.board.my_turn:
            return below
        return [*below, ("hint", "play the hint" if self._hint else "hint")]
