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
    """Of every column but the last, which takes what is left."""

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
        """For the lines under the list."""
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
        if spot[0] == "row" and isinstance(spot[1], int) and spot[1] < self.length():
            was, self.cursor.at = self.cursor.at, spot[1]
            if was == spot[1]:
                self.choose(was)

    def scrolled(self, rows: int) -> None:
        self.cursor.go_to(self.cursor.at + rows, self.length())

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, self.heading, status=self.status())
        rows = 2 if canvas.width >= 60 else 3 + (canvas.height >= 24)
        self.paint_list(canvas, canvas.area.shrink((1, 0, rows + 1, 0)))
        self.paint_words(canvas, rows, self.about(self.cursor.at) if self.length() else "")
        common = [self.key_hint("back", "back"), self.key_hint("help", "help")]
        paint_keys(canvas, [CHOOSE, *self.hints(), *common])

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        width = min(area.width - 2, 110) if area.width >= 60 else area.width
        tall = 1 + (area.width < 60 and not self._columns_fit(width - 6))
        inside = canvas.panel(
            centred(area, width, max(min(self.length(), (area.height - 2) // tall) * tall, 3) + 2)
        )
        if not self.length():
            canvas.paragraph(inside.shrink((1, 0, 0, 0)), self.when_empty, QUIET, centred=True)
        for at, row in self.cursor.rows(canvas, inside, self.length(), tall):
            chosen, cells = at == self.cursor.at, self.cells(at)
            canvas.write(row.x - 1, row.y, " ▶".ljust(row.width + 1) * chosen, CURSOR)
            x = row.x + 2
            if tall > 1:
                canvas.write(x, row.y + 1, cells[-1], TEXT if chosen else QUIET, row.right - x)
                canvas.write(
                    x,
                    row.y,
                    " · ".join(filter(None, cells[:-1])),
                    CURSOR if chosen else STRONG,
                    row.right - x,
                )
                continue
            for column, (text, width) in enumerate(
                zip(cells, (*self.widths, row.width), strict=True)
            ):
                ink = CURSOR if chosen else TEXT if column else STRONG
                canvas.write(x, row.y, text, ink, min(width - 1, row.right - x))
                x += width

    def _columns_fit(self, width: int) -> bool:
        """Judged by the first rows. If they do not, the last column gets a line of its own."""
        longest = max(
            (width_of(self.cells(row)[-1]) for row in range(min(self.length(), 20))), default=0
        )
        return not self.widths or sum(self.widths) + longest <= width
