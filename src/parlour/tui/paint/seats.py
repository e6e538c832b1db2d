"""The other players: round the table, side by side with a fan each, or a line each, as there is room."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card, by_rank, label
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of
from parlour.tui.paint.cards import largest, paint_chips
from parlour.tui.paint.emblems import paint_badge, paint_portrait
from parlour.tui.paint.fan import CardPlace, paint_fan, spread
from parlour.tui.paint.scene import Scene


class SeatNews(NamedTuple):
    """What a game says about a seat."""

    standing: str
    """Such as a score."""
    deed: str = ""
    """What they did last."""
    when_empty: str = ""
    known: Sequence[Card] = ()
    """The cards that everyone has seen them take, and that they still hold."""


News = Callable[[int], SeatNews]
_ROUND_TABLE = Size(104, 22)
_CHAIR_ROWS = 9


def seat_round(canvas: Canvas, area: Region, scene: Scene[Any], news: News) -> Region | None:
    """Seats the others clockwise from the left. Returns the middle; None, with nothing painted, if there is no room."""
    if area.width < _ROUND_TABLE.width or area.height < _ROUND_TABLE.height:
        return None
    others, side = scene.others, min(area.width // 5 + 2, 32)
    each_side = 0 if len(others) < 2 else 1 if len(others) < 6 else 2
    across = len(others) - 2 * each_side
    top, middle = area.split_horizontal(_CHAIR_ROWS * bool(across))
    sides = middle if middle.height >= each_side * _CHAIR_ROWS else area
    if sides is area:
        top = top.shrink((0, side, 0, side))
    rows, columns = sides.height // max(each_side, 1), top.width // max(across, 1)
    left = [Region(area.x, sides.y + at * rows, side, rows) for at in range(each_side)]
    far = [Region(top.x + at * columns, top.y, columns, top.height) for at in range(across)]
    right = [place.translate((area.width - side, 0)) for place in left]
    for seat, place in zip(others, (*left[::-1], *far, *right), strict=True):
        _paint_chair(
            canvas, centred(place, 46, _CHAIR_ROWS).shrink((0, 1, 0, 1)), scene, seat, news(seat)
        )
    return middle.shrink((0, side, 0, side)) if each_side else middle


def _paint_chair(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews
) -> None:
    count, cards = scene.view.hand_sizes[seat], _cards(scene, seat)
    canvas.spots["seat", seat] = area
    paint_plate(canvas, area, scene, seat, news.standing, ruled=False)
    fan = band(area, area.y + 1, 5)
    if cards is None and scene.deck and area.width >= 22:
        fan = centred(fan, 13 + max(2 * count + 8, 10), 5)
        paint_portrait(canvas, Region(fan.x, fan.y, 12, 5), seat)
        fan = fan.shrink((0, 0, 0, 13))
    _paint_held(canvas, fan, scene, seat, news)
    y = fan.bottom
    if news.known and cards is None and not _known_step(fan, count, news):
        x = (
            canvas.centre(
                area, y, "holds" + " " * sum(len(label(card)) + 1 for card in news.known), QUIET
            )
            + 6
        )
        paint_chips(canvas, x, y, news.known, scene.deck, area.right - x)
        y += 1
    canvas.paragraph(band(area, y, area.bottom - y), news.deed, QUIET, centred=True)


def _known_step(area: Region, count: int, news: SeatNews) -> int:
    """How far apart the backs lie if the known cards go face up after them; 0 if there is no room for that."""
    room = area.width - 4 * len(news.known) - 6
    return next(
        (step for step in (2, 1) if news.known and step * (count - len(news.known)) <= room), 0
    )


def _backs_then_faces(area: Region, cards: Sequence[Card | None], step: int) -> list[CardPlace]:
    steps = [step if card is None else 4 for card in cards[:-1]]
    size = largest(area.height, area.width - sum(steps))
    lefts = accumulate(steps, initial=area.x + (area.width - sum(steps) - size.width) // 2)
    shown = zip(lefts, [*steps, 99], strict=True)
    return [
        CardPlace(Region(x, area.y, *size), showing, at > 0)
        for at, (x, showing) in enumerate(shown)
    ]


def _paint_held(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> None:
    """A fan of backs with their number, or of faces; faces that cannot be read in a fan go in rows of chips."""
    count, cards = scene.view.hand_sizes[seat], _cards(scene, seat)
    if not count:
        canvas.centre(area, area.y + area.height // 2, news.when_empty, GOOD)
    elif cards is None:
        step = _known_step(area, count, news)
        faces = (
            [*[None] * (count - len(news.known)), *news.known]
            if step
            else [None] * min(count, area.width - 7)
        )
        places = _backs_then_faces(
            area.shrink((0, 3, 0, 0)), faces, step or 1 + (2 * count + 8 <= area.width)
        )
        paint_fan(canvas, places, faces, scene.deck)
        canvas.write(places[-1].area.right + 1, places[-1].area.bottom - 1, str(count), STRONG)
    elif 2 * count + 3 <= area.width:
        paint_fan(
            canvas, spread(area, [count], 99 if scene.deck else 4, scene.deck), cards, scene.deck
        )
    else:
        across = max((area.width + 1) // 4, -(-count // area.height))
        for y, first in enumerate(range(0, count, across), area.y):
            paint_chips(canvas, area.x, y, cards[first : first + across], scene.deck, area.width)


def _is_roomy(area: Region, scene: Scene[Any]) -> bool:
    each = area.width // len(scene.others)
    most = max(scene.view.hand_sizes[seat] for seat in scene.others)
    needed = 2 * most + 5 if scene.view.open_hands else most + 5
    return area.height >= 4 and each >= max(needed, 22)


def paint_seats(canvas: Canvas, area: Region, scene: Scene[Any], news: News) -> int:
    """Returns the row after the seats, which use no more of the area than they need."""
    others = scene.others
    if _is_roomy(area, scene):
        each = min(area.width // len(others), 64)
        left = area.x + (area.width - each * len(others)) // 2
        for at, seat in enumerate(others):
            _paint_seat(
                canvas, Region(left + at * each, area.y, each, area.height), scene, seat, news(seat)
            )
        return area.bottom
    columns = -(-len(others) // max(area.height, 1))
    rows, width = -(-len(others) // columns), min(area.width // columns, 100)
    left = area.x + (area.width - width * columns) // 2
    told = {seat: news(seat) for seat in others}
    for at, seat in enumerate(others):
        _paint_line(
            canvas,
            Region(left + at // rows * width, area.y + at % rows, width, 1),
            scene,
            seat,
            told,
        )
    return area.y + rows


def _tag(scene: Scene[Any], seat: int) -> str:
    return " · ".join(filter(None, (scene.tags.get(seat), "dealer" * (seat == scene.view.dealer))))


def _cards(scene: Scene[Any], seat: int) -> list[Card] | None:
    return by_rank(scene.view.open_hands[seat]) if scene.view.open_hands else None


def paint_plate(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, standing: str, *, ruled: bool
) -> None:
    """A name, lit and pointed at on its turn. A ruled plate runs across the area, over the player's own hand."""
    to_act = seat == scene.view.to_act
    tag = _tag(scene, seat)
    name = (
        f" {'▶ ' * to_act}{clipped(scene.voice.who(seat), max(area.width - len(standing) - 9, 4))} "
    )
    rest = f" {standing} "
    if width_of(name + rest + tag) + 6 > area.width:
        tag = (
            scene.tags.get(seat, "")
            if width_of(name + rest + scene.tags.get(seat, "")) + 4 < area.width
            else ""
        )
    x = (
        area.x + 1
        if ruled
        else area.x + (area.width - width_of(name + rest + tag) - 3 - bool(tag)) // 2
    )
    if ruled:
        canvas.write(area.x, area.y, "─" * area.width, QUIET)
    x = paint_badge(canvas, max(x, area.x), area.y, seat)
    x = canvas.write(
        canvas.write(x, area.y, name, CURSOR if to_act else STRONG), area.y, rest, ACCENT
    )
    canvas.write(x, area.y, tag and f"· {tag} ", QUIET)


def _paint_seat(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> None:
    inner = canvas.spots["seat", seat] = area.shrink((0, 1, 0, 1))
    paint_plate(canvas, inner, scene, seat, news.standing, ruled=False)
    deed_rows = 2 if inner.width < 40 and area.height > 4 else 1
    fan = band(inner, area.y + 1, min(area.height - 1 - deed_rows, 5))
    _paint_held(canvas, fan, scene, seat, news)
    canvas.paragraph(band(inner, fan.bottom, deed_rows), news.deed, QUIET, centred=True)


def _paint_line(
    canvas: Canvas, area: Region, scene: Scene[Any], seat: int, told: dict[int, SeatNews]
) -> None:
    """What matters least is left out first: the tag, the deed, the backs, and then the standing."""
    view, y, news = scene.view, area.y, told[seat]
    count, cards = view.hand_sizes[seat], _cards(scene, seat)
    narrow = area.width < 50
    names = min(
        max(width_of(scene.voice.who(other)) for other in told), max(area.width // 5, 5), 12
    )
    standings = max(len(each.standing) for each in told.values())
    canvas.spots["seat", seat] = area
    canvas.write(area.x, y, "▶" * (seat == view.to_act), ACCENT)
    x = paint_badge(canvas, area.x + 1, y, seat) + 1
    canvas.write(x, y, scene.voice.who(seat), ACCENT if seat == view.to_act else STRONG, names)
    x += names + 1
    if not (narrow and cards) and area.right - x >= standings + 5:
        canvas.right(x + standings, y, news.standing, TEXT)
        x += standings + 1 + (not narrow)
    if cards:
        x = paint_chips(canvas, x, y, cards, scene.deck, area.right - x - 1) + 2
    else:
        room = 1 if narrow and any(each.deed for each in told.values()) else area.width // 8 + 1
        most = max(min(max(view.hand_sizes[other] for other in told), area.right - x - 4, room), 0)
        backs = ("/" if canvas.look.ascii_only else "▒") * min(count, most)
        canvas.write(x, y, backs, Ink("pattern", "back"))
        canvas.write(
            x + len(backs) + bool(backs),
            y,
            str(count or news.when_empty),
            STRONG if count else GOOD,
        )
        x += max(most + 4, len(news.when_empty) + 1)
    tag = _tag(scene, seat)
    if area.right - x - len(tag) - 2 < width_of(news.deed):
        tag = scene.tags.get(seat, "") if area.right - x > 40 else ""
    end = canvas.right(area.right - 1, y, tag, QUIET) - 1 if tag else area.right
    if end - x >= 10:
        canvas.sentence(x, y, news.deed, QUIET, end - x)
