"""A match in play, and the only writer of its log."""

from pathlib import Path

from parlour.bots import bot_for
from parlour.game import Action, Event
from parlour.header import Header
from parlour.log.writer import LogFile
from parlour.match import Match, Remark, remarked_line
from parlour.saves import Saves

BY_HINT = "hint"


class Table:
    def __init__(self, match: Match, log: LogFile, saves: Saves, warning: str | None = None) -> None:
        self.match, self._log, self._saves = match, log, saves
        self.warning = warning
        """Says so if resuming cut off a torn tail."""

    @classmethod
    def start(cls, match: Match | Header, saves: Saves, path: Path | None = None) -> "Table":
        """Begins a new log, of a new match or of one that is part played. Raises NotSaved."""
        match = match if isinstance(match, Match) else Match(match)
        return cls(match, saves.create(match, path), saves)

    @classmethod
    def resume(cls, path: Path, saves: Saves) -> "Table":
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

    def bot_choice(self, label: str) -> Action:
        """What that bot would do in the seat to act."""
        match = self.match
        return bot_for(match.game.name, label)(match.view(match.state.to_act))

    def play(self, action: Action, by: str | None = None) -> Event:
        """Check, write, then show: on a Refusal or NotSaved, nothing has changed."""
        state, event = self.match.game.apply(self.match.state, action)
        remark = Remark(by=by)
        self._log.append(remarked_line(event, remark))
        self.match.record(state, event, remark)
        return self.match.events[-1]

    def catch_up(self) -> None:
        """Goes on from whatever the file holds now. Raises BadLog."""
        self._log, reading = LogFile.open(self.path)
        self.match = reading.match

    def move_to(self, path: Path | None = None) -> None:
        """Goes on in a new file, and leaves the old one alone. Raises NotSaved."""
        self._log = self._saves.create(self.match, path)
