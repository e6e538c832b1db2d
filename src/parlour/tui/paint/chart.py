"""A small line chart. Its lines end in their names, so that it reads without colour and in ASCII."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from textual.geometry import Region

from parlour.tui.look import QUIET, Ink
from parlour.tui.paint.canvas import Canvas, width_of

_INKS = (Ink("accent"), Ink("text"), Ink("good"), Ink("bad"))
_NAME_WIDTH = 9


def paint_chart(
    canvas: Canvas, area: Region, series: Sequence[tuple[str, Sequence[float]]], across: str
) -> None:
    """`across` names the horizontal axis."""
    every = [0, *(value for _, values in series for value in values)]
    low, top = min(every), max(every) if any(every) else 1
    axis = max(len(f"{end:,.0f}") for end in (low, top)) + 1
    names = min(max(width_of(name) for name, _ in series) + 1, _NAME_WIDTH)
    plot = Region(area.x + axis + 1, area.y, area.width - axis - 1 - names, area.height - 1)
    if plot.height < 2 or plot.width < 8:
        return

    def row_of(value: float) -> int:
        return plot.bottom - 1 - round((value - low) / (top - low) * (plot.height - 1))

    for y in range(plot.y, plot.bottom):
        canvas.write(plot.x - 1, y, "│", QUIET)
    canvas.write(plot.x - 1, plot.bottom, "╰" + f" {across} ".center(plot.width, "─"), QUIET)
    canvas.write(plot.x, row_of(0), "┄" * plot.width * (low < 0), QUIET)
    for y, value in {row_of(value): value for value in (0, low, top)}.items():
        canvas.right(plot.x - 2, y, f"{value:,.0f}", QUIET)
    free_rows = list(range(plot.y, area.bottom))
    for (name, values), ink in reversed(list(zip(series, cycle(_INKS)))):
        rows = [row_of(value) for value in _stretched(values, plot.width)]
        _paint_line(canvas, plot.x, rows, ink)
        if rows and free_rows:
            free_rows.sort(key=lambda row, end=rows[-1]: abs(row - end))  # type: ignore[misc]
            canvas.write(plot.right + 1, free_rows.pop(0), name, ink, names - 1)


def _stretched(values: Sequence[float], width: int) -> list[float]:
    if len(values) < 2:
        return list(values) * width
    places = (column * (len(values) - 1) / (width - 1) for column in range(width))
    return [
        values[int(at)] + (values[min(int(at) + 1, len(values) - 1)] - values[int(at)]) * (at % 1)
        for at in places
    ]


def _paint_line(canvas: Canvas, left: int, rows: Sequence[int], ink: Ink) -> None:
    for x, (before, after) in enumerate(pairwise([*rows[:1], *rows]), left):
        for y in range(min(before, after) + 1, max(before, after)):
            canvas.write(x, y, "│", ink)
        leaving, arriving = "──" if before == after else "╯╭" if after < before else "╮╰"
        canvas.write(x, before, leaving, ink)
        canvas.write(x, after, arriving, ink)
