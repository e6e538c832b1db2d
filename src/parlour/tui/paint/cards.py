"""One card, face up or face down, at any size."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from parlour.core.cards import (
    JOKERS,
    RANK_LABELS,
    SUIT_SIGNS,
    Card,
    is_red,
    label,
    rank_of,
    suit_of,
)
from parlour.store.preferences.theme import Deck, Picture
from parlour.tui.look import QUIET, Ink, Look, ink_on
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, cells, width_of
from parlour.tui.paint.pixels import paint_pixels

SIZES = (Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 4), Size(5, 3), Size(5, 2))
"""Largest first."""
PICTURE, DOUBLE_PICTURE = Size(12, 7), Size(22, 12)
BARE_PICTURE = Size(10, 5)
"""All pixels, with no room for a name, an index or a band of colour."""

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


def sizes_of(deck: Deck | None) -> tuple[Size, ...]:
    """Largest first."""
    if deck is None or not any(picture.pixels for picture in deck.pictures):
        return SIZES
    return (DOUBLE_PICTURE, PICTURE, *[BARE_PICTURE] * (not deck.shows_colours), *SIZES[2:])


def largest(height: int, width: int = 99, deck: Deck | None = None) -> Size:
    return next(
        (size for size in sizes_of(deck) if size.height <= height and size.width <= width),
        SIZES[-1],
    )


class _Face:
    def __init__(self, size: Size, outlined: bool, filling: str = " ") -> None:
        self.width, self.height = size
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
        self.put(1 if width_of(text) < showing else 0, 0, text)

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in self._rows)


@lru_cache(maxsize=2048)
def _playing_card(card: Card, size: Size, outlined: bool, showing: int) -> tuple[str, ...]:
    face, suit, index = _Face(size, outlined), SUIT_SIGNS[suit_of(card)], label(card)
    if showing < 4:
        face.put_index(RANK_LABELS[rank_of(card)], showing)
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
    face, star = _Face(size, outlined), label(card)[-1]
    if showing < 4:
        face.put_index(star if stands_for is None else RANK_LABELS[rank_of(stands_for)], showing)
        face.put(1, 1, star)
        return face.rows()
    face.put_index(label(card, stands_for), showing)
    if showing < size.width - 2:
        face.put(2, size.height // 2, star)
    elif size.height >= 5:
        jester = _JESTER[: 5 if size.height >= 7 else 3]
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
    name = picture.name if width_of(picture.name) <= size.width - 2 * outlined else ""
    if showing < size.width or size.height < 3:
        face.put_index(icon, showing)
    elif picture.pips:
        face.put(1, 0, icon)
        _put_pips(face, picture.pips, outlined)
    elif picture.art and size.height >= (5 if icon.isascii() and not outlined else 7):
        middle = size.height // 2
        reach = min(middle - outlined, 3)
        for y, row in enumerate(picture.art, middle - 1):
            face.put_centred(y, row)
        face.put_centred(middle - reach, icon)
        face.put_centred(middle + reach, name)
    else:
        face.put_centred((size.height - 1) // 2 - (size.height == 5), icon)
        if size.height >= 4:
            face.put_centred(size.height - 2, name)
    return face.rows()


def _put_pips(face: _Face, pips: int, outlined: bool) -> None:
    """In rows that are easy to count, as far apart as the card allows."""
    most_rows = face.height - 1 - (outlined and face.width > 5)
    across = max(2 if pips == 4 else min(pips, 3), -(-pips // most_rows))
    gap = " " if 2 * across - 1 <= face.width - 2 else ""
    rows = [gap.join("●" * min(across, left)) for left in range(pips, 0, -across)]
    if across > face.width:
        face.put(3, 0, "●" * (pips - face.width * most_rows))
        rows = ["●" * face.width] * most_rows
    for y, row in enumerate(rows, 1 + (most_rows - len(rows)) // 2):
        face.put((face.width - len(rows[0]) + 1) // 2, y, row)


def _picture_ink(picture: Picture, look: Look) -> Ink:
    if picture.tint and not look.theme.uses_terminal_colours:
        return Ink(ink_on(picture.tint), picture.tint, "bold")
    return Ink("spades", "face", "bold")


def paper_of(picture: Picture, look: Look) -> str:
    """What a picture's pixels are drawn on. Of the terminal's own colours, only light grey shows black and white."""
    return "white" if look.theme.uses_terminal_colours else picture.tint or "#fdfbf3"


def icon_of(picture: Picture, look: Look) -> str:
    return picture.letters if look.ascii_only else picture.icon


def _colour_mark(card: Card, look: Look) -> tuple[str, Ink]:
    """A shape too, for those who cannot see the colour."""
    red, white = (
        ("red", "bright_white") if look.theme.uses_terminal_colours else ("#d01c24", "#ffffff")
    )
    signs = "RB" if look.ascii_only else "♥♠"
    return signs[not is_red(card)], Ink(white, red if is_red(card) else look.black, "bold")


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
    look, icon = canvas.look, icon_of(picture, canvas.look)
    coarse = look.no_colour or (look.ascii_only and area.height < DOUBLE_PICTURE.height)
    bare = area.size == BARE_PICTURE and showing >= area.width
    fits = bare or (area.width >= PICTURE.width and area.height >= PICTURE.height)
    if not (picture.pixels and fits) or (coarse and picture.art):
        rows = _picture_card(picture, icon, area.size, look.outlined, showing)
        _paint_rows(canvas, area, rows, _picture_ink(picture, look), on_another)
        return
    face = _Face(area.size, look.outlined)
    if showing < area.width:
        face.put_index(icon, showing)
    else:
        face.put_centred(area.height - 1, picture.name)
    _paint_rows(canvas, area, face.rows(), _picture_ink(picture, look), on_another)
    paint_pixels(
        canvas, area if bare else area.shrink((1, 1, 1, 1)), picture.pixels, paper_of(picture, look)
    )


def _paint_colour(canvas: Canvas, area: Region, card: Card) -> None:
    sign, ink = _colour_mark(card, canvas.look)
    canvas.write(area.x, area.bottom - 1, (f" {sign}" * area.width)[: area.width - 1] + " ", ink)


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
    """Face down if there is no card. `showing` is how many columns the next card will leave uncovered."""
    outlined = canvas.look.outlined
    if card is None:
        pattern = "/" if canvas.look.ascii_only else "▒" if outlined else "░"
        _paint_rows(
            canvas,
            area,
            _Face(area.size, outlined, pattern).rows(),
            Ink("pattern", "back"),
            on_another,
        )
        if area.size in (PICTURE, DOUBLE_PICTURE) and showing >= area.width:
            for y, row in enumerate(_MEDALLION, area.y + (area.height - len(_MEDALLION)) // 2):
                canvas.write(
                    area.x + (area.width - len(row)) // 2, y, row, Ink("pattern", "back", "bold")
                )
    elif deck:
        paint_picture(canvas, area, deck.picture(card), showing, on_another)
        if deck.shows_colours and card not in JOKERS:
            _paint_colour(canvas, area, card)
    elif card in JOKERS:
        _paint_rows(
            canvas,
            area,
            _joker(card, stands_for, area.size, outlined, showing),
            canvas.look.joker,
            on_another,
        )
    else:
        rows = _playing_card(card, area.size, outlined, showing)
        _paint_rows(canvas, area, rows, SUIT_INKS[SUIT_SIGNS[suit_of(card)]], on_another)


def paint_rank(canvas: Canvas, area: Region, rank: int) -> None:
    """A card of no suit, which stands for any of its rank."""
    face = _Face(area.size, canvas.look.outlined and area.height > 1)
    face.put_centred((area.height - 1) // 2, RANK_LABELS[rank])
    _paint_rows(canvas, area, face.rows(), SUIT_INKS["♠"], on_another=False)


def paint_space(canvas: Canvas, area: Region) -> None:
    """Where a pile would be."""
    canvas.box(area, QUIET)


def chip(
    card: Card, deck: Deck | None, look: Look, stands_for: Card | None = None
) -> tuple[str, Ink]:
    """The card as a few cells within a line."""
    if deck is None:
        return label(card, stands_for), look.joker if card in JOKERS else SUIT_INKS[
            SUIT_SIGNS[suit_of(card)]
        ]
    picture = deck.picture(card)
    if deck.shows_colours and card not in JOKERS:
        sign, ink = _colour_mark(card, look)
        return icon_of(picture, look) + sign, ink
    return icon_of(picture, look), _picture_ink(picture, look)


def paint_chips(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card],
    deck: Deck | None,
    width: int,
    stands_for: Mapping[Card, Card] | None = None,
) -> int:
    chips = [chip(card, deck, canvas.look, (stands_for or {}).get(card)) for card in cards]
    gap = " " * (sum(width_of(text) + 1 for text, _ in chips) <= width + 1)
    end = x + width
    for at, (text, ink) in enumerate(chips, 1):
        x = canvas.write(x, y, text + gap * (at < len(chips)), ink, end - x)
    return x
