"""The middle of a Rummy table: the stock, the discard pile and the melds."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from parlour.games.rummy.board.melds import are_cards_in, paint_melds
from parlour.games.rummy.board.rows import LEAST_ROW, most_across, rows_needed, spread_over
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.look import ACCENT, QUIET, Ink
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.cards import largest, paint_card, paint_space
from parlour.tui.paint.fan import CardPlace, paint_fan

_NARROW = 60
_STACKED_PILES_WIDTH = 13
_LEAST_MELD_WIDTH = 9


class Pointers(NamedTuple):
    """What the player is pointing at, and which keys to show on the piles."""

    card: int | None = None
    """The cursor's place in the hand."""
    meld: int | None = None
    depth: int = 0
    """How many cards of the pile the player is thinking of taking."""
    stock_key: str = ""
    pile_key: str = ""
    """Each key is shown on its pile, when it is time to draw."""


def paint_centre(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> None:
    area = centred(area, 124, area.height)
    paint_piles = _paint_spread if view.rules.deep_draw else _paint_stacked
    room = paint_piles(canvas, area, view, pointers)
    paint_melds(canvas, room, view.melds, pointers.meld)


def least_rows(view: RummyView, width: int) -> int:
    """The fewest rows in which the piles and the melds can both be read."""
    if not view.rules.deep_draw:
        melds_across = (width - _STACKED_PILES_WIDTH) // _LEAST_MELD_WIDTH
        return max(4, ceil(len(view.melds) / melds_across))
    melds_across = width // _LEAST_MELD_WIDTH
    return _pile_rows(view, width) * LEAST_ROW + max(ceil(len(view.melds) / melds_across), 1)


def _pile_rows(view: RummyView, width: int) -> int:
    return min(rows_needed(len(view.discards), width - 7), 2)


def _paint_stock(canvas: Canvas, area: Region, view: RummyView, key: str) -> None:
    canvas.spots["stock", 0] = area
    if view.stock_size:
        paint_card(canvas, area, None)
        middle = area.y + (area.height - 1) // 2
        canvas.centre(area, middle, f" {view.stock_size} ", Ink("text", "bar", "bold"))
    else:
        paint_space(canvas, area)
    canvas.centre(area, area.bottom, "stock", QUIET)
    _paint_key(canvas, area, key)


def _paint_key(canvas: Canvas, card: Region, key: str) -> None:
    if len(key) == 1:
        ink = Ink("accent", "bar", "bold reverse")
        canvas.write(card.right - 3, card.bottom - 1, f" {key} ", ink)


def _paint_stacked(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> Region:
    """Paints the stock and the top discard side by side. Returns the room beside them."""
    is_narrow = area.width < _NARROW
    margin = 0 if is_narrow else 1
    size = largest(min(area.height - 1, 7), 5 if is_narrow else 99)
    column = size.width + 1 if is_narrow else max(size.width + 2, 9)
    y = area.y + (area.height - size.height - 1) // 2
    stock = Region(area.x + 1 + (column - size.width) // 2, y, *size)
    _paint_stock(canvas, stock, view, pointers.stock_key)
    pile = stock.translate((column, 0))
    canvas.spots["pile", 0] = pile
    if view.discards:
        paint_card(canvas, pile, view.discards[-1], showing=size.width - 1)
    else:
        paint_space(canvas, pile)
    canvas.centre(pile.grow((0, 2, 0, 2)), pile.bottom, "pile" if is_narrow else "discards", QUIET)
    _paint_key(canvas, pile, pointers.pile_key)
    return area.shrink((0, margin, 0, 2 * column + 1 + margin))


def _paint_spread(canvas: Canvas, area: Region, view: RummyView, pointers: Pointers) -> Region:
    """Paints the stock and the whole pile fanned out. Returns the room that is left."""
    count = len(view.discards)
    is_narrow = area.width < _NARROW
    margin = 0 if is_narrow else 1
    spare = area.height - least_rows(view, area.width)
    rows = _pile_rows(view, area.width)
    card_height = min(2 + max(spare + 1, 0) // (2 * rows), 5)
    size = largest(card_height, 5 if is_narrow or count > 20 else 99)
    top = area.y + 1 if spare > 7 else area.y
    stock = Region(area.x + margin, top, *size)
    _paint_stock(canvas, stock, view, pointers.stock_key)

    left = stock.right + 1 + margin
    room = Region(left, top, area.right - left, rows * (size.height + 1))
    fitting = rows * most_across(room.width)
    hidden = max(min(count - fitting, count - pointers.depth), 0)
    shown = view.discards[hidden : hidden + fitting]
    places = _from_the_left(spread_over(room, [shown], rows, under=1, widest_step=4), left)
    top_card = places[-1].area if places else Region(left, top, *size)
    canvas.spots["pile", 0] = top_card
    paint_fan(canvas, places, shown)
    _paint_dig_marks(canvas, places, view, count - hidden, pointers)
    if hidden:
        canvas.write(stock.x, stock.bottom, f"+{hidden} ←".rjust(size.width), ACCENT)
    if not shown:
        paint_space(canvas, top_card)

    beside = area.shrink((0, 0, 0, max(area.width // 2, top_card.right + 3 - area.x)))
    if not is_narrow and spare < 10 and are_cards_in(beside, view.melds):
        return beside
    return band(area, room.bottom, area.bottom - room.bottom).shrink((0, 0, 0, margin))


def _from_the_left(places: Sequence[CardPlace], left: int) -> list[CardPlace]:
    """The same places, with every row starting at one column."""
    row_starts = {place.area.y: place.area.x for place in reversed(places)}
    return [
        place._replace(area=place.area.translate((left - row_starts[place.area.y], 0)))
        for place in places
    ]


def _paint_dig_marks(
    canvas: Canvas, places: Sequence[CardPlace], view: RummyView, deepest: int, pointers: Pointers
) -> None:
    """Puts a dot under each card that can be dug to, and underlines the chosen dig."""
    diggable = {move.count for move in view.legal if isinstance(move, Draw) and move.count > 1}
    for depth, place in zip(range(deepest, 0, -1), places, strict=False):
        with_its_dot = place.area.grow((0, 0, 1, 0))
        canvas.spots["card", view.discards[-depth]] = with_its_dot
        sign = ""
        if depth == pointers.depth:
            sign = " ▲"
        elif depth in diggable:
            sign = " ●"
        filler = "─" if depth <= pointers.depth else " "
        under = place.visible
        # All in one ink, so that moving along the pile repaints a light row.
        canvas.write(under.x, under.bottom, sign.ljust(under.width, filler), ACCENT)
        if depth == 1:
            _paint_key(canvas, place.area, pointers.pile_key)
