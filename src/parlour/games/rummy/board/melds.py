"""The melds on the table: as real cards if they all fit, then as little ones, then in shorthand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import ANY_JOKER, RANK_LABELS, SUIT_SIGNS, label, members, rank_of, suit_of
from parlour.games.rummy.rules.melds import Table, TableMeld
from parlour.tui.look import CURSOR, QUIET, TEXT, Ink
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, width_of
from parlour.tui.paint.cards import SIZES, paint_chips
from parlour.tui.paint.fan import CardPlace, paint_fan

Caption = tuple[str, Ink]


def named(meld: TableMeld) -> str:
    """Such as `5♥ ★6♥ 7♥`."""
    return " ".join(label(card, dict(meld.stands_for).get(card)) for card in meld.in_order())


def _as_cards(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    cards = meld.in_order()
    size = next(size for size in SIZES if size.height == area.height)
    step = (area.width - size.width) // (len(cards) - 1)
    places = [
        CardPlace(
            Region(area.x + at * step, area.y, *size),
            step if at < len(cards) - 1 or step < 4 else 99,
            at > 0,
        )
        for at in range(len(cards))
    ]
    paint_fan(canvas, places, cards, stands_for=dict(meld.stands_for))


def _as_chips(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    paint_chips(canvas, area.x, area.y, meld.in_order(), None, area.width, dict(meld.stands_for))


def _shorthand(meld: TableMeld) -> str:
    """Such as `J♣♦★`, or `8-J♥★9` for a run with a joker as its nine."""
    faces = TableMeld(meld.faces).in_order()
    first = RANK_LABELS[rank_of(faces[0])]
    if meld.is_set:
        return (
            first
            + "".join(SUIT_SIGNS[suit_of(card)] for card in faces)
            + "★" * len(members(meld.cards & ANY_JOKER))
        )
    return f"{first}-{label(faces[-1])}" + "".join(
        label(*stand_in)[:-1] for stand_in in meld.stands_for
    )


def _as_shorthand(canvas: Canvas, area: Region, meld: TableMeld) -> None:
    plain = SUIT_INKS["♠" if meld.is_set else SUIT_SIGNS[suit_of(meld.faces.bit_length() - 1)]]
    for x, character in enumerate(_shorthand(meld), area.x):
        canvas.write(x, area.y, character, SUIT_INKS.get(character, plain))


class Style(NamedTuple):
    height: int
    gap: int
    width: Callable[[TableMeld], int]
    paint: Callable[[Canvas, Region, TableMeld], None]


CARDS = (
    Style(7, 3, lambda meld: 4 * meld.cards.bit_count() + 5, _as_cards),
    Style(5, 2, lambda meld: 4 * meld.cards.bit_count() + 3, _as_cards),
    Style(3, 2, lambda meld: 3 * meld.cards.bit_count() + 2, _as_cards),
)
STYLES = (
    *CARDS,
    Style(1, 2, lambda meld: len(named(meld)), _as_chips),
    Style(1, 1, lambda meld: len(named(meld).replace(" ", "")), _as_chips),
    Style(1, 1, lambda meld: len(_shorthand(meld)), _as_shorthand),
)


def set_out(
    area: Region, melds: Table, captions: Sequence[Caption], style: Style
) -> list[Region] | None:
    """A box for each meld and its caption, like words on lines, or None if they do not fit."""
    boxes, x, y, height = [], 0, 0, style.height
    for meld, (caption, _) in zip(melds, captions, strict=True):
        width = width_of(caption) + style.width(meld)
        if x and x + width > area.width:
            x, y = 0, y + height + (height > 1)
        if y + height > area.height or width > area.width:
            return None
        boxes.append(Region(x, y, width, height))
        x += width + style.gap
    spacing = 2 if height == 1 and 2 * y + 1 <= area.height else 1
    top = area.y + (area.height - spacing * y - height) // 2
    return [Region(area.x + box.x, top + box.y * spacing, *box.size) for box in boxes]


def are_cards_in(area: Region, melds: Table) -> bool:
    """Whether they fit there as real cards."""
    return bool(set_out(area, melds, [("10 ", TEXT)] * len(melds), CARDS[-1]))


def paint_captioned(
    canvas: Canvas, area: Region, melds: Table, *captionings: Sequence[Caption]
) -> None:
    """With the first captions that leave room for every meld, or else with none."""
    for captions in (*captionings, [("", TEXT)] * len(melds)):
        for style in STYLES[area.height < 10 :]:
            if boxes := set_out(area, melds, captions, style):
                for place, (meld, box, caption) in enumerate(
                    zip(melds, boxes, captions, strict=True)
                ):
                    canvas.spots["meld", place] = box
                    x = canvas.write(box.x, box.y + box.height // 2, *caption)
                    style.paint(canvas, box.shrink((0, 0, 0, x - box.x)), meld)
                return
    if area.height > 0:
        canvas.centre(
            area,
            area.y + (area.height - 1) // 2,
            f"{len(melds)} melds" if melds else "No melds yet",
            QUIET,
        )


def paint_melds(canvas: Canvas, area: Region, melds: Table, chosen: int | None) -> None:
    """Each has its number, and an arrow if it is the chosen one."""
    digits = len(str(len(melds))) if area.width > 40 else 1
    numbers = [
        (f"{at + 1:{digits}}{' ▶'[at == chosen]}", CURSOR if at == chosen else TEXT)
        for at in range(len(melds))
    ]
    arrows = [("▶" * (at == chosen), CURSOR) for at in range(len(melds))]
    paint_captioned(canvas, area, melds, numbers, arrows)
