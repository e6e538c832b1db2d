"""Each person's record at each game."""

import asyncio
from collections.abc import Sequence

from textual.geometry import Region

from parlour.games import GAMES
from parlour.store.records import Record, records
from parlour.store.saves import Saves
from parlour.tui.look import ACCENT, QUIET
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.chart import paint_chart
from parlour.tui.screens.listing import Listing


class RecordsScreen(Listing):
    heading = "Records"
    when_empty = "Reading the saved matches…"
    widths = (26, 10)

    def __init__(self, saves: Saves) -> None:
        super().__init__()
        self._saves = saves
        self._records: list[Record] = []

    def opened(self) -> None:
        self.in_background(self._load)

    async def _load(self) -> None:
        self._records = await asyncio.to_thread(records, self._saves)
        self.when_empty = "No records yet. Finish a round, and it shows here."
        self.redraw()

    def length(self) -> int:
        return len(self._records)

    def cells(self, row: int) -> Sequence[str]:
        record = self._records[row]
        return record.name, GAMES[record.game].title, f"won {record.matches_won:,} of {record.matches:,}"

    def choose(self, row: int) -> None:
        self.cursor.press("down", self.length())

    def hints(self) -> list[KeyHint]:
        return []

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
        inside = canvas.panel(left, record.name)
        for y, (name, figure) in enumerate(_figures(record)[: inside.height], inside.y):
            canvas.write(inside.x, y, name, QUIET, canvas.right(inside.right, y, figure, ACCENT) - inside.x - 1)
        chart = canvas.panel(right, record.trend_label)
        if len(record.trend) > 1:
            paint_chart(canvas, chart, [("", record.trend)], "matches")
        else:
            canvas.paragraph(centred(chart, chart.width, 3), "A trend needs two finished matches.", QUIET, centred=True)


def _figures(record: Record) -> list[tuple[str, str]]:
    points = [("Points a round", f"{record.points_per_round:.1f}"), ("Best round", str(record.best_round))]
    return [
        ("Matches won", f"{record.matches_won:,} of {record.matches:,}"),
        ("Rounds won", f"{record.rounds_won:,} of {record.rounds:,}"),
        *points * record.has_points,
        *((name, f"{count:,}") for name, count in record.counts.items()),
        ("Moves by hint or stand-in", f"{record.helped_moves:,}"),
        *((f"Against {rival.name}", f"{rival.won}–{rival.lost}") for rival in record.head_to_head),
    ]
