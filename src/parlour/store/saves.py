"""A folder of saved matches."""

import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.header import Header
from parlour.core.match import Match
from parlour.store.files import cause, write_whole
from parlour.store.folders import cache_folder, data_folder
from parlour.store.index import Index, Progress, SavedFile
from parlour.store.log.writer import FileTaken, LogFile
from parlour.store.notes import Notes

if TYPE_CHECKING:
    from parlour.store.summary import LogSummary


class SavedMatch(NamedTuple):
    file: SavedFile
    summary: "LogSummary"


class Saves:
    def __init__(self, folder: Path, cache: Path, mode: int = 0o666) -> None:
        self.folder = folder
        self.cache = cache
        self._mode = mode
        self._elsewhere = folder / ".elsewhere.json"

    @classmethod
    def of_user(cls) -> "Saves":
        return cls(data_folder() / "matches", cache_folder())

    @cached_property
    def index(self) -> Index["LogSummary"]:
        from parlour.store.summary import LogSummary, summarise  # Resuming a file needs neither.

        return Index(self.cache / "summaries.json", LogSummary, summarise)

    def files(self) -> list[SavedFile]:
        """Every log, newest first, with those that were saved to a path of the player's own."""
        locations = set(self._locations_elsewhere())
        with suppress(OSError), os.scandir(self.folder) as entries:
            locations.update(
                entry.path for entry in entries if entry.name.lower().endswith(".jsonl")
            )
        found = []
        for location in locations:
            with suppress(OSError, ValueError):
                status = os.stat(location)
                file = SavedFile(status.st_mtime_ns, status.st_size, location, status.st_ctime_ns)
                if stat.S_ISREG(status.st_mode):
                    found.append(file)
        return sorted(found, reverse=True)

    def summaries(self, progress: Progress | None = None) -> Iterator[SavedMatch]:
        """Every saved match, newest first."""
        for file, summary in self.index.each(self.files(), progress):
            yield SavedMatch(file, summary)

    def latest(self, *, unfinished: bool, progress: Progress | None = None) -> SavedMatch | None:
        """The match to resume or, without `unfinished`, the match to replay."""
        return latest_of(self.summaries(progress), unfinished=unfinished)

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
        path = path.resolve()
        known = self._locations_elsewhere()
        if path.parent != self.folder.resolve() and str(path) not in known:
            with suppress(OSError):
                write_whole(self._elsewhere, json.dumps([*known, str(path)]).encode(), replace=True)

    def delete(self, path: Path) -> None:
        """Deletes a log, and its notes unless another copy of the match shares them."""
        identities = {file.path: self._known_identity(file) for file in self.files()}
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise ParlourError(f"Could not delete {path.name}: {cause(error)}.") from None
        identity = identities.pop(path, None)
        may_have_a_copy = any(other in (identity, None) for other in identities.values())
        if identity and not may_have_a_copy:
            Notes(self, identity).delete()

    def _known_identity(self, file: SavedFile) -> str | None:
        summary = self.index.known(file)
        return summary.identity if summary else None

    def _locations_elsewhere(self) -> list[str]:
        try:
            stored = json.loads(self._elsewhere.read_bytes())
            return [location for location in stored if isinstance(location, str)]
        except (OSError, ValueError, TypeError, RecursionError):
            return []


def latest_of(newest_first: Iterable[SavedMatch], *, unfinished: bool) -> SavedMatch | None:
    """The newest match that opens, and that is unfinished if it must be.

    One in which no person has moved, such as a rematch that was started by accident, is
    chosen only if there is no other.
    """
    untouched = None
    for saved in newest_first:
        if saved.summary.damage or (unfinished and saved.summary.is_over):
            continue
        if not saved.summary.is_untouched:
            return saved
        untouched = untouched or saved
    return untouched


def _file_stem(header: Header) -> str:
    """The start of a new log's name: the time, the game and the first players."""
    # Letters and digits only, so that a name never chooses a path.
    words = ["".join(filter(str.isalnum, name))[:10].lower() for name in header.names[:4]]
    stem = "-".join([f"{datetime.now():%Y-%m-%d-%H%M}", header.game, *filter(None, words)])
    try:
        os.fsencode(stem)
    except UnicodeError:
        return stem.encode("ascii", "ignore").decode()
    return stem
