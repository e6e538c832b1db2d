"""The melds on the table: as real cards if they fit, then as little ones, then in shorthand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import ANY_JOKER, RANK_LABELS, SUIT_SIGNS, label, rank_of, suit_of
from parlour.games.rummy.rules.melds import Table, TableMeld
from parlour.tui.look import CURSOR, QUIET, TEXT, Ink
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, width_of
from parlour.tui.paint.cards import SIZES, paint_chips
from parlour.tui.paint.fan import CardPlace, paint_fan


class Caption(NamedTuple):
    """What stands before a meld, such as its number or its owner's name."""

    text: str
    ink: Ink = TEXT


def named(meld: TableMeld) -> str:
    """The meld as labels, such as `5♥ ★6♥ 7♥`."""
    return " ".join(label(card, dict(meld.stands_for).get(card)) for card in meld.in_order())


def _as_cards(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    cards = meld.in_order()
    size = next(size for size in SIZES if size.height == area.height)
    step = (area.width - size.width) // (len(cards) - 1)
    places = []
    for at in range(len(cards)):
        is_whole = at == len(cards) - 1 and step >= 4
        card_area = Region(area.x + at * step, area.y, *size)
        places.append(CardPlace(card_area, 99 if is_whole else step, on_another=at > 0))
    paint_fan(canvas, places, cards, stands_for=dict(meld.stands_for))


def _as_chips(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    paint_chips(canvas, area.x, area.y, meld.in_order(), None, area.width, dict(meld.stands_for))


def _shorthand(meld: TableMeld) -> str:
    """The shortest way to write a meld: `J♣♦★`, or `8-J♥★9` for a run with a joker as its nine."""
    faces = TableMeld(meld.faces).in_order()
    first = RANK_LABELS[rank_of(faces[0])]
    if meld.is_set:
        suits = "".join(SUIT_SIGNS[suit_of(card)] for card in faces)
        stars = "★" * (meld.cards & ANY_JOKER).bit_count()
        return f"{first}{suits}{stars}"
    jokers = "".join(label(joker, card).rstrip(SUIT_SIGNS) for joker, card in meld.stands_for)
    return f"{first}-{label(faces[-1])}{jokers}"


def _as_shorthand(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    plain = SUIT_INKS["♠" if meld.is_set else SUIT_SIGNS[suit_of(meld.faces.bit_length() - 1)]]
    for x, character in enumerate(_shorthand(meld), area.x):
        canvas.write(x, area.y, character, SUIT_INKS.get(character, plain))


class MeldStyle(NamedTuple):
    height: int
    gap: int
    """The columns between two melds."""
    width: Callable[[TableMeld], int]
    paint: Callable[[Canvas, Region, TableMeld], None]


LARGE_CARDS = MeldStyle(7, 3, lambda meld: 4 * meld.cards.bit_count() + 5, _as_cards)
MEDIUM_CARDS = MeldStyle(5, 2, lambda meld: 4 * meld.cards.bit_count() + 3, _as_cards)
SMALL_CARDS = MeldStyle(3, 2, lambda meld: 3 * meld.cards.bit_count() + 2, _as_cards)
SPACED_CHIPS = MeldStyle(1, 2, lambda meld: len(named(meld)), _as_chips)
CHIPS = MeldStyle(1, 1, lambda meld: len(named(meld).replace(" ", "")), _as_chips)
SHORTHAND = MeldStyle(1, 1, lambda meld: len(_shorthand(meld)), _as_shorthand)


def _styles_for(area: Region) -> list[MeldStyle]:
    """The styles to try, largest first."""
    styles = [MEDIUM_CARDS, SMALL_CARDS, SPACED_CHIPS, CHIPS, SHORTHAND]
    return [LARGE_CARDS, *styles] if area.height >= 10 else styles


def set_out(
    area: Region, melds: Table, captions: Sequence[Caption], style: MeldStyle
) -> list[Region] | None:
    """A box for each meld and its caption, like words on lines, or None if they do not fit."""
    height = style.height
    line_pitch = height + 1 if height > 1 else 1
    boxes = []
    x = y = 0
    for meld, caption in zip(melds, captions, strict=True):
        width = width_of(caption.text) + style.width(meld)
        if x and x + width > area.width:
            x = 0
            y += line_pitch
        if y + height > area.height or width > area.width:
            return None
        boxes.append(Region(x, y, width, height))
        x += width + style.gap
    has_room_for_blank_lines = height == 1 and 2 * y + 1 <= area.height
    spacing = 2 if has_room_for_blank_lines else 1
    top = area.y + (area.height - spacing * y - height) // 2
    return [Region(area.x + box.x, top + box.y * spacing, *box.size) for box in boxes]


def are_cards_in(area: Region, melds: Table) -> bool:
    """Whether the melds fit there as real cards."""
    widest_number = Caption("10 ")
    return bool(set_out(area, melds, [widest_number] * len(melds), SMALL_CARDS))


def paint_captioned(
    canvas: Canvas, area: Region, melds: Table, *caption_sets: Sequence[Caption]
) -> None:
    """Paints the melds with the first set of captions that leaves room for all, or with none."""
    for captions in (*caption_sets, [Caption("")] * len(melds)):
        for style in _styles_for(area):
            boxes = set_out(area, melds, captions, style)
            if not boxes:
                continue
            for place, box in enumerate(boxes):
                canvas.spots["meld", place] = box
                caption = captions[place]
                x = canvas.write(box.x, box.y + box.height // 2, caption.text, caption.ink)
                style.paint(canvas, box.shrink((0, 0, 0, x - box.x)), melds[place])
            return
    if area.height > 0:
        words = f"{len(melds)} melds" if melds else "No melds yet"
        canvas.centre(area, area.y + (area.height - 1) // 2, words, QUIET)


def paint_melds(canvas: Canvas, area: Region, melds: Table, chosen: int | None) -> None:
    """Paints each meld with its number, and with an arrow if it is the chosen one."""
    digits = len(str(len(melds))) if area.width > 40 else 1
    numbers = [Caption(f"{at + 1:{digits}} ") for at in range(len(melds))]
    arrows = [Caption("")] * len(melds)
    if chosen is not None:
        numbers[chosen] = Caption(f"{chosen + 1:{digits}}▶", CURSOR)
        arrows[chosen] = Caption("▶", CURSOR)
    paint_captioned(canvas, area, melds, numbers, arrows)
