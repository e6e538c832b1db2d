"""The table that the children's games share: the others, a stage for the story, and the hand."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import RANK_LABELS, Card, rank_of
from parlour.core.engine import Action, V
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG, Ink
from parlour.tui.match.animations import Animation
from parlour.tui.match.board import Board
from parlour.tui.match.finale import Finale
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, clipped
from parlour.tui.paint.cards import BARE_PICTURE, PICTURE, icon_of, largest, paint_card
from parlour.tui.paint.emblems import Sign, colour_of, paint_badge
from parlour.tui.paint.fan import spread
from parlour.tui.paint.hand_layout import (
    HandLayout,
    Legibility,
    lay_out_pictures,
    lay_out_playing_cards,
)
from parlour.tui.paint.picture_row import MORE, PICTURE_SIZES, Grid, fit_across, grid_for
from parlour.tui.paint.rebus import Player, Telling, paint_rebus
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.seats import (
    PICTURE_SEAT_ROWS,
    SeatNews,
    can_sit_side_by_side,
    paint_plate,
    paint_seats,
    seat_round,
)

_ROW_OF_CARDS = PICTURE.height + 1
"""A row of cards of a good size, with the line under it for a pointer."""
_LEAST_STAGE = BARE_PICTURE.height + 1
_LEAST_HAND = 1 + BARE_PICTURE.height + 1
_MOST_HAND = 15
_SHELF_ROWS = 5
_NARROWEST_SEAT_LINE = 26


class Staging(NamedTuple):
    """What the middle of the table says."""

    pieces: Telling
    caption: str = ""
    shorter: Sequence[Telling] = ()
    """Ways to say it with fewer pictures, for a narrow window."""


class Loss(NamedTuple):
    """A card that was taken from this seat."""

    card: Card
    taker: int
    is_an_event: bool = False
    """Whether it is worth showing even where room is short."""


class ChildrensBoard(Board[V]):
    when_empty = ""
    """Said of a player with no cards."""
    layout = HandLayout()
    """The hand as it was last painted."""
    _is_in_pictures = False

    @abstractmethod
    def stage(self, scene: Scene[V]) -> Staging: ...

    @abstractmethod
    def paint_cards(
        self, canvas: Canvas, area: Region, scene: Scene[V], *, at_length: bool
    ) -> None:
        """Paints the player's own cards. The Hand page shows them at length."""

    @abstractmethod
    def collected(self, seat: int) -> list[Card]:
        """One card of each set that the seat has put down."""

    @abstractmethod
    def lost(self, scene: Scene[V]) -> Loss | None:
        """The card last taken from this seat, if that was since its last turn."""

    @classmethod
    @abstractmethod
    def animations(cls, view: V, voice: Voice) -> list[Animation]:
        """What to show a child of the view's latest event. A view cannot give away a secret."""

    @abstractmethod
    def finale(self, scene: Scene[V]) -> Finale | None:
        """The party for a round that has ended, unless it ended in a way that has none."""

    @abstractmethod
    def tap(self, spot: Spot) -> Action | None:
        """What a tap on anything but the hand's arrows does."""

    @property
    def set_word(self) -> str:
        return "pair"

    def shows_cursor(self, scene: Scene[V]) -> bool:
        """With pictures, the cursor shows only on this seat's turn: that is how a child knows."""
        return self.playable and (self.my_turn or scene.deck is None)

    def is_sorting(self) -> bool:
        """Whether a crowded hand matters more than the stage."""
        return False

    def dressed(self, scene: Scene[V]) -> Scene[V]:
        """The scene with its deck as this game shows it."""
        return scene

    def known(self, seat: int) -> list[Card]:
        """The cards that everyone has seen the seat take, and that it still holds."""
        return []

    def go_to_rank(self, rank: int) -> None:
        if self._is_in_pictures:
            self.hand.go_to_rank(rank)  # Pictures have no ranks to name in a refusal.
        else:
            super().go_to_rank(rank)

    def click(self, spot: Spot) -> Action | None:
        if spot.kind != MORE or not isinstance(spot.value, int):
            return self.tap(spot)
        self.hand.cursor = 0
        self.hand.move(self.layout.page_from_here(spot.value))
        return None

    def lay_out(
        self, area: Region, scene: Scene[V], count: int, wanted: Sequence[int], lines_under: int = 1
    ) -> HandLayout:
        """Places so many cards. If some pictures must be left out, it is not the `wanted` ones."""
        if scene.deck:
            self.layout = lay_out_pictures(area, count, self.layout.first, wanted)
        else:
            self.layout = lay_out_playing_cards(area.shrink((0, 1, 0, 1)), count, lines_under)
        return self.layout

    # The Table page

    def paint_table(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        scene = self.dressed(scene)
        self._is_in_pictures = scene.deck is not None
        is_seated = scene.view.seat is not None

        def news(seat: int) -> SeatNews:
            return SeatNews(
                standing=counted(len(self.collected(seat)), self.set_word),
                deed=self._trophies(canvas, scene, seat),
                when_empty=self.when_empty,
                known=[] if scene.deck else self.known(seat),
                # A replay that shows all hands is for a grown-up, who would rather see them small.
                allows_icons=scene.deck is None or not (self.playable and is_seated),
            )

        hand_rows = min(area.height * 2 // 5, _MOST_HAND) if is_seated else 0
        middle = seat_round(canvas, area.shrink((0, 0, hand_rows, 0)), scene, news)
        if middle is None:
            middle = area
            if seat_rows := _rows_for_seats(area, scene):
                below = paint_seats(canvas, band(area, area.y, seat_rows), scene, news)
                middle = band(area, below, area.bottom - below)
            hand_rows = self._rows_for_hand(middle, scene) if is_seated else 0
            middle = middle.shrink((0, 0, hand_rows, 0))
        # A tap on another player's face-up card is meant for that player.
        canvas.spots = {
            (kind, value): place for (kind, value), place in canvas.spots.items() if kind != "card"
        }
        self._paint_stage(canvas, middle, scene)
        if is_seated:
            own = band(area, area.bottom - hand_rows, hand_rows)
            self._paint_own(canvas, own, scene, at_length=False)

    def _rows_for_hand(self, room: Region, scene: Scene[V]) -> int:
        """The hand's share of the room that it has with the stage, its plate included."""
        if scene.deck:
            return _rows_for_pictures(room.size, len(self.hand.cards))
        two_rows = 2 * _ROW_OF_CARDS + 1
        usual = min((room.height + 1) // 2, _MOST_HAND)
        if room.width < 60 and room.height >= two_rows + 6:
            usual = two_rows
        if not self.is_sorting():
            return usual

        def legibility(rows: int) -> Legibility:
            space = Region(0, 0, room.width - 2, rows - 1)
            found = Legibility.of(lay_out_playing_cards(space, len(self.hand.cards)).places)
            return found._replace(height=min(found.height, PICTURE.height), columns=0)

        most = min(room.height - 1, max(two_rows, room.height - _ROW_OF_CARDS))
        return max(usual, min(_ROW_OF_CARDS + 1, most), most, key=legibility)

    def paint_hand(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        scene = self.dressed(scene)
        self._is_in_pictures = scene.deck is not None
        stage, own = area.split_horizontal(min(area.height // 3, _ROW_OF_CARDS + 1))
        if scene.deck and stage.height < _LEAST_STAGE:
            own = area
        else:
            self._paint_stage(canvas, stage, scene)
        self._paint_own(canvas, own, scene, at_length=True)

    def _trophies(self, canvas: Canvas, scene: Scene[V], seat: int) -> str:
        """A star, and a mark for each set that the seat has put down."""
        cards = self.collected(seat)
        if not cards:
            return ""
        if scene.deck:
            marks = [icon_of(scene.deck.picture(card), canvas.look) for card in cards]
        else:
            marks = [RANK_LABELS[rank_of(card)] for card in cards]
        return " ".join(("★", *marks))

    def _paint_own(self, canvas: Canvas, area: Region, scene: Scene[V], *, at_length: bool) -> None:
        seat = self.own_seat()
        sets = counted(len(self.collected(seat)), self.set_word)
        standing = f"{sets} {self._trophies(canvas, scene, seat)}".strip()
        paint_plate(canvas, area, scene, seat, clipped(standing, area.width // 2 - 2), ruled=True)
        if self.my_turn:
            _light_up(canvas, area, scene.emblem(seat))
        room = area.shrink((1, 0, 0, 0))
        canvas.spots["seat", seat] = room
        self.paint_cards(canvas, room, scene, at_length=at_length)
        self.layout.paint_arrows(canvas, room)
        if not self.view.hand:
            canvas.centre(room, room.bottom - 1, self.when_empty.capitalize(), GOOD)

    def _paint_stage(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        stage = self.stage(scene)
        if area.height >= 18 + (2 if scene.deck else 0):
            shelf, area = area.split_horizontal(_SHELF_ROWS)
            self._paint_shelf(canvas, shelf, scene)
        cards_need = _LEAST_STAGE if scene.deck else _ROW_OF_CARDS
        caption_rows = 1 if area.height > cards_need or area.height == 2 else 0
        pointer_rows = 1 if area.height > 2 else 0
        room = area.shrink((caption_rows, 1, pointer_rows, 1))
        loss = self.lost(scene) if self.my_turn and room.height > 1 else None
        if loss and (scene.deck is None or loss.is_an_event or room.width >= 70):
            room = _paint_loss(canvas, room, scene, loss)
        canvas.spots["stage", 0] = room
        row = paint_rebus(canvas, room, scene, stage.pieces, *stage.shorter)
        if row.y > area.y:
            canvas.centre(room, row.y - 1, stage.caption, ACCENT if self.my_turn else STRONG)

    def _paint_shelf(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None:
        """A card for each set that is down. Of pictures, only as many as fit whole."""
        cards = [card for seat in scene.seats for card in self.collected(seat)]
        if scene.deck:
            cards = cards[-fit_across(area.width, BARE_PICTURE) :]
            row = Grid(BARE_PICTURE, across=len(cards), rows=1)
            for region, card in zip(row.places(area, len(cards)), cards, strict=True):
                paint_card(canvas, region, card, scene.deck)
            return
        for place, card in zip(spread(area.shrink((1, 2, 0, 2)), [len(cards)]), cards, strict=True):
            paint_card(canvas, place.area, card, showing=place.showing, on_another=place.on_another)


def _rows_for_seats(area: Region, scene: Scene[V]) -> int:
    """How many rows the others may have, when they cannot sit round the table."""
    if scene.view.seat is None:
        return 7
    side_by_side = max(area.width // _NARROWEST_SEAT_LINE, 2 if area.height < 20 else 1)
    lines = ceil(len(scene.others) / side_by_side)
    if scene.deck is None:
        spare = area.height - 2 - _ROW_OF_CARDS * (3 if area.width < 60 else 2)
        return min(max(spare, lines, 2 if area.height > 16 else 1), 7)
    spare = area.height - _LEAST_STAGE - _LEAST_HAND
    wants_fans = scene.view.open_hands is not None or area.height >= 30
    if wants_fans and can_sit_side_by_side(band(area, area.y, spare), scene):
        return PICTURE_SEAT_ROWS + (1 if area.height >= 30 else 0)
    return max(min(lines, spare), 0)


def _rows_for_pictures(room: Size, count: int) -> int:
    """Enough rows for the largest pictures that leave the stage room for its own."""
    for size in PICTURE_SIZES:
        stage_rows = min(size.height, PICTURE.height) + 1
        grid = grid_for(Size(room.width, room.height - stage_rows - 1), count, [size])
        spare = room.height - stage_rows - 1 - grid.height
        if grid.holds >= count and spare >= 0:
            break
    return 1 + grid.height + (1 if spare >= 3 else 0)


def _light_up(canvas: Canvas, area: Region, emblem: int) -> None:
    """Turns the rule over the hand to the player's colour."""
    ink = Ink(canvas.look.black, colour_of(emblem, canvas.look))
    for x in range(area.x, area.right):
        if canvas.characters[area.y][x] == "─":
            canvas.write(x, area.y, "▼" if x % 4 == 0 else " ", ink)


def _paint_loss(canvas: Canvas, area: Region, scene: Scene[V], loss: Loss) -> Region:
    """Paints the card at the side, over an arrow to its taker. Returns the room that is left."""
    if scene.deck:
        size = PICTURE if area.height >= PICTURE.height and area.width >= 70 else BARE_PICTURE
    else:
        size = largest(min(area.height, 7), max(area.width // 6, 5))
    place = centred(Region(area.x, area.y, size.width, area.height), *size)
    paint_card(canvas, place, loss.card, scene.deck)
    emblem = scene.emblem(loss.taker)
    bar = band(place, place.bottom, 1)
    canvas.fill(bar, colour_of(emblem, canvas.look))
    canvas.write(bar.x, bar.y, "▶".center(bar.width - 2), Ink(canvas.look.black))
    paint_badge(canvas, bar.right - 3, bar.y, emblem)
    for y in range(place.y, bar.bottom):
        canvas.write(place.right + 1, y, "│", QUIET)
    used = size.width + 3
    return area.shrink((0, used if area.width >= 120 else 0, 0, used))


def podium(winners: Collection[int]) -> list[Telling]:
    """Ways to say who has won, longest first."""
    players = [Player(seat) for seat in winners]
    shorter: list[Telling] = [[Sign.WINNER, *players]]
    return [[Sign.WINNER, *players, Sign.WINNER], *shorter] if len(winners) < 4 else shorter
