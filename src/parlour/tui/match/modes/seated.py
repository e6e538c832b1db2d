"""Sitting at a match in progress, at one's own table or a shared one, and following its moves."""

import asyncio
from collections.abc import Mapping
from typing import Any, NamedTuple

from parlour.core.engine import Action
from parlour.core.match import Match
from parlour.play.coaching import can_review
from parlour.play.offers import OfferKind
from parlour.play.participant import Participant
from parlour.tui.match.board import Board
from parlour.tui.match.modes.round_over import RoundOver
from parlour.tui.match.screen import Mode

_STAGGER_SECONDS = 0.02


class _Shown(NamedTuple):
    """Everything that the scene on screen was made from."""

    match: Match
    step: int
    seat: int | None
    tags: Mapping[int, str]

    def is_same_position(self, other: "_Shown") -> bool:
        return self.match is other.match and self.step == other.step


class Seated(Mode):
    """Keeps the screen on the table's latest position, and sends the player's moves to it."""

    def __init__(self, participant: Participant, *, is_shared: bool = False) -> None:
        self.participant = participant
        self.table = participant.table
        self.seats = participant.seats
        """The seats played from here: none for a watcher, several for people at one keyboard."""
        self.is_shared = is_shared
        self.status = participant.status()
        """As it was when the screen last followed the table."""
        self._shown: _Shown | None = None
        self._is_stale = False
        """Whether a setting has changed since the scene was made."""
        self._summary: RoundOver | None = None
        self._has_just_moved = False
        self._update_due: asyncio.TimerHandle | None = None
        self._boards_in_order: set[Board[Any]] = set()

    @property
    def seat(self) -> int | None:
        """Whose cards are on screen."""
        return self.participant.seat

    def show_seat(self, seat: int | None) -> None:
        self.participant.seat = seat

    @property
    def shows_all_hands(self) -> bool:
        """True when only bots play, since they have nothing to hide."""
        return not self.table.match.people

    @property
    def plays_open_hands(self) -> bool:
        """Whether children at one keyboard have chosen to see each other's cards."""
        settings = self.screen.parlour.profile.settings
        is_offered = "open_hands" in self.table.match.game.setup_settings
        return settings.open_hands and is_offered and len(self.seats) > 1

    # Following the table

    def enter(self) -> None:
        self.table.listeners.append(self._table_changed)
        self.settings_changed()

    def leave(self) -> None:
        if self._table_changed in self.table.listeners:
            self.table.listeners.remove(self._table_changed)

    def settings_changed(self) -> None:
        phases = self.screen.board_type.automatic_phases(self.screen.parlour.profile.settings)
        self.table.automatic_phases |= dict.fromkeys(self.seats, phases)
        self._is_stale = True
        self.table.announce()

    def _table_changed(self) -> None:
        """Updates the screen. At a shared table the mover's is first, and the others follow.

        If all were painted at once, the mover's next key would wait behind every frame.
        """
        delay = self._places_after_the_mover() * _STAGGER_SECONDS if self.is_shared else 0
        if not delay:
            self.screen.post_message(self.screen.Changed())
        elif self._update_due is None:
            self._update_due = asyncio.get_running_loop().call_later(delay, self._update)

    def _places_after_the_mover(self) -> int:
        match = self.table.match
        seat_count = len(match.header.seats)
        if self.seat is None or not match.events:
            return seat_count
        return (self.seat - match.events[-1].seat) % seat_count

    def _update(self) -> None:
        self._update_due = None
        self.screen.post_message(self.screen.Changed())

    def follow(self) -> None:
        screen = self.screen
        match = screen.match = self.table.match
        self.status = self.participant.status()
        screen.seat_tags = {seat: state.value for seat, state in self.status.seats.items()}
        before = self._shown
        now = _Shown(match, match.step, self.seat, screen.tags())
        if now == before and not self._is_stale:
            return
        self._shown = now
        self._is_stale = False
        you = self.seat if len(self.seats) == 1 else None
        screen.show(self.seat, match.step, you, all_hands=self.shows_all_hands)
        self._restore_order()
        if before is None or not now.is_same_position(before):
            self._follow_summary(is_fresh=before is not None and not match.is_finished_early)
            self._ring_for_my_turn()

    def _follow_summary(self, *, is_fresh: bool) -> None:
        if self._summary:
            self.screen.drop(self._summary)
            self._summary = None
        if self.screen.scene.view.result:
            may_look_back = bool(self.seats) or not self.table.match.people
            review_round = self._review_round if may_look_back else None
            self._summary = RoundOver(self.go_on, review_round, is_fresh=is_fresh)
            self.screen.add(self._summary, above=self)

    def _ring_for_my_turn(self) -> None:
        screen = self.screen
        has_just_begun = screen.board.my_turn and screen.match.states[-2].to_act != self.seat
        if has_just_begun and screen.parlour.profile.settings.bell:
            screen.app.bell()

    # The order of the hand

    def _restore_order(self) -> None:
        board = self.screen.board
        orders = self.table.notes.orders
        if board not in self._boards_in_order and self.seat is not None and self.seat in orders:
            board.hand.arrange_as(orders[self.seat])
        self._boards_in_order.add(board)
        self.keep_order()

    def keep_order(self) -> None:
        """Saves the order of a hand that the player has arranged, so that it comes back so."""
        hand = self.screen.board.hand
        orders = self.table.notes.orders
        order = list(hand.cards) if hand.order == "hand" else None
        if self.seat is None or order == orders.get(self.seat) or self.table.match.is_over:
            return
        if order is None:
            del orders[self.seat]
        else:
            orders[self.seat] = order
        self.table.save_notes()

    # Moving

    def perform(self, action: Action, by: str | None) -> None:
        self.table.play(action, by)
        self._has_just_moved = True
        self.screen.follow()

    async def wait_until_ready(self) -> None:
        """Makes a key that was typed ahead wait for the move before it to be saved."""
        await self.table.until_written()

    def should_delay_repaint(self) -> bool:
        """True while this player's last move is being saved, so that no unsaved move is shown."""
        if not self.table.is_saving:
            self._has_just_moved = False
        return self._has_just_moved

    def go_on(self) -> None:
        """Does the main thing after a round: deals, or after the last round plays again."""
        if self.table.match.is_over:
            for offer in self.screen.describe().endings.play_again[:1]:
                offer.do()
        elif not self.table.match.people:
            self.table.go_on(None)
        else:
            for deal in self.participant.offers():
                if deal.kind is OfferKind.DEAL:
                    self.participant.perform(deal)
        if self.screen.is_active:
            self.screen.follow()

    def look_back(self, step: int, *, review: bool = False) -> None:
        """Opens a replay of this match at a step."""
        self.screen.parlour.replay(self.table.match, self.table, step=step, review=review)

    def _review_round(self) -> None:
        match = self.table.match
        self.look_back(match.deals[-1], review=can_review(match.game))
