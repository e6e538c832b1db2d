"""A sentence for someone who cannot read: players, cards and signs in a row, as large as they fit."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card
from parlour.store.preferences.theme import Deck
from parlour.tui.look import STRONG
from parlour.tui.paint.canvas import Canvas, centred, clipped
from parlour.tui.paint.cards import (
    DOUBLE_PICTURE,
    PICTURE,
    largest,
    paint_card,
    paint_chips,
    paint_rank,
    sizes_of,
)
from parlour.tui.paint.emblems import Sign, paint_portrait, paint_sign
from parlour.tui.paint.fan import CardPlace, paint_pointers
from parlour.tui.paint.scene import Scene

_CHIP = Size(4, 1)
RANK = "rank"
"""The kind of a card that only says which rank is meant."""


class Player(NamedTuple):
    seat: int
    is_pointed_at: bool = False


class Cards(NamedTuple):
    cards: Sequence[Card | None]
    kind: str = "stage"
    """Of the spot that each card is, with its place in the row."""
    cursor: int | None = None


Piece = Player | Cards | Sign


class _Scale(NamedTuple):
    card: Size
    emblem: int
    """The width of a player or a sign."""
    face_step: int
    back_step: int

    def places(self, piece: Cards, x: int = 0, y: int = 0) -> list[CardPlace]:
        """Faces overlap. Backs, which are all alike, are narrowed so that each stands apart."""
        step, last = (
            self.back_step if piece.cards[0] is None else self.face_step,
            len(piece.cards) - 1,
        )
        width = step - 1 if piece.cards[0] is None and step > 3 and last else self.card.width
        return [
            CardPlace(
                Region(x + at * step, y, width, self.card.height),
                99 if at == last else step,
                at > 0 and step <= width,
            )
            for at in range(last + 1)
        ]

    def width(self, piece: Piece) -> int:
        return self.places(piece)[-1].area.right if isinstance(piece, Cards) else self.emblem


def _scales(height: int, deck: Deck | None) -> Iterator[_Scale]:
    """Face-down cards narrow first, then the faces close up, then players and signs shrink, and last the cards."""
    if (card := largest(height, deck=deck)) == DOUBLE_PICTURE:
        yield _Scale(card, DOUBLE_PICTURE.width, card.width + 1, card.width + 1)
    for card in [size for size in sizes_of(deck) if size.height <= min(height, 9)] or [_CHIP]:
        for emblem in (12, 10, 6, 4)[2 * (card.height < 5) :]:
            for face_step in (card.width + 1, max(card.width // 2, 4)):
                for back_step in range(card.width + 1, 4 if card.height > 4 else 0, -1):
                    yield _Scale(card, emblem, face_step, back_step)


def paint_rebus(canvas: Canvas, area: Region, scene: Scene[Any], pieces: Sequence[Piece]) -> Region:
    """A pointer goes in the row under it. Returns where it lies."""
    for scale in _scales(area.height, scene.deck):
        if (width := sum(map(scale.width, pieces))) + len(pieces) - 1 <= area.width:
            break
    gap = max(min((area.width - width) // len(pieces), 3), 1)
    whole = centred(area, width + gap * (len(pieces) - 1), scale.card.height)
    x = whole.x
    for piece in pieces:
        room = Region(x, whole.y, scale.width(piece), whole.height)
        if isinstance(piece, Cards):
            _paint_cards(canvas, room, scene, piece, scale)
        elif isinstance(piece, Player):
            _paint_player(
                canvas, centred(room, room.width, max(room.width // 2 + 1, 5)), scene, piece
            )
        else:
            paint_sign(canvas, room, piece)
        x = room.right + gap
    return whole


def _paint_player(canvas: Canvas, area: Region, scene: Scene[Any], player: Player) -> None:
    paint_portrait(canvas, area, player.seat)
    if area.height >= PICTURE.height or (area.height > 2 and area.width < 10):
        corner = area.width // 6  # Rounded off, so that a player is not taken for a card.
        for x, y in product((area.x, area.right - corner), (area.y, area.bottom - 1)):
            canvas.fill(Region(x, y, corner, 1), "table")
        name = clipped(scene.voice.who(player.seat), area.width - 2 * corner)
        canvas.centre(area, area.bottom - 1, name, STRONG._replace(colour=canvas.look.black))
    canvas.spots["player", player.seat] = area
    paint_pointers(canvas, [CardPlace(area, 99, False)], 0 if player.is_pointed_at else None)


def _paint_cards(
    canvas: Canvas, area: Region, scene: Scene[Any], piece: Cards, scale: _Scale
) -> None:
    places = scale.places(piece, *area.offset)
    for at, (place, card) in enumerate(zip(places, piece.cards, strict=True)):
        if piece.kind == RANK and card is not None and scene.deck is None:
            paint_rank(canvas, place.area, card)
        elif scale.card == _CHIP and card is not None:
            paint_chips(canvas, *place.area.offset, [card], scene.deck, _CHIP.width)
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
