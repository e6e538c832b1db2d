"""The other players: round the table, side by side with a fan each, or a line each."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card, by_rank, label
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import BARE_PICTURE, largest, paint_card, paint_chips
from parlour.tui.paint.emblems import paint_badge, paint_portrait
from parlour.tui.paint.fan import CardPlace, paint_fan, spread
from parlour.tui.paint.picture_row import Grid, fit_across
from parlour.tui.paint.scene import Scene


class SeatNews(NamedTuple):
    """What a game says about a seat."""

    standing: str
    """Such as a score."""
    deed: str = ""
    """What they did last."""
    when_empty: str = ""
    """Said in place of a hand with no cards."""
    known: Sequence[Card] = ()
    """The cards that everyone has seen them take, and that they still hold."""
    allows_icons: bool = True
    """Whether open picture cards may be shown as icons, where a seat has only one row."""


News = Callable[[int], SeatNews]

PICTURE_SEAT_ROWS = 1 + BARE_PICTURE.height
"""What a seat needs to show pictures: a row for its name, and the pictures' own."""

_ROUND_TABLE = Size(104, 22)
_CHAIR = Size(46, 9)
_FAN_ROWS = 5
_NARROWEST_SEAT = 22
_WIDEST_SEAT = 64
_NARROWEST_LINE = 13
_FACE_STEP = 4


def _open_cards(scene: Scene[Any], seat: int) -> list[Card]:
    """The seat's cards if they lie face up, and otherwise none."""
    return by_rank(scene.view.open_hands[seat]) if scene.view.open_hands else []


def _tag(scene: Scene[Any], seat: int) -> str:
    words = [scene.tags.get(seat)]
    if seat == scene.view.dealer and scene.deck is None:
        words.append("dealer")
    return " · ".join(filter(None, words))


def paint_plate(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, standing: str, *, ruled: bool
) -> None:
    """Paints a name, which is lit and pointed at on its turn.

    A ruled plate runs right across the area, and goes over the player's own hand.
    """
    is_to_act = seat == scene.view.to_act
    name = clipped(scene.voice.who(seat), max(area.width - len(standing) - 9, 4))
    name = f" ▶ {name} " if is_to_act else f" {name} "
    standing = f" {standing} "
    tag = _tag(scene, seat)
    if width_of(name + standing + tag) + 6 > area.width:
        tag = scene.tags.get(seat, "")
        if width_of(name + standing + tag) + 4 >= area.width:
            tag = ""
    if ruled:
        canvas.write(area.x, area.y, "─" * area.width, QUIET)
        x = area.x + 1
    else:
        width = width_of(name + standing + tag) + (4 if tag else 3)
        x = area.x + max((area.width - width) // 2, 0)
    x = paint_badge(canvas, x, area.y, scene.emblem(seat))
    x = canvas.write(x, area.y, name, CURSOR if is_to_act else STRONG)
    x = canvas.write(x, area.y, standing, ACCENT)
    if tag:
        canvas.write(x, area.y, f"· {tag} ", QUIET)


# Round the table


def seat_round(canvas: Canvas, area: Region, scene: Scene[Any], news: News) -> Region | None:
    """Seats the others clockwise from the left, and returns the middle of the table.

    If there is not room for that, it paints nothing and returns None.
    """
    if area.width < _ROUND_TABLE.width or area.height < _ROUND_TABLE.height:
        return None
    others = scene.others
    side_width = min(area.width // 5 + 2, 32)
    each_side = _chairs_at_each_side(len(others))
    across = len(others) - 2 * each_side
    top, middle = area.split_horizontal(_CHAIR.height if across else 0)
    sides = middle
    if middle.height < each_side * _CHAIR.height:
        sides = area
        top = top.shrink((0, side_width, 0, side_width))
    rows = sides.height // max(each_side, 1)
    columns = top.width // max(across, 1)
    left = [Region(area.x, sides.y + at * rows, side_width, rows) for at in range(each_side)]
    far = [Region(top.x + at * columns, top.y, columns, top.height) for at in range(across)]
    right = [place.translate((area.width - side_width, 0)) for place in left]
    for seat, place in zip(others, (*reversed(left), *far, *right), strict=True):
        chair = centred(place, *_CHAIR).shrink((0, 1, 0, 1))
        _paint_chair(canvas, chair, scene, seat, news(seat))
    return middle.shrink((0, side_width, 0, side_width)) if each_side else middle


def _chairs_at_each_side(others: int) -> int:
    if others < 2:
        return 0
    return 1 if others < 6 else 2


def _paint_chair(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews
) -> None:
    canvas.spots["seat", seat] = area
    paint_plate(canvas, area, scene, seat, news.standing, ruled=False)
    fan = band(area, area.y + 1, _FAN_ROWS)
    _paint_held(canvas, fan, scene, seat, news)
    y = fan.bottom
    is_known_shown = _open_cards(scene, seat) or _known_step(fan, scene, seat, news)
    if news.known and not is_known_shown:
        chips_width = sum(len(label(card)) + 1 for card in news.known)
        x = canvas.centre(area, y, "holds" + " " * chips_width, QUIET) + len("holds ")
        paint_chips(canvas, x, y, news.known, scene.deck, area.right - x)
        y += 1
    canvas.paragraph(band(area, y, area.bottom - y), news.deed, QUIET, centred=True)


# A seat's cards


def _paint_held(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> None:
    """Paints a seat's hand: a fan of backs with their number, or the cards if they lie face up."""
    count = scene.view.hand_sizes[seat]
    cards = _open_cards(scene, seat)
    if scene.deck and not cards and area.width >= _NARROWEST_SEAT:
        area = centred(area, 13 + max(2 * count + 8, 10), _FAN_ROWS)
        paint_portrait(canvas, Region(area.x, area.y, 12, _FAN_ROWS), scene.emblem(seat))
        area = area.shrink((0, 0, 0, 13))
    if not count:
        canvas.centre(area, area.y + area.height // 2, news.when_empty, GOOD)
    elif not cards:
        _paint_backs(canvas, area, scene, seat, news)
    elif scene.deck:
        _paint_pictures(canvas, area, scene, cards)
    elif 2 * count + 3 <= area.width:
        paint_fan(canvas, spread(area, [count], _FACE_STEP), cards)
    else:
        across = max((area.width + 1) // 4, ceil(count / area.height))
        for y, first in enumerate(range(0, count, across), area.y):
            paint_chips(canvas, area.x, y, cards[first : first + across], None, area.width)


def _paint_pictures(canvas: Canvas, area: Region, scene: Scene[Any], cards: list[Card]) -> None:
    """Paints as many as fit, and says how many more there are."""
    shown = cards
    if fit_across(area.width, BARE_PICTURE) < len(cards):
        area = area.shrink((0, 4, 0, 0))
        shown = cards[: max(fit_across(area.width, BARE_PICTURE), 1)]
    places = Grid(BARE_PICTURE, across=len(shown), rows=1).places(area, len(shown))
    for place, card in zip(places, shown, strict=True):
        paint_card(canvas, place, card, scene.deck)
    if unseen := len(cards) - len(shown):
        canvas.write(places[-1].right + 1, places[-1].bottom - 1, f"+{unseen}", STRONG)


def _known_step(area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> int:
    """How far apart the backs lie if the known cards go face up after them; 0 if they cannot."""
    if not news.known or scene.deck:
        return 0
    backs = scene.view.hand_sizes[seat] - len(news.known)
    room = area.width - _FACE_STEP * len(news.known) - 6
    return next((step for step in (2, 1) if step * backs <= room), 0)


def _paint_backs(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews
) -> None:
    count = scene.view.hand_sizes[seat]
    cards: list[Card | None]
    if step := _known_step(area, scene, seat, news):
        cards = [*[None] * (count - len(news.known)), *news.known]
    else:
        cards = [None] * min(count, area.width - 7)
        step = 2 if 2 * count + 8 <= area.width else 1
    room = area.shrink((0, 3, 0, 0))
    steps = [step if card is None else _FACE_STEP for card in cards[:-1]]
    size = largest(room.height, room.width - sum(steps))
    lefts = accumulate(steps, initial=room.x + (room.width - sum(steps) - size.width) // 2)
    places = [
        CardPlace(Region(x, room.y, *size), showing, on_another=at > 0)
        for at, (x, showing) in enumerate(zip(lefts, [*steps, size.width], strict=True))
    ]
    paint_fan(canvas, places, cards, scene.deck)
    last = places[-1].area
    canvas.write(last.right + 1, last.bottom - 1, str(count), STRONG)


# Along the top


def can_sit_side_by_side(area: Region, scene: Scene[Any]) -> bool:
    """Whether there is room for each of the others to have a fan, and not just a line."""
    each = area.width // len(scene.others)
    if scene.deck:
        return area.height >= PICTURE_SEAT_ROWS and each >= _NARROWEST_SEAT
    most = max(scene.view.hand_sizes[seat] for seat in scene.others)
    needed = 2 * most + 5 if scene.view.open_hands else most + 5
    return area.height >= 4 and each >= max(needed, _NARROWEST_SEAT)


def paint_seats(canvas: Canvas, area: Region, scene: Scene[Any], news: News) -> int:
    """Paints the others in no more of the area than they need, and returns the row after them."""
    others = scene.others
    if can_sit_side_by_side(area, scene):
        if scene.deck:
            canvas.fill(area, "panel")  # So that their pictures are not taken for the stage's.
        widths = _seat_widths(area.width, scene)
        x = area.x + (area.width - sum(widths)) // 2
        for seat, width in zip(others, widths, strict=True):
            _paint_seat(canvas, Region(x, area.y, width, area.height), scene, seat, news(seat))
            x += width
        return area.bottom
    columns = ceil(len(others) / max(area.height, 1))
    rows = ceil(len(others) / columns)
    width = min(area.width // columns, 100)
    left = area.x + (area.width - width * columns) // 2
    told = {seat: news(seat) for seat in others}
    for at, seat in enumerate(others):
        line = Region(left + at // rows * width, area.y + at % rows, width, 1)
        canvas.spots["seat", seat] = line
        if width < _NARROWEST_LINE:
            _paint_count(canvas, line, scene, seat)
        else:
            _paint_line(canvas, line, scene, seat, told)
    return area.y + rows


def _seat_widths(width: int, scene: Scene[Any]) -> list[int]:
    """Equal shares, except that pictures which lie face up get all that the backs can spare."""
    others = scene.others
    face_up = [seat for seat in others if scene.deck and _open_cards(scene, seat)]
    if not face_up:
        return [min(width // len(others), _WIDEST_SEAT)] * len(others)
    spare = width - _NARROWEST_SEAT * (len(others) - len(face_up))
    return [spare // len(face_up) if seat in face_up else _NARROWEST_SEAT for seat in others]


def _paint_seat(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> None:
    inner = area.shrink((0, 1, 0, 1))
    canvas.spots["seat", seat] = inner
    paint_plate(canvas, inner, scene, seat, news.standing, ruled=False)
    deed_rows = 2 if inner.width < 40 and area.height > 4 else 1
    if scene.deck:
        deed_rows = area.height - PICTURE_SEAT_ROWS
    fan = band(inner, area.y + 1, min(area.height - 1 - deed_rows, _FAN_ROWS))
    _paint_held(canvas, fan, scene, seat, news)
    canvas.paragraph(band(inner, fan.bottom, deed_rows), news.deed, QUIET, centred=True)


def _paint_count(canvas: Canvas, area: Region, scene: Scene[Any], seat: int) -> None:
    """Paints just a badge and a number of cards, for a crowded table on a phone."""
    x = paint_badge(canvas, area.x, area.y, scene.emblem(seat))
    ink = CURSOR if seat == scene.view.to_act else STRONG
    canvas.write(x, area.y, f"{scene.view.hand_sizes[seat]:>2}", ink)


def _paint_line(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, told: Mapping[int, SeatNews]
) -> None:
    """Paints a seat in one row. The tag is left out first, then the deed, backs and standing."""
    y = area.y
    news = told[seat]
    is_to_act = seat == scene.view.to_act
    is_narrow = area.width < 50
    cards = _open_cards(scene, seat) if news.allows_icons else []
    longest_name = max(width_of(scene.voice.who(other)) for other in told)
    name_width = min(longest_name, max(area.width // 5, 5), 12)
    standing_width = max(len(each.standing) for each in told.values())

    if is_to_act:
        canvas.write(area.x, y, "▶", ACCENT)
    x = paint_badge(canvas, area.x + 1, y, scene.emblem(seat)) + 1
    canvas.write(x, y, scene.voice.who(seat), ACCENT if is_to_act else STRONG, name_width)
    x += name_width + 1
    if not (is_narrow and cards) and area.right - x >= standing_width + 5:
        canvas.right(x + standing_width, y, news.standing, TEXT)
        x += standing_width + (1 if is_narrow else 2)
    if cards:
        x = paint_chips(canvas, x, y, cards, scene.deck, area.right - x - 1) + 2
    else:
        x = _paint_tally(canvas, area, x, scene, seat, told)

    tag = _tag(scene, seat)
    if area.right - x - len(tag) - 2 < width_of(news.deed):
        tag = scene.tags.get(seat, "") if area.right - x > 40 else ""
    end = canvas.right(area.right - 1, y, tag, QUIET) - 1 if tag else area.right
    if end - x >= 10:
        canvas.sentence(x, y, news.deed, QUIET, end - x)


def _paint_tally(
    canvas: Canvas, line: Region, x: int, scene: Scene[Any], seat: int, told: Mapping[int, SeatNews]
) -> int:
    """Paints a cell for each hidden card and then their number. Returns the column to go on at."""
    sizes = scene.view.hand_sizes
    when_empty = told[seat].when_empty
    is_deed_short_of_room = line.width < 50 and any(each.deed for each in told.values())
    room = 1 if is_deed_short_of_room else line.width // 8 + 1
    widest = max(min(max(sizes[other] for other in told), line.right - x - 4, room), 0)
    backs = ("/" if canvas.look.ascii_only else "▒") * min(sizes[seat], widest)
    after = canvas.write(x, line.y, backs, Ink("pattern", "back")) + 1 if backs else x
    if sizes[seat]:
        canvas.write(after, line.y, str(sizes[seat]), STRONG)
    else:
        canvas.write(after, line.y, when_empty, GOOD)
    return x + max(widest + 4, len(when_empty) + 1)
