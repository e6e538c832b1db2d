"""Line mode from start to exit, at this keyboard or for a guest."""

import asyncio
import sys
from contextlib import closing, suppress

from parlour.core.errors import ParlourError, Refusal
from parlour.core.match import Match
from parlour.core.text import command_line, counted
from parlour.plain.company import WELCOME, Company, Moved
from parlour.plain.console import Console, Leave, OwnConsole
from parlour.plain.faults import offer_salvage
from parlour.plain.menu import Chosen, Menu
from parlour.plain.position import house_rules
from parlour.plain.replay import Replay
from parlour.plain.sitting import Sitting
from parlour.play.account import Account, Presence
from parlour.play.gathering import Gathering
from parlour.play.playhead import playhead_for
from parlour.play.seating import rematch
from parlour.play.shared_table import SharedTable
from parlour.play.standings import tally
from parlour.play.table import Table
from parlour.store import crash
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.preferences.choices import PAUSES, Pace


def run(start: Chosen, *, pace: Pace | None = None) -> int:
    """None is the menu, a Ledger is played, a Match is replayed, and a BadLog may be salvaged."""
    console, account = OwnConsole(), Account()
    if problem := account.settings_file.problem:
        console.warn(problem)
    lines = LineMode(
        console, account, PAUSES[pace] if pace else account.pause() * console.is_terminal
    )
    try:
        # Not asyncio.run, whose handler for Ctrl+C would leave a read of the keyboard waiting.
        with closing(asyncio.new_event_loop()) as loop:
            return loop.run_until_complete(lines.visitor(start))
    except Leave:
        lines.say_goodbye()
        return 0
    except KeyboardInterrupt:
        lines.say_goodbye()
        return 130
    except (ParlourError, OSError):
        raise
    except Exception as error:
        print(crash.report(error, lines.table.path if lines.table else None), file=sys.stderr)
        return 1


class LineMode:
    def __init__(self, console: Console, account: Account, pause: float) -> None:
        self._console, self._account, self._pause = console, account, pause
        self._menu = Menu(console, account)
        self.table: Table | None = None
        """The unfinished match of the player's own."""
        self._just_played: Match | None = None

    async def visitor(self, start: Chosen) -> int:
        """The exit code. Raises Leave."""
        while start is None:
            await self._offer_menu()
        code = await self._open(start)
        while (match := self._just_played) and match.people:
            self._console.say("Type again to play again, or press Enter to leave.")
            if (await self._console.ask(">")).lower() not in (
                "again",
                "a",
                "yes",
                "y",
                "play again",
            ):
                break
            await self._open(await self._menu.start(rematch(match)))
        return code

    async def attend_venue(self, presence: Presence) -> None:
        """A guest's whole evening. Raises Leave."""
        console, visitor = self._console, presence.visitor
        console.surroundings = company = Company(console, self._account, presence)
        console.say(f"Welcome, {visitor.name}.", WELCOME)
        presence.venue.listeners.append(console.wake)
        try:
            while True:
                company.arrive()
                with suppress(Moved):
                    await self._attend(presence)
        finally:
            presence.venue.listeners.remove(console.wake)

    async def _attend(self, presence: Presence) -> None:
        place = presence.visitor.place
        try:
            if isinstance(place, SharedTable):
                await Sitting(self._console, self._account, place).play()
                await self._after_the_match(presence, place)
            elif isinstance(place, Gathering):
                await self._gather(presence, place)
            else:
                await self._offer_menu()
        except Refusal as refusal:
            self._console.refuse(refusal)

    async def _gather(self, presence: Presence, gathering: Gathering) -> None:
        console, seats, game = self._console, len(gathering.chairs), gathering.game
        console.say(
            f"A table of {game.title} for {counted(seats, 'player')}, {game.engine.goal(gathering.rules)}.",
            house_rules(gathering.rules, seats),
        )
        while True:
            is_in_charge = presence.visitor in gathering.guests[:1]
            how = (
                "Type deal to begin"
                if is_in_charge
                else f"{gathering.guests[0].name} will deal. Wait"
            )
            console.say(f"{gathering.missing or ''} {how}, or type lobby to get up.".strip())
            if (await console.ask(">")).lower() != "deal":
                continue
            gathering.check_in_charge(presence.visitor)
            ways = {
                "wait": "keep the seats for them",
                "deal": "deal now, and let bots take the free seats",
            }
            if not gathering.missing or await console.choose(gathering.missing, ways) == "deal":
                presence.venue.start(presence.visitor, gathering, console.say)
                await console.listen(">", lambda: not gathering.is_starting)

    async def _after_the_match(self, presence: Presence, table: SharedTable) -> None:
        venue, visitor = presence
        self._console.say(*filter(None, [tally(venue.finished)]))
        ways = {
            "again": "a rematch, for everyone here",
            "another": "same people, another game",
            "leave": "to the lobby",
        }
        way = await self._console.choose("What now?", ways)
        if way == "again":
            venue.rematch(visitor, table)
        elif way == "another":
            await self._menu.open_table(presence, table)
        else:
            venue.move(visitor, None)

    async def _offer_menu(self) -> None:
        try:
            await self._open(await self._menu.choose(self._just_played))
        except (BadLog, NotSaved, Refusal) as error:
            self._console.say(self._account.explain(error))
        self._console.say("")

    async def _open(self, start: Chosen) -> int:
        console, account, match = self._console, self._account, None
        if isinstance(start, BadLog):
            if (match := await offer_salvage(console, account, start)) is None:
                return 1
        elif isinstance(start, Match):
            match = await Replay(console, playhead_for(account, start), account).watch()
        elif start is not None:
            if start.warning:
                console.warn(account.explain(ParlourError(start.warning)))
            await self._play(Table(start, lambda: self._pause, is_served=account.is_guest))
        return await self._open(await self._menu.start(match)) if match else 0

    async def _play(self, table: Table) -> None:
        presence, self.table, self._just_played = self._account.presence, table, None
        if presence:
            presence.visitor.is_busy = True
        try:
            await Sitting(self._console, self._account, table).play()
        finally:
            if presence:
                presence.visitor.is_busy = False
        self.table, self._just_played = None, table.match

    def say_goodbye(self) -> None:
        if self.table is not None:
            command = command_line("parlour", "resume", "--plain", self.table.path)
            self._console.say_exactly(f"The match is saved. To go on with it: {command}")
