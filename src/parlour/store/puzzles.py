"""Which puzzles a player has been set, and how they have fared. Each one points into a log."""

import json
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path

from pydantic import Field

from parlour.core.errors import ParlourError
from parlour.core.validation import SafeText, Strict, validated
from parlour.store.editing import editing, replace_checked
from parlour.store.files import cause, read_text

VERSION = 1
_LARGEST = 16 << 20


class Puzzle(Strict):
    file: SafeText
    """The name of a saved match's log, or the theme and name of a log that ships with Parlour."""
    seed: SafeText
    start: int = Field(ge=1)
    """The step of the position."""
    due: date | None = Field(strict=False)
    """None once it is solved."""
    misses: int = Field(default=0, ge=0)

    @property
    def identity(self) -> str:
        """The same for a copy of the match, or after its log is renamed."""
        return f"{self.seed} {self.start}"

    @property
    def is_solved(self) -> bool:
        return self.due is None

    def is_due(self, today: date) -> bool:
        """Only a miss makes a puzzle wait, so a clock that goes back cannot lock an untried one."""
        if self.due is None:
            return False
        return not self.misses or self.due <= today


class _Contents(Strict):
    version: int
    puzzles: list[Puzzle]


class PuzzleBook:
    """The file of puzzles. Every method may raise a ParlourError.

    Each change reads the file afresh under a lock, since another window may be changing it too.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> list[Puzzle]:
        if not self._path.exists():
            return []
        try:
            return _read(self._path)
        except ParlourError as error:
            raise ParlourError(
                f"Could not read {self._path.name}: {error}. It has been left as it is."
            ) from None

    def due(self, today: date) -> list[Puzzle]:
        """Returns those that have come back after a miss, and then the untried, newest first."""
        waiting = [puzzle for puzzle in reversed(self.read()) if puzzle.is_due(today)]
        return sorted(waiting, key=lambda puzzle: not puzzle.misses)

    def add(self, found: Iterable[Puzzle]) -> None:
        """A puzzle that is known already keeps its progress, and follows a log that was renamed."""
        self._change(found, lambda known: known)

    def solve(self, puzzle: Puzzle) -> None:
        self._change([puzzle], lambda known: known.model_copy(update={"due": None}))

    def miss(self, puzzle: Puzzle, today: date) -> None:
        """Sets the puzzle for tomorrow, unless it has been solved in another window."""

        def put_off(known: Puzzle) -> Puzzle:
            if known.is_solved:
                return known
            tomorrow = today + timedelta(days=1)
            return known.model_copy(update={"due": tomorrow, "misses": known.misses + 1})

        self._change([puzzle], put_off)

    def drop(self, puzzles: Iterable[Puzzle]) -> None:
        unwanted = {puzzle.identity for puzzle in puzzles}
        self._edit(lambda before: [it for it in before if it.identity not in unwanted])

    def _change(self, puzzles: Iterable[Puzzle], change: Callable[[Puzzle], Puzzle]) -> None:
        """Changes the book's own entry for each puzzle, and first adds any that it lacks."""
        wanted = list(puzzles)

        def changed(before: list[Puzzle]) -> list[Puzzle]:
            book = {puzzle.identity: puzzle for puzzle in before}
            for puzzle in wanted:
                known = book.get(puzzle.identity, puzzle)
                book[puzzle.identity] = change(known.model_copy(update={"file": puzzle.file}))
            return list(book.values())

        self._edit(changed)

    def _edit(self, edit: Callable[[list[Puzzle]], list[Puzzle]]) -> None:
        unlocked = self.read()
        if edit(unlocked) == unlocked:
            return
        try:
            with editing(self._path):
                contents = _Contents(version=VERSION, puzzles=edit(self.read()))
                text = contents.model_dump_json(indent=1) + "\n"
                replace_checked(self._path, text, _read, mode=0o600)
        except OSError as error:
            raise ParlourError(f"Could not save {self._path.name}: {cause(error)}.") from None
        except ParlourError as error:
            raise ParlourError(f"Could not save {self._path.name}: {error}.") from None


def _read(path: Path) -> list[Puzzle]:
    try:
        contents = json.loads(read_text(path, _LARGEST))
    except (ValueError, RecursionError):
        raise ParlourError("it is not JSON") from None
    if isinstance(contents, dict) and contents.get("version", VERSION) != VERSION:
        raise ParlourError(
            f"it is from another release of Parlour, and this one reads version {VERSION}"
        )
    return validated(_Contents, contents).puzzles
