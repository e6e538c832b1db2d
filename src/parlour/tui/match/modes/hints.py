"""The coach's advice on the move to be made. Asked for twice, it is played."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from parlour.core.match import BY_HINT
from parlour.play.coaching import hint
from parlour.tui.look import GOOD
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.comparing import Comparing
from parlour.tui.match.modes.playing import Perform, check_my_turn, leave_scores
from parlour.tui.match.screen import SCORES

if TYPE_CHECKING:
    from parlour.core.findings import Hint

_KEEPS_THE_HINT = ["hint", "help", "next_page", "previous_page"]


class Hints(Comparing):
    def __init__(self, perform: Perform) -> None:
        self._perform = perform
        self._hint: Hint | None = None

    def _hold(self, advice: Hint | None) -> None:
        self._hint = advice
        self.comparison = advice.comparison if advice else None

    def bind(self, controls: Controls) -> None:
        controls.commands["hint"] = self.do_hint

    def shown(self, *, moved: bool) -> None:
        if moved:
            self._hold(None)

    def intercept(self, key: str) -> bool:
        if not self.screen.keymap.command_for(key, _KEEPS_THE_HINT):
            self._hold(None)
        return False

    def do_hint(self) -> None:
        screen = self.screen
        hinted = self._hint
        self._hold(None)
        leave_scores(screen)
        check_my_turn(screen)
        scene = screen.scene
        if hinted and hinted.action in scene.view.legal:
            self._perform(hinted.action, BY_HINT)
        else:
            screen.parlour.run_blocking(
                partial(hint, screen.match.game, scene.view, scene.voice), self._show
            )

    def _show(self, advice: Hint) -> None:
        if advice.action in self.screen.scene.view.legal:
            self.screen.board.point_at(advice.action)
            self._hold(advice)

    def describe(self, parts: Description) -> None:
        if self.screen.page != SCORES and self.screen.board.my_turn:
            parts.keys["hint"] = "play the hint" if self._hint else "hint"
        if self._hint:
            parts.prompt = Line(self._hint.reason, GOOD)
        if self.comparison:
            parts.news = Line(self.comparison.caution) if self.comparison.is_rough else BLANK
        super().describe(parts)
