"""A match and its file: the only writer of a log."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from parlour.core.engine import Action, Event, State
from parlour.core.match import Match, Remark
from parlour.store.log.writer import LogFile
from parlour.store.notes import Notes
from parlour.store.saves import Saves

BY_HINT = "hint"


class Move(NamedTuple):
    """An action that the rules allow, and that has not happened yet."""

    state: State
    event: Event
    remark: Remark


class Ledger:
    def __init__(
        self, match: Match, log: LogFile, saves: Saves, warning: str | None = None
    ) -> None:
        self.match, self._log, self.saves = match, log, saves
        self.warning = warning
        """Says so if resuming cut off a torn tail."""

    @classmethod
    def start(cls, match: Match, saves: Saves, path: Path | None = None) -> "Ledger":
        """Begins a new log, of a new match or of one that is part played. Raises NotSaved."""
        return cls(match, saves.create(match, path), saves)

    @classmethod
    def resume(cls, path: Path, saves: Saves) -> "Ledger":
        """Raises BadLog."""
        log, reading = LogFile.open(path)
        saves.remember(path)
        return cls(reading.match, log, saves, reading.warning)

    @property
    def path(self) -> Path:
        return self._log.path

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.saves, self.match)

    def play(self, action: Action, by: str | None = None) -> Event:
        """Check, write, then show: on a Refusal or NotSaved, nothing has changed."""
        move = self.check(action, by)
        self.write(move)
        self.match.record(*move)
        return move.event

    def check(self, action: Action, by: str | None) -> Move:
        state, event = self.match.engine.apply(self.match.state, action)
        return Move(
            state,
            event,
            Remark(by=by, unknown_keys={"looked": True} if self.notes.has_looked else None),
        )

    def write(self, move: Move) -> None:
        """Raises NotSaved. It leaves the match alone, so a thread may do it."""
        self._log.append(self.match.engine.line(move.event) | move.remark.keys())

    def catch_up(self, *, same_match: bool = False) -> bool:
        """Goes on from whatever the file holds now. False if that had to be the same match, and is not."""
        log, reading = LogFile.open(self.path)
        if same_match and reading.match.header != self.match.header:
            return False
        self._log, self.match = log, reading.match
        vars(self).pop("notes", None)
        return True

    def move_to(self, path: Path | None = None) -> None:
        """Goes on in a new file, and leaves the old one alone. Raises NotSaved."""
        self._log = self.saves.create(self.match, path)
