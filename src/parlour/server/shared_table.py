"""A match whose seats belong to guests: who is at it, who is away, and when the next round is dealt."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.match import Match
from parlour.play.table import LiveTable
from parlour.server.background import THINKER, off_the_loop, spawn
from parlour.server.journal import note
from parlour.server.shared_log import SharedLog
from parlour.server.visit import Visit
from parlour.store.log.errors import NotSaved

NOT_SAVED = "The server could not save the last move. It keeps trying, and nothing earlier is lost."
_RETRY_SECONDS = 1.0


class SharedTable(LiveTable):
    def __init__(self, log: SharedLog, changed: Callable[["SharedTable"], None]) -> None:
        """`changed` is told of what the lobby shows: a round has begun or ended."""
        super().__init__(log, self._slowest_pause)
        self.log, self._round_changed = log, changed
        self.visitors: dict[str, Visit] = {}
        """Players and watchers, by login."""
        self.ready: set[int] = set()
        """The seats that have seen this round's summary."""
        self.has_failed = False
        """The bots stopped on a fault. They try again when someone next comes in."""
        self._is_writing = False
        self._written = asyncio.Event()
        self._written.set()
        self._bots: asyncio.Task[None] | None = None
        self._keep_lasting_stand_ins()

    @property
    def match(self) -> Match:
        return self.log.match

    @property
    def owners(self) -> dict[str, int]:
        """Each guest's seat, by login."""
        seats = enumerate(self.match.header.seats)
        return {seat.guest: at for at, seat in seats if seat.guest and seat.guest not in self.log.given_up}

    @property
    def present(self) -> set[int]:
        return {seat for login, seat in self.owners.items() if login in self.visitors}

    @property
    def away(self) -> list[int]:
        return sorted(set(self.owners.values()) - self.present)

    def _slowest_pause(self) -> float:
        return max((self.visitors[login].pause() for login in self.owners if login in self.visitors), default=0)

    def _keep_lasting_stand_ins(self) -> None:
        self.stand_ins = dict.fromkeys(set(self.log.people) - set(self.owners.values()), DEFAULT_LEVEL)

    def enter(self, visit: Visit) -> None:
        self.visitors[visit.login] = visit
        if (seat := self.owners.get(visit.login)) is not None:
            self.stand_ins.pop(seat, None)
            if self._bots is None:
                self.has_failed, self._bots = False, spawn("A table", self._run_bots)
        self.announce()

    def leave(self, visit: Visit) -> None:
        if self.visitors.get(visit.login) is not visit:
            return
        del self.visitors[visit.login]
        if (seat := self.owners.get(visit.login)) is not None:
            self.chores.pop(seat, None)
        if not self.present:
            # Nothing is played in an empty room, and another day the others choose their stand-ins afresh.
            self.stop()
            self._keep_lasting_stand_ins()
            self.ready.clear()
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

    async def think(self, label: str, view: AnyView) -> Action:
        return await off_the_loop(THINKER, lambda: self.match.game.bot(label)(view))

    def set_stand_in(self, seat: int, *, wanted: bool) -> None:
        if seat not in self.away:
            raise Refusal(f"{self.match.header.names[seat]} is no longer away.")
        if wanted:
            self.stand_ins[seat] = DEFAULT_LEVEL
        else:
            self.stand_ins.pop(seat, None)
        self.announce()

    def give_up(self, login: str) -> None:
        self.stand_ins[self.owners[login]] = DEFAULT_LEVEL
        self.log.given_up.add(login)
        self.announce()

    def has_seen_summary(self, seat: int) -> None:
        if self.match.state.phase == "deal":
            self.ready.add(seat)
            self._deal_if_all_are_ready()
            self.announce()

    def _deal_if_all_are_ready(self) -> None:
        if self.present and self.present <= self.ready and self.match.state.phase == "deal" and not self._is_writing:
            self.play(Deal())

    @property
    def moves_by_itself(self) -> bool:
        return not self._is_writing and super().moves_by_itself

    def play(self, action: Action, by: str | None = None) -> None:
        """Raises a Refusal at once. The move itself shows when it is on the disk."""
        if self._is_writing:
            raise Refusal(NOT_SAVED if self.trouble else "One moment: the last move is being saved.")
        self.match.engine.apply(self.match.state, action)
        self._is_writing = True
        self._written.clear()
        spawn("Saving a move", lambda: self._write(action, by))

    @property
    def is_saving(self) -> bool:
        """False again once it is clear that the move will take more than one try."""
        return not self._written.is_set()

    async def until_written(self) -> None:
        await self._written.wait()

    async def _write(self, action: Action, by: str | None) -> None:
        try:
            await self._keep_trying(action, by)
        finally:
            self.trouble, self._is_writing = None, False
            self._written.set()
            self.ready.clear()
            self.announce()
        if isinstance(action, Deal) or self.match.state.to_act is None:
            self._round_changed(self)

    async def _keep_trying(self, action: Action, by: str | None) -> None:
        match = self.match
        # Mending may catch up with a log that went on elsewhere, where this move has no place.
        while self.match is match:
            try:
                await self.log.write_and_record(action, by)
            except NotSaved as error:
                if self.trouble is None:
                    note(f"{self.log.path}: {error}")
                self.trouble = error
                self._written.set()
                self.announce()
                await asyncio.sleep(_RETRY_SECONDS)
                with suppress(NotSaved, OSError):
                    await self.log.mend(error)
            else:
                return
        self._round_changed(self)
