"""A small line chart. Its lines end in their names, so that it reads without colour and in ASCII."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from textual.geometry import Region

from parlour.tui.look import QUIET, Ink
from parlour.tui.paint.canvas import Canvas, width_of

_INKS = (Ink("accent"), Ink("text"), Ink("good"), Ink("bad"))
_NAME_WIDTH = 9


def paint_chart(canvas: Canvas, area: Region, series: Sequence[tuple[str, Sequence[float]]], across: str) -> None:
    """`across` names the horizontal axis."""
    top = max((max(values) for _, values in series if values), default=0) or 1
    axis = len(f"{top:,.0f}") + 1
    names = min(max(width_of(name) for name, _ in series) + 1, _NAME_WIDTH)
    plot = Region(area.x + axis + 1, area.y, area.width - axis - 1 - names, area.height - 1)
    if plot.height < 2 or plot.width < 8:
        return
    for y in range(plot.y, plot.bottom):
        canvas.write(plot.x - 1, y, "│", QUIET)
    canvas.write(plot.x - 1, plot.bottom, "╰" + f" {across} ".center(plot.width, "─"), QUIET)
    canvas.right(plot.x - 2, plot.y, f"{top:,.0f}", QUIET)
    canvas.right(plot.x - 2, plot.bottom - 1, "0", QUIET)
    free_rows = list(range(plot.y, area.bottom))
    for (name, values), ink in reversed(list(zip(series, cycle(_INKS)))):
        rows = [plot.bottom - 1 - round(value / top * (plot.height - 1)) for value in _stretched(values, plot.width)]
        _paint_line(canvas, plot.x, rows, ink)
        if rows and free_rows:
            free_rows.sort(key=lambda row, end=rows[-1]: abs(row - end))  # type: ignore[misc]
            canvas.write(plot.right + 1, free_rows.pop(0), name, ink, names - 1)


def _stretched(values: Sequence[float], width: int) -> list[float]:
    if len(values) < 2:
        return list(values) * width
    places = (column * (len(values) - 1) / (width - 1) for column in range(width))
    return [values[int(at)] + (values[min(int(at) + 1, len(values) - 1)] - values[int(at)]) * (at % 1) for at in places]


def _paint_line(canvas: Canvas, left: int, rows: Sequence[int], ink: Ink) -> None:
    for x, (before, after) in enumerate(pairwise([*rows[:1], *rows]), left):
        for y in range(min(before, after) + 1, max(before, after)):
            canvas.write(x, y, "│", ink)
        leaving, arriving = "──" if before == after else "╯╭" if after < before else "╮╰"
        canvas.write(x, before, leaving, ink)
        canvas.write(x, after, arriving, ink)
