"""One card, face up or face down, at any size."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import (
    JOKERS,
    RANK_LABELS,
    RANKS,
    SUIT_SIGNS,
    Card,
    is_red,
    label,
    rank_of,
    suit_of,
)
from parlour.store.preferences.theme import Deck, Picture
from parlour.tui.look import QUIET, Ink, Look, ink_on
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, cells, centred, width_of
from parlour.tui.paint.pixels import paint_pixels

SIZES = (Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 4), Size(5, 3), Size(5, 2))
"""Largest first."""
PICTURE = Size(12, 7)
DOUBLE_PICTURE = Size(22, 12)
BARE_PICTURE = Size(10, 5)
"""All pixels, with no room for a name, an index or a band of colour."""

ROOM_FOR_A_TEN = 3
"""The columns that "10" needs, with the edge of its card."""

_PIPS = (
    ("", "", "  *", "", ""),
    ("  *", "", "", "", "  *"),
    ("  *", "", "  *", "", "  *"),
    ("*   *", "", "", "", "*   *"),
    ("*   *", "", "  *", "", "*   *"),
    ("*   *", "", "*   *", "", "*   *"),
    ("*   *", "  *", "*   *", "", "*   *"),
    ("*   *", "  *", "*   *", "  *", "*   *"),
    ("*   *", "*   *", "  *", "*   *", "*   *"),
    ("*   *", "* * *", "", "* * *", "*   *"),
    ("", " __/ ", "(o.o)", " /*\\ ", ""),
    ("", " .^. ", "(^.^)", " )*( ", ""),
    ("", "\\^^^/", "(o.o)", " \\*/ ", ""),
)
_MEDALLION = ("╭────╮", "│ ★★ │", "╰────╯")
_JESTER = ("o o o", "\\\\|//", "(^o^)", " /*\\ ", "JOKER")


def is_only_an_icon(picture: Picture) -> bool:
    return not (picture.pixels or picture.art or picture.pips)


def sizes_of(deck: Deck | None) -> tuple[Size, ...]:
    """The sizes at which a deck's cards can be painted, largest first."""
    if deck is None or not any(one.pixels or is_only_an_icon(one) for one in deck.pictures):
        return SIZES
    if deck.shows_colours:
        return (DOUBLE_PICTURE, PICTURE, *SIZES[2:])
    return (DOUBLE_PICTURE, PICTURE, BARE_PICTURE, *SIZES[2:])


def largest(height: int, width: int = 99, deck: Deck | None = None) -> Size:
    """The largest size of card that fits, or the smallest if none does."""
    fitting = (size for size in sizes_of(deck) if size.height <= height and size.width <= width)
    return next(fitting, SIZES[-1])


class _Face:
    """The characters of one card, which are put together before it is painted in a single ink."""

    def __init__(self, size: Size, outlined: bool, filling: str = " ") -> None:
        self.width, self.height = size
        self.border = 1 if outlined else 0
        inner = self.width - 2
        middle = f"│{filling * inner}│" if outlined else f" {filling * inner} "
        self._rows = [list(middle) for _ in range(self.height)]
        if outlined:
            self._rows[0] = list(f"╭{'─' * inner}╮")
            if self.height > 2:
                self._rows[-1] = list(f"╰{'─' * inner}╯")

    def put(self, x: int, y: int, text: str) -> None:
        columns = cells(text)
        if 0 <= x <= self.width - len(columns) and y < self.height:
            self._rows[y][x : x + len(columns)] = columns

    def put_centred(self, y: int, text: str) -> None:
        self.put((self.width - width_of(text) + 1) // 2, y, text)

    def put_index(self, text: str, showing: int) -> None:
        """Puts text in the top corner, clear of the edge if the next card leaves room."""
        self.put(1 if width_of(text) < showing else 0, 0, text)

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in self._rows)


def _rank_index(card: Card, showing: int) -> str:
    """The rank for a sliver of a card. A ten is T where "10" would run into its neighbours."""
    rank = rank_of(card)
    return RANK_LABELS[rank] if showing >= ROOM_FOR_A_TEN else RANKS[rank]


@lru_cache(maxsize=2048)
def _playing_card(card: Card, size: Size, outlined: bool, showing: int) -> tuple[str, ...]:
    face = _Face(size, outlined)
    suit = SUIT_SIGNS[suit_of(card)]
    index = label(card)
    if showing < 4:
        face.put_index(_rank_index(card, showing), showing)
        face.put(1, 1, suit)
        return face.rows()
    face.put(1, 0, index)
    if showing < size.width - 2:
        face.put(2, size.height // 2, suit)
    elif size.height >= 7:
        for y, pips in enumerate(_PIPS[rank_of(card)], (size.height - 5) // 2):
            face.put((size.width - 5) // 2, y, pips.replace("*", suit))
    elif size.height > 2:
        face.put_centred(size.height // 2, suit)
    if size.height >= 5 and showing >= size.width:
        face.put(size.width - 1 - len(index), size.height - 1, index)
    return face.rows()


@lru_cache(maxsize=256)
def _joker(
    card: Card, stands_for: Card | None, size: Size, outlined: bool, showing: int
) -> tuple[str, ...]:
    face = _Face(size, outlined)
    star = label(card)[-1]
    if showing < 4:
        face.put_index(star if stands_for is None else _rank_index(stands_for, showing), showing)
        face.put(1, 1, star)
        return face.rows()
    face.put_index(label(card, stands_for), showing)
    if showing < size.width - 2:
        face.put(2, size.height // 2, star)
    elif size.height >= 5:
        jester = _JESTER if size.height >= 7 else _JESTER[:3]
        for y, row in enumerate(jester, (size.height - len(jester)) // 2):
            face.put_centred(y, row.replace("*", star))
    elif size.height > 2:
        face.put_centred(1, "\\|/")
        face.put_centred(2 if size.height > 3 or not outlined else 1, "^o^")
    return face.rows()


@lru_cache(maxsize=1024)
def _picture_card(
    picture: Picture, icon: str, size: Size, outlined: bool, showing: int
) -> tuple[str, ...]:
    face = _Face(size, outlined)
    name = picture.name if width_of(picture.name) <= size.width - 2 * face.border else ""
    rows_for_art = 5 if icon.isascii() and not outlined else 7
    is_large = size.width >= BARE_PICTURE.width and size.height >= BARE_PICTURE.height
    if is_large and is_only_an_icon(picture) and not icon.isascii():
        _put_pattern(face, icon, name if showing >= size.width else "")
    elif showing < size.width or size.height < 3:
        face.put_index(icon, showing)
    elif picture.pips:
        face.put(1, 0, icon)
        _put_pips(face, picture.pips)
    elif picture.art and size.height >= rows_for_art:
        middle = size.height // 2
        reach = min(middle - face.border, 3)
        for y, row in enumerate(picture.art, middle - 1):
            face.put_centred(y, row)
        face.put_centred(middle - reach, icon)
        face.put_centred(middle + reach, name)
    else:
        face.put_centred(1 if size.height == 5 else (size.height - 1) // 2, icon)
        if size.height >= 4:
            face.put_centred(size.height - 2, name)
    return face.rows()


def _put_pattern(face: _Face, icon: str, name: str) -> None:
    """Covers the card with its emoji, since a terminal cannot draw one any larger."""
    across = (face.width - 1) // (width_of(icon) + 1)
    row = " ".join([icon] * across)
    top = 0 if face.height == BARE_PICTURE.height and not face.border else 1
    for y in range(top, face.height - 1):
        face.put((face.width - width_of(row)) // 2, y, row)
    face.put_centred(face.height - 1, name)


def _put_pips(face: _Face, pips: int) -> None:
    """Puts pips in rows that are easy to count, as far apart as the card allows."""
    if face.width >= DOUBLE_PICTURE.width:
        _put_large_pips(face, pips)
        return
    most_rows = face.height - 1
    if face.width > 5:
        most_rows -= face.border
    across = max(2 if pips == 4 else min(pips, 3), ceil(pips / most_rows))
    gap = " " if 2 * across - 1 <= face.width - 2 else ""
    rows = [gap.join("●" * min(across, left)) for left in range(pips, 0, -across)]
    if across > face.width:
        face.put(3, 0, "●" * (pips - face.width * most_rows))
        rows = ["●" * face.width] * most_rows
    for y, row in enumerate(rows, 1 + (most_rows - len(rows)) // 2):
        face.put((face.width - len(rows[0]) + 1) // 2, y, row)


def _put_large_pips(face: _Face, pips: int) -> None:
    across = 2 if pips == 4 else min(pips, 3)
    counts = [min(across, left) for left in range(pips, 0, -across)]
    top = (face.height + 1) // 2 - len(counts) + 1
    left = (face.width - 4 * across + 2) // 2
    for row, count in enumerate(counts):
        face.put(left, top + 2 * row, "  ".join(["██"] * count))


def _picture_ink(picture: Picture, look: Look) -> Ink:
    if picture.tint and not look.theme.uses_terminal_colours:
        return Ink(ink_on(picture.tint), picture.tint, "bold")
    return Ink("spades", "face", "bold")


def paper_of(picture: Picture, look: Look) -> str:
    """The colour behind a picture's pixels.

    Of the terminal's own colours, only light grey shows both black and white.
    """
    return "white" if look.theme.uses_terminal_colours else picture.tint or "#fdfbf3"


def icon_of(picture: Picture, look: Look) -> str:
    return picture.letters if look.ascii_only else picture.icon


class Chip(NamedTuple):
    """A card as a few cells within a line."""

    text: str
    ink: Ink


def _colour_mark(card: Card, look: Look) -> Chip:
    """Says red or black, by a shape too for those who cannot see the colour."""
    is_basic = look.theme.uses_terminal_colours
    white = "bright_white" if is_basic else "#ffffff"
    if is_red(card):
        red = "red" if is_basic else "#d01c24"
        return Chip("R" if look.ascii_only else "♥", Ink(white, red, "bold"))
    return Chip("B" if look.ascii_only else "♠", Ink(white, look.black, "bold"))


def _suit_ink(card: Card) -> Ink:
    return SUIT_INKS[SUIT_SIGNS[suit_of(card)]]


def _paint_rows(
    canvas: Canvas, area: Region, rows: tuple[str, ...], ink: Ink, on_another: bool
) -> None:
    edge = Ink("edge", ink.on) if on_another and not canvas.look.outlined else None
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row, ink)
        if edge and row[0] == " ":
            canvas.write(area.x, y, "▏", edge)


def paint_picture(
    canvas: Canvas, area: Region, picture: Picture, showing: int = 99, on_another: bool = False
) -> None:
    """Paints a picture card: in pixels if they fit and can be seen, and otherwise in characters."""
    look = canvas.look
    icon = icon_of(picture, look)
    ink = _picture_ink(picture, look)
    is_coarse = look.no_colour or (look.ascii_only and area.height < DOUBLE_PICTURE.height)
    is_bare = area.size == BARE_PICTURE and showing >= area.width
    fits = is_bare or (area.width >= PICTURE.width and area.height >= PICTURE.height)
    if not (picture.pixels and fits) or (is_coarse and picture.art):
        rows = _picture_card(picture, icon, area.size, look.outlined, showing)
        _paint_rows(canvas, area, rows, ink, on_another)
        return
    face = _Face(area.size, look.outlined)
    if showing < area.width:
        face.put_index(icon, showing)
    else:
        face.put_centred(area.height - 1, picture.name)
    _paint_rows(canvas, area, face.rows(), ink, on_another)
    inside = area if is_bare else area.shrink((1, 1, 1, 1))
    paint_pixels(canvas, inside, picture.pixels, paper_of(picture, look))


def _paint_colour_band(canvas: Canvas, area: Region, card: Card) -> None:
    mark = _colour_mark(card, canvas.look)
    stripe = (f" {mark.text}" * area.width)[: area.width - 1] + " "
    canvas.write(area.x, area.bottom - 1, stripe, mark.ink)


def _paint_back(canvas: Canvas, area: Region, showing: int, on_another: bool) -> None:
    look = canvas.look
    pattern = "▒" if look.outlined else "░"
    face = _Face(area.size, look.outlined, "/" if look.ascii_only else pattern)
    _paint_rows(canvas, area, face.rows(), Ink("pattern", "back"), on_another)
    if area.size in (PICTURE, DOUBLE_PICTURE) and showing >= area.width:
        middle = centred(area, len(_MEDALLION[0]), len(_MEDALLION))
        for y, row in enumerate(_MEDALLION, middle.y):
            canvas.write(middle.x, y, row, Ink("pattern", "back", "bold"))


def paint_card(
    canvas: Canvas,
    area: Region,
    card: Card | None,
    deck: Deck | None = None,
    *,
    showing: int = 99,
    on_another: bool = False,
    stands_for: Card | None = None,
) -> None:
    """Paints a card, or the back of one for None.

    `showing` is how many columns the next card will leave uncovered.
    """
    outlined = canvas.look.outlined
    if card is None:
        _paint_back(canvas, area, showing, on_another)
    elif deck:
        paint_picture(canvas, area, deck.picture(card), showing, on_another)
        if deck.shows_colours and card not in JOKERS:
            _paint_colour_band(canvas, area, card)
    elif card in JOKERS:
        rows = _joker(card, stands_for, area.size, outlined, showing)
        _paint_rows(canvas, area, rows, canvas.look.joker, on_another)
    else:
        rows = _playing_card(card, area.size, outlined, showing)
        _paint_rows(canvas, area, rows, _suit_ink(card), on_another)


def paint_rank(canvas: Canvas, area: Region, rank: int) -> None:
    """Paints a card of no suit, which stands for any of its rank."""
    face = _Face(area.size, canvas.look.outlined and area.height > 1)
    face.put_centred((area.height - 1) // 2, RANK_LABELS[rank])
    _paint_rows(canvas, area, face.rows(), SUIT_INKS["♠"], on_another=False)


def paint_space(canvas: Canvas, area: Region) -> None:
    """Outlines where a pile would be."""
    canvas.box(area, QUIET)


def chip(card: Card, deck: Deck | None, look: Look, stands_for: Card | None = None) -> Chip:
    if deck is None:
        return Chip(label(card, stands_for), look.joker if card in JOKERS else _suit_ink(card))
    picture = deck.picture(card)
    if deck.shows_colours and card not in JOKERS:
        mark = _colour_mark(card, look)
        return Chip(icon_of(picture, look) + mark.text, mark.ink)
    return Chip(icon_of(picture, look), _picture_ink(picture, look))


def paint_chips(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card],
    deck: Deck | None,
    width: int,
    stands_for: Mapping[Card, Card] | None = None,
) -> int:
    """Paints cards along one line, spaced if there is room. Returns the column after them."""
    chips = [chip(card, deck, canvas.look, (stands_for or {}).get(card)) for card in cards]
    has_room_for_gaps = sum(width_of(one.text) + 1 for one in chips) <= width + 1
    end = x + width
    for number, one in enumerate(chips, 1):
        gap = " " if has_room_for_gaps and number < len(chips) else ""
        x = canvas.write(x, y, one.text + gap, one.ink, end - x)
    return x
