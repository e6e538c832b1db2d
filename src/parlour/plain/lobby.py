"""A guest's visit in line mode: it follows them between the lobby and the shared tables."""

from contextlib import suppress
from typing import Protocol

from parlour.core.errors import Refusal
from parlour.plain.company import WELCOME, Company, Moved
from parlour.plain.console import Console, Leave
from parlour.plain.gathering import GatheringLines
from parlour.plain.sitting import Sitting
from parlour.plain.table_commands import LeftTable, TableCommands
from parlour.play.account import Account, Presence
from parlour.play.gathering import Gathering
from parlour.play.my_matches import shared_rows, worded
from parlour.play.participant import participant_at
from parlour.play.shared_table import SharedTable
from parlour.play.standings import tally


class OwnPlay(Protocol):
    """The part of line mode that is the same with no server: the menu, and one's own matches."""

    async def offer_menu(self) -> None: ...

    async def follow(self, left: LeftTable) -> None: ...


class GuestLines:
    def __init__(
        self, console: Console, account: Account, presence: Presence, own_play: OwnPlay
    ) -> None:
        self._console = console
        self._account = account
        self._presence = presence
        self._venue = presence.venue
        self._visitor = presence.visitor
        self._own_play = own_play
        self._company = Company(console, account, presence)

    async def attend(self) -> None:
        """Goes on until the guest quits, which raises Leave."""
        console = self._console
        console.surroundings = self._company
        console.say(f"Welcome, {self._visitor.name}.", WELCOME)
        if self._visitor.place:
            self._tell_of_matches()
        self._venue.listeners.append(console.wake)
        try:
            while True:
                self._company.arrive()
                with suppress(Moved):
                    await self._attend_place()
        finally:
            self._venue.listeners.remove(console.wake)

    def _tell_of_matches(self) -> None:
        """For a guest whose login has led straight back to a table, past the menu's list."""
        matches = worded(shared_rows(self._venue, self._visitor.login))
        if len(matches) > 1:
            self._console.say("Your shared matches:", *(f"{text.line}." for text in matches))

    async def _attend_place(self) -> None:
        place = self._visitor.place
        try:
            if isinstance(place, SharedTable):
                await self._attend_table(place)
            elif isinstance(place, Gathering):
                await GatheringLines(self._console, self._presence, place).attend()
            else:
                await self._own_play.offer_menu()
        except Refusal as refusal:
            self._console.refuse(refusal)

    async def _attend_table(self, table: SharedTable) -> None:
        me = participant_at(table, self._account)
        sitting = Sitting(self._console, self._account, me)
        try:
            await sitting.play()
            if wins := tally(self._venue.finished):
                self._console.say(wins)
            while self._visitor.place is table:
                await self._offer_endings(sitting, TableCommands(self._console, self._account, me))
        except Leave:
            sitting.note_all_seen()
            raise
        except LeftTable as left:
            # A replay at this table has led to a match of the guest's own.
            self._venue.move(self._visitor, None)
            self._company.arrive()
            await self._own_play.follow(left)

    async def _offer_endings(self, sitting: Sitting, commands: TableCommands) -> None:
        chosen = await self._console.choose(
            "What now?", commands.listed(), has_default=False, unlisted=commands.every_word()
        )
        sitting.note_all_seen()
        try:
            await commands.obeys(chosen)
        except Refusal as refusal:
            self._console.refuse(refusal)
