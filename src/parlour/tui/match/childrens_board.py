"""The table that the children's games share: the others, a stage that tells the story in pictures, and the hand."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.cards import RANK_LABELS, Card, rank_of
from parlour.core.engine import V
from parlour.core.text import counted
from parlour.store.preferences.theme import Deck
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG, Ink
from parlour.tui.match.board import Board
from parlour.tui.paint.canvas import Canvas, band, centred, clipped
from parlour.tui.paint.cards import PICTURE, icon_of, largest, paint_card, sizes_of
from parlour.tui.paint.emblems import Sign, colour_of, paint_badge
from parlour.tui.paint.fan import CardPlace, spread
from parlour.tui.paint.rebus import Piece, Player, paint_rebus
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.seats import SeatNews, paint_plate, paint_seats, seat_round

_ROW_OF_PICTURES = 8
"""With the line under it for a pointer."""


class Stage(NamedTuple):
    pieces: Sequence[Piece]
    caption: str = ""


class ChildrensBoard(Board[V]):
    when_empty = ""
    """Said of a player with no cards."""
    _places: Sequence[CardPlace] = ()

    @abstractmethod
    def stage(self, scene: Scene[V]) -> Stage: ...

    @abstractmethod
    def paint_cards(
        self, canvas: Canvas, area: Region, scene: Scene[V], *, at_length: bool
    ) -> None:
        """The player's own, which the Hand page shows at length."""

    @abstractmethod
    def collected(self, seat: int) -> list[Card]:
        """One card of each set that the seat has put down."""

    @abstractmethod
    def lost(self, scene: Scene[V]) -> tuple[Card, int] | None:
        """The card last taken from this seat, and who took it, if that was since its last turn."""

    @property
    def set_word(self) -> str:
        return "pair"

    def shows_cursor(self, scene: Scene[V]) -> bool:
        """To a child, a pointer means that it is her turn."""
        return self.playable and (self.my_turn or scene.deck is None)

    def is_sorting(self) -> bool:
        """Whether a crowded hand matters more than the stage."""
        return False

    def dressed(self, scene: Scene[V]) -> Scene[V]:
        """The scene with its deck as this game shows it."""
        return scene

    def known(self, seat: int) -> list[Card]:
        return []

    def lay_out(self, area: Region, count: int, deck: Deck | None) -> Sequence[CardPlace]:
        """In as many rows as makes the cards largest, with a line under each row."""
        self._places = _best_layout(area, count, deck)
        return self._places

    def move_to_row(self, steps: int, at: int) -> int | None:
        """The place above or below this one, as the hand was last laid out."""
        across = sum(place.area.y == self._places[0].area.y for place in self._places)
        if not across or not 0 <= at // across + steps <= (len(self._places) - 1) // across:
            return None
        return min(at + across * steps, len(self._places) - 1)

    def paint_table(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        scene = self.dressed(scene)

        def news(seat: int) -> SeatNews:
            standing = counted(len(self.collected(seat)), self.set_word)
            return SeatNews(
                standing, self._trophies(canvas, scene, seat), self.when_empty, self.known(seat)
            )

        own = 0 if scene.view.seat is None else min(area.height * 2 // 5, 15)
        middle = seat_round(canvas, area.shrink((0, 0, own, 0)), scene, news)
        if middle is None:
            spare = area.height - 2 * _ROW_OF_PICTURES - 2 - _ROW_OF_PICTURES * (area.width < 60)
            lines = -(-len(scene.others) // max(area.width // 26, 2 if area.height < 20 else 1))
            rows = (
                7 if scene.view.seat is None else min(max(spare, lines, 1 + (area.height > 16)), 7)
            )
            middle = area.shrink(
                (paint_seats(canvas, band(area, area.y, rows), scene, news) - area.y, 0, 0, 0)
            )
            own = own and self._rows_for_hand(middle, scene)
            middle = middle.shrink((0, 0, own, 0))
        # A tap on another player's face-up card is meant for that player.
        canvas.spots = {spot: place for spot, place in canvas.spots.items() if spot[0] != "card"}
        self._paint_stage(canvas, middle, scene)
        if own:
            self._paint_own(canvas, band(area, area.bottom - own, own), scene, at_length=False)

    def _rows_for_hand(self, room: Region, scene: Scene[V]) -> int:
        two_rows = 2 * _ROW_OF_PICTURES + 1
        usual = (
            two_rows
            if room.width < 60 and room.height >= two_rows + 6
            else min((room.height + 1) // 2, 15)
        )
        if not self.is_sorting():
            return usual

        def legibility(rows: int) -> tuple[int, ...]:
            places = _best_layout(
                Region(0, 0, room.width - 2, rows - 1), len(self.hand.cards), scene.deck
            )
            seen, is_whole, height, _ = _legibility(places)
            return seen, is_whole, min(height, PICTURE.height)

        most = min(room.height - 1, max(two_rows, room.height - _ROW_OF_PICTURES))
        return max(usual, min(_ROW_OF_PICTURES + 1, most), most, key=legibility)

    def paint_hand(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        scene = self.dressed(scene)
        stage, own = area.split_horizontal(min(area.height // 3, _ROW_OF_PICTURES + 1))
        self._paint_stage(canvas, stage, scene)
        self._paint_own(canvas, own, scene, at_length=True)

    def _trophies(self, canvas: Canvas, scene: Scene[V], seat: int) -> str:
        deck, cards = scene.deck, self.collected(seat)
        names = (
            icon_of(deck.picture(card), canvas.look) if deck else RANK_LABELS[rank_of(card)]
            for card in cards
        )
        return " ".join(("★", *names)) if cards else ""

    def _paint_own(self, canvas: Canvas, area: Region, scene: Scene[V], *, at_length: bool) -> None:
        seat = self.own_seat()
        standing = f"{counted(len(self.collected(seat)), self.set_word)} {self._trophies(canvas, scene, seat)}"
        paint_plate(
            canvas, area, scene, seat, clipped(standing.strip(), area.width // 2 - 2), ruled=True
        )
        if self.my_turn:
            _light_up(canvas, area, seat)
        room = canvas.spots["seat", seat] = area.shrink((1, 0, 0, 0))
        self.paint_cards(canvas, room.shrink((0, 1, 0, 1)), scene, at_length=at_length)
        if not self.view.hand:
            canvas.centre(room, room.bottom - 1, self.when_empty.capitalize(), GOOD)

    def _paint_stage(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        pieces, caption = self.stage(scene)
        if area.height >= 18:
            shelf, area = area.split_horizontal(5)
            cards = [card for seat in scene.seats for card in self.collected(seat)]
            for place, card in zip(
                spread(shelf.shrink((1, 2, 0, 2)), [len(cards)]), cards, strict=True
            ):
                paint_card(
                    canvas,
                    place.area,
                    card,
                    scene.deck,
                    showing=place.showing,
                    on_another=place.on_another,
                )
        room = area.shrink(
            (int(area.height > _ROW_OF_PICTURES or area.height == 2), 1, int(area.height > 2), 1)
        )
        if self.my_turn and room.height > 1 and (lost := self.lost(scene)):
            room = _paint_loss(canvas, room, scene, *lost)
        canvas.spots["stage", 0] = room
        row = paint_rebus(canvas, room, scene, pieces)
        if row.y > area.y:
            canvas.centre(room, row.y - 1, caption, ACCENT if self.my_turn else STRONG)


def _best_layout(area: Region, count: int, deck: Deck | None) -> list[CardPlace]:
    heights = [size.height for size in sizes_of(deck)]
    choices = product(range(1, min(max(area.height // 3, 1), count) + 1), heights)
    layouts = (
        _in_rows(area, count, rows, min(height, area.height // rows - 1), deck)
        for rows, height in choices
    )
    return max(layouts, key=_legibility, default=[])


def _in_rows(
    area: Region, count: int, rows: int, height: int, deck: Deck | None
) -> list[CardPlace]:
    row = spread(band(area, 0, height), [-(-count // rows)], deck=deck)
    pitch = row[0].area.height + 1
    top = area.y + (area.height - pitch * rows + 1) // 2 - row[0].area.y
    places = [
        place._replace(area=place.area.translate((0, top + at * pitch)))
        for at in range(rows)
        for place in row
    ]
    return [*places[: count - 1], places[count - 1]._replace(showing=99)]


def _legibility(places: Sequence[CardPlace]) -> tuple[int, ...]:
    """Whole cards come before large ones, though a picture can spare its edge."""
    seen, (width, height) = places[0].visible.width, places[0].area.size
    return (
        min(seen, 4),
        seen >= (9 if width == PICTURE.width else width) and height > 3,
        height,
        seen,
    )


def _light_up(canvas: Canvas, area: Region, seat: int) -> None:
    """The rule over the hand turns to the player's colour."""
    for x in range(area.x, area.right):
        if canvas.characters[area.y][x] == "─":
            canvas.write(
                x,
                area.y,
                "▼" if x % 4 == 0 else " ",
                Ink(canvas.look.black, colour_of(seat, canvas.look)),
            )


def _paint_loss(canvas: Canvas, area: Region, scene: Scene[V], card: Card, taker: int) -> Region:
    """At the side of the stage, over an arrow to whoever has it now. Returns the room that is left."""
    size = largest(min(area.height, 7), max(area.width // 6, 5), scene.deck)
    place = centred(Region(area.x, area.y, size.width, area.height), *size)
    paint_card(canvas, place, card, scene.deck)
    bar = band(place, place.bottom, 1)
    canvas.fill(bar, colour_of(taker, canvas.look))
    canvas.write(bar.x, bar.y, "▶".center(bar.width - 2), Ink(canvas.look.black))
    paint_badge(canvas, bar.right - 3, bar.y, taker)
    for y in range(place.y, bar.bottom):
        canvas.write(place.right + 1, y, "│", QUIET)
    return area.shrink((0, (size.width + 3) * (area.width >= 120), 0, size.width + 3))


def podium(winners: Collection[int]) -> list[Piece]:
    return [Sign.WINNER, *map(Player, winners), *[Sign.WINNER] * (len(winners) < 4)]
