"""The end of a round: the final table, what was left in each hand, and the sums."""

from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import by_rank
from parlour.core.engine import RoundResult
from parlour.core.text import signed
from parlour.games.rummy.board.melds import (
    CHIPS,
    MEDIUM_CARDS,
    SHORTHAND,
    SMALL_CARDS,
    Caption,
    MeldStyle,
    paint_captioned,
    set_out,
)
from parlour.games.rummy.board.pages import RummyScene, last_turn
from parlour.games.rummy.rules.moves import RUMMY
from parlour.games.rummy.ways import melders
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.fan import paint_fan, spread
from parlour.tui.paint.scores import paint_standings


class _Layout(NamedTuple):
    rows_a_hand: int
    has_standings: bool
    least_style: MeldStyle
    """The layout is used only if the melds fit in this style or a larger one."""


_LAYOUTS = (
    _Layout(6, True, MEDIUM_CARDS),
    _Layout(4, True, SMALL_CARDS),
    _Layout(3, True, SMALL_CARDS),
    _Layout(1, True, CHIPS),
    _Layout(1, False, SHORTHAND),
)
"""Roomiest first."""
_MOST_TABLE_ROWS = 13
_HEADING_ROWS = 1


def paint_summary(canvas: Canvas, area: Region, scene: RummyScene, target: int) -> None:
    view = scene.view
    result = view.result
    assert result is not None
    area = centred(area, min(area.width - 2, 110), area.height)
    everyone_scores = view.rules.scoring == "melds"
    seats = [seat for seat in scene.seats if everyone_scores or view.hand_sizes[seat]]
    total_rows = 1 if result.winners and not everyone_scores else 0

    owners = melders(view)
    order = sorted(
        range(len(owners)), key=lambda at: (owners[at] not in result.winners, owners[at])
    )
    melds = tuple(view.melds[at] for at in order)
    names = [_name_caption(scene, owners[at], result) for at in order]
    stars = [Caption("★" if owners[at] in result.winners else "", ACCENT) for at in order]

    for layout in _LAYOUTS:
        standings_rows = len(scene.seats) + 1 if layout.has_standings else 0
        rows_below = _HEADING_ROWS + layout.rows_a_hand * len(seats) + total_rows + standings_rows
        spare = area.height - _HEADING_ROWS - rows_below
        table = band(area, area.y + _HEADING_ROWS, min(spare, _MOST_TABLE_ROWS))
        if table.height > 0 and set_out(table, melds, names, layout.least_style) is not None:
            break

    _paint_heading(canvas, area, area.y, "On the table", _going_out(scene, result))
    paint_captioned(canvas, table, melds, names, stars)
    legend = "laid - held" if everyone_scores else ""
    _paint_heading(canvas, area, table.bottom, "Left in hand", legend)
    y = table.bottom + _HEADING_ROWS
    for seat in seats:
        _paint_left_over(canvas, band(area, y, max(layout.rows_a_hand - 1, 1)), scene, seat)
        y += layout.rows_a_hand
    if total_rows:
        _paint_total(canvas, band(area, y, 1), scene, result)
    if layout.has_standings:
        paint_standings(canvas, band(area, y + total_rows + 1, len(scene.seats)), scene, target)


def _name_caption(scene: RummyScene, seat: int, result: RoundResult) -> Caption:
    ink = ACCENT if seat in result.winners else QUIET
    return Caption(f"{clipped(scene.voice.who(seat), 8)} ", ink)


def _going_out(scene: RummyScene, result: RoundResult) -> str:
    if not result.winners:
        return ""
    seat = result.winners[0]
    return f"{scene.voice.who(seat)} {last_turn(scene.view, seat)}"


def _paint_total(canvas: Canvas, row: Region, scene: RummyScene, result: RoundResult) -> None:
    gained = sum(result.points)
    working = str(gained)
    if result.how == RUMMY:
        reason = "going rummy" if row.width > 50 else "rummy"
        held = scene.view.rules.melding.points(sum(scene.view.open_hands or ()))
        working = f"{held} × 2 for {reason} = {gained}"
    end = canvas.right(row.right, row.y, working, GOOD)
    winner = clipped(scene.voice.whom(result.winners[0]), end - row.x - 5)
    canvas.right(end - 1, row.y, f"To {winner}:", TEXT)


def _paint_heading(canvas: Canvas, area: Region, y: int, title: str, aside: str) -> None:
    x = canvas.write(area.x, y, f"{title} ", QUIET)
    canvas.write(x, y, "─" * (area.right - x), QUIET)
    if aside and width_of(aside) + 3 < area.right - x:
        canvas.sentence(area.right - width_of(aside) - 1, y, f" {aside}", QUIET)


def _paint_left_over(canvas: Canvas, row: Region, scene: RummyScene, seat: int) -> None:
    """Paints one player's name, the cards that they were left with, and what those cost."""
    view = scene.view
    result = view.result
    assert result is not None and view.open_hands is not None
    melding = view.rules.melding
    y = row.y + row.height // 2
    cards = by_rank(view.open_hands[seat])
    held = melding.points(view.open_hands[seat])
    longest_name = max(width_of(scene.voice.who(other)) for other in scene.seats)
    name_width = min(longest_name, row.width // 6, 12)
    canvas.write(row.x, y, scene.voice.who(seat), STRONG, name_width)

    end = row.right
    working = ""
    if view.rules.scoring == "melds":
        gained = result.points[seat]
        gap = " " if row.width > 50 else ""
        end = canvas.right(end, y, signed(gained).rjust(4), BAD if gained < 0 else GOOD)
        end = canvas.right(end, y, f"{view.table_points(seat)}{gap}-{gap}{held}{gap}={gap}", TEXT)
    elif result.winners:
        end = canvas.right(end, y, str(held), ACCENT)
        if len(cards) > 1:
            working = "+".join(str(melding.worth[card]) for card in cards) + " ="

    room = Region(row.x + name_width + 1, row.y, end - row.x - name_width - 2, row.height)
    if room.width - len(working) - 1 >= 3 * len(cards) + 4:
        canvas.right(end - 1, y, working, QUIET)
        room = room.shrink((0, len(working) + 1, 0, 0))
    if not cards:
        canvas.write(room.x, y, "went out", GOOD, room.width)
    elif row.height == 1 or room.width < 2 * len(cards) + 3:
        paint_chips(canvas, room.x, y, cards, None, room.width)
    else:
        places = spread(room, [len(cards)], widest_step=6, cards=cards)
        shift = (room.x - places[0].area.x, 0)
        from_the_left = [place._replace(area=place.area.translate(shift)) for place in places]
        paint_fan(canvas, from_the_left, cards)
