"""Rummy's Table and Hand pages, and its round summary."""

from itertools import dropwhile, takewhile
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import by_rank, card_set, label, members
from parlour.core.text import counted, listed
from parlour.games.rummy.board.centre import paint_centre
from parlour.games.rummy.board.grouping import grouped
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Undo
from parlour.games.rummy.rules.melds import MeldRules, TableMeld
from parlour.games.rummy.rules.moves import RUMMY, RummyEvent
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.hand import Group, Hand
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.fan import paint_bracket, paint_fan, paint_pointers, spread
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_standings
from parlour.tui.paint.seats import SeatNews, paint_plate, paint_seats

RummyScene = Scene[RummyView]
_COUNTDOWN = 10


class Pointers(NamedTuple):
    card: int | None
    meld: int | None
    drawing_keys: str


def last_turn(view: RummyView, seat: int) -> str:
    """Such as "took 3♣, melded 3♣ 4♣ 5♣, discarded Q♥"."""
    recent = dropwhile(lambda event: event.seat != seat, view.history[:0:-1])
    deeds: list[str] = []
    for event in reversed(list(takewhile(lambda event: event.seat == seat, recent))):
        deeds = deeds[:-1] if isinstance(event.action, Undo) else [*deeds, _deed(event)]
    return ", ".join(deeds[1:] if len(deeds) > 2 and deeds[0] == "drew" else deeds)


def _deed(event: RummyEvent) -> str:
    match event.action:
        case Draw(pile="discard") if event.card is not None:
            return f"took {label(event.card)}"
        case Meld(cards=cards):
            return f"melded {' '.join(map(label, cards))}"
        case LayOff(card=card):
            return f"laid off {label(card)}"
        case Discard(card=card):
            return f"discarded {label(card)}"
    return "drew"


def _heights(height: int, others: int) -> tuple[int, int]:
    """Rows for the other seats and for the player's own cards; the middle of the table gets the rest."""
    hand = 13 if height >= 35 else 11 if height >= 25 else 9 if height >= 20 else 7 if height >= 16 else 5
    spare = height - hand
    seats = 8 if spare >= 20 else 6 if spare >= 14 else 5 if spare >= 11 else min(4, spare - 5)
    seats = max(seats, min(others, spare - 4), 1)
    return seats, hand


def paint_table(canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers) -> None:
    view = scene.view
    seat_rows, hand_rows = _heights(area.height, len(scene.others))
    if view.seat is None:
        seat_rows, hand_rows = max(min(area.height - 8, 8), min(len(scene.others), area.height - 5)), 0
    margin = int(area.height >= 26)
    top = paint_seats(
        canvas,
        band(area, area.y + margin, seat_rows),
        scene,
        lambda seat: SeatNews(f"{view.scores[seat]:,}", last_turn(view, seat)),
    )
    paint_centre(canvas, band(area, top, area.bottom - hand_rows - top), view, pointers.meld, pointers.drawing_keys)
    if view.seat is not None:
        _paint_own(canvas, band(area, area.bottom - hand_rows, hand_rows), scene, hand, pointers)


def _paint_own(canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers) -> None:
    view = scene.view
    assert view.seat is not None
    paint_plate(canvas, area, scene, view.seat, f"{view.scores[view.seat]:,}", ruled=True)
    idle_left = view.rules.blocked_after - view.idle_turns
    end = canvas.right(
        area.right - 1, area.y, f" {counted(view.rules.melding.points(view.hand), 'point')} in hand ", QUIET
    )
    if idle_left <= _COUNTDOWN and view.to_act is not None:
        canvas.right(end - 1, area.y, f" blocked in {idle_left} ", BAD)
    headroom, brackets = int(area.height >= 9), int(area.height >= 7)
    cards = band(area, area.y + 1 + headroom, area.height - 2 - headroom - brackets).shrink((0, 1, 0, 1))
    canvas.spots["seat", view.seat] = cards
    places = spread(cards, [len(group.cards) for group in hand.groups])
    paint_fan(canvas, places, hand.cards, marked=hand.marks)
    paint_pointers(canvas, places, pointers.card, hand.index(hand.new))
    first = 0
    for group in hand.groups:
        if group.kind and brackets:
            own = places[first : first + len(group.cards)]
            paint_bracket(canvas, own, own[0].area.bottom + 1, group.kind, ready=group.ready)
        first += len(group.cards)


def paint_hand(canvas: Canvas, area: Region, scene: RummyScene, hand: Hand, pointers: Pointers) -> None:
    view = scene.view
    groups = [group for group in grouped(view.hand, view.melds, view.rules.melding) if group.kind]
    notes = [(group.cards, _outlook(group, view)) for group in groups]
    for place, meld in enumerate(view.melds, 1):
        notes += [([card], f"fits meld {place}") for card in members(view.hand & view.rules.melding.fits(meld))]
    hand_rows = 13 if area.height >= 30 else 11 if area.height >= 20 else 9 if area.height >= 16 else 7
    centre_rows = 8 if area.height >= 34 else 5 if area.height >= 24 else 4
    gap = min(max(area.height - centre_rows - hand_rows - 6, 0) // 3, 3)
    paint_centre(canvas, band(area, area.y + gap, centre_rows), view, pointers.meld, pointers.drawing_keys)
    _paint_own(canvas, band(area, area.y + centre_rows + 2 * gap, hand_rows), scene, hand, pointers)
    top = area.y + centre_rows + hand_rows + 3 * gap
    rest = centred(band(area, top, area.bottom - top), min(area.width - 2, 100), area.bottom - top)
    columns = 1 if len(notes) <= rest.height else 2
    for at, (cards, outlook) in enumerate(notes[: rest.height * columns]):
        width = rest.width // columns if columns > 1 else min(rest.width, 48)
        x, y = rest.x + (rest.width - width * columns) // 2 + at % columns * width, rest.y + at // columns
        end = max(
            canvas.sentence(x, y, " ".join(map(label, cards)), TEXT, width // 2) + 1, x + (15 if columns == 1 else 8)
        )
        canvas.sentence(end, y, outlook, TEXT, x + width - end - 1)
    if not notes:
        canvas.centre(rest, rest.y, "No two cards go together yet.", QUIET)


def _outlook(group: Group, view: RummyView) -> str:
    cards = card_set(group.cards)
    melding = view.rules.melding
    wanted = melding.ends(TableMeld(cards)) if group.ready else melding.completions(cards)
    wanted &= ~view.on_table & ~view.hand
    buried = wanted & card_set(view.discards[:-1])
    live = listed(map(label, by_rank(wanted & ~buried)), "or")
    if group.ready:
        return f"ready; takes {live}" if live else "ready to meld"
    gone = " ".join(map(label, by_rank(buried)))
    return "; ".join(filter(None, (live and f"needs {live}", gone and f"{gone} discarded"))) or "cannot be finished"


def paint_summary(canvas: Canvas, area: Region, scene: RummyScene) -> None:
    view, result = scene.view, scene.view.result
    assert result is not None and view.open_hands is not None
    losers = [seat for seat in scene.seats if view.open_hands[seat]]
    standings = len(scene.seats) if area.height >= len(losers) + len(scene.seats) + 3 else 0
    room = (area.height - standings - 3) // len(losers)
    each = next(height for height in (8, 6, 5, 4, 1) if height <= max(room, 1))
    most = max(view.hand_sizes)
    box = centred(
        area,
        min(area.width - 4, max((7 if each == 1 else 9) * most + 20, 48)),
        each * len(losers) + standings + 2 + bool(standings),
    )
    names = min(max(width_of(scene.voice.who(seat)) for seat in scene.seats), 12) + 1
    if box.y > area.y:
        canvas.write(box.x, box.y - 1, "Left in hand", QUIET)
    for at, seat in enumerate(losers):
        row = Region(box.x, box.y + at * each, box.width, max(each - 1, 1))
        _paint_left_over(
            canvas,
            row,
            names,
            scene.voice.who(seat),
            view.open_hands[seat],
            view.rules.melding,
            scored=bool(result.winners),
        )
    y = box.y + each * len(losers)
    if result.winners:
        total = view.rules.melding.points(sum(view.open_hands))
        doubled = f"{total} × 2 for going rummy = " if result.how == RUMMY else ""
        end = canvas.right(box.right, y, f"{doubled}{sum(result.points)}", GOOD)
        canvas.right(end - 2, y, f"To {scene.voice.whom(result.winners[0])}:", TEXT)
    if standings:
        paint_standings(canvas, band(box, y + 2, standings), scene, view.rules.target)


def _paint_left_over(
    canvas: Canvas, row: Region, names: int, name: str, hand: int, melding: MeldRules, *, scored: bool
) -> None:
    y, cards = row.y + row.height // 2, by_rank(hand)
    canvas.write(row.x, y, name, STRONG, names - 1)
    room = row.shrink((0, 5, 0, names))
    working = "+".join(str(melding.worth[card]) for card in cards) + " =" if scored and len(cards) > 1 else ""
    if row.height == 1:
        end = paint_chips(canvas, room.x, y, cards, None, room.width)
    else:
        room = Region(room.x, room.y, max(room.width - len(working) - 1, 3 * len(cards) + 4), room.height)
        places = spread(room, [len(cards)], widest_step=6)
        places = [place._replace(area=place.area.translate((room.x - places[0].area.x, 0))) for place in places]
        paint_fan(canvas, places, cards)
        end = places[-1].area.right
    if scored:
        start = canvas.right(row.right, y, str(melding.points(hand)), ACCENT)
        if start - len(working) - 2 >= end:
            canvas.right(start - 1, y, working, QUIET)
