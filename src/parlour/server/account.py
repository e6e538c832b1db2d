"""A guest's account: folders of their own, a share of the machine, and no sight of its files."""

from collections.abc import Callable
from functools import partial
from typing import Any

from parlour.core.errors import ParlourError, Refusal
from parlour.core.match import Match
from parlour.play.account import Account, Login, T
from parlour.play.background import SMALL_FILES, write_to_journal
from parlour.play.limits import Limits
from parlour.server.folder import PRIVATE_FILE, PRIVATE_FOLDER, ServerFolder
from parlour.server.guests import Guest
from parlour.server.reviewer import run_in_reviewer
from parlour.store.files import make_folder
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.preferences.settings import SettingsFile


class _GuestSettingsFile(SettingsFile):
    """Writes in the background, so that a slow disk stalls no table."""

    def _write(self, changes: dict[str, Any]) -> None:
        SMALL_FILES.submit(self._write_now, changes)

    def _write_now(self, changes: dict[str, Any]) -> None:
        try:
            super()._write(changes)
        except (ParlourError, OSError, ValueError) as error:
            write_to_journal(f"{self.path} was not saved: {error}")


class GuestAccount(Account):
    is_guest = True
    file_mode = PRIVATE_FILE

    def __init__(
        self, guest: Guest, folder: ServerFolder, limits: Limits, login: Login | None = None
    ) -> None:
        """Call this in the thread that writes settings, so that it reads any change on its way."""
        super().__init__()
        self.folder = folder.home_of(guest.login)
        self.config = self.folder
        self._cache = self.folder
        make_folder(self.folder, PRIVATE_FOLDER)
        self.settings_path = folder.settings_of(guest.login)
        self.settings_file = _GuestSettingsFile(self.settings_path, PRIVATE_FILE)
        self.login = login
        self._guest = guest
        self._limits = limits
        self._server_folder = folder.path

    @property
    def name(self) -> str:
        return self.presence.visitor.name if self.presence else self._guest.display_name

    def start(self, match: Match) -> Ledger:
        if not match.people:
            raise Refusal("On a server, someone must sit at the table: bots do not play alone.")
        files = self.saves.files()
        size = sum(file.size for file in files)
        if len(files) >= self._limits.own_matches or size >= self._limits.own_bytes:
            advice = "Delete some, under Saved matches."
            raise Refusal(f"Your saved matches fill your share of the server. {advice}")
        return super().start(match)

    def explain(self, error: ParlourError) -> str:
        if isinstance(error, BadLog | NotSaved) or str(self._server_folder) in str(error):
            write_to_journal(f"For {self.name}: {error}")
            return "The server could not read or write that file. The host's log says why."
        return str(error)

    async def coached(self, work: Callable[..., T], *arguments: Any) -> T:
        return await run_in_reviewer(partial(work, *arguments))
