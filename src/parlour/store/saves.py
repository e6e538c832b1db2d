"""A folder of saved matches."""

import json
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.header import Header
from parlour.core.match import Match
from parlour.store.files import cause, write_whole
from parlour.store.folders import cache_folder, data_folder
from parlour.store.index import Index, Progress, SavedFile
from parlour.store.log.writer import FileTaken, LogFile
from parlour.store.summary import Summary, summarise


class Saves:
    def __init__(self, folder: Path, cache: Path, mode: int = 0o666) -> None:
        self.folder, self.cache, self._mode = folder, cache, mode
        self._elsewhere = folder / ".elsewhere.json"

    @classmethod
    def of_user(cls) -> "Saves":
        return cls(data_folder() / "matches", cache_folder())

    @cached_property
    def index(self) -> Index[Summary]:
        return Index(self.cache / "summaries.json", Summary, summarise)

    def files(self) -> list[SavedFile]:
        """Newest first, with the matches that were saved to a path of the player's own."""
        locations = set(self._locations_elsewhere())
        with suppress(OSError), os.scandir(self.folder) as entries:
            locations.update(
                entry.path for entry in entries if entry.name.lower().endswith(".jsonl")
            )
        found = []
        for location in locations:
            with suppress(OSError, ValueError):
                status = os.stat(location)
                if stat.S_ISREG(status.st_mode):
                    found.append(
                        SavedFile(status.st_mtime_ns, status.st_size, location, status.st_ctime_ns)
                    )
        return sorted(found, reverse=True)

    def summaries(self, progress: Progress | None = None) -> Iterator[tuple[SavedFile, Summary]]:
        """Newest first."""
        return self.index.each(self.files(), progress)

    def latest(
        self, *, unfinished: bool, progress: Progress | None = None
    ) -> tuple[SavedFile, Summary] | None:
        for file, summary in self.summaries(progress):
            if summary.is_unfinished if unfinished else summary.fault is None:
                return file, summary
        return None

    def create(self, match: Match, path: Path | None = None) -> LogFile:
        """A new log of the match so far, at the path or under a fresh name in this folder."""
        if path is not None:
            log = LogFile.create(path, match, self._mode)
            self.remember(path)
            return log
        stem = _file_stem(match.header)
        names = (f"{stem}.jsonl" if copy == 1 else f"{stem}-{copy}.jsonl" for copy in count(1))
        while True:
            path = self.folder / next(names)
            with suppress(FileTaken):
                if not os.path.lexists(path):
                    return LogFile.create(path, match, self._mode)

    def remember(self, path: Path) -> None:
        """Lists a log outside the folder too, so that Continue finds it."""
        path, known = path.resolve(), self._locations_elsewhere()
        if path.parent != self.folder.resolve() and str(path) not in known:
            with suppress(OSError):
                write_whole(self._elsewhere, json.dumps([*known, str(path)]).encode(), replace=True)

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise ParlourError(f"Could not delete {path.name}: {cause(error)}.") from None

    def _locations_elsewhere(self) -> list[str]:
        try:
            return [
                location
                for location in json.loads(self._elsewhere.read_bytes())
                if isinstance(location, str)
            ]
        except (OSError, ValueError, TypeError, RecursionError):
            return []


def _file_stem(header: Header) -> str:
    # Letters and digits only, so that a name never chooses a path.
    words = ["".join(filter(str.isalnum, name))[:10].lower() for name in header.names[:4]]
    stem = "-".join([f"{datetime.now():%Y-%m-%d-%H%M}", header.game, *filter(None, words)])
    try:
        os.fsencode(stem)
    except UnicodeError:
        return stem.encode("ascii", "ignore").decode()
    return stem
