"""A list with a cursor."""

from collections.abc import Iterator

from textual.geometry import Region

from parlour.tui.look import QUIET
from parlour.tui.paint.canvas import Canvas, band

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class Cursor:
    def __init__(self) -> None:
        self.at = 0
        self._top = 0
        self._page = 10

    def press(self, key: str, length: int) -> bool:
        """False if the key is not one that moves through a list."""
        jumps = {"pageup": self.at - self._page, "pagedown": self.at + self._page, "home": 0, "end": length}
        if key in _STEPS:
            self.at = (self.at + _STEPS[key]) % max(length, 1)
        elif key in jumps:
            self.go_to(jumps[key], length)
        return key in _STEPS or key in jumps

    def go_to(self, at: int, length: int) -> None:
        self.at = max(min(at, length - 1), 0)

    def rows(self, canvas: Canvas, area: Region, length: int, tall: int = 1) -> Iterator[tuple[int, Region]]:
        """The entries that are in sight, each with its row. Arrows on the edge show that there are more."""
        self.go_to(self.at, length)
        self._page = area.height // tall
        self._top = max(min(self._top, self.at, length - self._page), self.at - self._page + 1, 0)
        end = min(self._top + self._page, length)
        for at in range(self._top, end):
            row = canvas.spots["row", at] = band(area, area.y + (at - self._top) * tall, tall)
            yield at, row
        for y, key, arrow in (
            (area.y, "pageup", "↑" * (self._top > 0)),
            (area.bottom - 1, "pagedown", "↓" * (end < length)),
        ):
            canvas.write(area.right, y, arrow, QUIET)
            canvas.spots["key", key] = Region(area.right, y, 3 * len(arrow), 1)
