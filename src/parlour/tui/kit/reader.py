"""A few pages of text to scroll through, for help and history."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region

from parlour.tui.kit.app_protocol import Chapter
from parlour.tui.kit.dialogs import Dialog
from parlour.tui.look import ACCENT, CURSOR, QUIET, TEXT, Ink
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, width_of, wrapped
from parlour.tui.paint.menu import Scroll

_TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
_MOST_ROWS = 42
_TAB_ROWS = 2


class Reader(Dialog):
    widest = 84

    def __init__(self, heading: str, chapters: Sequence[Chapter]) -> None:
        super().__init__(heading)
        self._chapters = chapters
        self._has_tabs = len(chapters) > 1
        self._scroll = Scroll()
        self.hints = [KeyHint("↑↓", "scroll", "pagedown", "pageup")]
        if self._has_tabs:
            self.hints.append(KeyHint("tab", "page", "tab"))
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
        if spot.kind == "chapter" and isinstance(spot.value, int):
            self._turn_to(spot.value)

    def spoken(self) -> list[str]:
        lines = super().spoken()
        for heading, text in self._chapters[self._current].sections:
            lines += filter(None, [heading, *text.splitlines()])
        return lines

    def scrolled(self, rows: int) -> None:
        self._scroll.top += 2 * rows

    def rows_wanted(self, width: int) -> int:
        longest = max(len(list(self._lines(chapter, width))) for chapter in self._chapters)
        tab_rows = _TAB_ROWS if self._has_tabs else 0
        return min(longest + tab_rows, _MOST_ROWS)

    def _lines(self, chapter: Chapter, width: int) -> Iterator[tuple[str, Ink]]:
        for number, (heading, text) in enumerate(chapter.sections):
            if number > 0:
                yield "", TEXT
            for line in wrapped(heading, width):
                yield line, ACCENT
            for paragraph in self.parlour.look.spelt(text).splitlines():
                for line in _in_columns(paragraph, width):
                    yield line, TEXT

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        if self._has_tabs:
            self._paint_tabs(canvas, area)
            area = area.shrink((_TAB_ROWS, 0, 0, 0))
        lines = self._lines(self._chapters[self._current], area.width)
        self._scroll.paint(canvas, area, list(lines))

    def _paint_tabs(self, canvas: Canvas, area: Region) -> None:
        x = area.x
        for at, chapter in enumerate(self._chapters):
            ink = CURSOR if at == self._current else QUIET
            end = canvas.write(x, area.y, f" {chapter.title} ", ink)
            canvas.spots[Spot("chapter", at)] = Region(x, area.y, end - x, 1)
            x = end


def _in_columns(paragraph: str, width: int) -> list[str]:
    """Wraps a paragraph. What follows a tab is a second column, and wraps within that."""
    column = 18 if width >= 53 else 11
    first, _, second = paragraph.partition("\t")
    second_lines = [" " * column + line for line in wrapped(second, width - column)]
    if second_lines and width_of(first) < column:
        second_lines[0] = first + second_lines[0][width_of(first) :]
        return second_lines
    return wrapped(first, width) + second_lines or [""]
