"""A shared match's files. Everything that touches them runs in a thread, so a slow disk holds up one table only."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from parlour.core.engine import Action
from parlour.core.match import Match, Remark
from parlour.server.background import LOG_WRITERS, off_the_loop
from parlour.server.folder import PRIVATE_FILE
from parlour.store.files import write_whole
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere
from parlour.store.log.writer import LogFile
from parlour.store.saves import Saves


class SharedLog(Ledger):
    def __init__(self, match: Match, log: LogFile, saves: Saves, warning: str | None = None) -> None:
        super().__init__(match, log, saves, warning)
        self.given_up: set[str] = set()
        """The guests who have left their seats to a bot for good. A file beside the log lists them."""

    @classmethod
    async def begin(cls, match: Match, saves: Saves) -> "SharedLog":
        """Raises NotSaved."""
        return cls(match, await off_the_loop(LOG_WRITERS, lambda: saves.create(match)), saves)

    @classmethod
    def read(cls, path: Path, saves: Saves) -> "SharedLog":
        """For when the server starts. Raises BadLog."""
        file, reading = LogFile.open(path)
        log = cls(reading.match, file, saves, reading.warning)
        with suppress(OSError, ValueError):
            log.given_up = set(log._given_up_file.read_bytes().decode().split())
        return log

    @property
    def _given_up_file(self) -> Path:
        return self.path.with_suffix(".given-up")

    async def write_and_record(self, action: Action, by: str | None) -> None:
        """As `play`. Only the writing leaves the loop, so no screen sees half a move."""
        state, event = self.match.engine.apply(self.match.state, action)
        remark = Remark(by=by)
        await off_the_loop(LOG_WRITERS, lambda: self._log.append(self.match.engine.line(event) | remark.keys()))
        self.match.record(state, event, remark)

    async def mend(self, trouble: NotSaved) -> None:
        """Does what a player at the keyboard would be asked to. Raises NotSaved."""
        await off_the_loop(LOG_WRITERS, lambda: self._mend(trouble))

    def _mend(self, trouble: NotSaved) -> None:
        if isinstance(trouble, WentOnElsewhere):
            with suppress(BadLog):
                file, reading = LogFile.open(self.path)
                if reading.match.header == self.match.header:
                    self._log, self.match = file, reading.match
                    return
        elif self.path.exists():
            return
        self.move_to()
        self._write_given_up()

    async def save_given_up(self) -> None:
        await off_the_loop(LOG_WRITERS, self._write_given_up)

    def _write_given_up(self) -> None:
        if self.given_up:
            names = "".join(f"{login}\n" for login in sorted(self.given_up))
            write_whole(self._given_up_file, names.encode(), replace=True, mode=PRIVATE_FILE)

    async def delete(self) -> None:
        for path in (self.path, self._given_up_file):
            await off_the_loop(LOG_WRITERS, partial(self._saves.delete, path))
