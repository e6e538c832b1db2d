"""Line mode from start to exit, at this keyboard or for a guest.

The menu, the replay and the lobby are imported when they are used, so that a match starts quickly.
"""

import asyncio
import sys
from contextlib import closing

from parlour.core.errors import ParlourError, Refusal
from parlour.core.match import Match
from parlour.core.text import command_line, listed
from parlour.plain.chosen import Chosen, start_match
from parlour.plain.console import Console, Leave, OwnConsole
from parlour.plain.faults import offer_salvage
from parlour.plain.sitting import Sitting
from parlour.plain.table_commands import LeftTable, TableCommands
from parlour.play.account import Account, Presence
from parlour.play.offers import OfferKind
from parlour.play.participant import participant_at
from parlour.play.playhead import playhead_for
from parlour.play.table import Table
from parlour.store import crash
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.preferences.choices import PAUSES, Pace

_INTERRUPTED = 130
_YES_TO_A_REMATCH = ("a", "y", "yes")


def run(start: Chosen, *, pace: Pace | None = None) -> int:
    """Runs line mode on this process's own terminal or pipes, and returns the exit code."""
    console = OwnConsole()
    account = Account()
    if problem := account.settings_file.problem:
        console.warn(problem)
    usual_pause = account.pause() if console.is_terminal else 0
    lines = LineMode(console, account, PAUSES[pace] if pace else usual_pause)
    try:
        # Not asyncio.run, whose handler for Ctrl+C would leave a read of the keyboard waiting.
        with closing(asyncio.new_event_loop()) as loop:
            return loop.run_until_complete(lines.play_alone(start))
    except Leave:
        lines.say_goodbye()
        return 0
    except KeyboardInterrupt:
        lines.say_goodbye()
        return _INTERRUPTED
    except (ParlourError, OSError):
        raise
    except Exception as error:
        print(crash.report(error, lines.table.path if lines.table else None), file=sys.stderr)
        return 1


class LineMode:
    """Goes between the menu, the tables and the replays, on any `Console`."""

    def __init__(self, console: Console, account: Account, pause: float) -> None:
        self._console = console
        self._account = account
        self._pause = pause
        self.table: Table | None = None
        """The unfinished match of the player's own that is being played."""
        self._just_played: TableCommands | None = None
        """What can be done with the match of their own that has just ended."""
        self._wants_the_menu = False

    async def play_alone(self, start: Chosen) -> int:
        """Opens what the command line named, or else the menu. Returns the exit code.

        Raises Leave.
        """
        if start is not None:
            code = await self._open(start)
            await self._offer_endings()
            if not self._wants_the_menu:
                return code
        while True:
            await self.offer_menu()

    async def _offer_endings(self) -> None:
        """After a match that the command line named, Enter ends the program."""
        while commands := self._just_played:
            others = [
                word
                for word in commands.listed()
                if word not in (OfferKind.REMATCH, OfferKind.LEAVE)
            ]
            self._console.say(
                f"Type again to play again, or {listed(others, 'or')}. Press Enter to leave."
            )
            line = await self._console.ask(">")
            if line.lower() in _YES_TO_A_REMATCH:
                line = OfferKind.REMATCH
            try:
                if not await commands.obeys(line):
                    return
            except Refusal as refusal:
                self._console.refuse(refusal)
            except LeftTable as left:
                self._just_played = None
                await self.follow(left)

    async def attend_venue(self, presence: Presence) -> None:
        """Runs a guest's whole visit. Raises Leave."""
        from parlour.plain.lobby import GuestLines

        await GuestLines(self._console, self._account, presence, self).attend()

    async def offer_menu(self) -> None:
        """Shows the menu once, and returns when whatever was chosen is over."""
        from parlour.plain.menu import Menu

        try:
            await self._open(await Menu(self._console, self._account).choose(self._just_played))
        except (BadLog, NotSaved, Refusal) as error:
            self._console.say(self._account.explain(error))
        self._console.say("")

    async def _open(self, start: Chosen) -> int:
        """Plays, replays or salvages a match, and then any that follows from it."""
        if isinstance(start, Ledger):
            await self._play(start)
            return 0
        if isinstance(start, BadLog):
            match = await offer_salvage(self._console, self._account, start)
            if match is None:
                return 1
        elif isinstance(start, Match):
            from parlour.plain.replay import Replay

            head = playhead_for(self._account, start)
            match = await Replay(self._console, head, self._account).watch()
        else:
            return 0
        if match is not None:
            await self._play(await start_match(self._account, match))
        return 0

    async def follow(self, left: LeftTable) -> None:
        """Goes where a player who has left a table wants to go."""
        if left.next_match is None:
            self._wants_the_menu = True
        else:
            await self._play(await start_match(self._account, left.next_match))

    async def _play(self, ledger: Ledger) -> None:
        account = self._account
        if ledger.warning:
            self._console.warn(account.explain(ParlourError(ledger.warning)))
        self.table = Table(ledger, lambda: self._pause, is_served=account.is_guest)
        self._just_played = None
        me = participant_at(self.table, account)
        self._set_busy(True)
        try:
            await Sitting(self._console, account, me).play()
        except LeftTable as left:
            self.table = None
            await self.follow(left)
            return
        finally:
            self._set_busy(False)
        self.table = None
        if me.seats:
            self._just_played = TableCommands(self._console, account, me)

    def _set_busy(self, is_busy: bool) -> None:
        if presence := self._account.presence:
            presence.venue.set_busy(presence.visitor, is_busy)

    def say_goodbye(self) -> None:
        if self.table is not None:
            command = command_line("parlour", "resume", "--plain", self.table.path)
            self._console.say_exactly(f"The match is saved. To go on with it: {command}")
