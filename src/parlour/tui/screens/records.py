"""Each person's record at each game and preset, and the family's at its shared tables."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.games import GAMES
from parlour.play import standings
from parlour.play.account import Account
from parlour.play.background import COACH, off_the_loop
from parlour.play.coaching import can_review
from parlour.play.rating_study import NO_RATING, has_rating
from parlour.play.venue import Venue
from parlour.store import records
from parlour.store.records import Figure, PresetRecord, Record
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.listing import Listing
from parlour.tui.look import ACCENT, QUIET
from parlour.tui.paint.canvas import Canvas, KeyHint, centred, width_of
from parlour.tui.paint.chart import Series, paint_chart
from parlour.tui.screens.practice import ProgressScreen
from parlour.tui.screens.rating import RatingScreen

_FIGURES_WIDTH = 34
_LEAST_CHART_WIDTH = 20
_LONGEST_NAME = 25
_PAGE_KEYS = {"left": -1, "right": 1}


class RecordsScreen(Listing):
    heading = "Records"
    when_empty = "Reading the saved matches…"

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account = account
        self._records: list[PresetRecord] = []
        self._titles: list[str] = []
        self._figures_page = 0
        self._figures_pages = 1
        """How many pages the chosen record's figures took in the latest frame."""

    def opened(self) -> None:
        self.in_background(self._load)

    async def _load(self) -> None:
        counting = self.set_interval(0.25, self.redraw)
        self._records = await off_the_loop(COACH, self._read)
        counting.stop()
        self._titles = [one.ruleset.title(self._account.mixes) for one in self._records]
        longest_name = max((width_of(one.record.name) for one in self._records), default=0)
        longest_title = max(map(width_of, self._titles), default=0)
        self.widths = (min(longest_name, _LONGEST_NAME) + 2, longest_title + 2)
        self.when_empty = "No records yet. Finish a round, and it shows here."
        self.redraw()

    def _read(self) -> list[PresetRecord]:
        """Reads the person's own matches, and those that they played at shared tables."""
        account = self._account
        folders = [account.saves]
        if account.presence:
            folders.append(account.presence.venue.saves)
        played = records.appearances(*folders, guest=account.guest, progress=self._count)
        return records.by_preset(played)

    def _count(self, done: int, total: int) -> None:
        self.when_empty = f"Reading the saved matches: {done:,} of {total:,}…"

    def length(self) -> int:
        return len(self._records)

    def cells(self, row: int) -> Sequence[str]:
        record = self._records[row].record
        return record.name, self._titles[row], f"won {record.matches_won:,} of {record.matches:,}"

    @property
    def _is_coached(self) -> bool:
        if not self._records:
            return False
        return can_review(GAMES[self._records[self.cursor.at].record.game])

    def choose(self, row: int) -> None:
        if self._is_coached:
            self.app.push_screen(ProgressScreen(self._records[row].record))
        else:
            self.cursor.press("down", self.length())

    def press(self, key: str) -> None:
        if key in _PAGE_KEYS and self._figures_pages > 1:
            self._figures_page += _PAGE_KEYS[key]
        elif key == "r" and self._records:
            self._open_rating()
        else:
            self._figures_page = 0
            super().press(key)

    @property
    def _is_rated(self) -> bool:
        return bool(self._records) and has_rating(self._records[self.cursor.at].ruleset)

    def _open_rating(self) -> None:
        if not self._is_rated:
            raise Refusal(NO_RATING)
        chosen = self._records[self.cursor.at]
        self.app.push_screen(RatingScreen(chosen.record.name, chosen.ruleset))

    def offers(self) -> list[Offer]:
        return [Offer("Rating", self._open_rating)] if self._is_rated else []

    def hints(self) -> list[KeyHint]:
        hints = []
        if self._is_coached:
            hints.append(KeyHint("enter", "habits and progress", "enter"))
        if self._is_rated:
            hints.append(KeyHint("r", "rating", "r"))
        if self._figures_pages > 1:
            hints.append(KeyHint("→", "more", "right"))
        return hints

    def about(self, row: int) -> str:
        ruleset = self._records[row].ruleset
        if ruleset.preset is None:
            return f"{'. '.join(ruleset.differences())}."
        return "Branches, repeated deals and rounds played mostly by hints do not count."

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        if not self._records:
            super().paint_list(canvas, area)
            return
        area = centred(area, 112, 30)
        list_rows = 4 if self.length() > 3 and area.height > 14 else 3
        top, rest = area.split_horizontal(list_rows + 2)
        super().paint_list(canvas, top)

        record = self._records[self.cursor.at].record
        rest = rest.shrink((0, 1, 0, 1))
        if rest.width < _FIGURES_WIDTH + _LEAST_CHART_WIDTH:
            self._paint_record(canvas, rest, record)
            return
        left, right = rest.split_vertical(_FIGURES_WIDTH)
        self._paint_record(canvas, left, record)
        chart = canvas.panel(right, record.trend_label)
        if len(record.trend) > 1:
            paint_chart(canvas, chart, [Series("", record.trend)], "matches")
        else:
            middle = centred(chart, chart.width, 3)
            canvas.paragraph(middle, "A trend needs two finished matches.", QUIET, centred=True)

    def _paint_record(self, canvas: Canvas, area: Region, record: Record) -> None:
        """Paints as many of the figures as fit. The left and right arrows show the others."""
        figures = records.figures(record)
        rows = max(area.height - 2, 1)
        self._figures_pages = ceil(len(figures) / rows)
        page = self._figures_page % self._figures_pages
        title = record.name
        if self._figures_pages > 1:
            title += f" · {page + 1} of {self._figures_pages}"
        _paint_figures(canvas, area, title, figures[page * rows :])


class FamilyScreen(Listing):
    heading = "Family records"
    when_empty = "Finish a match together, and it shows here."

    def __init__(self, venue: Venue) -> None:
        super().__init__()
        self._venue = venue
        self._standings = standings.standings(venue.finished)

    def venue_changed(self) -> None:
        self._standings = standings.standings(self._venue.finished)
        super().venue_changed()

    def length(self) -> int:
        return len(self._standings)

    def cells(self, row: int) -> Sequence[str]:
        standing = self._standings[row]
        return standing.name, str(standing.tonight), str(standing.all_time)

    def choose(self, row: int) -> None:
        self.cursor.press("down", self.length())

    def hints(self) -> list[KeyHint]:
        return []

    def about(self, row: int) -> str:
        return "Matches won at shared tables, in every game. Tonight began at six this morning."

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        if not self._standings:
            super().paint_list(canvas, area)
            return
        standing = self._standings[self.cursor.at]
        figures = standings.figures(standing)[: area.height // 2 - 2]
        list_height = max(self.length(), 3) + 2
        figures_height = len(figures) + 2
        area = centred(area, min(area.width, 58), list_height + figures_height)
        top, rest = area.split_horizontal(-figures_height)
        name_width = area.width - 29
        self.widths = (name_width, 10)
        super().paint_list(canvas, top)
        canvas.write(top.x + name_width + 4, top.y, " Tonight ─ All time ", ACCENT)
        _paint_figures(canvas, rest.shrink((0, 1, 0, 1)), standing.name, figures)


def _paint_figures(canvas: Canvas, area: Region, title: str, figures: Sequence[Figure]) -> None:
    inside = canvas.panel(area, title)
    for y, figure in enumerate(figures[: inside.height], inside.y):
        value_begins = canvas.right(inside.right, y, figure.value, ACCENT)
        canvas.write(inside.x, y, figure.label, QUIET, value_begins - inside.x - 1)
