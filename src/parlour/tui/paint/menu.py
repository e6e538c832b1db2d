"""A list with a cursor, and text that scrolls."""

from collections.abc import Iterator, Sequence
from sys import maxsize

from textual.geometry import Region

from parlour.tui.look import ACCENT, Ink
from parlour.tui.paint.canvas import Canvas, band

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class Cursor:
    """The chosen entry of a list, which scrolls to keep it in sight."""

    def __init__(self) -> None:
        self.at = 0
        self._top = 0
        self._page = 10

    def press(self, key: str, length: int) -> bool:
        """Moves the cursor, and returns False if the key is not one that does."""
        jumps = {
            "pageup": self.at - self._page,
            "pagedown": self.at + self._page,
            "home": 0,
            "end": length,
        }
        if key in _STEPS:
            self.at = (self.at + _STEPS[key]) % max(length, 1)
        elif key in jumps:
            self.go_to(jumps[key], length)
        return key in _STEPS or key in jumps

    def go_to(self, at: int, length: int) -> None:
        self.at = max(min(at, length - 1), 0)

    def rows(
        self, canvas: Canvas, area: Region, length: int, tall: int = 1
    ) -> Iterator[tuple[int, Region]]:
        """The entries that are in sight, each with its row."""
        self.go_to(self.at, length)
        self._page = area.height // tall
        self._top = max(min(self._top, self.at, length - self._page), self.at - self._page + 1, 0)
        end = min(self._top + self._page, length)
        for at in range(self._top, end):
            row = band(area, area.y + (at - self._top) * tall, tall)
            canvas.spots["row", at] = row
            yield at, row
        _paint_more(canvas, area, above=self._top > 0, below=end < length)


class Scroll:
    """How far some text has been scrolled."""

    def __init__(self) -> None:
        self.top = 0
        self._page = 10
        self.has_more = False
        """Whether, when it was last painted, some of it did not fit."""

    def press(self, key: str) -> bool:
        """Scrolls, and returns False if the key is not one that does."""
        pages = {"pageup": -self._page, "pagedown": self._page, "space": self._page}
        moves = {"up": -1, "down": 1, **pages, "home": -self.top, "end": maxsize}
        self.top += moves.get(key, 0)
        return key in moves

    def paint(self, canvas: Canvas, area: Region, lines: Sequence[tuple[str, Ink]]) -> None:
        last_top = max(len(lines) - area.height, 0)
        self.top = max(min(self.top, last_top), 0)
        self._page = area.height
        self.has_more = last_top > 0
        for y, (line, ink) in enumerate(lines[self.top : self.top + area.height], area.y):
            canvas.sentence(area.x, y, line, ink, area.width)
        _paint_more(canvas, area, above=self.top > 0, below=self.top < last_top)


def _paint_more(canvas: Canvas, area: Region, *, above: bool, below: bool) -> None:
    """Paints an arrow on the edge for each way that there is more. They can be tapped."""
    if above:
        _paint_arrow(canvas, area.right, area.y, "↑", "pageup")
    if below:
        _paint_arrow(canvas, area.right, area.bottom - 1, "↓", "pagedown")


def _paint_arrow(canvas: Canvas, x: int, y: int, arrow: str, key: str) -> None:
    canvas.write(x, y, arrow, ACCENT)
    canvas.spots["key", key] = Region(x, y, 3, 1)
