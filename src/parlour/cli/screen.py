"""Hands a match to the full-screen app, or to line mode.

Each is imported only when it is used, so that the other starts quickly.
"""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour.cli.output import counting_saves
from parlour.core.errors import ParlourError
from parlour.store.preferences.choices import Pace

if TYPE_CHECKING:
    from parlour.core.match import Match
    from parlour.server.options import HostingOptions
    from parlour.store.ledger import Ledger
    from parlour.store.log.errors import BadLog
    from parlour.tui.app import ParlourApp


def why_not_full_screen() -> str | None:
    """What stops this terminal from showing the full-screen app, if anything does."""
    # Textual paints on one of the two, so the other may go anywhere.
    painted = (
        ("standard output", sys.stdout)
        if sys.platform == "win32"
        else ("standard error", sys.stderr)
    )
    for name, stream in (("standard input", sys.stdin), painted):
        if stream is None or not stream.isatty():
            return f"{name} is not a terminal"
    kind = os.environ.get("TERM", "")
    if kind.lower() in ("dumb", "unknown"):
        return f"TERM is {kind}"
    return None if kind or sys.platform == "win32" else "TERM is not set"


def latest_log(*, unfinished: bool) -> Path:
    from parlour.store.saves import Saves

    with counting_saves() as progress:
        found = Saves.of_user().latest(unfinished=unfinished, progress=progress)
    if found is None:
        kind = "unfinished" if unfinished else "saved"
        raise ParlourError(f"There is no {kind} match. Start one with: parlour play GAME")
    return found[0].path


class Screen(NamedTuple):
    """How the command line asked for Parlour to be shown."""

    theme: str | None = None
    ascii_only: bool = False
    plain: bool = False
    pace: Pace | None = None
    lock: bool = False
    """Whether the child lock is on from the start."""

    @property
    def is_usable(self) -> bool:
        return self.plain or why_not_full_screen() is None

    def check_usable(self) -> None:
        if not self.is_usable:
            raise ParlourError(
                f"Parlour cannot go full-screen here, because {why_not_full_screen()}. "
                "Add --plain to play in ordinary lines of text."
            )

    def resume(self, path: Path | None) -> int:
        from parlour.play.account import Account
        from parlour.store.log.reader import read_log

        path = path or latest_log(unfinished=True)
        if not self.is_usable:
            read_log(path)  # A bad log is reported first, and a good one is left unmended.
            self.check_usable()
        return self.open(Account().resume(path))

    def open(
        self,
        start: "Ledger | Match | BadLog | None",
        *,
        hosting_options: "HostingOptions | None" = None,
    ) -> int:
        """Returns the exit code. With `hosting_options`, it starts to host at once."""
        self.check_usable()
        if self.plain:
            from parlour.plain.launch import run as run_plain

            return run_plain(start, pace=self.pace)
        from parlour.tui.launch import run

        def hosting(app: "ParlourApp") -> None:
            from parlour.server.hosting import host_from

            host_from(app, options=hosting_options)

        return run(
            start,
            theme=self.theme,
            ascii_only=self.ascii_only,
            pace=self.pace,
            lock=self.lock,
            hosting=hosting,
            host_at_once=hosting_options is not None,
        )
