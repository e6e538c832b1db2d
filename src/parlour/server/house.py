"""Everything that the guests share: who is here, the tables, and the matches that are over."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from parlour.core.engine import Json
from parlour.core.errors import ParlourError, Refusal
from parlour.core.manifest import Game
from parlour.core.match import Match
from parlour.core.text import counted, listed
from parlour.server.background import spawn
from parlour.server.gathering import Gathering
from parlour.server.journal import note
from parlour.server.limits import Limits
from parlour.server.shared_log import SharedLog
from parlour.server.shared_table import SharedTable
from parlour.server.visit import Place, Visit
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.saves import Saves
from parlour.store.summary import Summary, summary_of


class Finished(NamedTuple):
    path: Path
    modified_ns: int
    summary: Summary


class House:
    def __init__(self, saves: Saves, limits: Limits) -> None:
        self._saves, self.limits = saves, limits
        self.visits: dict[str, Visit] = {}
        self.gatherings: list[Gathering] = []
        self.tables: list[SharedTable] = []
        """Every unfinished match, the latest played first."""
        self.listeners: list[Callable[[], object]] = []
        self._finished: list[Finished] = []
        self._dropped_at: dict[str, SharedTable] = {}
        self._rematches: WeakKeyDictionary[SharedTable, Gathering] = WeakKeyDictionary()

    def load(self) -> None:
        """Before the door opens. A damaged log is left as it is."""
        for file, summary in self._saves.summaries():
            if summary.winners:
                self._finished.append(Finished(file.path, file.modified_ns, summary))
                continue
            try:
                log = SharedLog.read(file.path, self._saves)
            except BadLog as damage:
                note(f"Not resumed: {damage}")
            else:
                self.tables.append(SharedTable(log, self._round_changed))

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def arrive(self, visit: Visit) -> None:
        """Puts the guest back where their last connection was."""
        stale, self.visits[visit.login] = self.visits.get(visit.login), visit
        place = stale.place if stale else self._dropped_at.pop(visit.login, None)
        if place and (stale or place in self.tables):
            self.move(visit, place)
        if stale:
            stale.end("You have logged in somewhere else, so this connection is closed.")
        self.announce()

    def depart(self, visit: Visit) -> None:
        if self.visits.get(visit.login) is visit:
            if isinstance(visit.place, SharedTable) and visit.login in visit.place.owners:
                self._dropped_at[visit.login] = visit.place
            self.move(visit, None)
            del self.visits[visit.login]
            self.announce()

    def move(self, visit: Visit, place: Place | None) -> None:
        """Raises a Refusal, and then the guest has not moved."""
        if self.visits.get(visit.login) is not visit or place is visit.place:
            return
        if place:
            place.enter(visit)
        left, visit.place = visit.place, place
        if left:
            left.leave(visit)
        self.gatherings = [gathering for gathering in self.gatherings if gathering.guests]
        self.announce()

    @property
    def is_crowded(self) -> bool:
        return (
            sum(isinstance(visit.place, SharedTable) for visit in self.visits.values()) > self.limits.guests_with_motion
        )

    def tables_of(self, visit: Visit) -> list[SharedTable]:
        return [table for table in self.tables if visit.login in table.owners]

    def finished_by(self, visit: Visit) -> list[Finished]:
        return [one for one in self._finished if any(seat.guest == visit.login for seat in one.summary.seats)]

    def check_room_for_a_table(self, visit: Visit) -> None:
        if (held := len(self.tables_of(visit))) >= self.limits.tables_a_guest:
            matches = counted(held, "unfinished match", "unfinished matches")
            raise Refusal(f"You have {matches}, which is the limit. Finish one, or give up your seat from its menu.")

    def open_table(self, visit: Visit, game: Game, rules: Json, bots: Sequence[str | None]) -> Gathering:
        self.check_room_for_a_table(visit)
        gathering = Gathering(game, rules, bots, self.announce)
        self.gatherings.append(gathering)
        self.move(visit, gathering)
        return gathering

    def sit_down(self, visit: Visit, gathering: Gathering) -> None:
        self.check_room_for_a_table(visit)
        if gathering not in self.gatherings:
            raise Refusal("That table has no free seat now.")
        self.move(visit, gathering)

    def rematch(self, visit: Visit, table: SharedTable) -> None:
        """The first to ask opens the table, and the others join it."""
        gathering, match = self._rematches.get(table), table.match
        if gathering in self.gatherings:
            self.sit_down(visit, gathering)
        else:
            bots = [seat.bot for seat in match.header.seats]
            self._rematches[table] = self.open_table(visit, match.game, match.header.rules, bots)

    def start(self, visit: Visit, gathering: Gathering, failed: Callable[[str], object]) -> None:
        gathering.check_in_charge(visit)
        match, gathering.is_starting = gathering.dealt(), True
        spawn("Starting a match", lambda: self._start(gathering, match, failed))
        self.announce()

    async def _start(self, gathering: Gathering, match: Match, failed: Callable[[str], object]) -> None:
        try:
            log = await SharedLog.begin(match, self._saves)
        except NotSaved as error:
            note(str(error))
            gathering.is_starting = False
            failed("The server could not save a new match. Ask the host to look at its disk.")
        else:
            note(f"{listed(match.header.names)} began {log.path.name}")
            table = SharedTable(log, self._round_changed)
            self.tables.insert(0, table)
            for guest in list(gathering.guests):
                self.move(guest, table)
        self.announce()

    def give_up(self, visit: Visit, table: SharedTable) -> None:
        """A bot has the seat from now on. A match that nobody is left to finish is deleted."""
        if table not in self.tables_of(visit):
            raise Refusal("That match is over.")
        self.move(visit, None)
        table.give_up(visit.login)
        if not table.owners:
            self.tables.remove(table)
        spawn("Giving up a seat", lambda: self._record_giving_up(table))
        self.announce()

    async def _record_giving_up(self, table: SharedTable) -> None:
        await table.until_written()
        try:
            await (table.log.save_given_up() if table.owners else table.log.delete())
        except (ParlourError, OSError) as error:
            note(f"{table.log.path}: a seat was given up, but that was not saved: {error}")

    def _round_changed(self, table: SharedTable) -> None:
        if table not in self.tables:
            return
        self.tables.remove(table)
        if table.match.is_over:
            note(f"{table.log.path.name} is over")
            table.stop()
            self._finished.insert(0, Finished(table.log.path, time.time_ns(), summary_of(table.match)))
        else:
            self.tables.insert(0, table)
        self.announce()
