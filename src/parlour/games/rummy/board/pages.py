"""Rummy's Table and Hand pages."""

from collections.abc import Sequence
from functools import cache
from itertools import dropwhile, groupby, takewhile

from textual.geometry import Region

from parlour.core.cards import Card, by_rank, card_set, label
from parlour.core.text import counted
from parlour.games.rummy.board.centre import Pointers, least_rows, paint_centre
from parlour.games.rummy.board.melds import named
from parlour.games.rummy.board.rows import LEAST_ROW, rows_needed, spread_over
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap, Undo
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import RummyEvent
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.look import BAD, QUIET, TEXT
from parlour.tui.match.hand import Hand
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.fan import paint_bracket, paint_fan, paint_pointers
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.seats import SeatNews, paint_plate, paint_seats, seat_round

RummyScene = Scene[RummyView]


def last_turn(view: RummyView, seat: int) -> str:
    """Such as "took 3♣, melded 3♣ 4♣ 5♣, discarded Q♥"."""
    recent = dropwhile(lambda event: event.seat != seat, view.history[:0:-1])
    deeds: list[str] = []
    for event in reversed(list(takewhile(lambda event: event.seat == seat, recent))):
        deeds = deeds[:-1] if isinstance(event.action, Undo) else [*deeds, _deed(event)]
    return ", ".join(deeds[1:] if len(deeds) > 2 and deeds[0] == "drew" else deeds)


def _deed(event: RummyEvent) -> str:
    match event.action:
        case Draw(pile="discard", count=count):
            return f"took {label(event.taken[0])}" if count == 1 else f"dug {count} cards"
        case Meld(cards=cards, stands_for=stands_for):
            return f"melded {named(TableMeld(card_set(cards), stands_for))}"
        case LayOff(card=card, stands_for=stands_for):
            return f"laid off {label(card, dict(stands_for).get(card))}"
        case Swap(card=card):
            return f"swapped {label(card)} for a joker"
        case Discard(card=card):
            return f"discarded {label(card)}"
    return "drew"


def _standing(view: RummyView, seat: int, width: int) -> str:
    laid = (
        f" +{view.table_points(seat)}{' laid' * (width >= 76)}"
        if view.rules.scoring == "melds"
        else ""
    )
    return f"{view.scores[seat]:,}{laid}"


def _own_rows(area: Region, view: RummyView, others: int) -> int:
    """As many as suit the window, less any that the piles, the melds and so many `others` cannot do without."""
    height, fans = area.height, rows_needed(view.hand.bit_count(), area.width - 2)
    wanted = (
        13
        if height >= 35
        else 11
        if height >= 25
        else 9
        if height >= 20
        else 7
        if height >= 16
        else 6
    )
    spare = height - least_rows(view, area.width) - others
    return max(min(wanted - (view.rules.deep_draw and wanted == 9), spare), 1 + LEAST_ROW * fans)


def paint_table(
    canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers
) -> None:
    view, others, memory = scene.view, len(scene.others), cache(lambda: remember(scene.view))

    def news(seat: int) -> SeatNews:
        return SeatNews(_standing(view, seat, area.width), last_turn(view, seat))

    fewest = -(-others // 2)
    if view.seat is not None:
        area, own = area.split_horizontal(-_own_rows(area, view, fewest))
        _paint_own(canvas, own, scene, hand, pointers)
    area = area.shrink((area.height >= 15, 0, 0, 0))
    middle = seat_round(
        canvas, area, scene, lambda seat: news(seat)._replace(known=by_rank(memory().held[seat]))
    )
    if middle is None:
        spare = area.height - least_rows(view, area.width)
        roomy = spare - 2 * view.rules.deep_draw
        rows = (
            8 if roomy >= 16 else 6 if roomy >= 10 else 5 if roomy >= 7 else 4 if roomy >= 4 else 0
        )
        top = paint_seats(
            canvas, band(area, area.y, max(rows, min(others, spare), fewest)), scene, news
        )
        middle = band(area, top, area.bottom - top)
    paint_centre(canvas, middle, view, pointers)


def _paint_own(
    canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers
) -> None:
    view, wide = scene.view, area.width >= 70
    assert view.seat is not None
    paint_plate(canvas, area, scene, view.seat, _standing(view, view.seat, area.width), ruled=True)
    points = view.rules.melding.points(view.hand)
    end = canvas.right(
        area.right - wide,
        area.y,
        f" {counted(points, 'point') if wide else points} in hand ",
        QUIET,
    )
    if view.blocked_in:
        canvas.right(
            end - 1 if wide else area.right, area.y, f" blocked in {view.blocked_in} ", BAD
        )
    room = canvas.spots["seat", view.seat] = area.shrink((1, 1, 0, 1))
    rows = max(
        rows_needed(len(hand.cards), room.width),
        min(rows_needed(len(hand.cards), room.width, 4), room.height // 5),
    )
    room = room.shrink((room.height // rows >= 8, 0, 0, 0))
    brackets = room.height // rows >= 5
    places = spread_over(room, [len(group.cards) for group in hand.groups], rows, 1 + brackets)
    paint_fan(canvas, places, hand.cards, marked=hand.marks)
    paint_pointers(canvas, places, pointers.card, hand.index(hand.new))
    for group in hand.groups if brackets else ():
        own = [places[hand.cards.index(card)] for card in group.cards if group.kind]
        for row in (list(row) for _, row in groupby(own, lambda place: place.area.y)):
            fits = sum(place.visible.width for place in row) >= len(group.kind) + 2
            paint_bracket(
                canvas, row, row[0].area.bottom + 1, group.kind if fits else "─", ready=group.ready
            )


def paint_hand(
    canvas: Canvas,
    area: Region,
    scene: RummyScene,
    hand: Hand,
    pointers: Pointers,
    notes: Sequence[tuple[list[Card], str]],
) -> None:
    view = scene.view
    hand_rows = _own_rows(area, view, 3)
    spare = area.height - hand_rows - least_rows(view, area.width)
    centre_rows = least_rows(view, area.width) + min(max(spare - 4, 0), 6)
    gap = min(max(spare - 12, 0) // 3, 3)
    paint_centre(canvas, band(area, area.y + gap, centre_rows), view, pointers)
    _paint_own(canvas, band(area, area.y + centre_rows + 2 * gap, hand_rows), scene, hand, pointers)
    top = area.y + centre_rows + hand_rows + 3 * gap
    if top < area.bottom:
        _paint_notes(
            canvas,
            centred(band(area, top, area.bottom - top), min(area.width - 2, 110), 99),
            notes,
            hand,
        )


def _paint_notes(
    canvas: Canvas, area: Region, notes: Sequence[tuple[list[Card], str]], hand: Hand
) -> None:
    """If they do not all fit, those shown are the ones round the cursor's card."""
    if not notes:
        canvas.centre(area, area.y, "No two cards go together yet.", QUIET)
    columns = 2 if len(notes) > area.height and area.width >= 76 else 1
    width, most = min(area.width // columns, 64), area.height * columns
    first = (
        next((at for at, (cards, _) in enumerate(notes) if hand.card in cards), 0) // most * most
    )
    for at, (cards, words) in enumerate(notes[first : first + most]):
        x, y = (
            area.x + (area.width - width * columns) // 2 + at % columns * width,
            area.y + at // columns,
        )
        end = canvas.sentence(x, y, " ".join(map(label, cards)), TEXT, width // 2)
        end = max(end + 1, x + (15 if width > 50 else 7))
        canvas.sentence(end, y, words, TEXT, x + width - end)
