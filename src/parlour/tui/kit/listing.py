"""A screen that is one list. Only the rows in sight are painted, so its length costs nothing."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.tui.kit.page import Page
from parlour.tui.look import CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import CHOOSE, KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, centred, width_of
from parlour.tui.paint.menu import Cursor


class Listing(Page):
    heading = ""
    when_empty = ""
    widths: Sequence[int] = ()
    """The width of every column but the last, which takes what is left."""

    def __init__(self) -> None:
        super().__init__()
        self.cursor = Cursor()

    def length(self) -> int:
        raise NotImplementedError

    def cells(self, row: int) -> Sequence[str]:
        raise NotImplementedError

    def choose(self, row: int) -> None:
        raise NotImplementedError

    def about(self, row: int) -> str:
        """More about a row, for the lines under the list."""
        return ""

    def hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "open", "enter")]

    def status(self) -> str:
        return ""

    def press(self, key: str) -> None:
        if key == "enter" and self.length():
            self.choose(self.cursor.at)
        elif not self.cursor.press(key, self.length()):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        """The first tap on a row goes to it, and the second chooses it."""
        row = spot.value
        if spot.kind != "row" or not isinstance(row, int) or row >= self.length():
            return
        if row == self.cursor.at:
            self.choose(row)
        else:
            self.cursor.at = row

    def spoken(self) -> list[str]:
        if self.cursor.at >= self.length():
            return [self.heading, self.when_empty, *super().spoken()]
        return [self.heading, ", ".join(self.cells(self.cursor.at)), *super().spoken()]

    def scrolled(self, rows: int) -> None:
        self.cursor.go_to(self.cursor.at + rows, self.length())

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, self.heading, status=self.status())
        rows = 2
        if canvas.width < 60:
            rows = 4 if canvas.height >= 24 else 3
        self.paint_list(canvas, canvas.area.shrink((1, 0, rows + 1, 0)))
        self.paint_words(canvas, rows, self.about(self.cursor.at) if self.length() else "")
        common = [self.key_hint("back", "back"), self.key_hint("help", "help")]
        paint_keys(canvas, [CHOOSE, *self.hints(), *common])

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        is_narrow = area.width < 60
        width = area.width if is_narrow else min(area.width - 2, 110)
        is_stacked = is_narrow and not self._columns_fit(width - 6)
        rows_each = 2 if is_stacked else 1
        in_sight = min(self.length(), (area.height - 2) // rows_each)
        inside = canvas.panel(centred(area, width, max(in_sight * rows_each, 3) + 2))
        if not self.length():
            canvas.paragraph(inside.shrink((1, 0, 0, 0)), self.when_empty, QUIET, centred=True)
        for at, row in self.cursor.rows(canvas, inside, self.length(), rows_each):
            is_chosen = at == self.cursor.at
            if is_chosen:
                canvas.write(row.x - 1, row.y, " ▶".ljust(row.width + 1), CURSOR)
            paint_cells = self._paint_stacked if is_stacked else self._paint_columns
            paint_cells(canvas, row.shrink((0, 0, 0, 2)), self.cells(at), is_chosen=is_chosen)

    def _paint_stacked(
        self, canvas: Canvas, row: Region, cells: Sequence[str], *, is_chosen: bool
    ) -> None:
        """Paints the last cell on a line of its own, under the others."""
        *leading, last = cells
        top_line = " · ".join(filter(None, leading))
        canvas.write(row.x, row.y, top_line, CURSOR if is_chosen else STRONG, row.width)
        canvas.write(row.x, row.y + 1, last, TEXT if is_chosen else QUIET, row.width)

    def _paint_columns(
        self, canvas: Canvas, row: Region, cells: Sequence[str], *, is_chosen: bool
    ) -> None:
        x = row.x
        for text, width in zip(cells, (*self.widths, row.width + 1), strict=True):
            ink = STRONG if x == row.x else TEXT
            room = min(width - 1, row.right - x)
            canvas.write(x, row.y, text, CURSOR if is_chosen else ink, room)
            x += width

    def _columns_fit(self, width: int) -> bool:
        """Whether the columns fit side by side, judging by the first rows."""
        first_rows = range(min(self.length(), 20))
        longest = max((width_of(self.cells(row)[-1]) for row in first_rows), default=0)
        return not self.widths or sum(self.widths) + longest <= width
