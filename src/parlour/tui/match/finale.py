"""The end of a child's round: a party at which everyone has a hat, the loser too."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from textual.geometry import Offset, Region, Size

from parlour.core.cards import Card
from parlour.tui.look import ACCENT
from parlour.tui.match.animations import Animation, hop
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.cards import BARE_PICTURE, DOUBLE_PICTURE
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.picture_row import PICTURE_SIZES, fit_across
from parlour.tui.paint.rebus import paint_player
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.sprites import card_sprite, paint_confetti, sign_sprite, stamp

_JUMP_ROWS = 2


@dataclass(frozen=True)
class Dancer:
    """A player at the party."""

    seat: int
    hat: Sign
    partner: Card | None = None
    """A card that dances beside them."""
    is_star: bool = False
    """Whether the round is about them, so that they are seen if there is room for only a few."""

    @property
    def width(self) -> int:
        """In pictures."""
        return 1 if self.partner is None else 2


@dataclass(frozen=True)
class Finale:
    """How a round came out, as a child is told it."""

    headline: str
    story: str
    dancers: Sequence[Dancer]
    opening: Sequence[Animation] = ()
    """What is shown before the party."""
    tallies: Mapping[int, str] | None = None
    """A few words to go under each seat's picture."""


@dataclass(frozen=True)
class Celebration(Animation):
    """Everyone dances in falling confetti."""

    finale: Finale
    own_seats: Collection[int]

    seconds = 4.5

    def words(self, time: float) -> str:
        return self.finale.story

    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        paint_confetti(canvas, area, time)
        paint_party(canvas, area, scene, self.finale, self.own_seats, time)


def paint_party(
    canvas: Canvas,
    area: Region,
    scene: Scene[Any],
    finale: Finale,
    own_seats: Collection[int],
    time: float | None = None,
) -> None:
    """Paints the headline and the players in their hats. Without a time, they stand still."""
    jump_rows = 0 if time is None else _JUMP_ROWS
    size = _size_for(Size(area.width, area.height - jump_rows - 2), finale.dancers)
    dancers = _those_who_fit(finale.dancers, own_seats, fit_across(area.width, size))
    pictures = sum(dancer.width for dancer in dancers)
    gap = min(max((area.width - pictures * size.width) // pictures, 1), 3)
    dance_rows = jump_rows + _hat_rows(size) + size.height
    headline_rows = min(max(area.height - dance_rows - 1, 0), 2)
    box = centred(area, pictures * (size.width + gap) - gap, headline_rows + dance_rows + 1)
    top = box.y + headline_rows + dance_rows - size.height

    x = box.x
    for turn, dancer in enumerate(dancers):
        jump = 0 if time is None else hop(time + turn / 4, _JUMP_ROWS, 2)
        place = Region(x, top - jump, *size)
        _paint_dancer(canvas, area, place, scene, dancer)
        if dancer.partner is not None:
            card = card_sprite(size, dancer.partner, scene.deck, canvas.look)
            stamp(canvas, area, card, Offset(place.right + 1, place.y))
        if finale.tallies and time is None and place.bottom < area.bottom:
            canvas.centre(place, place.bottom, finale.tallies[dancer.seat], ACCENT)
        x += dancer.width * (size.width + gap)
    if headline_rows:
        canvas.centre(area, box.y, f" {finale.headline} ", ACCENT)


def _hat_rows(size: Size) -> int:
    return 4 if size == DOUBLE_PICTURE else 2


def _size_for(room: Size, dancers: Sequence[Dancer]) -> Size:
    """The largest pictures that leave room for everyone, or else the smallest."""
    pictures = sum(dancer.width for dancer in dancers)
    for size in PICTURE_SIZES:
        is_low_enough = size.height + _hat_rows(size) <= room.height
        if is_low_enough and fit_across(room.width, size) >= pictures:
            return size
    return BARE_PICTURE


def _those_who_fit(
    dancers: Sequence[Dancer], own_seats: Collection[int], pictures: int
) -> list[Dancer]:
    """The children at this screen are the last to be left out, and then the round's stars."""
    kept = []
    for dancer in sorted(dancers, key=lambda one: (one.seat not in own_seats, not one.is_star)):
        if dancer.width <= pictures:
            kept.append(dancer)
            pictures -= dancer.width
    return [dancer for dancer in dancers if dancer in kept]


def _paint_dancer(
    canvas: Canvas, room: Region, place: Region, scene: Scene[Any], dancer: Dancer
) -> None:
    paint_player(canvas, place, scene, dancer.seat)
    hat_size = Size(20, 10) if place.size == DOUBLE_PICTURE else BARE_PICTURE
    hat = sign_sprite(hat_size, dancer.hat, canvas.look)
    x = place.x + (place.width - hat_size.width) // 2
    stamp(canvas, room, hat, Offset(x, place.y - hat_size.height))
