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
    lock: bool = False,
) -> int:
    """Opens Home, a table, a replay or the offer to salvage a log, and returns the exit code.

    `lock` turns the child lock on at a table.
    """
    # Textual and Rich would believe these before the terminal itself.
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    painted_on = sys.stdout if sys.platform == "win32" else sys.stderr
    terminal = Terminal.described_by(os.environ, painted_on.encoding)
    profile = Profile(Account(), terminal, theme=theme, ascii_only=ascii_only, pace=pace)

    def open_first_screen(app: ParlourApp) -> None:
        _exit_tidily_on_signals(app)
        _open(app, start)
        if lock and app.table:
            app.lock()
        if hosting and host_at_once:
            hosting(app)

    app = ParlourApp(profile, open_first_screen, local_driver(), hosting)
    share_the_interpreter()
    app.run()
    if last_words := _last_words(app, start):
        print(last_words, file=sys.stderr)
    return app.return_code or 0


def _last_words(app: ParlourApp, start: "Ledger | Match | BadLog | None") -> str:
    if app.failure is not None:
        from parlour.store.crash import report

        return report(app.failure, app.table.path if app.table else None)
    if isinstance(start, Exception) and app.table is None and app.return_code == 1:
        return str(start)
    if app.table and not app.table.match.is_over and app.table.path.exists():
        from parlour.store.summary import summary_of

        # Continue passes over a match in which no person has moved.
        is_untouched = summary_of(app.table.match).is_untouched
        how = "choose Saved matches" if is_untouched else "press Enter"
        return f"Your match is saved. To go on with it, run parlour and {how}."
    return ""


def _open(app: ParlourApp, start: "Ledger | Match | BadLog | None") -> None:
    if start is None:
        app.go_home()
        return
    from parlour.store.ledger import Ledger

    if isinstance(start, Exception):
        app.go_home()
        app.offer_salvage(start, declined=lambda: app.exit(return_code=1))
    elif isinstance(start, Ledger):
        app.play(start)
    else:
        app.replay(start)


def _exit_tidily_on_signals(app: ParlourApp) -> None:
    """Restores the terminal before exiting on SIGTERM or SIGINT.

    SIGHUP keeps its default, because then there is no terminal left, and nothing is unsaved.
    """
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()

    def stop(number: int, _: object) -> None:
        # Painting blocks for ever on a frozen link, so an alarm makes sure of the exit.
        signal.alarm(_SECONDS_TO_TIDY_UP)
        loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
