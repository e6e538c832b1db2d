"""The Scores page, and the table before the first deal."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card, rank_of
from parlour.core.engine import RoundResult
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import largest, paint_card
from parlour.tui.paint.chart import Series, paint_chart
from parlour.tui.paint.emblems import paint_badge, paint_portrait
from parlour.tui.paint.scene import Scene

_PORTRAIT = Size(12, 6)


class ScoreRow(NamedTuple):
    """What the Scores page says of one round."""

    who: str
    points: str
    how: str


def paint_standings(canvas: Canvas, area: Region, scene: Scene[Any], target: int) -> int:
    """Paints a bar for each player, and returns the row after them.

    The bars grow towards the target, or if that is 0, towards the best total.
    """
    scores = scene.view.scores
    winners = () if scene.is_finished_early else scene.view.winners
    longest_name = max(width_of(scene.voice.who(seat)) for seat in scene.seats)
    name_width = min(longest_name, 16, area.width // 4)
    out_of = f" / {target:,}" if target else ""
    digits = max(len(f"{score:,}") for score in scores)
    low = min(*scores, 0)
    top = target or max(*scores, 0)
    left = area.x + name_width + 4
    star_width = 2 if winners else 0
    width = area.right - left - digits - len(out_of) - 1 - star_width
    below_zero = min(ceil(width * low / (low - top)), width - 1) if low else 0
    zero = left + below_zero
    for seat, score in enumerate(scores):
        y = area.y + seat
        x = paint_badge(canvas, area.x, y, scene.emblem(seat))
        canvas.write(x + 1, y, scene.voice.who(seat), STRONG, name_width)
        end = canvas.right(area.right, y, out_of, QUIET)
        end = canvas.right(end, y, f"{score:>{digits},}", ACCENT)
        if seat in winners:
            canvas.write(end - 2, y, "★", ACCENT)
        share = score / (top or 1)
        paint_meter(canvas, zero, y, width - below_zero, share, leading=score == max(scores))
        if score < 0:
            bar = "<" if canvas.look.ascii_only else "━"
            canvas.right(zero, y, bar * ceil(below_zero * score / low), BAD)
    return area.y + len(scores)


def paint_scores(
    canvas: Canvas,
    area: Region,
    scene: Scene[Any],
    target: int,
    rows: Sequence[ScoreRow],
    back: int,
) -> int:
    """Paints the Scores page, with the list of rounds scrolled `back` from the latest.

    Returns how far back the list was able to go.
    """
    area = centred(area, min(area.width - 2, 130), min(area.height, 36))
    margin = 1 if area.height > 16 else 0
    top = paint_standings(canvas, area.shrink((margin, 1, 0, 1)), scene, target) + margin
    rest = band(area, top, area.bottom - top)
    if not rows:
        canvas.centre(rest, rest.y + rest.height // 2, "No round has been scored yet.", QUIET)
        return 0
    if rest.width >= 58:
        for_columns = 5 * len(scene.seats) + 8 if _several_score(scene) else 0
        rounds, chart = rest.split_vertical(max(min(44, rest.width // 2), 36, for_columns))
    elif rest.height > 13:
        rounds, chart = rest.split_horizontal(min(len(rows) + 3, rest.height // 2))
    else:
        rounds, chart = rest.split_horizontal(rest.height)
    back = _paint_rounds(canvas, rounds, scene, rows, back)
    paint_chart(canvas, chart.shrink((0, 0, 0, 1)), _running_totals(scene), "rounds")
    return back


def _several_score(scene: Scene[Any]) -> bool:
    """Whether any round gave points to more than one player, so that each needs a column."""
    return any(len([gain for gain in result.points if gain]) > 1 for result in scene.results)


def _paint_rounds(
    canvas: Canvas, panel: Region, scene: Scene[Any], rows: Sequence[ScoreRow], back: int
) -> int:
    inside = canvas.panel(panel, "Rounds")
    column_ends = []
    if _several_score(scene):
        column_ends = _paint_column_heads(canvas, inside, scene)
        inside = inside.shrink((1, 0, 0, 0))
    back = max(min(back, len(rows) - inside.height), 0)
    first = max(len(rows) - back - inside.height, 0)
    for y, at in enumerate(range(first, len(rows) - back), inside.y):
        who, points, how = rows[at]
        canvas.right(inside.x + 3, y, str(at + 1), QUIET)
        if column_ends:
            _paint_gains(canvas, y, column_ends, scene.results[at])
            x = column_ends[-1] + 2
        else:
            canvas.write(inside.x + 5, y, who, STRONG, inside.width - 24)
            canvas.right(inside.right - 14, y, points, ACCENT)
            x = inside.right - 13
        if inside.right - x > 6:
            canvas.write(x, y, how, TEXT, inside.right - x)
    if first > 0:
        _paint_more(canvas, panel.right - 2, panel.y, " ↑ more ", "up")
    if back > 0:
        _paint_more(canvas, panel.right - 2, panel.bottom - 1, " ↓ more ", "down")
    return back


def _paint_more(canvas: Canvas, end: int, y: int, text: str, key: str) -> None:
    x = canvas.right(end, y, text, QUIET)
    canvas.spots["key", key] = Region(x, y, len(text), 1)


def _paint_gains(canvas: Canvas, y: int, column_ends: Sequence[int], result: RoundResult) -> None:
    for seat, end in enumerate(column_ends):
        gain = result.points[seat]
        ink = BAD if gain < 0 else TEXT
        canvas.right(end, y, str(gain), ACCENT if seat in result.winners else ink)


def _paint_column_heads(canvas: Canvas, area: Region, scene: Scene[Any]) -> list[int]:
    """Heads a column for each player. Returns where each column ends."""
    width = min((area.width - 3) // len(scene.seats), 7)
    ends = [area.x + 3 + width * (seat + 1) for seat in scene.seats]
    for seat, end in enumerate(ends):
        canvas.right(end, area.y, clipped(scene.voice.who(seat), width - 1), STRONG)
    return ends


def _running_totals(scene: Scene[Any]) -> list[Series]:
    return [
        Series(scene.voice.who(seat), [0, *(result.scores[seat] for result in scene.results)])
        for seat in scene.seats
    ]


def paint_players(canvas: Canvas, area: Region, scene: Scene[Any]) -> None:
    """Paints each player's picture and name. A children's game has these in place of the cut."""
    column_width = min(area.width // len(scene.seats), _PORTRAIT.width + 4)
    portrait_width = min(column_width - 1, _PORTRAIT.width)
    is_full_size = portrait_width == _PORTRAIT.width
    portrait_height = _PORTRAIT.height if is_full_size else 3
    box = centred(area, column_width * len(scene.seats), portrait_height + 1)
    for seat in scene.seats:
        column = Region(box.x + seat * column_width, box.y, column_width, portrait_height)
        portrait = centred(column, portrait_width, portrait_height)
        paint_portrait(canvas, portrait, scene.emblem(seat))
        canvas.centre(column, column.bottom, clipped(scene.voice.who(seat), column_width - 1), TEXT)


def paint_cut(
    canvas: Canvas, area: Region, scene: Scene[Any], cuts: Sequence[Mapping[int, Card]]
) -> None:
    """Paints the card that each player cut, with as many of the tied cuts before it as fit."""
    dealer = max(cuts[-1], key=lambda seat: rank_of(cuts[-1][seat]))
    column_width = min(area.width // len(scene.seats), 18)
    most_shown = max((area.height - 8) // 3, 1)
    shown = cuts[-most_shown:]
    size = largest((area.height - 7) // len(shown) - 1, column_width - 1)
    cards_touch = column_width == size.width
    box = centred(area, column_width * len(scene.seats), len(shown) * (size.height + 1) + 6)
    canvas.centre(area, box.y, "The highest card deals", STRONG)
    for seat in scene.seats:
        column = Region(box.x + seat * column_width, box.y + 3, column_width, 1)
        x = column.x + (column_width - size.width) // 2
        portrait_width = size.width - 1 if cards_touch else size.width
        paint_portrait(canvas, Region(x, column.y - 1, portrait_width, 1), scene.emblem(seat))
        name = clipped(scene.voice.who(seat), column_width - 1)
        canvas.centre(column, column.y, name, ACCENT if seat == dealer else TEXT)
        for row, cut in enumerate(shown):
            if seat in cut or len(shown) == 1:
                card = Region(x, column.y + 1 + row * (size.height + 1), *size)
                paint_card(canvas, card, cut.get(seat), on_another=cards_touch)
        if seat == dealer:
            canvas.centre(column, box.bottom - 3, "★ ★ ★", ACCENT)
    verdict = f"{scene.voice.does(dealer, 'deals')}."
    if len(cuts) > 1:
        verdict = f"A tie is cut again. {verdict}"
    canvas.paragraph(band(area, box.bottom - 1, 2), verdict, ACCENT, centred=True)
