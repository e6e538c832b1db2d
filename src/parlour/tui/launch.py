"""Runs the app in this terminal, and leaves the terminal tidy however it ends."""

import asyncio
import os
import signal
import sys
from typing import TYPE_CHECKING

from parlour.play.account import Account
from parlour.store.preferences.choices import Pace
from parlour.tui.app import Opening, ParlourApp
from parlour.tui.profile import Profile
from parlour.tui.shell import share_the_interpreter
from parlour.tui.terminal.abilities import Terminal
from parlour.tui.terminal.textual_internals import local_driver

if TYPE_CHECKING:
    from parlour.core.match import Match
    from parlour.store.ledger import Ledger
    from parlour.store.log.errors import BadLog

_SECONDS_TO_TIDY_UP = 3


def run(
    start: "Ledger | Match | BadLog | None",
    *,
    theme: str | None = None,
    ascii_only: bool = False,
    pace: Pace | None = None,
    hosting: Opening | None = None,
    host_at_once: bool = False,
) -> int:
    """Opens the home screen, a table, a replay or the offer to salvage a log. Returns the exit code."""
    for stale in (
        "COLUMNS",
        "LINES",
    ):  # Textual and Rich would believe these before the terminal itself.
        os.environ.pop(stale, None)
    terminal = Terminal.described_by(
        os.environ, (sys.stdout if sys.platform == "win32" else sys.stderr).encoding
    )
    profile = Profile(Account(), terminal, theme=theme, ascii_only=ascii_only, pace=pace)

    def open_first_screen(app: ParlourApp) -> None:
        _exit_tidily_on_signals(app)
        app.go_home() if start is None else _open(app, start)
        if hosting and host_at_once:
            hosting(app)

    app = ParlourApp(profile, open_first_screen, local_driver(), hosting)
    share_the_interpreter()
    app.run()
    if app.failure is not None:
        from parlour.store.crash import report

        print(report(app.failure, app.table.path if app.table else None), file=sys.stderr)
    elif isinstance(start, Exception) and app.table is None and app.return_code == 1:
        print(start, file=sys.stderr)
    elif app.table and not app.table.match.is_over and app.table.path.exists():
        print(
            "Your match is saved. To go on with it, run parlour and press Enter.", file=sys.stderr
        )
    return app.return_code or 0


def _open(app: ParlourApp, start: "Ledger | Match | BadLog") -> None:
    from parlour.store.ledger import Ledger

    if isinstance(start, Exception):
        app.go_home()
        app.offer_salvage(start, declined=lambda: app.exit(return_code=1))
    elif isinstance(start, Ledger):
        app.play(start)
    else:
        app.replay(start)


def _exit_tidily_on_signals(app: ParlourApp) -> None:
    """SIGHUP keeps its default: there is no terminal left to restore, and nothing is unsaved."""
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()

    def stop(number: int, _: object) -> None:
        # Painting blocks for ever on a frozen link, so an alarm makes sure of the exit.
        signal.alarm(_SECONDS_TO_TIDY_UP)
        loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
