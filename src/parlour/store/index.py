"""A cache of what was worked out from each log. It can be deleted, or damaged, at any time."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from parlour import __version__
from parlour.store.files import write_whole

M = TypeVar("M", bound=BaseModel)
Progress = Callable[[int, int], object]
"""Called whenever a log had to be read, with how many files have been reached and of how many."""

_READ_BETWEEN_SAVES = 50
"""So that rebuilding a large index is not all lost to a player who leaves early."""


class SavedFile(NamedTuple):
    """A log as the file system describes it. The newer of two sorts last."""

    modified_ns: int
    size: int
    location: str
    changed_ns: int = 0
    """Also moves when a file is made readable, or is replaced by a copy that keeps its date."""

    @property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def stamp(self) -> str:
        """Text that changes whenever the file does."""
        return f"{self.modified_ns} {self.size} {self.changed_ns}"


class Index(Generic[M]):
    """One value for each log, kept until the log changes or Parlour's version does."""

    def __init__(
        self, path: Path, model: type[M], work_out: Callable[[Path], M] | None = None
    ) -> None:
        """Without `work_out`, values can only be added with `put`."""
        self._path = path
        self._model = model
        self._work_out = work_out
        self._edition = " ".join([__version__, *model.model_fields])
        self._has_changed = False
        self._entries: dict[str, Any] = {}
        """By location. A value stays as JSON text until it is asked for, to keep starts quick."""
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            self._entries = dict(json.loads(path.read_bytes())[self._edition])

    def known(self, file: SavedFile) -> M | None:
        """The cached value, unless the log has changed since."""
        with suppress(ValueError, TypeError, KeyError):
            entry = self._entries[file.location]
            if entry["stamp"] == file.stamp:
                return self._model.model_validate_json(entry["value"])
        return None

    def get(self, file: SavedFile) -> M:
        """The cached value, or a new one that is worked out from the log."""
        value = self.known(file)
        if value is None:
            assert self._work_out is not None
            value = self._work_out(file.path)
            self.put(file, value)
        return value

    def put(self, file: SavedFile, value: M) -> None:
        self._entries[file.location] = {"stamp": file.stamp, "value": value.model_dump_json()}
        self._has_changed = True

    def each(
        self, files: list[SavedFile], progress: Progress | None = None
    ) -> Iterator[tuple[SavedFile, M]]:
        """Each file with its value. A log that has changed is read only when it is reached."""
        try:
            for reached, file in enumerate(files, 1):
                value = self.known(file)
                if value is None:
                    value = self.get(file)
                    if progress:
                        progress(reached, len(files))
                    if reached % _READ_BETWEEN_SAVES == 0:
                        self.save(files)
                yield file, value
        finally:
            self.save(files)

    def save(self, files: list[SavedFile]) -> None:
        """Writes the entries of these files to disk, and drops the rest."""
        if not self._has_changed and len(self._entries) <= len(files):
            return
        self._has_changed = False
        self._entries = {
            file.location: self._entries[file.location]
            for file in files
            if file.location in self._entries
        }
        data = json.dumps({self._edition: self._entries}).encode()
        with suppress(OSError):
            write_whole(self._path, data, replace=True, mode=0o600)
