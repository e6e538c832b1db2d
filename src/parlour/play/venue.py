"""Everything that a server's guests share: who is here, the tables, and the talk in the lobby."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine
from contextvars import Context
from time import monotonic
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from parlour.core.errors import Refusal
from parlour.core.text import person
from parlour.play.background import spawn
from parlour.play.gathering import Gathering
from parlour.play.limits import Allowance, Limits
from parlour.play.seating import numbered_name
from parlour.play.shared_matches import SharedLog, SharedMatches, shared_log
from parlour.play.shared_table import SharedTable, TableSetting
from parlour.play.visitor import LONGEST_REMARK, Place, Visitor, add_remark
from parlour.store.notes import one_line
from parlour.store.saves import Saves
from parlour.store.talk import Said

_LOBBY_REMARKS_KEPT = 50
_LOGS_BETWEEN_UPDATES = 25
_SECONDS_BETWEEN_SUMMARIES = 300
_SECONDS_TO_COME_BACK = 3600
"""Within this time of a drop, a login leads back to the table. After it, to the list of matches."""


class Drop(NamedTuple):
    """Where and when a player's connection ended."""

    table: SharedTable
    at: float


class Venue:
    def __init__(self, saves: Saves, limits: Limits) -> None:
        self.saves = saves
        self.limits = limits
        self.visitors: dict[str, Visitor] = {}
        """Everyone who is connected, by login."""
        self.guest_names: dict[str, str] = {}
        """The name of everyone on the guest list, by login. The server keeps it up to date."""
        self.gatherings: list[Gathering] = []
        self.sequels: WeakKeyDictionary[SharedTable, Gathering] = WeakKeyDictionary()
        """The table that was opened to follow each finished match."""
        self.matches = SharedMatches(TableSetting(saves, limits, self.visitors, self.table_changed))
        self.unread = 0
        """How many logs `load` has still to read."""
        self.talk: deque[Said] = deque(maxlen=_LOBBY_REMARKS_KEPT)
        """The lobby's talk. A table that is filling shares it, to call the others over."""
        self.listeners: list[Callable[[], object]] = []
        """Called when anything changes that the lobby shows, such as whom a match waits for."""
        self._voices: dict[str, Allowance] = defaultdict(lambda: Allowance(limits.talk))
        self._dropped: dict[str, Drop] = {}
        self._changes: set[asyncio.Task[None]] = set()
        self._summaries_due: asyncio.TimerHandle | None = None

    @property
    def tables(self) -> list[SharedTable]:
        """Every unfinished match, the latest played first."""
        return self.matches.tables

    @property
    def finished(self) -> list[SharedLog]:
        """The latest first."""
        return self.matches.finished

    async def load(self) -> None:
        """Lists the saved matches, the latest first. Guests may come in meanwhile."""
        files = await self.matches.saved_files()
        self.unread = len(files)
        for file in files:
            await self.matches.load(file)
            self.unread -= 1
            if self.visitors or self.unread % _LOGS_BETWEEN_UPDATES == 0:
                self.announce()
        await self.matches.save_summaries()

    def stop(self) -> None:
        """Stops every table. Call it before the guests are shown out, and `close` after."""
        if self._summaries_due:
            self._summaries_due.cancel()
        for table in self.tables:
            table.close()

    async def close(self) -> None:
        """Returns when every move and note is on the disk."""
        await asyncio.gather(*self._changes)
        self.stop()
        tables = [*self.tables, *self.matches.ended]
        for table in tables:
            await table.until_written()
        await asyncio.gather(*(table.until_notes_are_saved() for table in tables))
        await self.matches.save_summaries()

    def carry_out(self, what: str, change: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Starts a change that takes several writes, and that `close` therefore waits for."""
        task = spawn(what, change)
        self._changes.add(task)
        task.add_done_callback(self._changes.discard, context=Context())

    def announce(self) -> None:
        """Has every front end look at the venue again. It says nothing: `tell` does that."""
        for listener in list(self.listeners):
            listener()

    def tell(self, login: str, sentence: str) -> None:
        """Leaves a message for a guest's front end to show, if they are connected."""
        if visitor := self.visitors.get(login):
            visitor.messages.append(sentence)
            self.announce()

    def table_changed(self, table: SharedTable) -> None:
        """Updates the lists, and tells everyone who is shown the table's row."""
        self.matches.file_again(table)
        if self._summaries_due is None:
            self._summaries_due = asyncio.get_running_loop().call_later(
                _SECONDS_BETWEEN_SUMMARIES, self._save_summaries, context=Context()
            )
        for login in table.owners.keys() & self.visitors.keys():
            # A player at another table is offered this one as their next match.
            place = self.visitors[login].place
            if isinstance(place, SharedTable) and place is not table:
                place.announce()
        self.announce()

    def _save_summaries(self) -> None:
        self._summaries_due = None
        spawn("Summing up the matches", self.matches.save_summaries)

    # Coming and going

    def arrive(self, visitor: Visitor) -> None:
        """Lets a guest in, and puts them back where their last connection was."""
        self._give_name(visitor, visitor.name)
        stale = self.visitors.get(visitor.login)
        self.visitors[visitor.login] = visitor
        drop = self._dropped.pop(visitor.login, None)
        if stale:
            self.move(visitor, stale.place)
            stale.end("You have logged in somewhere else, so this connection is closed.")
        elif drop and drop.table in self.tables and monotonic() - drop.at < _SECONDS_TO_COME_BACK:
            self.move(visitor, drop.table)
        for table in self.tables_of(visitor):
            spawn("Reading a match", table.read_ahead)
        self._announce_whereabouts(visitor)

    def depart(self, visitor: Visitor) -> None:
        if self.visitors.get(visitor.login) is not visitor:
            return
        place = visitor.place
        self.move(visitor, None)
        if isinstance(place, SharedTable) and _would_come_back(visitor, place):
            self._dropped[visitor.login] = Drop(place, monotonic())
        del self.visitors[visitor.login]
        self._announce_whereabouts(visitor)

    def move(self, visitor: Visitor, place: Place | None) -> None:
        """Takes a guest to a place, or to the lobby. On a Refusal, they have not moved."""
        if self.visitors.get(visitor.login) is not visitor or place is visitor.place:
            return
        if place:
            place.enter(visitor)
        left = visitor.place
        visitor.place = place
        if left:
            left.leave(visitor)
        if isinstance(left, SharedTable):
            self.matches.forget_seen_ends()
        self.gatherings = [gathering for gathering in self.gatherings if gathering.guests]
        self._announce_whereabouts(visitor)

    def open_match(self, visitor: Visitor, table: SharedTable) -> None:
        """Takes a guest to one of their matches, from a list that may be out of date."""
        # The match has a new table if a seat has changed hands since the list was made.
        for current in (*self.tables, *self.matches.ended):
            if current.notes is table.notes and visitor.login in current.owners:
                self.move(visitor, current)
                return
        raise Refusal("That match is no longer waiting for you.")

    def move_everyone(self, old: SharedTable, new: SharedTable) -> None:
        """Takes everyone to a match's new table, with those who will log in again to the old."""
        for login, drop in self._dropped.items():
            if drop.table is old:
                self._dropped[login] = Drop(new, drop.at)
        for visitor in list(old.visitors.values()):
            self.move(visitor, new)

    def set_busy(self, visitor: Visitor, is_busy: bool) -> None:
        """Records whether a guest is at a match of their own, and tells the others."""
        if visitor.is_busy != is_busy:
            visitor.is_busy = is_busy
            self._announce_whereabouts(visitor)

    def _announce_whereabouts(self, visitor: Visitor) -> None:
        """Tells the lobby, and whoever is at a table where this guest has a seat."""
        for table in self.tables_of(visitor):
            if table.visitors and table is not visitor.place:
                table.announce()
        self.announce()

    def rename(self, visitor: Visitor, name: str) -> None:
        self._give_name(visitor, name)
        self.announce()

    def _give_name(self, visitor: Visitor, name: str) -> None:
        """Adds a number to a name that is in use, since the guest list does not hold the host's."""
        is_taken = any(person(other.name) == person(name) for other in self.others(visitor))
        visitor.name = numbered_name(name, len(self.visitors) + 1) if is_taken else name

    # Who is here

    def others(self, visitor: Visitor) -> list[Visitor]:
        """Everyone else who is connected, starting with those who are free to play."""
        others = [other for other in self.visitors.values() if other.login != visitor.login]
        return sorted(others, key=lambda one: (one.place is not None, one.is_busy, one.login))

    def at_leisure(self, visitor: Visitor) -> list[Visitor]:
        """The others who could sit down now."""
        return [other for other in self.others(visitor) if other.place is None]

    def invitable(self, visitor: Visitor) -> dict[str, str]:
        """The names of everyone whom this guest can invite, connected or not, by login."""
        names = self.guest_names | {login: one.name for login, one in self.visitors.items()}
        logins = sorted(names.keys() - {visitor.login}, key=lambda login: person(names[login]))
        return {login: names[login] for login in logins}

    def doing(self, visitor: Visitor) -> str:
        """A name and what that person is doing, such as "Ada (playing)"."""
        if isinstance(visitor.place, SharedTable):
            activity = "playing" if visitor.login in visitor.place.owners else "watching"
        elif visitor.place:
            activity = "seated"
        elif visitor.is_busy:
            activity = "with the bots"
        else:
            return visitor.name
        return f"{visitor.name} ({activity})"

    @property
    def playing(self) -> list[Visitor]:
        return [
            visitor
            for visitor in self.visitors.values()
            if visitor.is_busy or isinstance(visitor.place, SharedTable)
        ]

    @property
    def is_crowded(self) -> bool:
        return len(self.playing) > self.limits.guests_with_motion

    # Talk

    def talk_for(self, visitor: Visitor) -> deque[Said]:
        return visitor.place.talk if visitor.place else self.talk

    def say(self, visitor: Visitor, text: str) -> None:
        """Adds a remark to the talk where the guest is. Raises a Refusal."""
        text = one_line(text, LONGEST_REMARK)
        if not text:
            return
        if not self._voices[visitor.login].spend():
            raise Refusal("Let the others get a word in: wait a moment, and say it again.")
        add_remark(self.talk_for(visitor), text, visitor)
        if isinstance(visitor.place, SharedTable):
            visitor.place.save_notes()
            visitor.place.announce()
        self.announce()

    # A guest's matches

    def tables_of(self, visitor: Visitor) -> list[SharedTable]:
        return [table for table in self.tables if table.has_seat_for(visitor.login)]

    def describe(self, table: SharedTable, visitor: Visitor) -> str:
        summary = table.summary
        you = visitor.login
        return f"{summary.title}, {summary.progress(you)}: {summary.standings(you)}"

    def finished_of(self, login: str) -> list[SharedLog]:
        """The finished matches in which a guest had a seat, the latest first."""
        return [
            saved
            for saved in self.finished
            if any(seat.guest == login for seat in saved.summary.seats)
        ]

    def matches_of(self, visitor: Visitor) -> list[SharedLog]:
        return [*map(shared_log, self.tables_of(visitor)), *self.finished_of(visitor.login)]


def _would_come_back(visitor: Visitor, table: SharedTable) -> bool:
    """Whether a guest whose connection has ended probably meant to stay at the table.

    Hanging up is the usual way to leave a table by turns, unless it is one's own move.
    """
    seat = table.owners.get(visitor.login)
    return seat is not None and (not table.is_by_turns or seat in table.awaited)
