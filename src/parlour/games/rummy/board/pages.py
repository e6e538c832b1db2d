"""Rummy's Table and Hand pages."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from operator import attrgetter

from textual.geometry import Region, clamp

from parlour.core.cards import by_rank, card_set, label
from parlour.core.text import counted
from parlour.games.rummy.board.centre import Pointers, least_rows, paint_centre
from parlour.games.rummy.board.melds import named
from parlour.games.rummy.board.rows import LEAST_ROW, rows_needed, spread_over
from parlour.games.rummy.grouping import GroupNote
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap, Undo
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import RummyEvent
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.look import BAD, QUIET, TEXT
from parlour.tui.match.hand import Hand
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.fan import CardPlace, paint_bracket, paint_fan, paint_pointers
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.seats import SeatNews, paint_plate, paint_seats, seat_round

RummyScene = Scene[RummyView]

_OWN_ROWS = {35: 13, 25: 11, 20: 9, 16: 7, 0: 6}
"""The rows for the player's own cards, by the least height of the page."""
_SEAT_ROWS = {16: 8, 10: 6, 7: 5, 4: 4}
"""The rows for the other seats, by the least number of rows that the piles and melds can spare."""


def _rows_for(room: int, table: Mapping[int, int]) -> int:
    return next((rows for least, rows in table.items() if room >= least), 0)


def last_turn(view: RummyView, seat: int) -> str:
    """What a seat did in its latest turn, such as "took 3♣, melded 3♣ 4♣ 5♣, discarded Q♥"."""
    moves = view.history[1:]
    turns = [list(turn) for mover, turn in groupby(moves, attrgetter("seat")) if mover == seat]
    deeds: list[str] = []
    for event in turns[-1] if turns else ():
        if isinstance(event.action, Undo):
            deeds.pop()
        else:
            deeds.append(_deed(event))
    if len(deeds) > 2 and deeds[0] == "drew":
        del deeds[0]
    return ", ".join(deeds)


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
    """A seat's total, and where melds score, what it has laid in this round."""
    total = f"{view.scores[seat]:,}"
    laid = view.table_points(seat) if view.rules.scoring == "melds" else 0
    if not laid:
        return total
    return f"{total} +{laid} laid" if width >= 76 else f"{total} +{laid}"


def _own_rows(area: Region, view: RummyView, rows_for_others: int) -> int:
    """The rows for the player's own cards: what suits the window and leaves room for the rest."""
    wanted = _rows_for(area.height, _OWN_ROWS)
    if view.rules.deep_draw and wanted == 9:
        wanted = 8  # The fanned-out pile needs the row more.
    spare = area.height - least_rows(view, area.width) - rows_for_others
    least = 1 + LEAST_ROW * rows_needed(view.hand.bit_count(), area.width - 2)
    return max(min(wanted, spare), least)


def paint_table(
    canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers
) -> None:
    """Paints the Table page: the other seats, the piles and melds, and the player's own cards."""
    view = scene.view
    others = len(scene.others)
    memory = cache(lambda: remember(view))

    def news(seat: int) -> SeatNews:
        return SeatNews(_standing(view, seat, area.width), last_turn(view, seat))

    def news_with_known_cards(seat: int) -> SeatNews:
        return news(seat)._replace(known=by_rank(memory().held[seat]))

    fewest_rows = ceil(others / 2)
    if view.seat is not None:
        area, own = area.split_horizontal(-_own_rows(area, view, fewest_rows))
        _paint_own(canvas, own, scene, hand, pointers)
    if area.height >= 15:
        area = area.shrink((1, 0, 0, 0))
    middle = seat_round(canvas, area, scene, news_with_known_cards)
    if middle is None:
        spare = area.height - least_rows(view, area.width)
        wanted = _rows_for(spare - 2 if view.rules.deep_draw else spare, _SEAT_ROWS)
        rows = max(wanted, min(others, spare), fewest_rows)
        top = paint_seats(canvas, band(area, area.y, rows), scene, news)
        middle = band(area, top, area.bottom - top)
    paint_centre(canvas, middle, view, pointers)


def _paint_own(
    canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers
) -> None:
    _paint_own_plate(canvas, area, scene)
    room = area.shrink((1, 1, 0, 1))
    canvas.spots["seat", scene.view.seat] = room
    fewest_rows = rows_needed(len(hand.cards), room.width)
    roomy_rows = rows_needed(len(hand.cards), room.width, step=4)
    rows = max(fewest_rows, min(roomy_rows, room.height // 5))
    if room.height // rows >= 8:
        room = room.shrink((1, 0, 0, 0))
    has_brackets = room.height // rows >= 5
    groups = [group.cards for group in hand.groups]
    places = spread_over(room, groups, rows, under=2 if has_brackets else 1)
    paint_fan(canvas, places, hand.cards, marked=hand.marks)
    paint_pointers(canvas, places, pointers.card, hand.index(hand.new))
    if has_brackets:
        _paint_brackets(canvas, places, hand)


def _paint_own_plate(canvas: Canvas, area: Region, scene: RummyScene) -> None:
    """Paints the line over the hand: the name, the score and the points held."""
    view = scene.view
    assert view.seat is not None
    paint_plate(canvas, area, scene, view.seat, _standing(view, view.seat, area.width), ruled=True)
    points = view.rules.melding.points(view.hand)
    if area.width >= 70:
        held = f" {counted(points, 'point')} in hand "
        warning_end = canvas.right(area.right - 1, area.y, held, QUIET) - 1
    else:
        canvas.right(area.right, area.y, f" {points} in hand ", QUIET)
        warning_end = area.right
    if view.blocked_in:
        canvas.right(warning_end, area.y, f" blocked in {view.blocked_in} ", BAD)


def _paint_brackets(canvas: Canvas, places: Sequence[CardPlace], hand: Hand) -> None:
    for group in hand.groups:
        if not group.kind:
            continue
        group_places = [places[hand.cards.index(card)] for card in group.cards]
        for _, in_one_row in groupby(group_places, lambda place: place.area.y):
            row = list(in_one_row)
            fits = sum(place.visible.width for place in row) >= len(group.kind) + 2
            title = group.kind if fits else "─"
            paint_bracket(canvas, row, row[0].area.bottom + 1, title, ready=group.ready)


def paint_hand(
    canvas: Canvas,
    area: Region,
    scene: RummyScene,
    hand: Hand,
    pointers: Pointers,
    notes: Sequence[GroupNote],
) -> None:
    """Paints the Hand page: the piles and melds, the player's cards, and a note on each group."""
    view = scene.view
    hand_rows = _own_rows(area, view, rows_for_others=3)
    spare = area.height - hand_rows - least_rows(view, area.width)
    centre_rows = least_rows(view, area.width) + clamp(spare - 4, 0, 6)
    gap = clamp((spare - 12) // 3, 0, 3)
    centre = band(area, area.y + gap, centre_rows)
    paint_centre(canvas, centre, view, pointers)
    own = band(area, centre.bottom + gap, hand_rows)
    _paint_own(canvas, own, scene, hand, pointers)
    top = own.bottom + gap
    if top < area.bottom:
        rest = band(area, top, area.bottom - top)
        _paint_notes(canvas, centred(rest, min(area.width - 2, 110), rest.height), notes, hand)


def _paint_notes(canvas: Canvas, area: Region, notes: Sequence[GroupNote], hand: Hand) -> None:
    """Paints the notes, or if they do not all fit, the pageful that has the cursor's card."""
    if not notes:
        canvas.centre(area, area.y, "No two cards go together yet.", QUIET)
    columns = 2 if len(notes) > area.height and area.width >= 76 else 1
    width = min(area.width // columns, 64)
    left = area.x + (area.width - width * columns) // 2
    pageful = area.height * columns
    under_cursor = next((at for at, note in enumerate(notes) if hand.card in note.cards), 0)
    first = under_cursor // pageful * pageful
    for at, note in enumerate(notes[first : first + pageful]):
        row, column = divmod(at, columns)
        x = left + column * width
        y = area.y + row
        end = canvas.sentence(x, y, " ".join(map(label, note.cards)), TEXT, width // 2)
        indent = 15 if width > 50 else 7
        end = max(end + 1, x + indent)
        canvas.sentence(end, y, note.text, TEXT, x + width - end)
