"""The Scores page, and the cut for dealer."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.geometry import Region

from parlour.core.cards import Card, rank_of
from parlour.core.engine import RoundResult
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import largest, paint_card
from parlour.tui.paint.chart import paint_chart
from parlour.tui.paint.scene import Scene


def paint_standings(canvas: Canvas, area: Region, scene: Scene[Any], target: int) -> int:
    """A bar towards the target for each player. Returns the row after them."""
    scores = scene.view.scores
    names = min(max(width_of(scene.voice.who(seat)) for seat in scene.seats), 16)
    total = f" / {target:,}"
    digits = len(f"{max(scores):,}")
    for y, seat in enumerate(scene.seats, area.y):
        canvas.write(area.x, y, scene.voice.who(seat), STRONG, names)
        end = canvas.right(canvas.right(area.right, y, total, QUIET), y, f"{scores[seat]:>{digits},}", ACCENT)
        x = area.x + names + 1
        paint_meter(canvas, x, y, end - x - 1, scores[seat] / target, leading=scores[seat] == max(scores))
    return area.y + len(scores)


def paint_scores(
    canvas: Canvas, area: Region, scene: Scene[Any], target: int, rows: Sequence[tuple[str, str, str]], back: int
) -> int:
    """Shows the rounds up to `back` from the latest. Returns how far back it was able to go."""
    area = centred(area, min(area.width - 2, 130), min(area.height, 36))
    top = paint_standings(canvas, area.shrink((area.height > 16, 1, 0, 1)), scene, target)
    rest = band(area, top + (area.height > 16), area.bottom - top - (area.height > 16))
    if not rows:
        canvas.centre(rest, rest.y + rest.height // 2, "No round has been scored yet.", QUIET)
        return 0
    left, right = rest.split_vertical(min(44, max(rest.width // 2, 36)))
    sheet = canvas.panel(left, "Rounds")
    back = max(min(back, len(rows) - sheet.height), 0)
    first = max(len(rows) - back - sheet.height, 0)
    for y, (number, (who, points, how)) in enumerate(enumerate(rows[first : len(rows) - back], first + 1), sheet.y):
        canvas.right(sheet.x + 3, y, str(number), QUIET)
        canvas.write(sheet.x + 5, y, who, STRONG, sheet.width - 24)
        canvas.right(sheet.right - 14, y, points, ACCENT)
        canvas.write(sheet.right - 13, y, how, TEXT, 13)
    canvas.right(left.right - 2, left.y, " ↑ more " * (first > 0), QUIET)
    canvas.right(left.right - 2, left.bottom - 1, " ↓ more " * (back > 0), QUIET)
    paint_chart(canvas, right.shrink((0, 0, 0, 1)), _totals(scene, scene.results), "rounds")
    return back


def _totals(scene: Scene[Any], results: Sequence[RoundResult]) -> list[tuple[str, list[float]]]:
    return [(scene.voice.who(seat), [0, *(result.scores[seat] for result in results)]) for seat in scene.seats]


def paint_cut(canvas: Canvas, area: Region, scene: Scene[Any], cuts: Sequence[Mapping[int, Card]]) -> None:
    dealer = max(cuts[-1], key=lambda seat: rank_of(cuts[-1][seat]))
    each = min(area.width // len(scene.seats), 18)
    shown = cuts[-max((area.height - 7) // 3, 1) :]
    size = largest((area.height - 6) // len(shown) - 1, each - 1)
    box = centred(area, each * len(scene.seats), len(shown) * (size.height + 1) + 5)
    canvas.centre(area, box.y, "The highest card deals", STRONG)
    for seat in scene.seats:
        column = Region(box.x + seat * each, box.y + 2, each, 1)
        canvas.centre(column, column.y, clipped(scene.voice.who(seat), each - 1), ACCENT if seat == dealer else TEXT)
        for row, cut in enumerate(shown):
            if seat in cut:
                y = column.y + 1 + row * (size.height + 1)
                paint_card(canvas, Region(column.x + (each - size.width) // 2, y, *size), cut[seat])
    again = "A tie is cut again. " * (len(cuts) > 1)
    canvas.centre(area, box.bottom - 1, f"{again}{scene.voice.does(dealer, 'deals')}.", ACCENT)
