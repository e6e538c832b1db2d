"""The middle of a Rummy table: the two piles and the melds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import RANK_LABELS, SUIT_SIGNS, CardSet, label, members, rank_of, suit_of
from parlour.games.rummy.rules.melds import of_one_rank
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.look import CURSOR, QUIET, TEXT, Ink
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, band
from parlour.tui.paint.cards import SIZES, largest, paint_card, paint_chips, paint_space
from parlour.tui.paint.fan import Place, paint_fan


def paint_centre(canvas: Canvas, area: Region, view: RummyView, chosen: int | None, drawing_keys: str = "") -> None:
    """`drawing_keys` holds the keys for the stock and the discard, when it is time to use one."""
    size = largest(min(area.height - 1, 7))
    column = max(size.width + 2, 9 if area.width >= 76 else 8)
    width = min(area.width, 124)
    area = Region(area.x + (area.width - width) // 2, area.y, width, area.height)
    y = area.y + (area.height - size.height - 1) // 2
    keys = drawing_keys.split() or ["", ""]
    top_discard = view.discards[-1] if view.discards else None
    piles = (("stock", "stock", view.stock_size, None), ("pile", "discards", len(view.discards), top_discard))
    for at, (name, caption, count, top) in enumerate(piles):
        under = Region(area.x + 1 + at * column, y + size.height, column, 1)
        pile = Region(under.x + (column - size.width) // 2, y, *size)
        canvas.spots[name, 0] = pile
        if count:
            paint_card(canvas, pile, top, showing=size.width - 1)
        else:
            paint_space(canvas, pile)
        canvas.centre(under, under.y, caption, QUIET)
        if count and top is None:
            canvas.centre(pile, pile.y + (pile.height - 1) // 2, f" {count} ", Ink("text", "bar", "bold"))
        if len(keys[at]) == 1:
            canvas.write(pile.right - 3, pile.bottom - 1, f" {keys[at]} ", Ink("accent", "bar", "bold reverse"))
    paint_melds(canvas, area.shrink((0, 1, 0, 2 * column + 2)), [meld.cards for meld in view.melds], chosen)


def _flow(widths: Sequence[int], area: Region, height: int, gap: int) -> list[Region] | None:
    """Boxes set out like words on lines, or None if they do not fit."""
    boxes, x, y = [], 0, 0
    for width in widths:
        if x and x + width > area.width:
            x, y = 0, y + height + (height > 1)
        boxes.append(Region(x, y, width, height))
        x += width + gap
    if y + height > area.height or max(widths) > area.width:
        return None
    spacing = 2 if height == 1 and 2 * y + 1 <= area.height else 1
    top = area.y + (area.height - spacing * y - height) // 2
    return [Region(area.x + box.x, top + box.y * spacing, *box.size) for box in boxes]


def paint_melds(canvas: Canvas, area: Region, melds: Sequence[CardSet], chosen: int | None) -> None:
    """As real cards if they all fit, then as little ones, then in shorthand."""
    if not melds:
        canvas.centre(area, area.y + (area.height - 1) // 2, "No melds yet", QUIET)
        return
    digits = len(str(len(melds)))
    for style in _STYLES:
        widths = [digits + 1 + style.width(meld) for meld in melds]
        if boxes := _flow(widths, area, style.height, style.gap):
            break
    else:
        boxes = _flow(widths, band(area, area.y, area.height + 1), 1, 0) or []
    for place, (meld, box) in enumerate(zip(melds, boxes, strict=False)):
        cards = box.shrink((0, 0, 0, digits + 1))
        canvas.spots["meld", place] = cards
        number = f"{place + 1:>{digits}}{'▶' if place == chosen else ' '}"
        canvas.write(box.x, box.y + box.height // 2, number, CURSOR if place == chosen else TEXT)
        style.paint(canvas, cards, meld)


def _as_cards(canvas: Canvas, area: Region, meld: CardSet) -> None:
    cards = members(meld)
    size = next(size for size in SIZES if size.height == area.height)
    step = (area.width - size.width) // (len(cards) - 1)
    places = [
        Place(Region(area.x + at * step, area.y, *size), step if at < len(cards) - 1 or step < 4 else 99, at > 0)
        for at in range(len(cards))
    ]
    paint_fan(canvas, places, cards)


def _as_chips(canvas: Canvas, area: Region, meld: CardSet) -> None:
    paint_chips(canvas, area.x, area.y, members(meld), None, area.width)


def _shorthand(meld: CardSet) -> str:
    """Such as `8-J♥` or `J♣♦♠`."""
    cards = members(meld)
    first = RANK_LABELS[rank_of(cards[0])]
    if of_one_rank(meld):
        return first + "".join(SUIT_SIGNS[suit_of(card)] for card in cards)
    return f"{first}-{label(cards[-1])}"


def _as_shorthand(canvas: Canvas, area: Region, meld: CardSet) -> None:
    text = _shorthand(meld)
    plain = SUIT_INKS["♠" if of_one_rank(meld) else text[-1]]
    for x, character in enumerate(text, area.x):
        canvas.write(x, area.y, character, SUIT_INKS.get(character, plain))


class _Style(NamedTuple):
    height: int
    gap: int
    width: Callable[[CardSet], int]
    paint: Callable[[Canvas, Region, CardSet], None]


_STYLES = (
    _Style(5, 2, lambda meld: 4 * meld.bit_count() + 3, _as_cards),
    _Style(3, 2, lambda meld: 3 * meld.bit_count() + 2, _as_cards),
    _Style(1, 2, lambda meld: len(" ".join(map(label, members(meld)))), _as_chips),
    _Style(1, 1, lambda meld: len("".join(map(label, members(meld)))), _as_chips),
    _Style(1, 1, lambda meld: len(_shorthand(meld)), _as_shorthand),
)
