"""A guest's account: folders of their own, a share of the machine, and no sight of its files."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from parlour.core.errors import ParlourError, Refusal
from parlour.core.match import Match
from parlour.play.account import Account, Login, T
from parlour.play.background import SMALL_FILES, note
from parlour.play.limits import Limits
from parlour.server.folder import PRIVATE_FILE, PRIVATE_FOLDER, ServerFolder
from parlour.server.guests import Guest
from parlour.store.files import make_folder
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved
from parlour.store.preferences.settings import SettingsFile


class _GuestSettingsFile(SettingsFile):
    def _write(self, changes: dict[str, Any]) -> None:
        SMALL_FILES.submit(self._write_now, changes)

    def _write_now(self, changes: dict[str, Any]) -> None:
        try:
            super()._write(changes)
        except (ParlourError, OSError, ValueError) as error:
            note(f"{self.path} was not saved: {error}")


class GuestAccount(Account):
    is_guest = True
    file_mode = PRIVATE_FILE

    def __init__(self, guest: Guest, folder: ServerFolder, limits: Limits, login: Login) -> None:
        """Reads the settings, so it belongs in the thread that writes them, behind any change on its way."""
        super().__init__()
        self.folder = self.config = self._cache = folder.home_of(guest.login)
        make_folder(self.folder, PRIVATE_FOLDER)
        self.settings_path = folder.settings_of(guest.login)
        self.settings_file = _GuestSettingsFile(self.settings_path, PRIVATE_FILE)
        self.login, self._guest, self._limits = login, guest, limits

    @property
    def name(self) -> str:
        return self.presence.visitor.name if self.presence else self._guest.name

    def start(self, match: Match) -> Ledger:
        if not match.people:
            raise Refusal("On a server, someone must sit at the table: bots do not play alone.")
        files = self.saves.files()
        if (
            len(files) >= self._limits.own_matches
            or sum(file.size for file in files) >= self._limits.own_bytes
        ):
            raise Refusal(
                "Your saved matches fill your share of the server. Delete some, under Saved matches."
            )
        return super().start(match)

    def explain(self, error: ParlourError) -> str:
        if isinstance(error, BadLog | NotSaved) or str(Path(self.folder).parents[1]) in str(error):
            note(f"For {self.name}: {error}")
            return "The server could not read or write that file. The host's log says why."
        return str(error)

    def coach_workers(self) -> Executor:
        return _reviewer()

    async def coached(self, work: Callable[..., T], *arguments: Any) -> T:
        with suppress(BrokenExecutor):
            return await super().coached(work, *arguments)
        _reviewer.cache_clear()
        return await super().coached(work, *arguments)


@cache
def _reviewer() -> Executor:
    """One process for every guest's reviews. A thread would take half of the interpreter from the tables."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_reviewer)


def _start_reviewer() -> None:
    def leave_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=leave_with_the_server, daemon=True).start()
