"""Everything that an evening shares: who is here, the tables, the talk, and the matches that are over."""

import time
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from parlour.core.errors import ParlourError, Refusal
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.core.text import counted, listed, person, printable
from parlour.play.background import BLOCKING_WORK, LOG_WRITERS, note, off_the_loop, spawn
from parlour.play.gathering import Gathering, TablePlan
from parlour.play.limits import Allowance, Limits
from parlour.play.shared_table import Request, SharedTable
from parlour.play.visitor import LONGEST_REMARK, Place, Said, Visitor, new_talk
from parlour.store.index import SavedFile
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.saves import Saves
from parlour.store.summary import Summary, summary_of

Saved = tuple[SavedFile, Summary]


class Venue:
    def __init__(self, saves: Saves, limits: Limits) -> None:
        self.saves, self.limits = saves, limits
        self.visitors: dict[str, Visitor] = {}
        self.gatherings: list[Gathering] = []
        self.tables: list[SharedTable] = []
        """Every unfinished match, the latest played first."""
        self.finished: list[Saved] = []
        """The latest first."""
        self.unread = 0
        """How many logs `load` has still to read."""
        self.talk = new_talk()
        """The lobby's. Those at a table that is filling share it, so that they can call the others over."""
        self.listeners: list[Callable[[], object]] = []
        self._voices: dict[str, Allowance] = defaultdict(lambda: Allowance(limits.talk))
        self._dropped_at: dict[str, SharedTable] = {}
        self._next_matches: WeakKeyDictionary[SharedTable, Gathering] = WeakKeyDictionary()

    async def load(self) -> None:
        """The latest first, while guests may already come in. A damaged log is left as it is."""
        files = await off_the_loop(BLOCKING_WORK, self.saves.files)
        self.unread, known = len(files), set[str | None]()
        for file in files:
            summary, ledger = await off_the_loop(BLOCKING_WORK, lambda file=file: self._read(file))  # type: ignore[misc]
            self.unread -= 1
            # A match that moved to a new log may have left its old one behind.
            if summary.id is None or summary.id not in known:
                known.add(summary.id)
                if ledger:
                    self.tables.append(SharedTable(ledger, self.limits, self._round_changed))
                elif summary.winners:
                    self.finished.append((file, summary))
            if ledger or not self.unread % 25:
                self.announce()
        await off_the_loop(BLOCKING_WORK, lambda: self.saves.index.save(files))

    def _read(self, file: SavedFile) -> tuple[Summary, Ledger | None]:
        summary = self.saves.index.get(file)
        try:
            ledger = None if summary.winners else Ledger.resume(file.path, self.saves)
        except BadLog as damage:
            note(f"Not resumed: {damage}")
            return summary, None
        with suppress(OSError, ValueError):
            if ledger:  # 1.0 listed those who had left in a file beside the log.
                ledger.notes.left_by.update(
                    file.path.with_suffix(".given-up").read_text("utf-8").split()
                )
        return summary, ledger

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def arrive(self, visitor: Visitor) -> None:
        """Puts the guest back where their last connection was."""
        self._call(visitor, visitor.name)
        stale, self.visitors[visitor.login] = self.visitors.get(visitor.login), visitor
        place = stale.place if stale else self._dropped_at.pop(visitor.login, None)
        if place and (stale or place in self.tables):
            self.move(visitor, place)
        if stale:
            stale.end("You have logged in somewhere else, so this connection is closed.")
        self.announce()

    def rename(self, visitor: Visitor, name: str) -> None:
        self._call(visitor, name)
        self.announce()

    def _call(self, visitor: Visitor, name: str) -> None:
        """The guest list keeps guests' names apart, but knows nothing of the host's."""
        is_taken = any(person(other.name) == person(name) for other in self.others(visitor))
        visitor.name = f"{name[:20]} {len(self.visitors) + 1}" if is_taken else name

    def depart(self, visitor: Visitor) -> None:
        if self.visitors.get(visitor.login) is visitor:
            if isinstance(visitor.place, SharedTable) and visitor.login in visitor.place.owners:
                self._dropped_at[visitor.login] = visitor.place
            self.move(visitor, None)
            del self.visitors[visitor.login]
            self.announce()

    def move(self, visitor: Visitor, place: Place | None) -> None:
        """Raises a Refusal, and then the guest has not moved."""
        if self.visitors.get(visitor.login) is not visitor or place is visitor.place:
            return
        if place:
            place.enter(visitor)
        left, visitor.place = visitor.place, place
        if left:
            left.leave(visitor)
        if isinstance(left, SharedTable):
            self._seat_latecomer_if_agreed(left)
        self.gatherings = [gathering for gathering in self.gatherings if gathering.guests]
        self.announce()

    def others(self, visitor: Visitor) -> list[Visitor]:
        """Those who are free to play come first."""
        others = (other for other in self.visitors.values() if other.login != visitor.login)
        return sorted(
            others, key=lambda other: (other.place is not None, other.is_busy, other.login)
        )

    def at_leisure(self, visitor: Visitor) -> list[Visitor]:
        """The others who could sit down now."""
        return [other for other in self.others(visitor) if other.place is None]

    def doing(self, visitor: Visitor) -> str:
        """Such as "Ada (playing)"."""
        if isinstance(visitor.place, SharedTable):
            return f"{visitor.name} ({'playing' if visitor.login in visitor.place.owners else 'watching'})"
        return visitor.name + (
            " (seated)" if visitor.place else " (with the bots)" * visitor.is_busy
        )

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

    def talk_for(self, visitor: Visitor) -> deque[Said]:
        return visitor.place.talk if visitor.place else self.talk

    def say(self, visitor: Visitor, text: str) -> None:
        text = printable(unicodedata.normalize("NFC", " ".join(text.split())))
        if len(text) > LONGEST_REMARK:
            raise Refusal(f"That is too long to say: the most is {LONGEST_REMARK} characters.")
        if not text:
            return
        if not self._voices[visitor.login].spend():
            raise Refusal("Let the others get a word in: wait a moment, and say it again.")
        self.talk_for(visitor).append(Said(time.monotonic(), visitor.login, visitor.name, text))
        (visitor.place if isinstance(visitor.place, SharedTable) else self).announce()

    def tables_of(self, visitor: Visitor) -> list[SharedTable]:
        return [table for table in self.tables if visitor.login in table.owners]

    def describe(self, table: SharedTable, visitor: Visitor) -> str:
        summary = summary_of(table.match)
        return f"{summary.title}, {summary.progress(visitor.login)}: {summary.standings(visitor.login)}"

    def matches_of(self, visitor: Visitor) -> list[Saved]:
        unfinished = [_saved(table) for table in self.tables_of(visitor)]
        return unfinished + [
            one
            for one in self.finished
            if any(seat.guest == visitor.login for seat in one[1].seats)
        ]

    def invitation_for(self, visitor: Visitor) -> Gathering | None:
        return next(
            (
                one
                for one in self.gatherings
                if visitor.login in one.invited and not one.is_starting
            ),
            None,
        )

    def answer(self, visitor: Visitor, *, agreed: bool) -> None:
        """To whoever is waiting for this guest's yes or no: a table that has invited them, or a latecomer."""
        if gathering := self.invitation_for(visitor):
            if agreed:
                self.sit_down(visitor, gathering)
            else:
                del gathering.invited[visitor.login]
                self.announce()
        elif (
            isinstance(table := visitor.place, SharedTable)
            and table.request
            and visitor.login in table.owners
        ):
            self._answer_latecomer(visitor, table, table.request, agreed=agreed)
        else:
            raise Refusal("Nobody is waiting for your answer.")

    def check_room_for_a_table(self, visitor: Visitor) -> None:
        if (held := len(self.tables_of(visitor))) >= self.limits.tables_a_guest:
            matches = counted(held, "unfinished match", "unfinished matches")
            raise Refusal(
                f"You have {matches}, which is the limit. Finish one, or give up your seat from its menu."
            )

    def open_table(
        self, visitor: Visitor, plan: TablePlan, after: SharedTable | None = None
    ) -> None:
        """After a match, everyone who was at it is invited. If somebody else has asked first, this joins them."""
        if after and (asked := self._next_matches.get(after)) in self.gatherings and asked:
            self.sit_down(visitor, asked)
            return
        self.check_room_for_a_table(visitor)
        party = self.party_of(after) if after else []
        invited = {other.login: other.name for other in party if other is not visitor}
        gathering = Gathering(plan, invited, self.talk, self.announce)
        self.gatherings.append(gathering)
        if after:
            self._next_matches[after] = gathering
        self.move(visitor, gathering)

    def party_of(self, table: SharedTable) -> list[Visitor]:
        """Whoever is at the table, and those of its players who have gone no further than the lobby."""
        return [
            visitor
            for visitor in self.visitors.values()
            if visitor.place is table or (visitor.place is None and visitor.login in table.owners)
        ]

    def rematch(self, visitor: Visitor, table: SharedTable) -> None:
        match = table.match
        bots = [seat.bot for seat in match.header.seats]
        self.open_table(visitor, TablePlan(match.game, match.header.rules, bots), table)

    def sit_down(self, visitor: Visitor, gathering: Gathering) -> None:
        self.check_room_for_a_table(visitor)
        if gathering not in self.gatherings:
            raise Refusal("That table has no free seat now.")
        self.move(visitor, gathering)

    def start(
        self, visitor: Visitor, gathering: Gathering, failed: Callable[[str], object]
    ) -> None:
        gathering.check_in_charge(visitor)
        match, gathering.is_starting = gathering.dealt(), True

        async def begin() -> None:
            if table := await self._begin(match):
                for guest in list(gathering.guests):
                    self.move(guest, table)
            else:
                gathering.is_starting = False
                failed("The server could not save a new match. Ask the host to look at its disk.")
            self.announce()

        spawn("Starting a match", begin)
        self.announce()

    async def _begin(self, match: Match) -> SharedTable | None:
        try:
            ledger = await off_the_loop(LOG_WRITERS, lambda: Ledger.start(match, self.saves))
        except NotSaved as error:
            note(str(error))
            return None
        note(f"{listed(match.header.names)} began {ledger.path.name}")
        self.tables.insert(0, SharedTable(ledger, self.limits, self._round_changed))
        return self.tables[0]

    def _answer_latecomer(
        self, visitor: Visitor, table: SharedTable, request: Request, *, agreed: bool
    ) -> None:
        if agreed:
            request.agreed.add(table.owners[visitor.login])
            self._seat_latecomer_if_agreed(table)
        else:
            table.request = None
            table.talk.append(
                Said(time.monotonic(), visitor.login, visitor.name, "Not this match. Next time!")
            )
        table.announce()

    def _seat_latecomer_if_agreed(self, table: SharedTable) -> None:
        request = table.request
        if request and table.present <= request.agreed and not table.is_closing:
            table.request = None
            if table.ledger.notes.has_looked or table.match.is_over:
                table.announce()
                return
            table.is_closing = True
            table.stop()
            spawn("Seating a latecomer", lambda: self._seat_latecomer(table, request))

    async def _seat_latecomer(self, old: SharedTable, request: Request) -> None:
        """A header is never rewritten, so the match moves to a new log, in which a bot made the seat's moves so far."""
        await old.until_written()
        visitor, match = request.visitor, old.match
        name = visitor.name if visitor.name not in match.header.names else f"{visitor.name[:20]} 2"
        table = await self._begin(
            match.with_seat(request.seat, Seat(name=name, guest=visitor.login))
        )
        if table is None:
            old.is_closing = False
            for player in old.players.values():
                old.attend(player)
            return
        table.talk, table.ledger.notes = old.talk, old.ledger.notes
        table.stand_ins |= {
            seat: level for seat, level in old.stand_ins.items() if seat != request.seat
        }
        self._dropped_at |= {login: table for login, at in self._dropped_at.items() if at is old}
        for visitor in list(old.visitors.values()):
            self.move(visitor, table)
        await self._remove(old)

    def give_up(self, visitor: Visitor, table: SharedTable) -> None:
        """A bot has the seat from now on. A match that nobody is left to finish is deleted."""
        if table not in self.tables_of(visitor):
            raise Refusal("That match is over.")
        self.move(visitor, None)
        table.give_up(visitor.login)
        if not table.owners:
            spawn("Deleting a match", lambda: self._remove(table))
        self.announce()

    async def _remove(self, table: SharedTable) -> None:
        if table in self.tables:
            self.tables.remove(table)
        self.announce()
        await table.until_written()
        try:
            await off_the_loop(LOG_WRITERS, lambda: self.saves.delete(table.path))
        except ParlourError as error:
            note(str(error))

    def _round_changed(self, table: SharedTable) -> None:
        if table not in self.tables:
            return
        self.tables.remove(table)
        if table.match.is_over:
            note(f"{table.path.name} is over")
            table.stop()
            self.finished.insert(0, _saved(table))
        else:
            self.tables.insert(0, table)
        self.announce()


def _saved(table: SharedTable) -> Saved:
    modified_ns = time.time_ns()
    with suppress(OSError):
        modified_ns = table.path.stat().st_mtime_ns
    return SavedFile(modified_ns, 0, str(table.path)), summary_of(table.match)
