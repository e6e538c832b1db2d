"""Old Maid's Table and Hand pages. Few words and large cards, since some players cannot read yet."""

from collections import Counter
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import Card, members, rank_of
from parlour.core.text import capitalised, counted
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.tui.hand import Hand
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG
from parlour.tui.paint.canvas import Canvas, band, width_of
from parlour.tui.paint.cards import largest, paint_chips
from parlour.tui.paint.fan import Place, paint_bracket, paint_fan, paint_pointers, spread, spread_in_rows
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.seats import SeatNews, paint_plate, paint_seats

OldMaidScene = Scene[OldMaidView]
_CHEERS = ("Hooray!", "Well done!", "Yes!", "Super!", "Brilliant!")


class Pointers(NamedTuple):
    card: int | None
    fan: int | None


def _pairs_made(view: OldMaidView) -> Counter[int]:
    return Counter(seat for seat, _ in view.discards())


def paint_table(canvas: Canvas, area: Region, scene: OldMaidScene, hand: Hand, pointers: Pointers) -> None:
    view, pairs = scene.view, _pairs_made(scene.view)
    pairing = view.phase == "pair" and view.to_act == view.seat and len(hand.cards) * 8 > area.width
    seat_rows = 7 if area.height >= 34 else 5 if area.height >= 27 or view.seat is None else 4
    if (pairing or area.height < 18) and not view.open_hands and area.height < 34:
        seat_rows = 3
    margin = int(area.height >= 26)
    top = paint_seats(
        canvas,
        band(area, area.y + margin, seat_rows + (seat_rows > 3 and area.height >= 27)),
        scene,
        lambda seat: SeatNews(counted(pairs[seat], "pair"), when_empty="safe!"),
    )
    room = area.bottom - top
    hand_rows = 0 if view.seat is None else room - 1 - (room > 15) if pairing else min(room // 2, 13)
    _paint_stage(canvas, band(area, top, room - hand_rows), scene, pointers.fan)
    if view.seat is not None:
        _paint_own(canvas, band(area, area.bottom - hand_rows, hand_rows), scene, hand, pointers.card)


def _paint_stage(canvas: Canvas, area: Region, scene: OldMaidScene, fan_cursor: int | None) -> None:
    view = scene.view
    cards = band(area, area.y + 1 + (area.height > 8), min(area.height - 2 - (area.height > 8), 9)).shrink((0, 1, 0, 1))
    canvas.spots["stage", 0] = cards
    last = view.history[-1]
    if view.offering is not None and view.to_act == view.seat and not view.open_hands:
        canvas.centre(area, cards.y - 1, f"Pick one of {scene.voice.whose(view.offering)} cards", ACCENT)
        count = view.hand_sizes[view.offering]
        apart = largest(cards.height, (cards.width + 1) // count - 1)
        places = spread(band(cards, cards.y, max(apart.height, min(cards.height, 5))), [count])
        paint_fan(canvas, places, [None] * len(places))
        canvas.spots.update((("fan", at), place.visible) for at, place in enumerate(places))
        paint_pointers(canvas, places, fan_cursor)
    elif isinstance(last.action, Pair):
        _paint_pair(canvas, area, cards, scene, len(last.action.cards) // 2)
    elif last.giver is not None and area.height > 3:
        who, giver = scene.voice.who(last.seat), scene.voice.whom(last.giver)
        canvas.centre(area, cards.y - 1, f"{who} took a card from {giver}", STRONG)
        paint_fan(canvas, spread(cards, [1]), [last.card], scene.deck)
    elif view.to_act == view.seat:
        canvas.centre(area, area.y + area.height // 2, "Find two that match!", ACCENT)


def _paint_pair(canvas: Canvas, area: Region, room: Region, scene: OldMaidScene, made: int) -> None:
    discards = scene.view.discards()
    seat, pair = discards[-1]
    cards = members(pair)
    mine = seat == scene.view.seat
    what = f"two {scene.voice.plural(rank_of(cards[0]))}" if made == 1 else counted(made, "pair")
    cheer = _CHEERS[len(discards) % len(_CHEERS)]
    verb = "paired" if made == 1 else "made"
    words = f"★ {capitalised(what)}! {cheer} ★" if mine else f"{scene.voice.who(seat)} {verb} {what}"
    if room.height < 3:
        y = area.y + area.height // 2
        x = canvas.centre(area.shrink((0, 8, 0, 0)), y, words, GOOD if mine else STRONG)
        paint_chips(canvas, x + width_of(words) + 1, y, cards, scene.deck, 8)
        return
    canvas.centre(area, room.y - 1, words, GOOD if mine else STRONG)
    places = spread(room, [len(cards)])
    paint_fan(canvas, places, cards, scene.deck)
    if mine:
        paint_stars(canvas, places[0].area.union(places[-1].area))


def paint_stars(canvas: Canvas, around: Region) -> None:
    for row, y in enumerate(range(around.y, around.bottom)):
        away, ink = 3 + row * 5 % 9, (ACCENT, GOOD)[row % 2]
        canvas.write(around.x - away - 1, y, "★·*"[row % 3], ink)
        canvas.write(around.right + away, y, "★·*"[row % 3], ink)


def _places(area: Region, hand: Hand) -> list[Place]:
    """Whole cards where they fit, and an overlapping fan where they do not."""
    count = len(hand.cards)
    if whole := spread_in_rows(area, count):
        return whole
    rows = zip(area.split_horizontal(area.height // 2), (-(-count // 2), count // 2), strict=True)
    fans = rows if area.height >= 12 else [(area, count)]
    return [place for row, cards in fans for place in spread(row.shrink((int(row.height > 5), 0, 1, 0)), [cards])]


def _paint_own(canvas: Canvas, area: Region, scene: OldMaidScene, hand: Hand, cursor: int | None) -> list[Place]:
    view = scene.view
    assert view.seat is not None
    paint_plate(canvas, area, scene, view.seat, counted(_pairs_made(view)[view.seat], "pair"), ruled=True)
    room = area.shrink((1, 0, 0, 1))
    canvas.spots["seat", view.seat] = room
    places = _places(room, hand)
    hand.across = sum(place.area.y == places[0].area.y for place in places)
    paint_fan(canvas, places, hand.cards, scene.deck, hand.marks)
    paint_pointers(canvas, places, cursor, hand.index(hand.new))
    if not places:
        canvas.centre(room, room.y + room.height // 2, "★ No cards left. Safe! ★", GOOD)
    return places


def paint_hand(canvas: Canvas, area: Region, scene: OldMaidScene, hand: Hand, pointers: Pointers) -> None:
    stage_rows = min(area.height // 3, 9) if scene.view.phase == "take" and scene.view.legal else 1
    _paint_stage(canvas, band(area, area.y, stage_rows), scene, pointers.fan)
    places = _paint_own(canvas, area.shrink((stage_rows, 0, 1, 0)), scene, hand, pointers.card)
    at = 0
    while at < len(places) - 1:
        beside = places[at].area.y == places[at + 1].area.y
        alike = beside and rank_of(hand.cards[at]) == rank_of(hand.cards[at + 1])
        if alike and not hand.marks & _row_under(places, hand.cards, at):
            paint_bracket(canvas, places[at : at + 2], places[at].area.bottom + 1, "pair", ready=True)
        at += 1 + alike
    if hand.cards and scene.view.phase != "pair":
        canvas.centre(area, area.bottom - 1, "Each of these is waiting for its partner.", QUIET)


def _row_under(places: list[Place], cards: list[Card], at: int) -> set[Card]:
    """A marked card there would stand up into a bracket."""
    return {card for card, place in zip(cards, places, strict=True) if place.area.y > places[at].area.y}
