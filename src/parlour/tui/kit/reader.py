"""A few pages of text to scroll through, for help and history."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region

from parlour.tui.kit.dialogs import Dialog
from parlour.tui.kit.page import Chapter
from parlour.tui.look import ACCENT, CURSOR, QUIET, TEXT, Ink
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, width_of, wrapped
from parlour.tui.paint.menu import Scroll

_TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
_MOST_ROWS = 42


class Reader(Dialog):
    widest = 84

    def __init__(self, heading: str, chapters: Sequence[Chapter]) -> None:
        super().__init__(heading)
        turning = [KeyHint("tab", "page", "tab")] * (len(chapters) > 1)
        self.hints = [KeyHint("↑↓", "scroll", "pagedown", "pageup"), *turning]
        self._chapters, self._scroll = chapters, Scroll()
        self._turn_to(0)

    def _turn_to(self, chapter: int) -> None:
        self._current = chapter % len(self._chapters)
        self._scroll.press("end" if self._chapters[self._current].from_the_end else "home")

    def press(self, key: str) -> None:
        if key in _TURNS:
            self._turn_to(self._current + _TURNS[key])
        elif key == "enter" or self.keymap.command_for(key, ("help", "history")):
            self.close()
        elif not self._scroll.press(key):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        match spot:
            case ("chapter", int(at)):
                self._turn_to(at)

    def scrolled(self, rows: int) -> None:
        self._scroll.top += 2 * rows

    def rows_wanted(self, width: int) -> int:
        longest = max(len(list(self._lines(chapter, width))) for chapter in self._chapters)
        return min(longest + 2 * (len(self._chapters) > 1), _MOST_ROWS)

    def _lines(self, chapter: Chapter, width: int) -> Iterator[tuple[str, Ink]]:
        """What follows a tab is a second column, and wraps within it."""
        column = 18 if width >= 53 else 11
        for at, (heading, text) in enumerate(chapter.sections):
            yield from [("", TEXT)] * bool(at) + [
                (line, ACCENT) for line in wrapped(heading, width)
            ]
            for paragraph in self.parlour.look.spelt(text).splitlines():
                first, _, rest = paragraph.partition("\t")
                lines = [" " * column + line for line in wrapped(rest, width - column)]
                if lines and width_of(first) < column:
                    lines[0], first = first + lines[0][width_of(first) :], ""
                yield from ((line, TEXT) for line in wrapped(first, width) + lines or [""])

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        if len(self._chapters) > 1:
            self._paint_tabs(canvas, area)
            area = area.shrink((2, 0, 0, 0))
        self._scroll.paint(
            canvas, area, list(self._lines(self._chapters[self._current], area.width))
        )

    def _paint_tabs(self, canvas: Canvas, area: Region) -> None:
        x = area.x
        for at, chapter in enumerate(self._chapters):
            end = canvas.write(
                x, area.y, f" {chapter.title} ", CURSOR if at == self._current else QUIET
            )
            canvas.spots["chapter", at], x = Region(x, area.y, end - x, 1), end
