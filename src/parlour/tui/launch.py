"""Runs the app in this terminal, and leaves the terminal tidy however it ends."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from parlour.store.folders import config_folder
from parlour.store.preferences.choices import Pace
from parlour.tui.app import share_the_interpreter
from parlour.tui.local_app import LocalApp
from parlour.tui.profile import Profile
from parlour.tui.terminal import Terminal
from parlour.tui.textual_internals import local_driver, set_colour_depth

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
) -> int:
    """Opens the home screen, a table, a replay or the offer to salvage a log. Returns the exit code."""
    terminal = Terminal.described_by(os.environ, sys.stderr.encoding)
    profile = Profile(config_folder() / "settings.toml", terminal, theme=theme, ascii_only=ascii_only, pace=pace)
    opening = _opening(start)

    def open_first_screen(app: LocalApp) -> None:
        _exit_tidily_on_signals(app)
        opening(app)

    app = LocalApp(profile, open_first_screen, local_driver())
    set_colour_depth(app, terminal.depth)
    share_the_interpreter()
    app.run()
    if app.failure is not None:
        from parlour.store.crash import report

        print(report(app.failure, app.table.path if app.table else None), file=sys.stderr)
    elif isinstance(start, Exception) and app.table is None and app.return_code == 1:
        print(start, file=sys.stderr)
    return app.return_code or 0


def _opening(start: "Ledger | Match | BadLog | None") -> Callable[[LocalApp], object]:
    if start is None:
        return LocalApp.go_home
    from parlour.core.match import Match
    from parlour.store.ledger import Ledger

    if isinstance(start, Ledger):
        return lambda app: app.play(start)
    if isinstance(start, Match):
        return lambda app: app.replay(start)
    from parlour.tui.screens.trouble import offer_salvage

    def offer(app: LocalApp) -> None:
        app.go_home()
        offer_salvage(app, start, declined=lambda: app.exit(return_code=1))

    return offer


def _exit_tidily_on_signals(app: LocalApp) -> None:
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
