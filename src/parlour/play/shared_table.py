"""A table whose seats belong to guests: who is at it, whom it waits for, and what they agreed."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextvars import Context
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from parlour.core.engine import Action, Deal, Finish
from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import counted
from parlour.play.background import spawn
from parlour.play.limits import Limits
from parlour.play.recap import last_step_surely_seen
from parlour.play.stored_table import StoredMatch, StoredTable
from parlour.play.visitor import Visitor
from parlour.play.waiting import awaited_in_an_empty_room, undecided_on_finishing
from parlour.store.ledger import Ledger
from parlour.store.notes import TableKind
from parlour.store.saves import Saves

SEAT_CHANGING = "One moment: a seat is changing hands."
_TIMER_MARGIN_SECONDS = 0.01
"""So that a timer fires just after a limit has passed, and never just before."""


class Nudge(NamedTuple):
    at: float
    by: str


@dataclass(eq=False)
class Request:
    """A latecomer's request for a bot's seat."""

    visitor: Visitor
    seat: int
    grant: Callable[[], None]
    """Called once every player who is at the table has agreed."""
    agreed: set[int] = field(default_factory=set)


class TableSetting(NamedTuple):
    """What a shared table needs from its venue."""

    saves: Saves
    limits: Limits
    connected: Mapping[str, Visitor]
    """Everyone who is in the venue, by login."""
    changed: Callable[["SharedTable"], None]
    """Called when a round has begun or ended, or the table waits for somebody else."""


class SharedTable(StoredTable):
    """A match between guests, with everything that depends on who is at it just now."""

    def __init__(
        self, stored: StoredMatch, setting: TableSetting, ledger: Ledger | None = None
    ) -> None:
        super().__init__(stored, setting.saves, self._slowest_pause, ledger)
        self._setting = setting
        self.visitors: dict[str, Visitor] = {}
        """Players and watchers, by login."""
        self.ready: set[int] = set()
        """The seats that have seen this round's summary."""
        self.behind: set[str] = set()
        """The players who are here, but have still to be shown what they missed."""
        self.nudges: dict[int, Nudge] = {}
        self.request: Request | None = None
        self.is_closing = False
        """Whether this log takes no more moves, as the server stops or a seat changes hands."""
        self._moved_at = time.monotonic()
        self._bots: asyncio.Task[None] | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._keep_only_lasting_stand_ins()
        self._reported = self._outline()

    # Who is here

    @property
    def players(self) -> dict[int, Visitor]:
        """The owners who are at the table, by seat."""
        owners = self.owners.items()
        return {seat: self.visitors[login] for login, seat in owners if login in self.visitors}

    @property
    def present(self) -> set[int]:
        """The seats that are being played by their own guests."""
        return self.players.keys() - self.stand_ins.keys()

    def _is_anyone_playing(self) -> bool:
        """The same as `bool(present)`, but quicker, since every frame asks."""
        for login, seat in self.owners.items():
            if login in self.visitors and seat not in self.stand_ins:
                return True
        return False

    def connection_of(self, seat: int) -> Visitor | None:
        """The seat's guest, wherever in the venue they are."""
        return self._setting.connected.get(self.summary.seats[seat].guest or "")

    def _slowest_pause(self) -> float:
        return max((visitor.pause() for visitor in self.players.values()), default=0)

    def _keep_only_lasting_stand_ins(self) -> None:
        """Ends every stand-in but those in seats that were given up for good."""
        owned = self.owners.values()
        self.stand_ins = {
            at: DEFAULT_LEVEL
            for at, seat in enumerate(self.summary.seats)
            if seat.bot is None and at not in owned
        }

    def enter(self, visitor: Visitor) -> None:
        match = self.match  # The log is read first, since that may be refused.
        self.visitors[visitor.login] = visitor
        seat = self.owners.get(visitor.login)
        if seat is not None:
            own = self.notes_of(seat)
            own.seen_step = max(own.seen_step, last_step_surely_seen(match, seat))
            if own.seen_step < match.step:
                self.behind.add(visitor.login)
        self.attend(visitor)

    def attend(self, visitor: Visitor) -> None:
        """Gives a guest who is at the table their own seat back from any stand-in."""
        seat = self.owners.get(visitor.login)
        if seat is not None:
            self.stand_ins.pop(seat, None)
            self.has_failed = False
        visitor.touched_at = time.monotonic()
        self.announce()

    def touch(self, visitor: Visitor) -> None:
        """Records a key press, which shows that the guest is looking at the table."""
        seat = self.owners.get(visitor.login)
        was_missed = seat is not None and (seat in self.nudges or self.is_idle(seat))
        visitor.touched_at = time.monotonic()
        if seat is None:
            return
        self.nudges.pop(seat, None)
        if visitor.login not in self.behind:
            self.mark_seen(visitor.login)
        if was_missed:
            self.announce()

    def mark_seen(self, login: str) -> None:
        """Records that a player has seen everything so far. It is saved when they leave."""
        self.behind.discard(login)
        own = self.notes.of(login)
        own.seen_step = self.summary.step
        own.missed_the_end = False

    def leave(self, visitor: Visitor) -> None:
        if self.visitors.get(visitor.login) is not visitor:
            return
        del self.visitors[visitor.login]
        self.behind.discard(visitor.login)
        seat = self.owners.get(visitor.login)
        if seat is not None:
            self.automatic_phases.pop(seat, None)
            self.save_notes()
        if not self.present:
            # Another day, the players choose their stand-ins afresh.
            self._stop_bots()
            self._keep_only_lasting_stand_ins()
            self.ready.clear()
        if self.request and (self.request.visitor is visitor or not self.present):
            self.request = None
        self.announce()

    # Moving on

    @property
    def moves_by_itself(self) -> bool:
        """In an empty room, bots play on only to bring the turn to another person."""
        to_act = self.summary.to_act
        if to_act is None or self.is_closing or self.has_failed:
            return False
        if self._is_anyone_playing():
            return super().moves_by_itself
        is_for_a_bot = to_act not in self.owners.values()
        return is_for_a_bot and len(self.owners) > 1 and super().moves_by_itself

    def close(self) -> None:
        """Takes no more moves, until `is_closing` is cleared."""
        self.is_closing = True
        self._stop_bots()

    def _stop_bots(self) -> None:
        if self._bots:
            self._bots.cancel()
        self._bots = None

    async def _run_bots(self) -> None:
        try:
            while self.moves_by_itself:
                await self.move_by_itself()
        except Exception:
            self.has_failed = True
            self._bots = None
            self.announce()
            raise
        self._bots = None

    def play(self, action: Action, by: str | None = None) -> None:
        if self.is_closing:
            raise Refusal(SEAT_CHANGING)
        super().play(action, by)

    def go_on(self, seat: int | None) -> None:
        """Records that the seat is ready for the next round."""
        if seat is None:
            raise Refusal("The players deal when they are ready.")
        if self.match.state.phase != "deal":
            return
        if seat in self.undecided:
            raise Refusal("First say whether you agree to finish here.")
        self.ready.add(seat)
        self.announce()

    def _is_time_to_go_on(self) -> bool:
        """Whether to deal the next round, or to finish if everyone has agreed to."""
        is_between_rounds = self.summary.to_act is None and not self.is_over
        if not is_between_rounds or self._unsaved or self.is_closing:
            return False
        if self.undecided or not self.owners:
            return False
        if not self.present:
            return self.is_by_turns or bool(self.finishers)
        slow = self.present - self.ready
        if self.is_by_turns and self.ready:
            return all(self._is_long_idle(seat) for seat in slow)
        return not slow

    def _go_on_now(self) -> None:
        for seat, visitor in self.players.items():
            if seat not in self.ready:
                self.behind.add(visitor.login)
            elif visitor.login not in self.behind:
                self.mark_seen(visitor.login)
        self.play(Finish() if self.finishers else Deal())

    def moved(self) -> None:
        super().moved()
        self.ready.clear()
        self.nudges.clear()
        self._moved_at = time.monotonic()
        event = self.match.events[-1]
        is_a_move = type(event.action) not in (Deal, Finish)
        if is_a_move and event.seat in self.present:
            self._accept_any_invitation(self.players[event.seat])

    def _accept_any_invitation(self, mover: Visitor) -> None:
        """A player's own move shows that they accept their invitation."""
        own = self.notes.of(mover.login)
        if own.invited_by:
            own.invited_by = None
            self.save_notes()

    def announce(self) -> None:
        """Reacts to a change of state. Call it after changing anything about the table.

        It first starts whatever the change has made possible: seating a latecomer, the next deal,
        or the bots. It then has the front ends redraw. It says nothing: `report` does that.
        """
        request = self.request
        if request and self.present <= request.agreed and not self.is_closing:
            self.request = None
            request.grant()
        if self._is_time_to_go_on():
            self._go_on_now()
        elif self._bots is None and self.moves_by_itself:
            self._bots = spawn("A table", self._run_bots)
        super().announce()
        self._set_idle_timer()
        outline = self._outline()
        if outline != self._reported:
            self._reported = outline
            self._setting.changed(self)

    def _outline(self) -> tuple[object, ...]:
        """A value that changes whenever the table's row in a list of matches does."""
        summary = self.summary
        return summary.round, summary.turn_began, self.is_over, self.awaited, len(self.nudges)

    # Whom it waits for

    @property
    def awaited(self) -> list[int]:
        """The seats of the people whom the table is waiting for, here or not."""
        if not self._is_anyone_playing():
            return awaited_in_an_empty_room(self.summary, self.notes)
        if self.is_over:
            return []
        to_act = self.summary.to_act
        if to_act is None:
            return self.undecided or sorted(self.present - self.ready)
        return [] if self.is_bots_turn else [to_act]

    def _still_for(self, seat: int) -> float:
        """For how many seconds a player at the table has pressed no key since the last move."""
        visitor = self.visitors.get(self.summary.seats[seat].guest or "")
        return time.monotonic() - max(visitor.touched_at, self._moved_at) if visitor else 0

    def is_idle(self, seat: int) -> bool:
        return self._still_for(seat) >= self._setting.limits.idle_seconds and seat in self.awaited

    def _is_long_idle(self, seat: int) -> bool:
        limit = self._setting.limits.stand_in_seconds
        return self._still_for(seat) >= limit and seat in self.awaited

    def _set_idle_timer(self) -> None:
        """Arranges to announce the moment at which someone becomes idle, or long idle."""
        if self._idle_timer:
            self._idle_timer.cancel()
        players = self.players
        if len(players) < 2:
            return
        limits = self._setting.limits
        waits = [
            limit - self._still_for(seat)
            for seat in self.awaited
            if seat in players
            for limit in (limits.idle_seconds, limits.stand_in_seconds)
        ]
        ahead = [wait for wait in waits if wait > 0]
        if ahead:
            loop = asyncio.get_running_loop()
            self._idle_timer = loop.call_later(
                min(ahead) + _TIMER_MARGIN_SECONDS, self.announce, context=Context()
            )

    def seats_to_nudge(self, own: int) -> list[int]:
        """The awaited seats whose guests are connected, so that they would hear a bell."""
        return [seat for seat in self.awaited if seat != own and self.connection_of(seat)]

    def nudge(self, visitor: Visitor) -> list[int]:
        """Rings for whoever is holding the table up, and returns their seats."""
        own = self.owners.get(visitor.login)
        if own is None:
            raise Refusal("Only the players can nudge.")
        seats = self.seats_to_nudge(own)
        if not seats:
            raise Refusal("Nobody who is here is holding the table up.")
        now = time.monotonic()
        for seat in self.nudges.keys() & seats:
            wait = self.nudges[seat].at + self._setting.limits.nudge_seconds - now
            if wait > 0:
                seconds = counted(ceil(wait), "second")
                raise Refusal(f"That bell has just rung. Give them {seconds}.")
        self.nudges |= dict.fromkeys(seats, Nudge(now, visitor.name))
        self.announce()
        return seats

    # Stand-ins

    def has_consent(self, seat: int) -> bool:
        """Whether the kind of table, or the seat's owner, allows a stand-in for that seat."""
        return not self.is_by_turns or self.notes_of(seat).allows_stand_in

    def may_stand_in_for(self, seat: int) -> bool:
        if seat in self.stand_ins or seat not in self.owners.values():
            return False
        is_missing = seat not in self.players or self._is_long_idle(seat)
        return is_missing and self.has_consent(seat)

    def would_stand_in_help(self, seat: int) -> bool:
        """Whether a stand-in may play the seat, and the table needs no answer from its owner."""
        is_asked = self.summary.to_act is None and seat in self.undecided
        return self.may_stand_in_for(seat) and not is_asked

    def set_stand_in(self, seat: int, *, wanted: bool) -> None:
        name = self.name(seat)
        if not wanted:
            self.stand_ins.pop(seat, None)
        elif self.may_stand_in_for(seat):
            self.stand_ins[seat] = DEFAULT_LEVEL
        elif self.has_consent(seat):
            raise Refusal(f"{name} is still playing.")
        else:
            raise Refusal(f"This match is played by turns, and {name} has not allowed a stand-in.")
        self.announce()

    def set_consent(self, seat: int, *, allowed: bool) -> None:
        self.notes_of(seat).allows_stand_in = allowed
        self._end_stand_ins_without_consent()

    def play_by_turns(self) -> None:
        """Turns a table for tonight into one by turns. The other way would need every consent."""
        self.notes.kind = TableKind.BY_TURNS
        self._end_stand_ins_without_consent()

    def _end_stand_ins_without_consent(self) -> None:
        for seat in self.owners.values():
            if not self.has_consent(seat):
                self.stand_ins.pop(seat, None)
        self.save_notes()
        self.announce()

    # Finishing early

    @property
    def finishers(self) -> list[int]:
        """The seats that want to finish the match early."""
        return [seat for seat in self.owners.values() if self.notes_of(seat).wants_to_finish]

    @property
    def undecided(self) -> list[int]:
        """The seats that have still to answer a proposal to finish."""
        return undecided_on_finishing(self.summary, self.notes)

    def set_wish_to_finish(self, seat: int, *, wanted: bool) -> None:
        """Proposes or agrees to finish. One player's no ends the proposal for everyone."""
        if not wanted:
            for other in self.finishers:
                self.notes_of(other).wants_to_finish = False
            self.report(f"{self.name(seat)} would rather play on, so the match goes on.")
            return
        self.notes_of(seat).wants_to_finish = True
        if self.summary.to_act is None:
            self.ready.add(seat)
        self.save_notes()
        self.announce()
