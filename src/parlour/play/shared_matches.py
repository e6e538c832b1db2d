"""Every shared match of a venue, finished or not, and the folder that holds their logs."""

import time
from contextlib import suppress
from typing import NamedTuple

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import listed
from parlour.play.background import (
    BLOCKING_WORK,
    LOG_WRITERS,
    SMALL_FILES,
    off_the_loop,
    write_to_journal,
)
from parlour.play.shared_table import SharedTable, TableSetting
from parlour.play.stored_table import StoredMatch
from parlour.store.files import cause
from parlour.store.index import SavedFile
from parlour.store.ledger import Ledger
from parlour.store.log.errors import NotSaved
from parlour.store.notes import Notes
from parlour.store.summary import Summary, summary_of


class SharedLog(NamedTuple):
    """A shared match as a list of saved matches shows it."""

    file: SavedFile
    summary: Summary


class SharedMatches:
    def __init__(self, setting: TableSetting) -> None:
        self._setting = setting
        self._saves = setting.saves
        self.tables: list[SharedTable] = []
        """Every unfinished match, the latest played first."""
        self.ended: list[SharedTable] = []
        """The finished matches whose end one of their players has still to see."""
        self.finished: list[SharedLog] = []
        """The latest first."""
        self._ids: set[str] = set()

    async def saved_files(self) -> list[SavedFile]:
        return await off_the_loop(BLOCKING_WORK, self._saves.files)

    async def load(self, file: SavedFile) -> None:
        """Adds a saved match. A damaged log is reported to the host and left as it is."""
        stored = await off_the_loop(BLOCKING_WORK, lambda: self._read(file))
        if stored is None or stored.summary.id in self._ids:
            return  # A match that moved to a new log may have left its old one behind.
        if stored.summary.id:
            self._ids.add(stored.summary.id)
        table = SharedTable(stored, self._setting)
        if table.is_over:
            self.finished.append(SharedLog(file, stored.summary))
            if _has_an_unseen_end(table):
                self.ended.append(table)
            return
        self.tables.append(table)
        if not table.awaited:
            # The server stopped while a bot was to move, or before it could deal.
            await table.read_ahead()
            with suppress(Refusal):
                table.announce()

    def _read(self, file: SavedFile) -> StoredMatch | None:
        summary = self._saves.index.get(file)
        if summary.damage:
            write_to_journal(
                f"Not resumed: {file.path}:{summary.damage.line}: {summary.damage.reason}"
            )
            return None
        notes = Notes.of_summary(self._saves, summary)
        if notes.problem:
            write_to_journal(f"{notes.path}: {notes.problem}")
        notes.read_given_up(file.path)
        return StoredMatch(file.path, summary, notes, file.modified_ns / 1e9)

    async def save_summaries(self) -> None:
        """Brings the cache of summaries up to date, so that the next start reads no log."""
        await off_the_loop(BLOCKING_WORK, lambda: list(self._saves.summaries()))

    async def begin(self, match: Match, notes: Notes) -> SharedTable | None:
        """Opens a table with a new log. Returns None, and tells the host, if it cannot be saved."""
        snapshot = notes.snapshot()
        try:
            # The notes go first, so that a table by turns is never taken for one for tonight.
            await off_the_loop(SMALL_FILES, lambda: notes.save(snapshot))
            ledger = await off_the_loop(LOG_WRITERS, lambda: Ledger.start(match, self._saves))
        except NotSaved as error:
            write_to_journal(str(error))
            return None
        write_to_journal(f"{listed(match.header.names)} began {ledger.path.name}")
        stored = StoredMatch(ledger.path, summary_of(match), notes, time.time())
        table = SharedTable(stored, self._setting, ledger)
        self.tables.insert(0, table)
        return table

    def file_again(self, table: SharedTable) -> None:
        """Puts a table that has changed first among the tables, or among the finished."""
        if table not in self.tables:
            return
        self.tables.remove(table)
        if table.is_over:
            write_to_journal(f"{table.path.name} is over")
            self.finished.insert(0, shared_log(table))
            self.ended.insert(0, table)
        else:
            self.tables.insert(0, table)

    def forget_seen_ends(self) -> None:
        self.ended = [table for table in self.ended if _has_an_unseen_end(table)]

    def take_off(self, table: SharedTable) -> None:
        """Removes a table from the list, because its log is about to be deleted."""
        if table in self.tables:
            self.tables.remove(table)

    async def delete_log(self, table: SharedTable) -> bool:
        """Returns False, and tells the host, if the log could not be deleted."""
        await table.until_written()
        try:
            await off_the_loop(LOG_WRITERS, lambda: table.path.unlink(missing_ok=True))
        except OSError as error:
            write_to_journal(f"Could not delete {table.path.name}: {cause(error)}.")
            return False
        return True

    async def delete_notes(self, table: SharedTable) -> None:
        await off_the_loop(SMALL_FILES, table.notes.delete)


def shared_log(table: SharedTable) -> SharedLog:
    file = SavedFile(int(table.waiting_since * 1e9), 0, str(table.path))
    return SharedLog(file, table.summary)


def _has_an_unseen_end(table: SharedTable) -> bool:
    return any(table.notes.of(login).missed_the_end for login in table.owners)
