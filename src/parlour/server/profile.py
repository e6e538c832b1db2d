"""A guest's settings, read and written away from the loop."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.server.background import SETTINGS_KEEPER, off_the_loop
from parlour.server.folder import PRIVATE_FILE
from parlour.store.preferences.settings import SettingsFile
from parlour.tui.look import Look
from parlour.tui.profile import Profile
from parlour.tui.terminal import Terminal


class _GuestSettingsFile(SettingsFile):
    def __init__(self, path: Path, not_saved: Callable[[str], object]) -> None:
        super().__init__(path, PRIVATE_FILE)
        self._not_saved = not_saved

    def _write(self, changes: dict[str, Any]) -> None:
        SETTINGS_KEEPER.submit(self._write_now, changes)

    def _write_now(self, changes: dict[str, Any]) -> None:
        try:
            super()._write(changes)
        except (ParlourError, OSError, ValueError) as error:
            self._not_saved(f"{self.path} was not saved: {error}")


class GuestProfile(Profile):
    def __init__(self, path: Path, terminal: Terminal) -> None:
        super().__init__(path, terminal, mode=PRIVATE_FILE)
        self.not_saved: Callable[[str], object] = self.problems.append
        """Called from a thread."""
        self._first_look = self.look()

    @classmethod
    async def load(cls, path: Path, terminal: Terminal) -> "GuestProfile":
        """In the thread that writes settings, so that it follows any change still on its way to the disk."""
        return await off_the_loop(SETTINGS_KEEPER, lambda: cls(path, terminal))

    @cached_property
    def _file(self) -> SettingsFile:
        file = _GuestSettingsFile(self._path, lambda problem: self.not_saved(problem))
        self.problems += filter(None, [file.problem])
        return file

    def first_look(self) -> Look:
        return self._first_look
