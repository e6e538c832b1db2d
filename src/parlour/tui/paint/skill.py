"""The review's summary: what luck gave each player, and what they gave away."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.core.findings import SeatSummary
from parlour.tui.look import QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, centred

_COLUMNS = {"luck": 35, "given away": 23, "a move": 15, "?!": 10, "?": 5, "??": 0}
"""Each heading, and how far from the right its column ends."""


def paint_skill_and_luck(canvas: Canvas, area: Region, summaries: Sequence[SeatSummary]) -> None:
    box = centred(area, min(area.width - 2, 78), len(summaries) + 3)
    inside = canvas.panel(box, "Luck and skill in points, by the bot's estimates")
    for heading, from_right in _COLUMNS.items():
        canvas.right(inside.right - from_right, inside.y, heading, QUIET)
    for y, seat in enumerate(summaries, inside.y + 1):
        canvas.write(inside.x, y, seat.name, STRONG, inside.width - 42)
        points = (f"{round(seat.luck):+}", f"{seat.loss:.0f}", f"{seat.mean_loss:.2f}")
        figures = (*points, seat.inaccuracies, seat.mistakes, seat.blunders)
        for figure, from_right in zip(figures, _COLUMNS.values(), strict=True):
            canvas.right(inside.right - from_right, y, str(figure), TEXT)
