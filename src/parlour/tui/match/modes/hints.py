"""The coach's advice on the move to be made. Asked for twice, it is played."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.core.text import capitalised
from parlour.play.coaching import hint
from parlour.store.ledger import BY_HINT
from parlour.tui.kit.page import Chapter
from parlour.tui.look import GOOD
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.playing import Perform, check_my_turn, leave_scores
from parlour.tui.match.screen import SCORES, Mode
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

    def describe(self, parts: Description) -> None:
        comparison = self.comparison
        if comparison is None:
            return
        meanings = [(capitalised(fact.heading), fact.meaning) for fact in comparison.facts]
        cost = ("Points lost", f"{_COST} {comparison.caution}")
        parts.help.append(Chapter("Options", [cost, *meanings]))
        if len(comparison.rows) > 1 and self.screen.page != SCORES:
            parts.body = partial(self._paint_options, comparison)

        sentence_rows = self._rows_for(comparison.sentence)
        parts.strip_rows = max(parts.strip_rows, min(sentence_rows + 1, _TALLEST_STRIP))
        if sentence_rows >= 3 and not self.screen.refusal:
            parts.strip = partial(self._paint_sentence_alone, comparison)

    def _paint_sentence_alone(self, comparison: Comparison, canvas: Canvas, area: Region) -> None:
        """In a narrow window the sentence needs the whole strip."""
        canvas.paragraph(area.shrink((0, 1, 0, 1)), comparison.sentence, GOOD)

    def _paint_options(self, comparison: Comparison, canvas: Canvas, area: Region) -> None:
        table, options = make_room_for_choice(area, comparison)
        self.screen.paint_page(canvas, table)
        paint_choice(canvas, options, comparison)


class Hints(Comparing):
    def __init__(self, perform: Perform) -> None:
        self._perform = perform
        self._hint: Hint | None = None

    def _hold(self, advice: Hint | None) -> None:
        self._hint, self.comparison = advice, advice.comparison if advice else None

    def bind(self, controls: Controls) -> None:
        controls.commands["hint"] = self.do_hint

    def shown(self, *, moved: bool) -> None:
        self._hold(None if moved else self._hint)

    def intercept(self, key: str) -> bool:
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

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        if self._hint:
            parts.prompt = Line(self._hint.reason, GOOD)
        if self.comparison and self.comparison.is_rough:
            parts.news = Line(self.comparison.caution)
        if self.screen.page != SCORES and self.screen.board.my_turn:
            parts.keys["hint"] = "play the hint" if self._hint else "hint"
