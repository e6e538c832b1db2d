"""Remembers what was worked out from each log. It can be deleted, or damaged, at any time."""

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
"""Told how far the reading has got, and of how many, whenever a log had to be read."""

_READ_BETWEEN_SAVES = 50
"""So that rebuilding a large index is not all lost to a player who leaves early."""


class SavedFile(NamedTuple):
    modified_ns: int
    size: int
    location: str
    changed_ns: int = 0
    """Also moves when a file is made readable, or is replaced by a copy that keeps its date."""

    @property
    def path(self) -> Path:
        return Path(self.location)


class Index(Generic[M]):
    def __init__(
        self, path: Path, model: type[M], work_out: Callable[[Path], M] | None = None
    ) -> None:
        self._path, self._model, self._work_out = path, model, work_out
        self._edition = " ".join([__version__, *model.model_fields])
        self._changed = False
        self._entries: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            self._entries = dict(json.loads(path.read_bytes())[self._edition])

    def known(self, file: SavedFile) -> M | None:
        with suppress(ValueError, TypeError, KeyError):
            modified_ns, size, changed_ns, fields = self._entries[file.location]
            if file == (modified_ns, size, file.location, changed_ns):
                return self._model.model_validate_json(fields)
        return None

    def get(self, file: SavedFile) -> M:
        found = self.known(file)
        if found is None:
            assert self._work_out is not None
            self.put(file, found := self._work_out(file.path))
        return found

    def put(self, file: SavedFile, value: M) -> None:
        self._entries[file.location] = (
            file.modified_ns,
            file.size,
            file.changed_ns,
            value.model_dump_json(),
        )
        self._changed = True

    def each(
        self, files: list[SavedFile], progress: Progress | None = None
    ) -> Iterator[tuple[SavedFile, M]]:
        """A log is read only when it is reached, and only if it has changed."""
        try:
            for reached, file in enumerate(files, 1):
                if (found := self.known(file)) is None:
                    found = self.get(file)
                    if progress:
                        progress(reached, len(files))
                    if reached % _READ_BETWEEN_SAVES == 0:
                        self.save(files)
                yield file, found
        finally:
            self.save(files)

    def save(self, files: list[SavedFile]) -> None:
        """Keeps the entries of these files, and drops the rest."""
        if not self._changed and len(self._entries) <= len(files):
            return
        self._changed = False
        self._entries = {
            file.location: entry for file in files if (entry := self._entries.get(file.location))
        }
        with suppress(OSError):
            write_whole(
                self._path,
                json.dumps({self._edition: self._entries}).encode(),
                replace=True,
                mode=0o600,
            )
