"""The coach's advice on the move to be made. Asked for twice, it is played."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.core.text import capitalised
from parlour.play.coaching import hint
from parlour.store.ledger import BY_HINT
from parlour.tui.kit.page import Chapter
from parlour.tui.look import GOOD, QUIET
from parlour.tui.match.modes.playing import Perform, check_my_turn, leave_scores
from parlour.tui.match.screen import SCORES, Mode, Offered, Talk
from parlour.tui.paint.canvas import Canvas, wrapped
from parlour.tui.paint.choice import make_room_for_choice, paint_choice

if TYPE_CHECKING:
    from parlour.core.findings import Comparison, Hint

_TALLEST_STRIP = 4
_COST = "What a move gives up beside the best, on average, as the expert bot estimates it."


class Comparing(Mode):
    """May set a decision's options beside the table."""

    comparison: Comparison | None = None

    def _rows_for(self, words: str) -> int:
        return len(wrapped(words, self.screen.size.width - 2))

    @property
    def strip_rows(self) -> int:  # type: ignore[override]
        if self.comparison is None:
            return Mode.strip_rows
        return min(self._rows_for(self.comparison.sentence) + 1, _TALLEST_STRIP)

    def do_help(self) -> None:
        chapters = self.screen.help()
        if self.comparison:
            meanings = [(capitalised(fact.heading), fact.meaning) for fact in self.comparison.facts]
            chapters = [
                Chapter(
                    "Options", [("Points lost", f"{_COST} {self.comparison.caution}"), *meanings]
                ),
                *chapters,
            ]
        self.screen.parlour.show_help(chapters)

    def paint_strip(self, canvas: Canvas, area: Region) -> bool:
        """In a narrow window the sentence needs all of it."""
        if (
            self.comparison is None
            or self.screen.refusal
            or self._rows_for(self.comparison.sentence) < 3
        ):
            return False
        canvas.paragraph(area.shrink((0, 1, 0, 1)), self.comparison.sentence, GOOD)
        return True

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        if self.comparison is None or len(self.comparison.rows) < 2 or self.screen.page == SCORES:
            return False
        table, options = make_room_for_choice(area, self.comparison)
        self.screen.paint_page(canvas, table)
        paint_choice(canvas, options, self.comparison)
        return True


class Hints(Comparing):
    def __init__(self, perform: Perform) -> None:
        self._perform = perform
        self._hint: Hint | None = None

    def _hold(self, advice: Hint | None) -> None:
        self._hint, self.comparison = advice, advice.comparison if advice else None

    def commands(self, below: list[str]) -> list[str]:
        at = below.index("shift_right") + 1
        return [*below[:at], "hint", *below[at:]]

    def shown(self, *, moved: bool) -> None:
        self._hold(None if moved else self._hint)

    def uses_up(self, key: str) -> bool:
        if not self.screen.keymap.command_for(key, ["hint", "help"]):
            self._hold(None)
        return False

    def do_hint(self) -> None:
        screen, hinted = self.screen, self._hint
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

    def talk(self, below: Talk) -> Talk:
        above = (
            [(self.comparison.caution, QUIET)]
            if self.comparison and self.comparison.is_rough
            else below[:-1]
        )
        return [*above, (self._hint.reason, GOOD)] if self._hint else below

    def offered(self, below: Offered) -> Offered:
        if self.screen.page == SCORES or not self.screen.board.my_turn:
            return below
        return [*below, ("hint", "play the hint" if self._hint else "hint")]
