"""A table whose log stays on the disk until somebody needs the match itself."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import Refusal
from parlour.play.background import BLOCKING_WORK, off_the_loop, write_to_journal
from parlour.play.table import Table
from parlour.play.visitor import add_remark
from parlour.play.waiting import owners_of
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog
from parlour.store.notes import Notes, PlayerNotes, TableKind
from parlour.store.saves import Saves
from parlour.store.summary import Summary, summary_of
from parlour.store.talk import Said

_REPEAT_SECONDS = 60


class StoredMatch(NamedTuple):
    """What is known of a shared match without reading its log."""

    path: Path
    summary: Summary
    notes: Notes
    moved_at: float
    """When the last move was made, in seconds since 1970."""


class StoredTable(Table):
    """Reads its log when `match` or `ledger` is first used.

    Everything else here comes from the summary and the notes. A list of tables uses only that,
    which is why a server with hundreds of waiting matches starts at once.
    """

    def __init__(
        self, stored: StoredMatch, saves: Saves, pause: Callable[[], float], ledger: Ledger | None
    ) -> None:
        super().__init__(None, pause, is_served=True)
        self._stored = stored
        self._saves = saves
        seats = enumerate(stored.summary.seats)
        self._guest_seats = {seat.guest: at for at, seat in seats if seat.guest}
        self.summary = stored.summary
        self.waiting_since = stored.moved_at
        """When the last move was made, in seconds since 1970."""
        if ledger:
            self._adopt(ledger)

    @property
    def ledger(self) -> Ledger:
        """Raises a Refusal if the log has been damaged since the server started."""
        if self._ledger is None:
            self._adopt(self._read_log())
        return super().ledger

    async def read_ahead(self) -> None:
        """Reads the log in a thread, so that nobody waits when a player opens the match."""
        if self._ledger is not None:
            return
        try:
            ledger = await off_the_loop(BLOCKING_WORK, self._read_log)
        except Refusal:
            return  # Whoever opens the match is told.
        if self._ledger is None:
            self._adopt(ledger)

    def _read_log(self) -> Ledger:
        try:
            return Ledger.resume(self._stored.path, self._saves)
        except BadLog as damage:
            write_to_journal(f"Not resumed: {damage}")
            raise Refusal("The server cannot read that match. The host's log says why.") from None

    def _adopt(self, ledger: Ledger) -> None:
        ledger.notes = self.notes
        self._ledger = ledger
        self.summary = summary_of(ledger.match)

    def moved(self) -> None:
        self.summary = summary_of(self.match)
        self.waiting_since = time.time()
        if self.is_over:
            for login in self.owners:
                self.notes.of(login).missed_the_end = True
        super().moved()

    @property
    def path(self) -> Path:
        return self._ledger.path if self._ledger else self._stored.path

    @property
    def notes(self) -> Notes:
        return self._stored.notes

    def notes_of(self, seat: int) -> PlayerNotes:
        """The notes of the guest who has, or had, the seat."""
        return self.notes.of(self.summary.seats[seat].guest or "")

    @property
    def talk(self) -> deque[Said]:
        return self.notes.talk

    def report(self, sentence: str) -> None:
        """Tells everyone at the table something, as a line of Parlour's own in the talk.

        The line is shown at once and saved, so those who are absent find it later. The same
        sentence twice within a minute is added once, so that nobody can flood the talk with it.
        """
        last = self.talk[-1] if self.talk else None
        if last is None or str(last) != sentence or last.age > _REPEAT_SECONDS:
            add_remark(self.talk, sentence)
        self.save_notes()
        self.announce()

    @property
    def is_by_turns(self) -> bool:
        return self.notes.kind is TableKind.BY_TURNS

    @property
    def is_over(self) -> bool:
        return self.summary.is_over

    @property
    def owners(self) -> Mapping[str, int]:
        """Each guest's seat, by login."""
        if self._stored.notes.left_by:
            return owners_of(self.summary, self.notes)
        return self._guest_seats

    def has_seat_for(self, login: str) -> bool:
        """The same as `login in owners`, and quick enough to ask of every table for each frame."""
        return login in self._guest_seats and login not in self.notes.left_by

    @property
    def has_a_bot(self) -> bool:
        return len(self.owners) < len(self.summary.seats)

    def name(self, seat: int) -> str:
        return self.summary.seats[seat].name
