"""Who is playing: their settings and saves, what they may do, and the venue they are in.

Each part is loaded when it is first used, so that the home screen is painted before any of it.
"""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from parlour.core.errors import ParlourError
from parlour.play.background import BLOCKING_WORK, COACH, off_the_loop
from parlour.play.visitor import Visitor
from parlour.store.folders import cache_folder, config_folder, data_folder
from parlour.store.preferences.choices import PAUSES

if TYPE_CHECKING:
    from parlour.core.match import Match
    from parlour.play.venue import Venue
    from parlour.store.ledger import Ledger
    from parlour.store.log.errors import BadLog
    from parlour.store.preferences.mixes import Mixes
    from parlour.store.preferences.settings import SettingsFile
    from parlour.store.saves import Saves
    from parlour.store.summary import Summary

T = TypeVar("T")


class Presence(NamedTuple):
    """A person in a venue, for as long as they are connected."""

    venue: "Venue"
    visitor: Visitor


class Login(Protocol):
    """What a guest can change about their login. Each method may block, or raise a ParlourError."""

    def rename(self, name: str) -> None: ...

    def change_password(self, password: str | None) -> str:
        """Sets the password, or makes one up if given none, and returns it."""

    def add_key(self, text: str) -> str:
        """Adds a public key, and returns its fingerprint."""

    @property
    def is_notified(self) -> bool | None:
        """Whether they are told of their turn. None if the host has set no way to tell them."""

    def set_notified(self, wanted: bool) -> None: ...


class Account:
    """The account of the person at this keyboard. `GuestAccount` is the subclass for a guest."""

    is_guest = False
    """A guest may never name or be shown a path, and shares the process with others."""
    login: Login | None = None
    file_mode = 0o666

    def __init__(self) -> None:
        self.folder = data_folder()
        self.config = config_folder()
        self._cache = cache_folder()
        self.settings_path = self.config / "settings.toml"
        self.presence: Presence | None = None
        """Set while they are a guest, or are hosting."""

    @cached_property
    def settings_file(self) -> "SettingsFile":
        from parlour.store.preferences.settings import SettingsFile

        return SettingsFile(self.settings_path)

    @cached_property
    def saves(self) -> "Saves":
        from parlour.store.saves import Saves

        return Saves(self.folder / "matches", self._cache, self.file_mode)

    @cached_property
    def mixes(self) -> "Mixes":
        from parlour.store.preferences.mixes import FILE_NAME, Mixes

        return Mixes(self.config / FILE_NAME)

    @property
    def name(self) -> str:
        return self.settings_file.settings.name

    @property
    def guest(self) -> str | None:
        """The login that marks their seats at shared tables."""
        return self.presence.visitor.login if self.presence else None

    def pause(self) -> float:
        return PAUSES[self.settings_file.settings.pace]

    def you_in(self, summary: "Summary") -> str | None:
        """What a summary knows this person by: their login if it is shared, and else their name."""
        return self.guest if any(seat.guest for seat in summary.seats) else self.name

    def start(self, match: "Match") -> "Ledger":
        """Begins the log of a match of their own. Raises a ParlourError."""
        from parlour.store.ledger import Ledger

        return Ledger.start(match, self.saves)

    def resume(self, path: Path) -> "Ledger | BadLog":
        """Opens a log to go on with it.

        If it is damaged, this returns the damage when part of the match can be salvaged, and
        raises it when none can.
        """
        from parlour.store.ledger import Ledger
        from parlour.store.log.errors import BadLog

        try:
            return Ledger.resume(path, self.saves)
        except BadLog as damage:
            if not damage.has_header:
                raise
            return damage

    def explain(self, error: ParlourError) -> str:
        """As much of an error's message as this person may read."""
        return str(error)

    async def run_blocking(self, work: Callable[[], T]) -> T:
        """Runs something that reads or writes a file, or thinks, while its player waits.

        Guests share one thread for it, so that none can stall the tables. Each waits for the
        result, so none has more than one job in the queue.
        """
        return await off_the_loop(BLOCKING_WORK, work) if self.is_guest else work()

    def coach_workers(self) -> Executor:
        return COACH

    async def coached(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs a review or other long work. It may go to another process, so it must pickle."""
        return await off_the_loop(self.coach_workers(), partial(work, *arguments))
