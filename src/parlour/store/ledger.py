"""A match together with its log file. Nothing else writes a log."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from parlour.core.engine import Action, Event, Json, State
from parlour.core.match import Match, Remark
from parlour.store.log.writer import LogFile
from parlour.store.notes import Notes
from parlour.store.saves import Saves


class Move(NamedTuple):
    """An action that the rules allow, and that has not happened yet."""

    state: State
    event: Event
    remark: Remark


class Ledger:
    def __init__(
        self, match: Match, log: LogFile, saves: Saves, warning: str | None = None
    ) -> None:
        self.match = match
        self._log = log
        self.saves = saves
        self.warning = warning
        """A message for the player, if resuming had to cut off a half-written last line."""

    @classmethod
    def start(cls, match: Match, saves: Saves, path: Path | None = None) -> "Ledger":
        """Begins a new log, of a new match or of one that is part played. Raises NotSaved."""
        return cls(match, saves.create(match, path), saves)

    @classmethod
    def resume(cls, path: Path, saves: Saves) -> "Ledger":
        """Reads a log in order to go on with it. Raises BadLog."""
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
        """Checks, writes and then records an action. On a Refusal or NotSaved, nothing changes."""
        move = self.check(action, by)
        self.write(move)
        self.record(move)
        return move.event

    def check(self, action: Action, by: str | None, line_keys: Json | None = None) -> Move:
        """Works out what the action would do. Raises a Refusal."""
        state, event = self.match.engine.apply(self.match.state, action)
        extra_keys = dict(line_keys or {})
        if self.notes.has_looked:
            extra_keys["looked"] = True
        return Move(state, event, Remark(by=by, unknown_keys=extra_keys or None))

    def write(self, move: Move) -> None:
        """Appends the move to the log, or raises NotSaved. A thread may call it."""
        self._log.append(self.match.engine.line(move.event) | move.remark.keys())

    def record(self, move: Move) -> None:
        """Adds a move that has been written to the match."""
        self.match.record(move.state, move.event, move.remark)

    def catch_up(self, *, same_match: bool = False) -> bool:
        """Goes on from whatever the file holds now. Raises BadLog.

        With `same_match`, it changes nothing and returns False if the file holds another match.
        """
        log, reading = LogFile.open(self.path)
        is_same_match = reading.match.header == self.match.header
        if same_match and not is_same_match:
            return False
        self._log = log
        self.match = reading.match
        if not same_match:
            self.notes = Notes(self.saves, self.match)
        return True

    def move_to(self, path: Path | None = None) -> None:
        """Goes on in a new file, and leaves the old one alone. Raises NotSaved."""
        self._log = self.saves.create(self.match, path)
