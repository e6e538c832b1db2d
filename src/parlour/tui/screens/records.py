"""Each person's record at each game, and the family's at its shared tables."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.games import GAMES
from parlour.play import standings
from parlour.play.account import Account
from parlour.play.background import COACH, off_the_loop
from parlour.play.coaching import can_review
from parlour.play.venue import Venue
from parlour.store.records import Record, figures, records
from parlour.tui.kit.listing import Listing
from parlour.tui.look import ACCENT, QUIET
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.chart import paint_chart
from parlour.tui.screens.practice import ProgressScreen


class RecordsScreen(Listing):
    heading = "Records"
    when_empty = "Reading the saved matches…"
    widths = (26, 10)

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account = account
        self._records: list[Record] = []

    def opened(self) -> None:
        self.in_background(self._load)

    async def _load(self) -> None:
        counting = self.set_interval(0.25, self.redraw)
        self._records = await off_the_loop(COACH, self._read)
        counting.stop()
        self.when_empty = "No records yet. Finish a round, and it shows here."
        self.redraw()

    def _read(self) -> list[Record]:
        """The person's own matches, and theirs among those of the house."""
        account = self._account
        folders = account.saves, *([account.presence.venue.saves] if account.presence else [])
        return records(*folders, guest=account.guest, progress=self._count)

    def _count(self, done: int, total: int) -> None:
        self.when_empty = f"Reading the saved matches: {done:,} of {total:,}…"

    def length(self) -> int:
        return len(self._records)

    def cells(self, row: int) -> Sequence[str]:
        record = self._records[row]
        return (
            record.name,
            GAMES[record.game].title,
            f"won {record.matches_won:,} of {record.matches:,}",
        )

    @property
    def _is_coached(self) -> bool:
        return bool(self._records) and can_review(GAMES[self._records[self.cursor.at].game])

    def choose(self, row: int) -> None:
        if self._is_coached:
            self.app.push_screen(ProgressScreen(self._records[row]))
        else:
            self.cursor.press("down", self.length())

    def hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "habits and progress", "enter")] * self._is_coached

    def about(self, row: int) -> str:
        return "Worked out from the saved matches. Branches and repeated deals are practice, and do not count."

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        if not self._records:
            super().paint_list(canvas, area)
            return
        area = centred(area, 112, 30)
        top, rest = area.split_horizontal(max(min(self.length(), 4), 3) + 2)
        super().paint_list(canvas, top)
        record = self._records[self.cursor.at]
        left, right = rest.shrink((0, 1, 0, 1)).split_vertical(34)
        _paint_figures(canvas, left, record.name, figures(record))
        chart = canvas.panel(right, record.trend_label)
        if len(record.trend) > 1:
            paint_chart(canvas, chart, [("", record.trend)], "matches")
        else:
            canvas.paragraph(
                centred(chart, chart.width, 3),
                "A trend needs two finished matches.",
                QUIET,
                centred=True,
            )


class FamilyScreen(Listing):
    heading = "Family records"
    when_empty = "Finish a match together, and it shows here."

    def __init__(self, venue: Venue) -> None:
        super().__init__()
        self._venue, self._standings = venue, standings.standings(venue.finished)

    def venue_changed(self) -> None:
        self._standings = standings.standings(self._venue.finished)
        super().venue_changed()

    def length(self) -> int:
        return len(self._standings)

    def cells(self, row: int) -> Sequence[str]:
        one = self._standings[row]
        return one.name, str(one.tonight), str(one.all_time)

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
        one = self._standings[self.cursor.at]
        rows = standings.figures(one)[: area.height // 2 - 2]
        area = centred(area, min(area.width, 58), max(self.length(), 3) + len(rows) + 4)
        top, rest = area.split_horizontal(-len(rows) - 2)
        self.widths = (area.width - 29, 10)
        super().paint_list(canvas, top)
        canvas.write(top.x + self.widths[0] + 4, top.y, " Tonight ─ All time ", ACCENT)
        _paint_figures(canvas, rest.shrink((0, 1, 0, 1)), one.name, rows)


def _paint_figures(
    canvas: Canvas, area: Region, title: str, rows: Sequence[tuple[str, str]]
) -> None:
    inside = canvas.panel(area, title)
    for y, (name, figure) in enumerate(rows[: inside.height], inside.y):
        canvas.write(
            inside.x, y, name, QUIET, canvas.right(inside.right, y, figure, ACCENT) - inside.x - 1
        )
