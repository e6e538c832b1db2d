"""Plain mode from start to exit."""

import shlex
import sys

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.plain.console import Console, Leave
from parlour.plain.faults import offer_salvage
from parlour.plain.menu import Menu
from parlour.plain.replay import Replay
from parlour.plain.sitting import Sitting
from parlour.store import crash
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.preferences.choices import PAUSES, Pace
from parlour.store.preferences.settings import SettingsFile
from parlour.store.saves import Saves


def run(start: Ledger | Match | BadLog | None, *, pace: Pace | None = None) -> int:
    """None is the menu, a Ledger is played, a Match is replayed, and a BadLog may be salvaged."""
    visit = _Visit(pace)
    try:
        if start is not None:
            return visit.open(start)
        while True:
            visit.offer_menu()
    except Leave:
        visit.say_goodbye()
        return 0
    except KeyboardInterrupt:
        visit.say_goodbye()
        return 130
    except (ParlourError, OSError):
        raise
    except Exception as error:
        print(crash.report(error, visit.table.path if visit.table else None), file=sys.stderr)
        return 1


class _Visit:
    def __init__(self, pace: Pace | None) -> None:
        self._console, self._saves, stored = Console(), Saves.of_user(), SettingsFile.of_user()
        self._name = stored.settings.name
        self._pause = PAUSES[pace or (stored.settings.pace if self._console.is_terminal else "instant")]
        self.table: Ledger | None = None
        if stored.problem:
            print(stored.problem, file=sys.stderr)

    def offer_menu(self) -> None:
        try:
            if (chosen := Menu(self._console, self._saves, self._name).choose()) is not None:
                self.open(chosen)
        except (BadLog, NotSaved) as error:
            self._console.say(str(error))
        self._console.say("")

    def open(self, start: Ledger | Match | BadLog) -> int:
        if isinstance(start, BadLog):
            salvaged = offer_salvage(self._console, start, self._saves)
            return 1 if salvaged is None else self.open(salvaged)
        if isinstance(start, Match):
            branched = Replay(self._console, start, self._name).watch()
            return 0 if branched is None else self.open(Ledger.start(branched, self._saves))
        if start.warning:
            print(start.warning, file=sys.stderr)
        self.table = start
        Sitting(self._console, start, self._pause).play()
        self.table = None
        return 0

    def say_goodbye(self) -> None:
        if self.table is not None:
            command = f"parlour resume --plain {shlex.quote(str(self.table.path))}"
            self._console.say_exactly(f"The match is saved. To go on with it: {command}")
