"""How a person's play at one preset compares with the five bots', and how that has changed."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.core.errors import ParlourError
from parlour.core.manifest import LEVELS
from parlour.core.match import new_match
from parlour.core.text import capitalised, counted
from parlour.games import GAMES
from parlour.play.progress import Pupil
from parlour.play.rating import Estimate, Rating
from parlour.play.rating_study import rate_more
from parlour.play.seating import seats_for
from parlour.store.ruleset import Ruleset
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped

_ABOUT = "It judges your own moves and not your luck. Hints and stand-ins do not count."
_WIDEST = 100
_LABEL_WIDTH = max(map(len, LEVELS)) + 2
_MOST_ROWS_PER_LEVEL = 5
_ROOMY_HEIGHT = 22
_PANEL_MARGINS = 4
"""The columns that a panel's borders and padding take."""
_ROWS_BESIDE_THE_RUNGS = 2
"""The chart needs a row for its top rung, and one for the dates."""


class RatingScreen(Page):
    """Shows a rating, and updates it as the coach studies more rounds, the latest first."""

    def __init__(self, name: str, ruleset: Ruleset) -> None:
        super().__init__()
        self._person = name
        self._ruleset = ruleset
        self._rating: Rating | None = None
        self._rounds_left: int | None = None
        """None until the coach has first counted them."""
        self._fault = ""

    def opened(self) -> None:
        self.in_background(self._study)

    async def _study(self) -> None:
        account = self.parlour.account
        while self._rounds_left != 0 and not self._fault:
            try:
                so_far = await account.coached(
                    rate_more, Pupil.of(account), self._person, self._ruleset
                )
            except ParlourError as error:
                self._fault = account.explain(error)
            else:
                self._rating = so_far.rating
                self._rounds_left = so_far.rounds_left
            self.redraw()

    @property
    def _current_estimate(self) -> Estimate | None:
        return self._rating.now if self._rating else None

    def press(self, key: str) -> None:
        if key in self.keymap.keys["confirm"] and self._current_estimate:
            self.refuse_a_second_enter()
            self._play(self._current_estimate.next_opponent)
        else:
            super().press(key)

    def _play(self, level: str) -> None:
        game = GAMES[self._ruleset.game]
        seats = seats_for([self._person, f"bot:{level}"])
        rules = game.presets[str(self._ruleset.preset)].sets(len(seats))
        self.parlour.start(new_match(game, seats, rules))

    def spoken(self) -> list[str]:
        return [*(self._rating.sentences() if self._rating else []), *super().spoken()]

    def paint(self, canvas: Canvas) -> None:
        status = ""
        if self._rounds_left and not self._fault:
            status = f"{counted(self._rounds_left, 'round')} to study…"
        paint_title(canvas, "Rating", self._ruleset.title(), status)
        footer = self.refusal or self._fault
        if not footer and canvas.height >= _ROOMY_HEIGHT:
            footer = _ABOUT
        footer_rows = len(wrapped(footer, canvas.width - 2)) if footer else 0
        self._paint_panel(canvas, canvas.area.shrink((1, 0, footer_rows + 1, 0)))
        if footer_rows:
            self.paint_words(canvas, footer_rows, footer)
        hints = [self.key_hint("back", "back"), self.key_hint("help", "help")]
        if estimate := self._current_estimate:
            hints.insert(0, self.key_hint("confirm", f"play {estimate.next_opponent}"))
        paint_keys(canvas, hints)

    def _paint_panel(self, canvas: Canvas, area: Region) -> None:
        rating = self._rating
        if rating is None:
            inside = canvas.panel(centred(area, _WIDEST, 5), self._person)
            words = "No rating could be worked out." if self._fault else "Studying…"
            canvas.centre(inside, inside.y + 1, words, QUIET)
            return
        text_width = min(area.width, _WIDEST) - _PANEL_MARGINS
        lines = wrapped(f"{rating.confidence_sentence()} {rating.trend()}".strip(), text_width)
        # The borders, the headline, the advice, the lines, and a gap above the chart.
        text_height = len(lines) + 5
        levels_high = len(LEVELS) - 1 - _lowest_place(rating.history)
        rows_per_level = _rows_per_level(area.height - text_height, levels_high)
        chart_height = rows_per_level * levels_high + _ROWS_BESIDE_THE_RUNGS
        inside = canvas.panel(centred(area, _WIDEST, text_height + chart_height), self._person)

        canvas.write(inside.x, inside.y, capitalised(rating.headline), ACCENT, inside.width)
        for y, line in enumerate(lines, inside.y + 1):
            canvas.write(inside.x, y, line, TEXT)
        advice = "Any opponent will do for now."
        if rating.now:
            advice = f"Try {rating.now.next_opponent} next."
        canvas.write(inside.x, inside.y + len(lines) + 1, advice, STRONG, inside.width)
        chart = band(inside, inside.bottom - chart_height, chart_height)
        _paint_ladder(canvas, chart, rows_per_level, rating.history)


def _lowest_place(history: Sequence[Estimate]) -> int:
    """The foot of the chart. It is a level below the lowest rung if the rating has been there."""
    return -1 if any(estimate.place < 0 for estimate in history) else 0


def _rows_per_level(height: int, levels_high: int) -> int:
    """The rows from one rung to the next, in a chart that may be so high."""
    fitting = (height - _ROWS_BESIDE_THE_RUNGS) // levels_high
    return min(max(fitting, 1), _MOST_ROWS_PER_LEVEL)


def _paint_ladder(
    canvas: Canvas, area: Region, rows_per_level: int, history: Sequence[Estimate]
) -> None:
    """Paints a rung for each level, and the rating after each round, its likely range shaded."""
    plot = Region(area.x + _LABEL_WIDTH, area.y, area.width - _LABEL_WIDTH, area.height - 1)
    lowest = _lowest_place(history)

    def row_of(place: float) -> int:
        return plot.bottom - 1 - round(max(place - lowest, 0) * rows_per_level)

    for rung, level in enumerate(LEVELS):
        canvas.right(plot.x - 2, row_of(rung), level, TEXT)
        canvas.write(plot.x, row_of(rung), "┄" * plot.width, QUIET)
    if not history:
        return
    for column in range(plot.width):
        estimate = history[round(column * (len(history) - 1) / (plot.width - 1))]
        for y in range(row_of(estimate.high), row_of(estimate.low) + 1):
            canvas.write(plot.x + column, y, "░", QUIET)
        canvas.write(plot.x + column, row_of(estimate.place), "━", ACCENT)
    canvas.write(plot.right - 1, row_of(history[-1].place), "●", ACCENT)
    canvas.write(plot.x, plot.bottom, history[0].day, QUIET)
    canvas.right(plot.right, plot.bottom, "now", QUIET)
    legend = "░ likely range"
    if plot.width > 2 * len(history[0].day) + len(legend) + 2:
        canvas.centre(plot, plot.bottom, legend, QUIET)
