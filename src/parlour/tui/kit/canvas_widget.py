"""The widget that shows a canvas, repainting only the cells that changed."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import indexOf, ne

from rich.segment import Segment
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
            self.refresh()
            return
        changed_rows = (_changed(old, new, y) for y in range(new.height))
        if changes := list(filter(None, changed_rows)):
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(self.size.width)
        segments = []
        x = 0
        for ink, run in groupby(canvas.inks[y]):
            end = x + len(list(run))
            segments.append(Segment("".join(canvas.characters[y][x:end]), canvas.look.style(ink)))
            x = end
        return Strip(segments, canvas.width)


def _last_difference(old: Sequence[object], new: Sequence[object]) -> int:
    """The column after the last cell that differs, or 0 if none does."""
    return 0 if old == new else len(new) - indexOf(map(ne, reversed(old), reversed(new)), True)


def _changed(old: Canvas, new: Canvas, y: int) -> Region | None:
    """The part of a row to repaint. Textual starts at the left edge, so only its end matters."""
    end = max(
        _last_difference(old.characters[y], new.characters[y]),
        _last_difference(old.inks[y], new.inks[y]),
    )
    if not end:
        return None
    splits_a_wide_character = end < new.width and not new.characters[y][end]
    if splits_a_wide_character:
        end += 1
    return Region(0, y, end, 1)
