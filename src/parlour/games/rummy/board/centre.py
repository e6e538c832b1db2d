"""The middle of a Rummy table: the stock, the discard pile and the melds."""

from typing import NamedTuple

from textual.geometry import Region

from parlour.games.rummy.board.melds import are_cards_in, paint_melds
from parlour.games.rummy.board.rows import LEAST_ROW, most_across, rows_needed, spread_over
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.look import ACCENT, QUIET, Ink
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.cards import largest, paint_card, paint_space
from parlour.tui.paint.fan import paint_fan

_NARROW = 60


class Pointers(NamedTuple):
    card: int | None = None
    """The cursor's place in the hand."""
    meld: int | None = None
    depth: int = 0
    """How many cards of the pile the player is thinking of taking."""
    keys: tuple[str, str] = ("", "")
    """For the stock and the discard, when it is time to use one."""


def paint_centre(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> None:
    area = centred(area, 124, area.height)
    room = (_paint_spread if view.rules.deep_draw else _paint_stacked)(canvas, area, view, pointers)
    paint_melds(canvas, room, view.melds, pointers.meld)


def least_rows(view: RummyView, width: int) -> int:
    """For the piles and the melds both to be read."""
    if not view.rules.deep_draw:
        return max(4, -(-len(view.melds) // ((width - 13) // 9)))
    pile = min(rows_needed(len(view.discards), width - 7), 2) * LEAST_ROW
    return pile + max(-(-len(view.melds) // (width // 9)), 1)


def _paint_stock(canvas: Canvas, area: Region, view: RummyView, key: str) -> None:
    canvas.spots["stock", 0] = area
    if view.stock_size:
        paint_card(canvas, area, None)
        canvas.centre(
            area,
            area.y + (area.height - 1) // 2,
            f" {view.stock_size} ",
            Ink("text", "bar", "bold"),
        )
    else:
        paint_space(canvas, area)
    canvas.centre(area, area.bottom, "stock", QUIET)
    _paint_key(canvas, area, key)


def _paint_key(canvas: Canvas, card: Region, key: str) -> None:
    if len(key) == 1:
        canvas.write(
            card.right - 3, card.bottom - 1, f" {key} ", Ink("accent", "bar", "bold reverse")
        )


def _paint_stacked(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> Region:
    """Returns the room beside the piles."""
    narrow = area.width < _NARROW
    size = largest(min(area.height - 1, 7), 5 if narrow else 99)
    column = size.width + 1 if narrow else max(size.width + 2, 9)
    y = area.y + (area.height - size.height - 1) // 2
    stock = Region(area.x + 1 + (column - size.width) // 2, y, *size)
    _paint_stock(canvas, stock, view, pointers.keys[0])
    pile = canvas.spots["pile", 0] = stock.translate((column, 0))
    if view.discards:
        paint_card(canvas, pile, view.discards[-1], showing=size.width - 1)
    else:
        paint_space(canvas, pile)
    canvas.centre(pile.grow((0, 2, 0, 2)), pile.bottom, "pile" if narrow else "discards", QUIET)
    _paint_key(canvas, pile, pointers.keys[1])
    return area.shrink((0, not narrow, 0, 2 * column + 2 - narrow))


def _paint_spread(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> Region:
    """The pile fanned out, with a dot under each card that can be dug to. Returns the room that is left."""
    count, narrow = len(view.discards), area.width < _NARROW
    spare = area.height - least_rows(view, area.width)
    rows = min(rows_needed(count, area.width - 7), 2)
    size = largest(min(2 + max(spare + 1, 0) // (2 * rows), 5), 5 if narrow or count > 20 else 99)
    top = area.y + (spare > 7)
    stock = Region(area.x + (not narrow), top, *size)
    _paint_stock(canvas, stock, view, pointers.keys[0])
    left = stock.right + 2 - narrow
    room = Region(left, top, area.right - left, rows * (size.height + 1))
    fitting = rows * most_across(room.width)
    first = max(min(count - fitting, count - pointers.depth), 0)
    shown = view.discards[first : first + fitting]
    places = spread_over(room, [len(shown)], rows, 1, widest_step=4)
    starts = {place.area.y: place.area.x for place in reversed(places)}
    places = [
        place._replace(area=place.area.translate((left - starts[place.area.y], 0)))
        for place in places
    ]
    last = canvas.spots["pile", 0] = places[-1].area if places else Region(left, top, *size)
    paint_fan(canvas, places, shown)
    depths = {move.count for move in view.legal if isinstance(move, Draw) and move.count > 1}
    for depth, place in zip(range(count - first, 0, -1), places, strict=False):
        under = place.visible
        canvas.spots["card", view.discards[-depth]] = place.area.grow(
            (0, 0, 1, 0)
        )  # Its dot can be tapped too.
        sign = " ▲" if depth == pointers.depth else " ●" * (depth in depths)
        # All in one ink, so that moving along the pile repaints a light row.
        canvas.write(
            under.x, under.bottom, sign.ljust(under.width, " ─"[depth <= pointers.depth]), ACCENT
        )
        if depth == 1:
            _paint_key(canvas, place.area, pointers.keys[1])
    if first:
        canvas.write(stock.x, stock.bottom, f"+{first} ←".rjust(size.width), ACCENT)
    if not shown:
        paint_space(canvas, last)
    beside = area.shrink((0, 0, 0, max(area.width // 2, last.right + 3 - area.x)))
    if not narrow and spare < 10 and are_cards_in(beside, view.melds):
        return beside
    return band(area, room.bottom, area.bottom - room.bottom).shrink((0, 0, 0, not narrow))
