"""A sentence for someone who cannot read: players, cards and signs in a row, as large as fits."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card
from parlour.tui.look import STRONG, Ink
from parlour.tui.paint.canvas import Canvas, centred, clipped
from parlour.tui.paint.cards import PICTURE, SIZES, paint_card, paint_chips, paint_rank
from parlour.tui.paint.emblems import Sign, paint_portrait, paint_sign
from parlour.tui.paint.fan import CardPlace, paint_pointers
from parlour.tui.paint.picture_row import PICTURE_SIZES
from parlour.tui.paint.scene import Scene

RANK = "rank"
"""The kind of a card that only says which rank is meant."""

_CHIP = Size(4, 1)
_NARROWEST_BACK = 4
_SMALL_EMBLEMS = (6, 4)


class Player(NamedTuple):
    seat: int
    is_pointed_at: bool = False


class Cards(NamedTuple):
    cards: Sequence[Card | None]
    """None stands for a card that is face down."""
    kind: str = "stage"
    """Each card is a spot of this kind, whose value is its place in the row."""
    cursor: int | None = None


Piece = Player | Cards | Sign
Telling = Sequence[Piece]
"""One way to say something in pictures."""


class _Scale(NamedTuple):
    card: Size
    emblem: int
    """The width of a player or a sign."""
    face_step: int
    back_step: int
    last_back: int | None = None
    """The width of a back in a tight fan, if it is less than a card's."""

    def places(self, piece: Cards, x: int = 0, y: int = 0) -> list[CardPlace]:
        """Faces overlap. Backs, which are all alike, are narrowed so that each stands apart."""
        last = len(piece.cards) - 1
        step = self.face_step
        width = self.card.width
        if piece.cards[0] is None:
            step = self.back_step
            if last:
                width = step - 1 if step >= _NARROWEST_BACK else self.last_back or width
        return [
            CardPlace(
                area=Region(x + at * step, y, width, self.card.height),
                showing=self.card.width if at == last else step,
                on_another=at > 0 and step <= width,
            )
            for at in range(last + 1)
        ]

    def width(self, piece: Piece) -> int:
        return self.places(piece)[-1].area.right if isinstance(piece, Cards) else self.emblem

    def fits(self, pieces: Telling, width: int) -> bool:
        return sum(map(self.width, pieces)) + len(pieces) - 1 <= width


class _Arrangement(NamedTuple):
    pieces: Telling
    scale: _Scale


def _playing_card_layouts(height: int, pieces: Telling) -> Iterator[_Arrangement]:
    """Best first: backs narrow, then faces close up, then players and signs shrink, then cards."""
    for card in [size for size in SIZES if size.height <= height] or [_CHIP]:
        is_small = card.height < 5
        for emblem in _SMALL_EMBLEMS if is_small else (12, 10, *_SMALL_EMBLEMS):
            for face_step in (card.width + 1, max(card.width // 2, 4)):
                for back_step in range(card.width + 1, 0 if is_small else _NARROWEST_BACK, -1):
                    yield _Arrangement(pieces, _Scale(card, emblem, face_step, back_step))


def _picture_layouts(height: int, tellings: Sequence[Telling]) -> Iterator[_Arrangement]:
    """Best first. A picture is never covered or shrunk to an icon: less is said instead."""
    sizes = [size for size in PICTURE_SIZES if size.height <= height] or PICTURE_SIZES[-1:]
    for pieces in tellings:
        for card in sizes:
            for back_step in range(card.width + 1, max(card.height // 2, _NARROWEST_BACK), -1):
                yield _Arrangement(pieces, _Scale(card, card.width, card.width + 1, back_step))
    card = sizes[-1]
    for emblem in (card.width, *_SMALL_EMBLEMS):
        for back_step in range(_NARROWEST_BACK, 0, -1):
            yield _Arrangement(tellings[-1], _Scale(card, emblem, card.width + 1, back_step, 3))


def _best_layout(area: Region, scene: Scene[Any], tellings: Sequence[Telling]) -> _Arrangement:
    if scene.deck:
        layouts = _picture_layouts(area.height, tellings)
    else:
        layouts = _playing_card_layouts(area.height, tellings[0])
    for layout in layouts:
        if layout.scale.fits(layout.pieces, area.width):
            break
    return layout


def paint_rebus(canvas: Canvas, area: Region, scene: Scene[Any], *tellings: Telling) -> Region:
    """Paints the first telling that fits, and returns where it lies. A pointer goes under it.

    Playing cards can be read at any size, so with those it is always the first.
    """
    pieces, scale = _best_layout(area, scene, tellings)
    width = sum(map(scale.width, pieces))
    gap = max(min((area.width - width) // len(pieces), 3), 1)
    whole = centred(area, width + gap * (len(pieces) - 1), scale.card.height)
    x = whole.x
    for piece in pieces:
        room = Region(x, whole.y, scale.width(piece), whole.height)
        if isinstance(piece, Cards):
            _paint_cards(canvas, room, scene, piece, scale)
        elif isinstance(piece, Player):
            place = centred(room, room.width, max(room.width // 2 + 1, 5))
            paint_player(canvas, place, scene, piece.seat)
            if piece.is_pointed_at:
                paint_pointers(canvas, [CardPlace(place, place.width, on_another=False)], 0)
        else:
            paint_sign(canvas, room, piece)
        x = room.right + gap
    return whole


def paint_player(canvas: Canvas, area: Region, scene: Scene[Any], seat: int) -> None:
    """Paints a player's portrait, with their name where there is a row to spare for it."""
    paint_portrait(canvas, area, scene.emblem(seat))
    if area.height >= PICTURE.height or (area.height > 2 and area.width < 10):
        corner = area.width // 6
        if scene.deck:
            _round_off(canvas, area)
        else:
            _cut_corners(canvas, area, corner)
        name = clipped(scene.voice.who(seat), area.width - 2 * corner)
        canvas.centre(area, area.bottom - 1, name, STRONG._replace(colour=canvas.look.black))
    canvas.spots["player", seat] = area


def _cut_corners(canvas: Canvas, area: Region, width: int) -> None:
    """So that a player is not taken for a playing card."""
    for x in (area.x, area.right - width):
        for y in (area.y, area.bottom - 1):
            canvas.fill(Region(x, y, width, 1), "table")


def _round_off(canvas: Canvas, area: Region) -> None:
    """So that a player is not taken for a picture card."""
    if canvas.look.ascii_only or canvas.look.no_colour or area.width < PICTURE.width:
        return
    ink = Ink(canvas.inks[area.y][area.x].on or "table", "table")
    for y, half in ((area.y, "▄"), (area.bottom - 1, "▀")):
        canvas.write(area.x, y, f" {half}", ink)
        canvas.write(area.right - 2, y, f"{half} ", ink)


def _paint_cards(
    canvas: Canvas, area: Region, scene: Scene[Any], piece: Cards, scale: _Scale
) -> None:
    places = scale.places(piece, area.x, area.y)
    for at, (place, card) in enumerate(zip(places, piece.cards, strict=True)):
        if piece.kind == RANK and card is not None and scene.deck is None:
            paint_rank(canvas, place.area, card)
        elif scale.card == _CHIP and card is not None:
            paint_chips(canvas, place.area.x, place.area.y, [card], scene.deck, _CHIP.width)
        else:
            paint_card(
                canvas,
                place.area,
                card,
                scene.deck,
                showing=place.showing,
                on_another=place.on_another,
            )
        canvas.spots[piece.kind, at] = place.visible
    paint_pointers(canvas, places, piece.cursor)
