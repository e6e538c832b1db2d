"""The Scores page, and the cut for dealer."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from textual.geometry import Region

from parlour.core.cards import Card, rank_of
from parlour.core.engine import RoundResult
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import largest, paint_card
from parlour.tui.paint.chart import paint_chart
from parlour.tui.paint.emblems import paint_badge, paint_portrait
from parlour.tui.paint.scene import Scene


def paint_standings(canvas: Canvas, area: Region, scene: Scene[Any], target: int) -> int:
    """A bar for each player, towards the target or, if that is 0, the best total. Returns the row after them."""
    scores, winners = scene.view.scores, scene.view.winners
    names = min(max(width_of(scene.voice.who(seat)) for seat in scene.seats), 16, area.width // 4)
    total = f" / {target:,}" if target else ""
    digits = max(len(f"{score:,}") for score in scores)
    low, top = min(*scores, 0), target or max(*scores, 0)
    x = area.x + names + 4
    width = area.right - x - digits - len(total) - 1 - 2 * bool(winners)
    below_zero = min(ceil(width * low / (low - top)), width - 1) if low else 0
    for y, (seat, score) in enumerate(enumerate(scores), area.y):
        canvas.write(
            paint_badge(canvas, area.x, y, seat) + 1, y, scene.voice.who(seat), STRONG, names
        )
        end = canvas.right(
            canvas.right(area.right, y, total, QUIET), y, f"{score:>{digits},}", ACCENT
        )
        canvas.write(end - 2, y, "★" * (seat in winners), ACCENT)
        paint_meter(
            canvas,
            x + below_zero,
            y,
            width - below_zero,
            score / (top or 1),
            leading=score == max(scores),
        )
        if score < 0:
            canvas.right(
                x + below_zero,
                y,
                ("<" if canvas.look.ascii_only else "━") * ceil(below_zero * score / low),
                BAD,
            )
    return area.y + len(scores)


def paint_scores(
    canvas: Canvas,
    area: Region,
    scene: Scene[Any],
    target: int,
    rows: Sequence[tuple[str, str, str]],
    back: int,
) -> int:
    """Shows the rounds up to `back` from the latest. Returns how far back it was able to go."""
    area = centred(area, min(area.width - 2, 130), min(area.height, 36))
    top = paint_standings(canvas, area.shrink((area.height > 16, 1, 0, 1)), scene, target)
    rest = band(area, top + (area.height > 16), area.bottom - top - (area.height > 16))
    if not rows:
        canvas.centre(rest, rest.y + rest.height // 2, "No round has been scored yet.", QUIET)
        return 0
    shared = any(sum(map(bool, result.points)) > 1 for result in scene.results)
    if rest.width >= 58:
        left, chart = rest.split_vertical(
            max(min(44, rest.width // 2), 36, shared * (5 * len(scene.seats) + 8))
        )
    else:
        left, chart = rest.split_horizontal(
            min(len(rows) + 3, rest.height // 2) if rest.height > 13 else rest.height
        )
    canvas_widget = canvas.panel(left, "Rounds")
    columns = _score_columns(canvas, canvas_widget, scene) if shared else []
    canvas_widget = canvas_widget.shrink((shared, 0, 0, 0))
    back = max(min(back, len(rows) - canvas_widget.height), 0)
    first = max(len(rows) - back - canvas_widget.height, 0)
    for y, at in enumerate(range(first, len(rows) - back), canvas_widget.y):
        who, points, how = rows[at]
        canvas.right(canvas_widget.x + 3, y, str(at + 1), QUIET)
        for seat, end in enumerate(columns):
            gain = scene.results[at].points[seat]
            canvas.right(
                end,
                y,
                str(gain),
                ACCENT if seat in scene.results[at].winners else BAD if gain < 0 else TEXT,
            )
        if not shared:
            canvas.write(canvas_widget.x + 5, y, who, STRONG, canvas_widget.width - 24)
            canvas.right(canvas_widget.right - 14, y, points, ACCENT)
        x = columns[-1] + 2 if shared else canvas_widget.right - 13
        canvas.write(x, y, how * (canvas_widget.right - x > 6), TEXT, canvas_widget.right - x)
    for y, key, more in (
        (left.y, "up", " ↑ more " * (first > 0)),
        (left.bottom - 1, "down", " ↓ more " * (back > 0)),
    ):
        canvas.spots["key", key] = Region(
            canvas.right(left.right - 2, y, more, QUIET), y, len(more), 1
        )
    paint_chart(canvas, chart.shrink((0, 0, 0, 1)), _totals(scene, scene.results), "rounds")
    return back


def _score_columns(canvas: Canvas, canvas_widget: Region, scene: Scene[Any]) -> list[int]:
    """Heads a column for each player. Returns where each ends."""
    each = min((canvas_widget.width - 3) // len(scene.seats), 7)
    ends = [canvas_widget.x + 3 + each * (seat + 1) for seat in scene.seats]
    for seat, end in enumerate(ends):
        canvas.right(end, canvas_widget.y, clipped(scene.voice.who(seat), each - 1), STRONG)
    return ends


def _totals(scene: Scene[Any], results: Sequence[RoundResult]) -> list[tuple[str, list[float]]]:
    return [
        (scene.voice.who(seat), [0, *(result.scores[seat] for result in results)])
        for seat in scene.seats
    ]


def paint_cut(
    canvas: Canvas, area: Region, scene: Scene[Any], cuts: Sequence[Mapping[int, Card]]
) -> None:
    dealer = max(cuts[-1], key=lambda seat: rank_of(cuts[-1][seat]))
    each = min(area.width // len(scene.seats), 26 if scene.deck else 18)
    shown = cuts[-1:] if scene.deck else cuts[-max((area.height - 8) // 3, 1) :]
    size = largest((area.height - 7) // len(shown) - 1, each - 1, scene.deck)
    box = centred(area, each * len(scene.seats), len(shown) * (size.height + 1) + 6)
    canvas.centre(area, box.y, "Who deals?" if scene.deck else "The highest card deals", STRONG)
    for seat in scene.seats:
        column = Region(box.x + seat * each, box.y + 3, each, 1)
        x = column.x + (each - size.width) // 2
        paint_portrait(canvas, Region(x, column.y - 1, size.width - (each == size.width), 1), seat)
        canvas.centre(
            column,
            column.y,
            clipped(scene.voice.who(seat), each - 1),
            ACCENT if seat == dealer else TEXT,
        )
        for row, cut in enumerate(shown):
            if seat in cut or len(shown) == 1:
                card = Region(x, column.y + 1 + row * (size.height + 1), *size)
                paint_card(canvas, card, cut.get(seat), scene.deck, on_another=each == size.width)
        canvas.centre(column, box.bottom - 3, "★ ★ ★" * (seat == dealer), ACCENT)
    again = "A tie is cut again. " * (len(cuts) > 1)
    verdict = f"{again}{scene.voice.does(dealer, 'deals')}."
    canvas.paragraph(band(area, box.bottom - 1, 2), verdict, ACCENT, centred=True)
