"""The other players: side by side with a fan each when there is room, and a line each when there is not."""

from collections.abc import Callable
from typing import Any, NamedTuple

from textual.geometry import Region

from parlour.core.cards import Card, by_rank
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, clipped, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.fan import paint_fan, spread
from parlour.tui.paint.scene import Scene


class SeatNews(NamedTuple):
    """What a game says about a seat."""

    standing: str
    """Such as a score."""
    deed: str = ""
    """What they did last."""
    when_empty: str = ""


News = Callable[[int], SeatNews]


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
            _paint_seat(canvas, Region(left + at * each, area.y, each, area.height), scene, seat, news(seat))
        return area.bottom
    columns = -(-len(others) // max(area.height, 1))
    rows, width = -(-len(others) // columns), min(area.width // columns, 100)
    left = area.x + (area.width - width * columns) // 2
    for at, seat in enumerate(others):
        _paint_line(canvas, Region(left + at // rows * width, area.y + at % rows, width, 1), scene, seat, news)
    return area.y + rows


def _tag(scene: Scene[Any], seat: int) -> str:
    return " · ".join(filter(None, (scene.tags.get(seat), "dealer" * (seat == scene.view.dealer))))


def _cards(scene: Scene[Any], seat: int) -> list[Card] | None:
    return by_rank(scene.view.open_hands[seat]) if scene.view.open_hands else None


def paint_plate(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, standing: str, *, ruled: bool) -> None:
    """A name, lit and pointed at on its turn. A ruled plate runs across the area, over the player's own hand."""
    to_act = seat == scene.view.to_act
    tag = _tag(scene, seat)
    name = f" {'▶ ' * to_act}{clipped(scene.voice.who(seat), max(area.width - len(standing) - 8, 4))} "
    rest = f" {standing} "
    if width_of(name + rest + tag) + 4 > area.width:
        tag = scene.tags.get(seat, "") if width_of(name + rest + scene.tags.get(seat, "")) + 2 < area.width else ""
    x = area.x + 1 if ruled else area.x + (area.width - width_of(name + rest + tag) - 2) // 2
    if ruled:
        canvas.write(area.x, area.y, "─" * area.width, QUIET)
    x = canvas.write(canvas.write(x, area.y, name, CURSOR if to_act else STRONG), area.y, rest, ACCENT)
    canvas.write(x, area.y, tag and f"· {tag} ", QUIET)


def _paint_seat(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news: SeatNews) -> None:
    count, cards = scene.view.hand_sizes[seat], _cards(scene, seat)
    inner = area.shrink((0, 1, 0, 1))
    paint_plate(canvas, inner, scene, seat, news.standing, ruled=False)
    deed_rows = 2 if inner.width < 40 and area.height > 4 else 1
    fan = Region(inner.x, area.y + 1, inner.width - 3 * (cards is None), min(area.height - 1 - deed_rows, 5))
    canvas.spots["seat", seat] = fan
    places = spread(fan, [count], widest_step=2 if cards is None else 4)
    paint_fan(canvas, places, cards or [None] * count, scene.deck)
    if not places:
        canvas.centre(inner, fan.y + fan.height // 2, news.when_empty, GOOD)
    elif cards is None:
        canvas.write(places[-1].area.right + 1, places[-1].area.bottom - 1, str(count), STRONG)
    canvas.paragraph(band(inner, fan.bottom, deed_rows), news.deed, QUIET, centred=True)


def _paint_line(canvas: Canvas, area: Region, scene: Scene[Any], seat: int, news_of: News) -> None:
    view, y, news = scene.view, area.y, news_of(seat)
    narrow = area.width < 50
    names = min(max(width_of(scene.voice.who(other)) for other in scene.others), 7 if narrow else 12)
    standings = max(len(news_of(other).standing) for other in scene.others)
    canvas.write(area.x, y, "▶" * (seat == view.to_act), ACCENT)
    canvas.write(area.x + 2, y, scene.voice.who(seat), ACCENT if seat == view.to_act else STRONG, names)
    x = area.x + names + 3
    count, cards = view.hand_sizes[seat], _cards(scene, seat)
    if not (narrow and cards):
        canvas.right(x + standings, y, news.standing, TEXT)
        x += standings + 1 + (not narrow)
    canvas.spots["seat", seat] = Region(x, y, 6, 1)
    if cards:
        x = paint_chips(canvas, x, y, cards, scene.deck, area.right - x - 1) + 2
    else:
        most = min(max(view.hand_sizes[other] for other in scene.others), area.right - x - 4, area.width // 8 + 1)
        backs = ("/" if canvas.look.ascii_only else "▒") * min(count, most)
        canvas.write(x, y, backs, Ink("pattern", "back"))
        canvas.write(x + len(backs) + bool(count), y, str(count or news.when_empty), STRONG if count else GOOD)
        x += max(most + 4, len(news.when_empty) + 1)
    tag = _tag(scene, seat)
    if area.right - x - len(tag) - 2 < width_of(news.deed) * (not narrow):
        tag = scene.tags.get(seat, "") if area.right - x > 40 else ""
    end = canvas.right(area.right - 1, y, tag, QUIET) - 1 if tag else area.right
    if not narrow:
        canvas.sentence(x, y, news.deed, QUIET, end - x)
