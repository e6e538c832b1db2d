"""The widget that shows a canvas, repainting only the cells that changed."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import indexOf, ne

from rich.segment import Segment
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from parlour.tui.look import Look
from parlour.tui.paint.canvas import Canvas


class CanvasWidget(Widget, inherit_css=False):
    DEFAULT_CSS = "CanvasWidget { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None], look: Callable[[], Look]) -> None:
        super().__init__()
        self._paint = paint
        self._look = look
        self.canvas = Canvas(0, 0, look())
        self._rendered_rows: dict[int, Strip] = {}

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        old = self.canvas
        new = Canvas(self.size.width, self.size.height, self._look())
        if not new.area:
            return
        self._paint(new)
        self.canvas = new
        if old.area != new.area or old.look != new.look:
            self._rendered_rows.clear()
            self.refresh()
            return
        changed_rows = (_changed(old, new, y) for y in range(new.height))
        if changes := list(filter(None, changed_rows)):
            for change in changes:
                self._rendered_rows.pop(change.y, None)
            self.refresh(*changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Returns the rows for the terminal, and renders only those that have changed.

        Textual's own way styles and filters every row for each frame, which slows a busy server.
        """
        rows = []
        for y in crop.line_range:
            if y not in self._rendered_rows:
                self._rendered_rows[y] = self._render_row(y)
            rows.append(self._rendered_rows[y])
        if crop.column_span == (0, self.canvas.width):
            return rows
        return [row.crop_extend(crop.x, crop.right, None) for row in rows]

    def _render_row(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(canvas.width)
        segments = []
        x = 0
        for ink, run in groupby(canvas.inks[y]):
            end = x + len(list(run))
            segments.append(Segment("".join(canvas.characters[y][x:end]), canvas.look.style(ink)))
            x = end
        for line_filter in self.get_line_filters():
            segments = line_filter.apply(segments, TRANSPARENT)
        return Strip(segments, canvas.width)


def _last_difference(old: Sequence[object], new: Sequence[object]) -> int:
    """The column after the last cell that differs, or 0 if none does."""
    return 0 if old == new else len(new) - indexOf(map(ne, reversed(old), reversed(new)), True)


def _changed(old: Canvas, new: Canvas, y: int) -> Region | None:
    """The part of a row to repaint. Textual starts at the left edge, so only its end matters."""
    if old.characters[y] == new.characters[y] and old.inks[y] == new.inks[y]:
        return None
    end = max(
        _last_difference(old.characters[y], new.characters[y]),
        _last_difference(old.inks[y], new.inks[y]),
    )
    splits_a_wide_character = end < new.width and not new.characters[y][end]
    if splits_a_wide_character:
        end += 1
    return Region(0, y, end, 1)
