"""The end of a round: the final table, what was left in each hand, and the sums."""

from textual.geometry import Region

from parlour.core.cards import by_rank
from parlour.games.rummy.board.melds import CARDS, STYLES, Caption, paint_captioned, set_out
from parlour.games.rummy.board.pages import RummyScene, last_turn
from parlour.games.rummy.rules.moves import RUMMY
from parlour.games.rummy.ways import melders
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.fan import paint_fan, spread
from parlour.tui.paint.scores import paint_standings


def paint_summary(canvas: Canvas, area: Region, scene: RummyScene, target: int) -> None:
    view, result = scene.view, scene.view.result
    assert result is not None
    area = centred(area, min(area.width - 2, 110), area.height)
    everyone = view.rules.scoring == "melds"
    seats = [seat for seat in scene.seats if everyone or view.hand_sizes[seat]]
    has_total = bool(result.winners) and not everyone
    laid = sorted(
        zip(melders(view), view.melds, strict=True),
        key=lambda it: (it[0] not in result.winners, it[0]),
    )
    melds = tuple(meld for _, meld in laid)
    names: list[Caption] = [
        (f"{clipped(scene.voice.who(seat), 8)} ", ACCENT if seat in result.winners else QUIET)
        for seat, _ in laid
    ]
    stars: list[Caption] = [("★" * (seat in result.winners), ACCENT) for seat, _ in laid]
    # The rows for each hand and for the standings, and the least that the table must then be shown as.
    bars = len(scene.seats) + 1
    plans = [
        (6, bars, CARDS[1]),
        (4, bars, CARDS[2]),
        (3, bars, CARDS[2]),
        (1, bars, STYLES[-2]),
        (1, 0, STYLES[-1]),
    ]
    for each, standings, style in plans:
        table = band(
            area, area.y + 1, min(area.height - 2 - each * len(seats) - has_total - standings, 13)
        )
        if table.height > 0 and set_out(table, melds, names, style) is not None:
            break
    went_out = (
        f"{scene.voice.who(result.winners[0])} {last_turn(view, result.winners[0])}"
        if result.winners
        else ""
    )
    _paint_heading(canvas, area, area.y, "On the table", went_out)
    paint_captioned(canvas, table, melds, names, stars)
    _paint_heading(canvas, area, table.bottom, "Left in hand", "laid - held" if everyone else "")
    for at, seat in enumerate(seats):
        _paint_left_over(
            canvas, band(area, table.bottom + 1 + at * each, max(each - 1, 1)), scene, seat
        )
    y = table.bottom + 1 + each * len(seats)
    if has_total:
        gained = sum(result.points)
        doubled = (
            f"{gained // 2} × 2 for {'going ' * (area.width > 50)}rummy = "
            if result.how == RUMMY
            else ""
        )
        end = canvas.right(area.right, y, f"{doubled}{gained}", GOOD)
        canvas.right(
            end - 1,
            y,
            f"To {clipped(scene.voice.whom(result.winners[0]), end - area.x - 5)}:",
            TEXT,
        )
    if standings:
        paint_standings(canvas, band(area, y + has_total + 1, standings - 1), scene, target)


def _paint_heading(canvas: Canvas, area: Region, y: int, title: str, aside: str) -> None:
    x = canvas.write(area.x, y, f"{title} ", QUIET)
    canvas.write(x, y, "─" * (area.right - x), QUIET)
    if aside and width_of(aside) + 3 < area.right - x:
        canvas.sentence(area.right - width_of(aside) - 1, y, f" {aside}", QUIET)


def _paint_left_over(canvas: Canvas, row: Region, scene: RummyScene, seat: int) -> None:
    view, melding, result = scene.view, scene.view.rules.melding, scene.view.result
    assert result is not None and view.open_hands is not None
    y, cards, held = (
        row.y + row.height // 2,
        by_rank(view.open_hands[seat]),
        melding.points(view.open_hands[seat]),
    )
    names = min(max(width_of(scene.voice.who(seat)) for seat in scene.seats), row.width // 6, 12)
    canvas.write(row.x, y, scene.voice.who(seat), STRONG, names)
    end, working = row.right, ""
    if view.rules.scoring == "melds":
        gained, gap = result.points[seat], " " * (row.width > 50)
        end = canvas.right(end, y, f"{gained:+}".rjust(4), BAD if gained < 0 else GOOD)
        end = canvas.right(end, y, f"{view.table_points(seat)}{gap}-{gap}{held}{gap}={gap}", TEXT)
    elif result.winners:
        end = canvas.right(end, y, str(held), ACCENT)
        working = (
            "+".join(str(melding.worth[card]) for card in cards) + " =" if len(cards) > 1 else ""
        )
    room = Region(row.x + names + 1, row.y, end - row.x - names - 2, row.height)
    if room.width - len(working) - 1 >= 3 * len(cards) + 4:
        canvas.right(end - 1, y, working, QUIET)
        room = room.shrink((0, len(working) + 1, 0, 0))
    if not cards:
        canvas.write(room.x, y, "went out", GOOD, room.width)
    elif row.height == 1 or room.width < 2 * len(cards) + 3:
        paint_chips(canvas, room.x, y, cards, None, room.width)
    else:
        places = spread(room, [len(cards)], widest_step=6)
        shift = (room.x - places[0].area.x, 0)
        paint_fan(
            canvas, [place._replace(area=place.area.translate(shift)) for place in places], cards
        )
