"""A table whose seats belong to guests: who is at it, who is holding it up, and who would like to join."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from math import ceil
from time import monotonic
from typing import NamedTuple

from parlour.core.engine import Action, Deal
from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import counted
from parlour.play.background import SMALL_FILES, spawn
from parlour.play.limits import Limits
from parlour.play.table import Table
from parlour.play.visitor import Visitor, new_talk
from parlour.store.ledger import Ledger


class Nudge(NamedTuple):
    at: float
    by: str


class Request(NamedTuple):
    """A latecomer's, for a bot's seat."""

    visitor: Visitor
    seat: int
    agreed: set[int]


class SharedTable(Table):
    def __init__(
        self, ledger: Ledger, limits: Limits, changed: Callable[["SharedTable"], None]
    ) -> None:
        """`changed` is told of what the lobby shows: a round has begun or ended."""
        super().__init__(ledger, self._slowest_pause, is_served=True)
        self._limits, self._round_changed = limits, changed
        self.visitors: dict[str, Visitor] = {}
        """Players and watchers, by login."""
        self.ready: set[int] = set()
        """The seats that have seen this round's summary."""
        self.talk = new_talk()
        self.nudges: dict[int, Nudge] = {}
        self.request: Request | None = None
        self.has_failed = False
        """The bots stopped on a fault. They try again when someone next comes in."""
        self.is_closing = False
        """The match is moving to a new log, so this one takes no more."""
        self._moved_at = monotonic()
        self._bots: asyncio.Task[None] | None = None
        self._clock: asyncio.TimerHandle | None = None
        self._keep_lasting_stand_ins()

    @property
    def owners(self) -> dict[str, int]:
        """Each guest's seat, by login."""
        seats, left = enumerate(self.match.header.seats), self.ledger.notes.left_by
        return {seat.guest: at for at, seat in seats if seat.guest and seat.guest not in left}

    @property
    def players(self) -> dict[int, Visitor]:
        """Those who are here, by seat."""
        return {
            seat: self.visitors[login]
            for login, seat in self.owners.items()
            if login in self.visitors
        }

    @property
    def present(self) -> set[int]:
        """The seats that are played by their own guests."""
        return self.players.keys() - self.stand_ins.keys()

    @property
    def away(self) -> list[int]:
        return sorted(set(self.owners.values()) - self.players.keys())

    @property
    def has_a_bot(self) -> bool:
        return len(self.owners) < len(self.match.header.seats)

    def name(self, seat: int) -> str:
        return self.match.header.seats[seat].name

    def _slowest_pause(self) -> float:
        return max((visitor.pause() for visitor in self.players.values()), default=0)

    def _keep_lasting_stand_ins(self) -> None:
        self.stand_ins = dict.fromkeys(
            set(self.match.people) - set(self.owners.values()), DEFAULT_LEVEL
        )

    def enter(self, visitor: Visitor) -> None:
        self.visitors[visitor.login] = visitor
        self.attend(visitor)

    def attend(self, visitor: Visitor) -> None:
        """The guest is here, and plays their own seat."""
        if (seat := self.owners.get(visitor.login)) is not None:
            self.stand_ins.pop(seat, None)
            if self._bots is None and not self.is_closing:
                self.has_failed, self._bots = False, spawn("A table", self._run_bots)
        visitor.touched_at = monotonic()
        self.announce()

    def touch(self, visitor: Visitor) -> None:
        """A key was pressed, so the guest is neither idle nor in need of a nudge."""
        seat = self.owners.get(visitor.login)
        was_missed = seat is not None and (seat in self.nudges or self.is_idle(seat))
        self.nudges = {other: nudge for other, nudge in self.nudges.items() if other != seat}
        visitor.touched_at = monotonic()
        if was_missed:
            self.announce()

    def leave(self, visitor: Visitor) -> None:
        if self.visitors.get(visitor.login) is not visitor:
            return
        del self.visitors[visitor.login]
        if (seat := self.owners.get(visitor.login)) is not None:
            self.automatic_phases.pop(seat, None)
        if not self.present:
            # Nothing is played in an empty room, and another day the others choose their stand-ins afresh.
            self.stop()
            self._keep_lasting_stand_ins()
            self.ready.clear()
        if self.request and (self.request.visitor is visitor or not self.present):
            self.request = None
        self._deal_if_all_are_ready()
        self.announce()

    def stop(self) -> None:
        if self._bots:
            self._bots.cancel()
        self._bots = None

    async def _run_bots(self) -> None:
        try:
            await self.run()
        except Exception:
            self.has_failed, self._bots = True, None
            self.announce()
            raise

    def play(self, action: Action, by: str | None = None) -> None:
        if self.is_closing:
            raise Refusal("One moment: a player is sitting down.")
        super().play(action, by)

    def go_on(self, seat: int | None) -> None:
        if seat is None:
            raise Refusal("The players deal when they are ready.")
        if self.match.state.phase == "deal":
            self.ready.add(seat)
            self._deal_if_all_are_ready()
            self.announce()

    def _deal_if_all_are_ready(self) -> None:
        is_time = self.match.state.phase == "deal" and self.present and self.present <= self.ready
        if is_time and not self.is_saving and not self.trouble and not self.is_closing:
            self.play(Deal())

    def moved(self) -> None:
        self.ready.clear()
        self.nudges.clear()
        self._moved_at = monotonic()
        if self.match.state.to_act is None or self.match.step == self.match.deals[-1]:
            self._round_changed(self)

    @property
    def awaited(self) -> list[int]:
        """The people whom the table is waiting for."""
        state = self.match.state
        if state.phase == "deal":
            return sorted(self.present - self.ready)
        is_owed = state.to_act in self.owners.values() and not self.moves_by_itself
        return [state.to_act] if is_owed and state.to_act is not None else []

    def _still_for(self, seat: int) -> float:
        visitor = self.players.get(seat)
        return (
            monotonic() - max(visitor.touched_at, self._moved_at)
            if visitor and seat in self.awaited
            else 0
        )

    def is_idle(self, seat: int) -> bool:
        return self._still_for(seat) >= self._limits.idle_seconds

    def may_stand_in_for(self, seat: int) -> bool:
        return seat not in self.stand_ins and (
            seat in self.away or self._still_for(seat) >= self._limits.stand_in_seconds
        )

    def announce(self) -> None:
        """Also arranges to announce the moment at which someone turns idle."""
        super().announce()
        if self._clock:
            self._clock.cancel()
        limits = (self._limits.idle_seconds, self._limits.stand_in_seconds)
        waits = [
            limit - self._still_for(seat)
            for seat in self.awaited
            if seat in self.players
            for limit in limits
        ]
        if len(self.players) > 1 and (ahead := [wait for wait in waits if wait > 0]):
            self._clock = asyncio.get_running_loop().call_later(
                min(ahead) + 0.01, self.announce, context=Context()
            )

    def nudge(self, visitor: Visitor) -> list[int]:
        """Returns the seats that were nudged."""
        own = self.owners.get(visitor.login)
        if own is None:
            raise Refusal("Only the players can nudge.")
        seats = [seat for seat in self.awaited if seat != own and seat in self.players]
        if not seats:
            raise Refusal("Nobody who is here is holding the table up.")
        latest = max((self.nudges[seat].at for seat in seats if seat in self.nudges), default=None)
        if latest is not None and (wait := latest + self._limits.nudge_seconds - monotonic()) > 0:
            raise Refusal(f"That bell has just rung. Give them {counted(ceil(wait), 'second')}.")
        self.nudges |= dict.fromkeys(seats, Nudge(monotonic(), visitor.name))
        self.announce()
        return seats

    def set_stand_in(self, seat: int, *, wanted: bool) -> None:
        if not wanted:
            self.stand_ins.pop(seat, None)
        elif self.may_stand_in_for(seat):
            self.stand_ins[seat] = DEFAULT_LEVEL
            self._deal_if_all_are_ready()
        else:
            raise Refusal(f"{self.name(seat)} is still playing.")
        self.announce()

    def give_up(self, login: str) -> None:
        self.stand_ins[self.owners[login]] = DEFAULT_LEVEL
        self.ledger.notes.left_by.add(login)
        SMALL_FILES.submit(self.ledger.notes.save)
        self.announce()

    def seats_open_to(self, visitor: Visitor) -> list[int]:
        """The seats that a bot plays for good. Raises a Refusal if there is none that this guest may ask for."""
        notes = self.ledger.notes
        if visitor.login in self.owners or visitor.login in notes.left_by:
            raise Refusal(
                "You have seen one seat's hidden cards in this match, so you cannot take another."
            )
        if notes.has_looked:
            raise Refusal(
                "A player has seen the bots' hidden cards in this match, so nobody can take their seats."
            )
        seats = [
            seat for seat in range(len(self.match.header.seats)) if seat not in self.owners.values()
        ]
        if not seats or not self.present or self.match.is_over:
            raise Refusal("No bot's seat is free here. You will be invited to the next match.")
        return seats

    def ask_for_seat(self, visitor: Visitor, seat: int) -> None:
        if seat not in self.seats_open_to(visitor):
            raise Refusal("That is not a bot's seat.")
        if self.request and self.request.visitor is not visitor:
            raise Refusal(f"{self.request.visitor.name} has asked first.")
        self.request = Request(visitor, seat, set())
        self.announce()
