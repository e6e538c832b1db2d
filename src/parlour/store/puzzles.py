"""A player's own mistakes, kept to be tried again. Each points into a saved match, and goes when that does."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

from pydantic import Field

from parlour.core.errors import ParlourError
from parlour.core.validation import SafeText, Strict, validated
from parlour.store.files import cause, read_text, write_whole

VERSION = 1
_LARGEST = 16 << 20


class Puzzle(Strict):
    file: SafeText
    """The name of the match's log."""
    seed: SafeText
    start: int = Field(ge=1)
    """The step of the position."""
    due: date | None = Field(strict=False)
    """None once it is solved."""
    misses: int = Field(default=0, ge=0)

    @property
    def identity(self) -> tuple[str, int]:
        return self.seed, self.start


class _Contents(Strict):
    version: int
    puzzles: list[Puzzle]


class PuzzleBook:
    """Reads the file afresh for each change, since another window may have it open. Raises ParlourError."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def due(self, today: date) -> list[Puzzle]:
        """Those that have come back are first, and then the newest."""
        waiting = [puzzle for puzzle in reversed(self.read()) if puzzle.due and puzzle.due <= today]
        return sorted(waiting, key=lambda puzzle: not puzzle.misses)

    def add(self, found: Iterable[Puzzle]) -> None:
        """One that is known already keeps its progress, and follows its log if that was renamed."""
        before = self.read()
        puzzles = {puzzle.identity: puzzle for puzzle in before}
        for puzzle in found:
            puzzles[puzzle.identity] = puzzles.get(puzzle.identity, puzzle).model_copy(
                update={"file": puzzle.file}
            )
        if list(puzzles.values()) != before:
            self._write(list(puzzles.values()))

    def solve(self, puzzle: Puzzle) -> None:
        self._replace(puzzle, puzzle.model_copy(update={"due": None}))

    def miss(self, puzzle: Puzzle, today: date) -> None:
        self._replace(
            puzzle,
            puzzle.model_copy(update={"due": today + timedelta(1), "misses": puzzle.misses + 1}),
        )

    def drop(self, puzzle: Puzzle) -> None:
        self._write([one for one in self.read() if one.identity != puzzle.identity])

    def read(self) -> list[Puzzle]:
        if not self._path.exists():
            return []
        try:
            contents = json.loads(read_text(self._path, _LARGEST))
            if isinstance(contents, dict) and contents.get("version", VERSION) != VERSION:
                raise ParlourError(
                    f"it is from another release of Parlour, and this one reads version {VERSION}"
                )
            return validated(_Contents, contents).puzzles
        except (ParlourError, ValueError, RecursionError) as fault:
            reason = fault if isinstance(fault, ParlourError) else "it is not JSON"
            raise ParlourError(
                f"Could not read {self._path.name}: {reason}. It has been left as it is."
            ) from None

    def _replace(self, old: Puzzle, new: Puzzle) -> None:
        self._write(
            [new if one.identity == old.identity and one.due else one for one in self.read()]
        )

    def _write(self, puzzles: list[Puzzle]) -> None:
        contents = _Contents(version=VERSION, puzzles=puzzles).model_dump_json(indent=1)
        try:
            write_whole(self._path, contents.encode() + b"\n", replace=True, mode=0o600)
        except OSError as error:
            raise ParlourError(f"Could not save {self._path.name}: {cause(error)}.") from None
