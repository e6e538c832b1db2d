"""The first screen, which in a house is also the lobby. It is painted before the games or any save is loaded."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import work
from textual.geometry import Region
from textual.worker import get_current_worker

from parlour.core.errors import Refusal
from parlour.play.account import Account
from parlour.tui.look import BAD, CURSOR, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.banner import paint_banner
from parlour.tui.paint.bars import KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, clipped
from parlour.tui.paint.menu import Cursor
from parlour.tui.screens.lobby import Entry, Lobby
from parlour.tui.screens.page import Offer, PaintedPage

_PATIENCE = 1.5
_LEAST_BANNER = 7


class _Latest(NamedTuple):
    """What a look through the saves found."""

    path: Path | None = None
    described: str = "Nothing to go on with yet"
    warning: str = ""


class Home(PaintedPage):
    def __init__(self) -> None:
        super().__init__()
        self._cursor = Cursor()
        self._chosen: Hashable = None
        """What the player has put the cursor on, so that it stays there while tables come and go."""
        self._latest = _Latest(described="")
        self._has_looked = asyncio.Event()
        self._is_looking = False

    @property
    def _lobby(self) -> Lobby | None:
        stay = self.parlour.account.stay
        return Lobby(self.parlour, stay) if stay else None

    def _entries(self) -> list[Entry]:
        parlour, lobby = self.parlour, self._lobby
        going_on = Entry("continue", "Continue", self._latest.described, self._continue)
        new = "With bots, or together at this keyboard"
        hosting = "Invite people, and see who is here" if lobby else "Play the family, each on their own screen"
        entries = [
            *(lobby.entries([going_on] * bool(self._latest.path)) if lobby else [going_on]),
            Entry("new", "New game", new, parlour.new_game),
            Entry("saves", "Saved matches", "Resume, replay or delete", self._open_saves),
            Entry("replays", "Replays", "Matches worth watching, with notes", self._open_replays),
            Entry("lessons", "How to play", "A short lesson, and then your turn", self._open_lessons),
            Entry("settings", "Settings", "Themes, decks, pace and keys", parlour.open_settings),
            Entry("records", "Records", "Wins, form and rivals", self._open_records),
            Entry("daily", "Daily match", "The same deals for everyone today", self._open_daily),
            Entry("puzzles", "Puzzles", "Your own mistakes, to try again", self._open_puzzles),
            *(
                [Entry("host", "Hosting" if lobby else "Host a night", hosting, host)]
                if (host := parlour.open_hosting)
                else []
            ),
        ]
        first = int(entries[0] is going_on and self._has_looked.is_set() and not self._latest.path)
        self._cursor.at = next((at for at, entry in enumerate(entries) if entry.about == self._chosen), first)
        return entries

    def _open_saves(self) -> None:
        from parlour.tui.screens.saves import SavesScreen

        self.app.push_screen(SavesScreen(self.parlour.account))

    def _open_replays(self) -> None:
        from parlour.tui.screens.replays import ReplaysScreen, examples

        self.parlour.errand(examples, lambda found: self.app.push_screen(ReplaysScreen(found)))

    def _open_lessons(self) -> None:
        from parlour.tui.screens.replays import offer_lessons

        offer_lessons(self)

    def _open_records(self) -> None:
        from parlour.tui.screens.records import RecordsScreen

        self.app.push_screen(RecordsScreen(self.parlour.account))

    def _open_puzzles(self) -> None:
        from parlour.tui.screens.practice import PuzzlesScreen

        self.app.push_screen(PuzzlesScreen())

    def _open_daily(self) -> None:
        from parlour.games import GAMES
        from parlour.play.seating import daily_match

        parlour = self.parlour
        matches = [daily_match(game, parlour.account.name) for game in GAMES.values()]
        offers: list[Offer] = [(match.game.title, partial(parlour.start, match)) for match in matches]
        parlour.ask("Daily match", "A short match against bots. Everyone gets the same deals today.", offers)

    def _continue(self) -> None:
        if self._latest.path is None:
            raise Refusal("There is no unfinished match. Start a new game.")
        self.parlour.resume(self._latest.path)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._look_once)

    def on_screen_suspend(self) -> None:
        self._is_looking = False

    def _look_once(self) -> None:
        if not self._is_looking:
            self._is_looking = True
            self._has_looked.clear()
            self._look_for_latest(self.parlour.account, asyncio.get_running_loop())

    @work(thread=True, exclusive=True)
    def _look_for_latest(self, account: Account, loop: asyncio.AbstractEventLoop) -> None:
        from parlour.store.summary import when

        latest = _Latest()
        for file, summary in account.saves.summaries():
            if get_current_worker().is_cancelled:
                return
            if summary.is_unfinished:
                standings = clipped(summary.standings(account.you_in(summary)), 24)
                parts = (summary.title, summary.progress(), standings, when(file.modified_ns))
                latest = latest._replace(path=file.path, described=", ".join(parts))
                break
            if summary.fault:
                latest = latest._replace(warning="A recent file is damaged. Saved matches says how.")
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._found, latest)

    def _found(self, latest: _Latest) -> None:
        self._latest = latest
        self._has_looked.set()
        self.call_later(self.parlour.settle)
        self.call_later(self.redraw)

    async def ready_for(self, key: str) -> None:
        self._look_once()
        if not self._has_looked.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(
                    60 if key == "enter" and self._cursor.at == 0 and not self._lobby else _PATIENCE
                ):
                    await self._has_looked.wait()

    def commands(self) -> list[str]:
        return [*["talk", "cheer", "agree"] * bool(self._lobby), *super().commands()]

    def press(self, key: str) -> None:
        entries = self._entries()
        if key in ("enter", "space"):
            entries[self._cursor.at].go()
        elif self._cursor.press(key, len(entries)):
            self._chosen = entries[self._cursor.at].about
        else:
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "entry":
            self._chosen = spot[1]
            if self._entries()[self._cursor.at].about != spot[1]:
                raise Refusal("That table has just gone.")
            self.press("enter")

    def scrolled(self, rows: int) -> None:
        self.press("down" if rows > 0 else "up")

    def do_agree(self) -> None:
        if lobby := self._lobby:
            lobby.accept()

    def do_back(self) -> None:
        raise Refusal(f"This is the first screen. To quit, press {self.keymap.shown('quit')}.")

    def offers(self) -> list[Offer]:
        entries = self._entries()
        return [(one.title if isinstance(one.about, str) else f"{one.title}: {one.detail}", one.go) for one in entries]

    def paint(self, canvas: Canvas) -> None:
        entries, lobby, room = self._entries(), self._lobby, canvas.area.shrink((0, 0, 1, 0))
        spacing = 2 if canvas.height >= 2 * len(entries) + 18 and not lobby else 1
        company = lobby.rows_wanted(room.height - len(entries) - 3) if lobby else 0
        menu_rows = min(len(entries) * spacing + 3 - spacing, room.height - 1 - company)
        banner = min(room.height - 1 - company - menu_rows, 13)
        banner *= banner >= _LEAST_BANNER
        box = centred(room, min(canvas.width - 2, 76), banner + menu_rows + company + 1)
        if banner:
            paint_banner(canvas, band(canvas.area, box.y, banner))
        menu = band(box, box.y + banner, menu_rows)
        inside = canvas.panel(menu, f"Welcome, {self.parlour.account.name}" if lobby else "")
        for at, row in self._cursor.rows(canvas, band(inside, inside.y, -(-inside.height // spacing)), len(entries)):
            self._paint_entry(canvas, row.translate((0, (row.y - inside.y) * (spacing - 1))), entries[at], at)
        if lobby:
            lobby.paint_company(canvas, band(box, menu.bottom, company))
        canvas.centre(canvas.area, box.bottom - 1, self.refusal or self._latest.warning, BAD)
        hints = [KeyHint("↑↓", "choose", "down"), KeyHint("enter", "go", "enter")]
        if self.parlour.is_settled:
            hints += [self.key_hint(name, name) for name in (*["cheer", "talk"] * bool(lobby), "quit", "help")]
        paint_keys(canvas, hints)

    def _paint_entry(self, canvas: Canvas, row: Region, entry: Entry, at: int) -> None:
        chosen, idle = at == self._cursor.at, entry.about == "continue" and not self._latest.path
        canvas.spots.pop(("row", at))
        canvas.spots["entry", entry.about] = row
        title = f" {'▶' if chosen else ' '} {entry.title:<14}"
        x = canvas.write(row.x - 1, row.y, title, CURSOR if chosen else QUIET if idle else STRONG) + 1
        end = canvas.right(row.right, row.y, entry.call, GOOD) - 1 if entry.call and row.width > 60 else row.right
        canvas.write(x, row.y, entry.detail, TEXT if chosen else QUIET, end - x)
