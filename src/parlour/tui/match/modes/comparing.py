"""What hints, the review and puzzles have in common: a reason, and a table of the options."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.core.text import capitalised
from parlour.play.coaching import play_outs_for
from parlour.tui.kit.app_protocol import Chapter
from parlour.tui.look import GOOD
from parlour.tui.match.description import Description, Line
from parlour.tui.match.screen import HAND_PAGE, SCORES, Mode
from parlour.tui.paint.canvas import Canvas, wrapped
from parlour.tui.paint.choice import choice_height, paint_choice

if TYPE_CHECKING:
    from parlour.core.findings import Comparison, Judgement, PlayOuts

_COST = "What a move gives up beside the best, on average, as the expert bot estimates it."
_PLAYING_OUT = "Playing both moves out…"
_ROWS_FOR_BARS = 2
_FEWEST_ROWS_FOR_CARDS = 8
"""The rows in which the piles, the melds and the hand can still be made out."""
_ROWS_FOR_CARDS = 10
"""The table of options is only shown beside the reason if the cards keep this many rows."""


class Comparing(Mode):
    """A mode that may show a comparison. It should fill in the news before it describes that."""

    comparison: Comparison | None = None

    def explain(self, move: Judgement, put: Callable[[PlayOuts | None], Comparison]) -> None:
        """Shows a move's comparison at once. If it needs play-outs, they follow when ready."""
        comparison = put(None)
        if move.needs_play_outs:
            comparison = comparison._replace(sentence=f"{comparison.sentence} {_PLAYING_OUT}")
            self.screen.in_background(partial(self._add_play_outs, move, put, comparison))
        self.comparison = comparison

    async def _add_play_outs(
        self, move: Judgement, put: Callable[[PlayOuts | None], Comparison], waiting: Comparison
    ) -> None:
        played_out = await play_outs_for(self.screen.parlour.account, move)
        if self.comparison is waiting:
            self.comparison = put(played_out)
            self.screen.redraw()

    def describe(self, parts: Description) -> None:
        comparison = self.comparison
        if comparison is None:
            return
        parts.prompt = Line(comparison.sentence, GOOD)
        parts.help.append(_chapter_on(comparison))
        usual_strip_rows = parts.strip_rows
        self.make_room_for_words(parts)
        if len(comparison.rows) < 2 or self.screen.page == SCORES:
            return
        rows_left = self.screen.size.height - _ROWS_FOR_BARS - parts.strip_rows
        if rows_left - choice_height(comparison) >= _ROWS_FOR_CARDS:
            parts.body = partial(self._paint_options, comparison)
        elif self.screen.page == HAND_PAGE:
            # There is no room for both, so one page has the reason and the next has the table.
            parts.body = partial(self._paint_options, comparison)
            parts.prompt = Line(f"{self.screen.keymap.shown('previous_page')} for the reason.")
            parts.strip_rows = usual_strip_rows
        else:
            parts.keys["next_page"] = "options"

    def make_room_for_words(self, parts: Description) -> None:
        """Makes the strip as tall as its words, as far as the cards can spare the rows."""
        size = self.screen.size
        spelt = self.screen.parlour.look.spelt

        def rows_for(line: Line) -> int:
            return len(wrapped(spelt(line.text), size.width - 2)) if line.text else 0

        if parts.strip:  # A replay's has a row for its timeline, and always one for its news.
            needed = 2 + rows_for(parts.prompt)
        else:
            needed = rows_for(parts.news) + rows_for(parts.prompt)
        spare_rows = size.height - _ROWS_FOR_BARS - _FEWEST_ROWS_FOR_CARDS
        if needed > spare_rows:
            parts.strip = None
        parts.strip_rows = max(parts.strip_rows, min(needed, spare_rows))

    def _paint_options(self, comparison: Comparison, canvas: Canvas, area: Region) -> None:
        cards, options = area.split_horizontal(-choice_height(comparison))
        self.screen.paint_page(canvas, cards)
        paint_choice(canvas, options, comparison)


def _chapter_on(comparison: Comparison) -> Chapter:
    """Returns Help's chapter, with the reason in full and the meaning of each column."""
    meanings = [(capitalised(fact.heading), fact.meaning) for fact in comparison.facts]
    cost = ("Points lost", f"{_COST} {comparison.caution}".strip())
    return Chapter("Options", [("", comparison.sentence), cost, *meanings])
