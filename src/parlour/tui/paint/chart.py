"""A small line chart. Each line ends in its name, so that it reads without colour."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from textual.geometry import Region

from parlour.tui.look import QUIET, Ink
from parlour.tui.paint.canvas import Canvas, width_of

_INKS = (Ink("accent"), Ink("text"), Ink("good"), Ink("bad"))
_NAME_WIDTH = 9


class Series(NamedTuple):
    name: str
    values: Sequence[float]


def paint_chart(canvas: Canvas, area: Region, series: Sequence[Series], across: str) -> None:
    """Paints a line for each series, if there is room. `across` names the horizontal axis."""
    all_values = [0, *(value for _name, values in series for value in values)]
    low = min(all_values)
    top = max(all_values) if any(all_values) else 1
    axis_width = max(len(f"{low:,.0f}"), len(f"{top:,.0f}")) + 2
    name_width = min(max(width_of(name) for name, _values in series) + 1, _NAME_WIDTH)
    plot = Region(
        area.x + axis_width, area.y, area.width - axis_width - name_width, area.height - 1
    )
    if plot.height < 2 or plot.width < 8:
        return

    def row_of(value: float) -> int:
        return plot.bottom - 1 - round((value - low) / (top - low) * (plot.height - 1))

    for y in range(plot.y, plot.bottom):
        canvas.write(plot.x - 1, y, "│", QUIET)
    canvas.write(plot.x - 1, plot.bottom, "╰" + f" {across} ".center(plot.width, "─"), QUIET)
    if low < 0:
        canvas.write(plot.x, row_of(0), "┄" * plot.width, QUIET)
    for y, value in {row_of(value): value for value in (0, low, top)}.items():
        canvas.right(plot.x - 2, y, f"{value:,.0f}", QUIET)
    free_rows = list(range(plot.y, area.bottom))
    # The first series is painted last, so that it lies on top.
    for (name, values), ink in reversed(list(zip(series, cycle(_INKS)))):
        rows = [row_of(value) for value in _stretched(values, plot.width)]
        _paint_line(canvas, plot.x, rows, ink)
        if rows and free_rows:
            name_row = _take_nearest(free_rows, rows[-1])
            canvas.write(plot.right + 1, name_row, name, ink, name_width - 1)


def _take_nearest(rows: list[int], wanted: int) -> int:
    rows.sort(key=lambda row: abs(row - wanted))
    return rows.pop(0)


def _stretched(values: Sequence[float], width: int) -> list[float]:
    """One value for each column, on straight lines between the given ones."""
    if len(values) < 2:
        return list(values) * width
    last = len(values) - 1
    stretched = []
    for column in range(width):
        place = column * last / (width - 1)
        before = values[int(place)]
        after = values[min(int(place) + 1, last)]
        stretched.append(before + (after - before) * (place % 1))
    return stretched


def _paint_line(canvas: Canvas, left: int, rows: Sequence[int], ink: Ink) -> None:
    for x, (before, after) in enumerate(pairwise([*rows[:1], *rows]), left):
        if before == after:
            canvas.write(x, after, "─", ink)
            continue
        for y in range(min(before, after) + 1, max(before, after)):
            canvas.write(x, y, "│", ink)
        is_rising = after < before
        canvas.write(x, before, "╯" if is_rising else "╮", ink)
        canvas.write(x, after, "╭" if is_rising else "╰", ink)
