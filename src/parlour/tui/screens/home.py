"""The first screen. It is painted before the games, the settings or any saved match have been loaded."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import work
from textual.worker import get_current_worker

from parlour.core.errors import Refusal
from parlour.tui.local_app import LocalApp
from parlour.tui.look import BAD, CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.banner import paint_banner
from parlour.tui.paint.bars import KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, clipped
from parlour.tui.paint.menu import Cursor
from parlour.tui.screens.page import Offer, PaintedPage

_PATIENCE = 1.5


class Entry(NamedTuple):
    title: str
    detail: str
    go: Callable[[], object]


class Home(PaintedPage):
    def __init__(self, local: LocalApp) -> None:
        super().__init__()
        self.local = local
        self._cursor = Cursor()
        self._latest: tuple[Path, str] | None = None
        self._warning = ""
        self._has_looked = asyncio.Event()
        self._is_looking = False

    def _entries(self) -> list[Entry]:
        nothing = "Nothing to go on with yet" if self._has_looked.is_set() else ""
        return [
            Entry("Continue", self._latest[1] if self._latest else nothing, self._continue),
            Entry("New game", "With bots, or together at this keyboard", partial(self._open, "new_game")),
            Entry("Saved matches", "Resume, replay or delete", partial(self._open, "saves")),
            Entry("Replays", "Matches worth watching, with notes", partial(self._open, "replays")),
            Entry("How to play", "A short lesson, and then your turn", partial(self._open, "lessons")),
            Entry("Settings", "Themes, decks, pace and keys", self.local.open_settings),
            Entry("Records", "Wins, rummies and rivals", partial(self._open, "records")),
            Entry("Daily match", "The same deals for everyone today", partial(self._open, "daily")),
        ]

    def _open(self, name: str) -> None:
        from parlour.tui.screens import destinations

        getattr(destinations, f"open_{name}")(self.local)

    def _continue(self) -> None:
        if self._latest is None:
            raise Refusal("There is no unfinished match. Start a new game.")
        self.local.resume(self._latest[0])

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._look_once)

    def on_screen_suspend(self) -> None:
        self._is_looking = False

    def _look_once(self) -> None:
        if not self._is_looking:
            self._is_looking = True
            self._has_looked.clear()
            self._look_for_latest(asyncio.get_running_loop())

    @work(thread=True, exclusive=True)
    def _look_for_latest(self, loop: asyncio.AbstractEventLoop) -> None:
        from parlour.store.summary import when

        latest, warning = None, ""
        for file, summary in self.local.saves.summaries():
            if get_current_worker().is_cancelled:
                return
            if summary.is_unfinished:
                parts = (summary.title, summary.progress(), clipped(summary.standings(), 24), when(file.modified_ns))
                latest = file.path, ", ".join(parts)
                break
            if summary.fault:
                warning = "A recent file is damaged. Saved matches says how."
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._found, latest, warning)

    def _found(self, latest: tuple[Path, str] | None, warning: str) -> None:
        self._latest, self._warning = latest, warning
        if latest is None and self._cursor.at == 0:
            self._cursor.at = 1
        self._has_looked.set()
        self.call_later(self.local.settle)
        self.call_later(self.redraw)

    async def ready_for(self, key: str) -> None:
        self._look_once()
        with suppress(TimeoutError):
            async with asyncio.timeout(60 if key == "enter" and self._cursor.at == 0 else _PATIENCE):
                await self._has_looked.wait()

    def press(self, key: str) -> None:
        if key in ("enter", "space"):
            self._entries()[self._cursor.at].go()
        elif not self._cursor.press(key, len(self._entries())):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "row" and isinstance(spot[1], int):
            self._cursor.at = spot[1]
            self.press("enter")

    def back(self) -> None:
        raise Refusal(f"This is the first screen. To quit, press {self.keymap.shown('quit')}.")

    def offers(self) -> list[Offer]:
        return [(entry.title, entry.go) for entry in self._entries()]

    def paint(self, canvas: Canvas) -> None:
        entries = self._entries()
        spacing = 2 if canvas.height >= 34 else 1
        menu_height = len(entries) * spacing + 3 - spacing
        box = centred(canvas.area.shrink((0, 0, 1, 0)), min(canvas.width - 2, 76), menu_height + 14)
        banner = band(canvas.area, box.y, box.height - menu_height - 1)
        paint_banner(canvas, banner)
        inside = canvas.panel(band(box, banner.bottom, menu_height))
        for at, entry in enumerate(entries):
            y, chosen = inside.y + at * spacing, at == self._cursor.at
            canvas.spots["row", at] = band(inside, y, 1)
            idle = at == 0 and self._latest is None
            title = f" {'▶' if chosen else ' '} {entry.title:<14}"
            x = canvas.write(inside.x - 1, y, title, CURSOR if chosen else QUIET if idle else STRONG) + 1
            canvas.write(x, y, entry.detail, TEXT if chosen else QUIET, inside.right - x)
        canvas.centre(canvas.area, box.bottom - 1, self.refusal or self._warning, BAD)
        hints = [KeyHint("↑↓", "choose", "down"), KeyHint("enter", "go", "enter")]
        if self.local.is_settled:
            hints += [self.key_hint("quit", "quit"), self.key_hint("help", "help")]
        paint_keys(canvas, hints)
