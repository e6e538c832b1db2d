"""The server's own folder, apart from the host's saves and closed to other users."""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from parlour.core.errors import ParlourError
from parlour.store.files import make_folder
from parlour.store.folders import data_folder
from parlour.store.log.errors import NotSaved
from parlour.store.log.lock import locked
from parlour.store.saves import Saves

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_OPEN_TO_OTHERS = 0o077
_LONGEST_FILE_NAME = 200


class ServerFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "server"
        self.guest_list = self.path / "guests.json"
        self.host_key = self.path / "host-key"
        self.address = self.path / "address.json"
        self.journal = self.path / "journal.txt"
        self.lock = self.path / "serve.lock"
        self.matches = self.path / "matches"
        self._settings = self.path / "settings"
        self._homes = self.path / "guests"

    def prepare(self) -> None:
        """Makes the folders, and closes to other users whatever a backup or a copy left open."""
        for folder in (self.path, self.matches, self._settings, self._homes):
            make_folder(folder, PRIVATE_FOLDER)
            folder.chmod(PRIVATE_FOLDER)
            for entry in os.scandir(folder):
                if entry.is_file(follow_symlinks=False) and entry.stat().st_mode & _OPEN_TO_OTHERS:
                    os.chmod(entry, PRIVATE_FILE)

    def saves(self) -> Saves:
        return Saves(self.matches, self.path, PRIVATE_FILE)

    def settings_of(self, login: str) -> Path:
        return self._settings / f"{_file_name(login)}.toml"

    def home_of(self, login: str) -> Path:
        """The folder for a guest's own matches, which nobody else is shown."""
        name = _file_name(login)
        if name.endswith("."):
            # Windows drops a last dot, so "Jr." and "Jr" would share a folder.
            name = name.removesuffix(".") + "%2E"
        return self._homes / name

    def rename_old_homes(self, logins: Collection[str]) -> None:
        """Moves the folders that releases before 1.2 named with a last dot.

        One that two guests shared on Windows stays with the guest whose name has no dot.
        """
        homes = [self.home_of(login) for login in logins]
        for login in logins:
            old = self._homes / _file_name(login)
            if self.home_of(login).exists() or not old.exists():
                continue
            if not any(home.exists() and home.samefile(old) for home in homes):
                old.rename(self.home_of(login))


def _file_name(login: str) -> str:
    return "guest-" + quote(login, safe="")[:_LONGEST_FILE_NAME]


@contextmanager
def only_process(lock: Path, otherwise: str) -> Iterator[None]:
    """Holds a lock file. If another process has it, raises a ParlourError that says `otherwise`."""
    lock.touch(PRIVATE_FILE)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lock))
        except NotSaved:
            raise ParlourError(otherwise) from None
        yield
