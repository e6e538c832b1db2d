"""The server's own folder, apart from the host's saves and closed to other users."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from parlour.core.errors import ParlourError
from parlour.store.files import make_folder
from parlour.store.folders import data_folder
from parlour.store.log.errors import NotSaved
from parlour.store.log.lock import locked
from parlour.store.saves import Saves

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


class ServerFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "server"
        self.guest_list = self.path / "guests.json"
        self.host_key = self.path / "host-key"
        self.address = self.path / "address.json"
        self.matches = self.path / "matches"
        self._settings, self._homes = self.path / "settings", self.path / "guests"

    def prepare(self) -> None:
        """Also closes what a backup or a copy has left open."""
        for folder in (self.path, self.matches, self._settings, self._homes):
            make_folder(folder, PRIVATE_FOLDER)
            folder.chmod(PRIVATE_FOLDER)
            for entry in os.scandir(folder):
                if entry.is_file(follow_symlinks=False) and entry.stat().st_mode & 0o077:
                    os.chmod(entry, PRIVATE_FILE)

    def saves(self) -> Saves:
        return Saves(self.matches, self.path, PRIVATE_FILE)

    def settings_of(self, guest: str) -> Path:
        return self._settings / f"{self.home_of(guest).name}.toml"

    def home_of(self, guest: str) -> Path:
        """For the guest's own matches, which nobody else is shown."""
        return self._homes / f"guest-{quote(guest, safe='')[:200]}"


@contextmanager
def only_process(lock: Path, otherwise: str) -> Iterator[None]:
    lock.touch(PRIVATE_FILE)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lock))
        except NotSaved:
            raise ParlourError(otherwise) from None
        yield
