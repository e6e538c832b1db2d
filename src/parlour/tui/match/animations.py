"""Short scenes that fill a child's table: a card turning over, one leaving, a pair, a question.

Each is a function of time alone. How long one lasts never depends on a hidden card, because the
table waits for it, and the other players could time it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, pi, sin
from typing import Any

from textual.geometry import Offset, Region, Size

from parlour.core.cards import Card
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.emblems import Sign, crayon
from parlour.tui.paint.picture_row import Grid, fit_across, largest_picture
from parlour.tui.paint.rebus import Cards, Player, paint_player, paint_rebus
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.sprites import card_sprite, paint_burst, sign_sprite, stamp


class Animation(ABC):
    @property
    @abstractmethod
    def seconds(self) -> float:
        """How long it lasts at the normal pace."""

    @abstractmethod
    def words(self, time: float) -> str:
        """What a grown-up could read aloud, so many seconds in."""

    @abstractmethod
    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        """Paints the frame for so many seconds in."""


def progress(time: float, start: float, length: float) -> float:
    """From 0 to 1, as the time passes through one part of an animation."""
    return min(max((time - start) / length, 0), 1)


def hop(time: float, height: int, per_second: float) -> int:
    """How many rows off the ground something is that keeps jumping."""
    return round(abs(sin(time * per_second * pi)) * height)


def _wobble(time: float, per_second: float) -> int:
    return round(sin(time * per_second * 2 * pi))


@dataclass(frozen=True)
class Reveal(Animation):
    """A card trembles face down, turns over slowly, and is then greeted by a sign."""

    card: Card
    before: str
    after: str
    greeting: Sign | None = None
    is_brisk: bool = False
    """For a card that is turned over many times in a round."""

    @property
    def _turn_starts(self) -> float:
        return 0.25 if self.is_brisk else 0.7

    @property
    def _turn_takes(self) -> float:
        return 0.7 if self.is_brisk else 0.9

    @property
    def _turn_ends(self) -> float:
        return self._turn_starts + self._turn_takes

    @property
    def seconds(self) -> float:
        return self._turn_ends + (0.9 if self.is_brisk else 1.4)

    def words(self, time: float) -> str:
        return self.before if time < self._turn_ends else self.after

    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        size = largest_picture(area.size)
        place = centred(area, *size)
        if time >= self._turn_ends:
            self._paint_face_up(canvas, area, scene, place, time - self._turn_ends)
            return
        turned = progress(time, self._turn_starts, self._turn_takes)
        side = self.card if turned > 0.5 else None
        if time < self._turn_starts:
            place = place.translate((_wobble(time, 4), 0))
        sprite = card_sprite(size, side, scene.deck, canvas.look)
        stamp(canvas, area, sprite, place.offset, squeeze=abs(cos(turned * pi)))

    def _paint_face_up(
        self, canvas: Canvas, area: Region, scene: Scene[Any], place: Region, time: float
    ) -> None:
        look = canvas.look
        if self.greeting is Sign.UH_OH:
            canvas.fill(area, crayon("v", look))
        elif self.greeting:
            paint_burst(canvas, area, place, progress(time, 0, 1.2))
        if self.greeting:
            sign = largest_picture(Size(area.width - place.width - 3, area.height))
            made_room = round((sign.width + 2) / 2 * progress(time, 0, 0.2))
            place = place.translate((-made_room, 0))
            y = area.y + (area.height - sign.height) // 2 - hop(time, 1, 2)
            stamp(canvas, area, sign_sprite(sign, self.greeting, look), Offset(place.right + 2, y))
        if self.greeting is Sign.UH_OH and time < 0.8:
            place = place.translate((_wobble(time, 4), 0))
        stamp(canvas, area, card_sprite(place.size, self.card, scene.deck, look), place.offset)


@dataclass(frozen=True)
class Farewell(Animation):
    """A card of the child's own hops away to the player who took it."""

    card: Card
    taker: int
    said: str
    is_good_riddance: bool = False

    seconds = 2.2

    def words(self, time: float) -> str:
        return self.said

    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        look = canvas.look
        size = largest_picture(Size(area.width, area.height - 2), across=3)
        path = centred(area, 3 * size.width + 8, size.height).translate((0, 1))
        if self.is_good_riddance and time > 0.9:
            paint_burst(canvas, area, path, progress(time, 0.9, 1.3))
            laugh = sign_sprite(size, Sign.LAUGH, look)
            stamp(canvas, area, laugh, Offset(path.x, path.y - hop(time, 1, 3)))
        walked = progress(time, 0.4, 1.5)
        x = path.x + round(walked * (path.width - size.width))
        if walked < 1:
            card = card_sprite(size, self.card, scene.deck, look)
            stamp(canvas, area, card, Offset(x, path.y - hop(walked, 2, 4)))
        paint_player(canvas, Region(path.right - size.width, path.y, *size), scene, self.taker)


@dataclass(frozen=True)
class Cheer(Animation):
    """Cards that are alike run together, and jump for joy in a shower of stars."""

    cards: Sequence[Card]
    said: str

    seconds = 1.5

    def words(self, time: float) -> str:
        return self.said

    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        size = largest_picture(Size(area.width, area.height - 2), across=len(self.cards))
        cards = self.cards[: fit_across(area.width, size)]
        places = Grid(size, across=len(cards), rows=1).places(area.shrink((2, 0, 0, 0)), len(cards))
        met = progress(time, 0, 0.35)
        if met == 1:
            paint_burst(canvas, area, Region.from_union(places), progress(time, 0.35, 1.15))
        for at, (card, place) in enumerate(zip(cards, places, strict=True)):
            side = -1 if at < len(cards) / 2 else 1
            apart = round(side * (1 - met) * area.width / 3)
            jump = hop(progress(time, 0.35, 0.9), 2, 2)
            sprite = card_sprite(size, card, scene.deck, canvas.look)
            stamp(canvas, area, sprite, place.offset + Offset(apart, -jump))


@dataclass(frozen=True)
class Asking(Animation):
    """The child asks a player for a card, and has to wait a moment for the answer."""

    card: Card
    asked: int
    question: str
    answer: str
    is_yes: bool

    seconds = 1.9
    _ANSWERED_AT = 1.0

    def words(self, time: float) -> str:
        return self.question if time < self._ANSWERED_AT else self.answer

    def paint(self, canvas: Canvas, area: Region, scene: Scene[Any], time: float) -> None:
        sign = Sign.ASK
        if time >= self._ANSWERED_AT:
            sign = Sign.YES if self.is_yes else Sign.NO
        paint_rebus(canvas, area, scene, [Cards([self.card]), sign, Player(self.asked)])
