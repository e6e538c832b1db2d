"""A match in play, and the only writer of its log."""

from pathlib import Path

from parlour.core.engine import Action, Event
from parlour.core.match import Match, Remark
from parlour.store.log.writer import LogFile
from parlour.store.saves import Saves

BY_HINT = "hint"


class Ledger:
    def __init__(self, match: Match, log: LogFile, saves: Saves, warning: str | None = None) -> None:
        self.match, self._log, self._saves = match, log, saves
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

    @property
    def people(self) -> list[int]:
        return [at for at, seat in enumerate(self.match.header.seats) if seat.bot is None]

    @property
    def bot_to_act(self) -> str | None:
        seat = self.match.state.to_act
        return None if seat is None else self.match.header.seats[seat].bot

    def play(self, action: Action, by: str | None = None) -> Event:
        """Check, write, then show: on a Refusal or NotSaved, nothing has changed."""
        state, event = self.match.engine.apply(self.match.state, action)
        remark = Remark(by=by)
        self._log.append(self.match.engine.line(event) | remark.keys())
        self.match.record(state, event, remark)
        return self.match.events[-1]

    def catch_up(self) -> None:
        """Goes on from whatever the file holds now. Raises BadLog."""
        self._log, reading = LogFile.open(self.path)
        self.match = reading.match

    def move_to(self, path: Path | None = None) -> None:
        """Goes on in a new file, and leaves the old one alone. Raises NotSaved."""
        self._log = self._saves.create(self.match, path)
