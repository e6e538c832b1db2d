"""What a game provides to the table screens.

A board holds no rule: it offers actions, and the game judges them.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple

from textual.geometry import Region

from parlour.core.cards import Card, rank_plural
from parlour.core.engine import Action, RoundResult, V
from parlour.core.errors import Refusal
from parlour.core.manifest import Game
from parlour.core.voice import Voice
from parlour.store.preferences.keys import Keymap
from parlour.store.preferences.settings import Settings
from parlour.tui.match.hand import Hand
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import ScoreRow
from parlour.tui.paint.tracker import TrackerMark

IN_HAND = TrackerMark("●", "in hand")


class Flight(NamedTuple):
    """A card on its way from one spot to another."""

    card: Card | None
    """None if it is face down."""
    start: Spot
    end: Spot


class OutOfTurn(Refusal):
    """A move was tried on another seat's turn. The screen words it, since it knows the names."""


class Board(ABC, Generic[V]):
    """One seat's side of the table.

    Each command of the key catalogue is the method `do_` and its id. Such a method may return an
    action, or raise a Refusal.
    """

    def __init__(self, view: V, settings: Settings, keymap: Keymap, *, playable: bool) -> None:
        self.view = view
        self.keymap = keymap
        self.playable = playable
        self.hand = Hand(settings.hand_order)

    @property
    def my_turn(self) -> bool:
        return self.view.seat is not None and self.view.seat == self.view.to_act

    @property
    def cursor(self) -> int | None:
        """Where to draw the cursor on the hand, if anywhere."""
        return self.hand.cursor if self.playable and self.hand.cards else None

    def own_seat(self) -> int:
        if self.view.seat is None:
            raise Refusal("You are watching this table.")
        return self.view.seat

    def acting_seat(self) -> int:
        """This board's seat, for a command that plays a move. Raises OutOfTurn."""
        seat = self.own_seat()
        if not self.my_turn:
            raise OutOfTurn("It is not your turn.")
        return seat

    def do_left(self) -> None:
        self.move_across(-1)

    def do_right(self) -> None:
        self.move_across(1)

    def do_up(self) -> None:
        self.move_down(-1)

    def do_down(self) -> None:
        self.move_down(1)

    def do_shift_left(self) -> None:
        self.hand.shift(-1)

    def do_shift_right(self) -> None:
        self.hand.shift(1)

    def do_mark(self) -> Action | None:
        self.hand.toggle_mark()
        return None

    def do_order(self) -> None:
        self.hand.next_order()

    @abstractmethod
    def do_confirm(self) -> Action | None: ...

    def move_across(self, steps: int) -> None:
        self.hand.move(steps)

    def move_down(self, steps: int) -> None:
        raise Refusal("Move along your hand with the left and right arrows.")

    def go_to_rank(self, rank: int) -> None:
        if not self.hand.go_to_rank(rank):
            raise Refusal(f"You have no {rank_plural(rank)}.")

    def spot_of(self, card: Card) -> Spot:
        """Where to look on the canvas for a card that lies face up."""
        return Spot("card", card)

    def cancel(self) -> bool:
        """Drops a half-made choice. False if there was none."""
        had_marks = bool(self.hand.marks)
        self.hand.marks.clear()
        return had_marks

    def click(self, spot: Spot) -> Action | None:
        """A tap puts the cursor on a card, and a second tap marks it."""
        card = spot.value
        if spot.kind == "card" and isinstance(card, int) and card in self.hand.cards:
            if card == self.hand.card:
                self.hand.toggle_mark()
            self.hand.point_at(card)
        return None

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        """Ends a drag. A card of the hand that lands on another takes its place."""
        match dragged, onto:
            case ("card", int(card)), ("card", int(other)) if {card, other} <= set(self.hand.cards):
                self.hand.point_at(card)
                self.hand.shift(self.hand.cards.index(other) - self.hand.cursor)
        return None

    def refused(self, action: Action) -> None:
        """Called when the rules have turned down an action that this board offered."""

    def is_final(self, action: Action) -> bool:
        """Whether a doubled Enter must not be able to do this."""
        return False

    def second_thought(self, action: Action) -> str | None:
        """The reason, if there is one, for the discard guard to ask before this is played."""
        return None

    def attention(self, scene: Scene[V]) -> list[tuple[str, str]]:
        """Headings and lines on what the others have given away this round."""
        return []

    def tracked(self, scene: Scene[V]) -> dict[Card, TrackerMark]:
        """A mark on the card tracker for each card whose place this seat knows."""
        return dict.fromkeys(self.hand.cards, IN_HAND)

    def progress(self) -> str:
        """How far the round has got. If this is empty, the top bar shows the match's goal."""
        return ""

    def linger(self) -> float:
        """How many of the usual pauses the position needs before a bot moves on from it."""
        return 1.0

    def summary_beats(self) -> int:
        """How many steps the round's summary unfolds in."""
        return 0

    @staticmethod
    def automatic_phases(settings: Settings) -> Collection[str]:
        """The phases that the player has asked to have played for them."""
        return ()

    @abstractmethod
    def show(self, view: V) -> None:
        """Takes up a new position."""

    @abstractmethod
    def point_at(self, action: Action) -> None:
        """Puts the cursor and the marks on a hinted action."""

    @abstractmethod
    def prompt(self, scene: Scene[V]) -> str:
        """What to do next, on this seat's turn."""

    @abstractmethod
    def key_labels(self) -> dict[str, str]:
        """A word or two for each command that the bottom line should show, in order."""

    @abstractmethod
    def flight(self) -> Flight | None:
        """How the latest action moved a card."""

    @abstractmethod
    def target(self) -> int:
        """What the bars on the Scores page run towards."""

    @abstractmethod
    def score_row(self, result: RoundResult, voice: Voice) -> ScoreRow:
        """What the Scores page says of a round."""

    @abstractmethod
    def paint_table(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None: ...

    @abstractmethod
    def paint_hand(self, canvas: Canvas, area: Region, scene: Scene[V]) -> None: ...

    @abstractmethod
    def paint_summary(self, canvas: Canvas, area: Region, scene: Scene[V], beats: int) -> None: ...


def board_of(game: Game) -> type[Board[Any]]:
    board: type[Board[Any]] = resolve_name(game.parts.board)
    return board
