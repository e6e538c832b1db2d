"""Playing Old Maid by keys and mouse. Arrows, Space and Enter are enough."""

from collections.abc import Collection

from textual.geometry import Region

from parlour.core.cards import DECK, Card, by_rank, card_set, members
from parlour.core.engine import Action, RoundResult
from parlour.core.errors import Refusal
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.old_maid.board import ending, pages
from parlour.games.old_maid.board.pages import OldMaidScene
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.moves import MISPLAY, old_maid_of
from parlour.games.old_maid.rules.pack import pack, split_into_pairs
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.store.preferences.settings import Settings
from parlour.tui.board import Board, Flight
from parlour.tui.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot


class OldMaidBoard(Board[OldMaidView]):
    _fan_cursor = 0
    _visiting_hand = False

    @staticmethod
    def chores(settings: Settings) -> Collection[str]:
        return ("pair",) if settings.auto_pair else ()

    def show(self, view: OldMaidView) -> None:
        self.view, self._fan_cursor, self._visiting_hand = view, 0, False
        takes = (event for event in reversed(view.history) if event.giver is not None and event.seat == view.seat)
        taken = next((event.card for event in takes), None)
        new = taken if taken is not None and view.hand >> taken & 1 else None
        self.hand.hold(view.hand, lambda: [Group(by_rank(view.hand))], new)

    @property
    def _taking(self) -> bool:
        return self.my_turn and self.view.phase == "take"

    @property
    def _on_fan(self) -> bool:
        return self._taking and not self._visiting_hand

    def move_down(self, steps: int) -> None:
        if self._taking:
            self._visiting_hand = steps > 0
            self.hand.marks.clear()
        elif 0 <= (row := self.hand.cursor + self.hand.across * steps) < len(self.hand.cards):
            self.hand.cursor = row

    def move_across(self, steps: int) -> None:
        if self._on_fan:
            self._fan_cursor = (self._fan_cursor + steps) % len(self.view.legal)
        else:
            super().move_across(steps)

    def do_mark(self) -> Action | None:
        return self.do_confirm() if self._on_fan else super().do_mark()

    def refused(self, action: Action) -> None:
        self.hand.marks.clear()

    def go_to_rank(self, rank: int) -> None:
        super().go_to_rank(rank)
        self._visiting_hand = True

    def do_pair_all(self) -> Action:
        seat, (pairs, _) = self.acting_seat(), split_into_pairs(self.view.hand, self.view.rules)
        if not pairs:
            raise Refusal("You have no pairs. Pick a card!")
        return Pair.of(seat, sum(pairs))

    def do_confirm(self) -> Action | None:
        seat, marks = self.acting_seat(), self.hand.marks
        if self._on_fan:
            return Take(seat, self._fan_cursor)
        if len(marks) == 1:
            raise Refusal(f"Now find its partner, and mark that too ({self.keymap.shown('mark')}).")
        if not marks and self._taking:
            raise Refusal(f"These are your own cards. Go back up ({self.keymap.shown('up')}) to pick one.")
        if not marks:
            raise Refusal(f"First mark two cards that match ({self.keymap.shown('mark')}).")
        return Pair.of(seat, card_set(marks))

    def click(self, spot: Spot) -> Action | None:
        kind, which = spot
        if kind == "fan" and isinstance(which, int):
            return Take(self.own_seat(), which)
        if kind == "card" and isinstance(which, int) and which in self.hand.cards:
            self._visiting_hand = True
            self.hand.point_at(which)
        return super().click(spot)

    def point_at(self, action: Action) -> None:
        self._visiting_hand = False
        if isinstance(action, Pair):
            self.hand.marks = set(action.cards)
            self.hand.point_at(action.cards[0])
        elif isinstance(action, Take):
            self._fan_cursor = action.index

    def prompt(self, scene: OldMaidScene) -> str:
        key, marked = self.keymap.shown, len(self.hand.marks)
        if self._on_fan:
            return f"Pick a card ({key('confirm')})."
        if marked:
            return f"Mark its partner ({key('mark')})." if marked % 2 else f"Put them down ({key('confirm')})."
        if self._taking:
            return f"These are your cards. Go back up ({key('up')}) to pick one."
        return f"You have a pair! Find it, and mark both cards ({key('mark')})."

    def offered(self) -> list[tuple[str, str]]:
        if self._on_fan:
            return [("down", "my cards"), ("left", "move"), ("confirm", "take")]
        if self._taking:
            return [("left", "move"), ("up", "back to picking")]
        return [("left", "move"), ("mark", "mark"), ("confirm", "put down"), ("pair_all", "pair for me")]

    def flight(self) -> Flight | None:
        event, mine = self.view.history[-1], self.view.seat
        if isinstance(event.action, Pair):
            card = event.action.cards[0]
            return Flight(card, ("card", card) if event.seat == mine else ("seat", event.seat), ("stage", 0))
        if isinstance(event.action, Take) and event.seat == mine:
            return Flight(event.card, ("fan", event.action.index), ("card", event.card))
        if event.giver is not None:
            start: Spot = ("card", event.card) if event.giver == mine else ("seat", event.giver)
            return Flight(event.card, start, ("seat", event.seat))
        return None

    def tracked(self, scene: OldMaidScene) -> dict[Card, tuple[str, str]]:
        paired = members(sum(cards for _, cards in self.view.discards()))
        left_out = dict.fromkeys(set(DECK) - set(members(pack(self.view.rules))), ("×", "left out"))
        return left_out | dict.fromkeys(paired, ("=", "paired")) | super().tracked(scene)

    def attention(self, scene: OldMaidScene) -> list[tuple[str, str]]:
        discards, voice = self.view.discards(), scene.voice
        return [
            (voice.who(seat), f"Put down: {'; '.join(voice.cards(c) for s, c in discards if s == seat) or 'nothing'}")
            for seat in scene.others
        ]

    def progress(self) -> str:
        if self.view.to_act is None:
            return "finished" if self.view.history else ""
        return f"{counted(sum(self.view.hand_sizes) // 2, 'pair')} to go"

    def summary_beats(self) -> int:
        result = self.view.result
        return len(self.view.discards()) - 1 if result and result.how == MISPLAY else 1

    def target(self) -> int:
        return self.view.rules.rounds

    def score_row(self, result: RoundResult, voice: Voice) -> tuple[str, str, str]:
        return voice.who(old_maid_of(result)), "+1", result.how

    def _pointers(self) -> pages.Pointers:
        if self._on_fan and self.playable:
            return pages.Pointers(None, self._fan_cursor)
        return pages.Pointers(self.cursor, None)

    def paint_table(self, canvas: Canvas, area: Region, scene: OldMaidScene) -> None:
        pages.paint_table(canvas, area, scene, self.hand, self._pointers())

    def paint_hand(self, canvas: Canvas, area: Region, scene: OldMaidScene) -> None:
        pages.paint_hand(canvas, area, scene, self.hand, self._pointers())

    def paint_summary(self, canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
        ending.paint_summary(canvas, area, scene, beats)
