"""The first screen, which in a house is also the lobby. It is painted before the games or any save is loaded."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.errors import ParlourError, Refusal
from parlour.play.account import Account
from parlour.tui.kit.page import Offer, Page
from parlour.tui.look import BAD, CURSOR, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.banner import paint_banner
from parlour.tui.paint.bars import CHOOSE, KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, clipped
from parlour.tui.paint.menu import Cursor
from parlour.tui.screens.lobby import Lobby, LobbyEntry

_PATIENCE = 5
_QUICKLY_READ = 3
_LEAST_BANNER = 7


class _Findings(NamedTuple):
    """What a look through the saves has found so far."""

    latest: Path | None = None
    described: str = ""
    """Empty until the look is over."""
    progress: str = ""
    warning: str = ""
    puzzles_due: int = 0


class _Left(Exception):
    """The player has gone to another screen."""


def _look_through_saves(account: Account, tell: Callable[[_Findings], None]) -> None:
    from parlour.play.progress import Pupil
    from parlour.store.puzzles import PuzzleBook
    from parlour.store.summary import when

    def count(done: int, total: int) -> None:
        if done >= _QUICKLY_READ:
            tell(found._replace(progress=f"Reading saved matches: {done:,} of {total:,}"))

    found, described = _Findings(), "Nothing to go on with yet"
    with suppress(ParlourError):  # The puzzles' own screen says what is wrong with their file.
        found = _Findings(puzzles_due=len(PuzzleBook(Pupil.of(account).puzzles).due(date.today())))
    for file, summary in account.saves.summaries(count):
        if summary.is_unfinished:
            standings = clipped(summary.standings(account.you_in(summary)), 24)
            described = ", ".join(
                (summary.title, summary.progress(), standings, when(file.modified_ns))
            )
            found = found._replace(latest=file.path)
            break
        if summary.fault:
            found = found._replace(warning="A file is damaged. See Saved matches.")
    tell(found._replace(described=described))


class Home(Page):
    def __init__(self) -> None:
        super().__init__()
        self._cursor = Cursor()
        self._chosen: Hashable = None
        """What the player has put the cursor on, so that it stays there while tables come and go."""
        self._found = _Findings()
        self._has_news = asyncio.Event()
        self._has_left: Event | None = None
        """Stops the look that is under way."""
        self._is_eager = False
        """Whether they chose Continue before its match was found."""

    @property
    def _lobby(self) -> Lobby | None:
        presence = self.parlour.account.presence
        return Lobby(self.parlour, presence) if presence else None

    def _entries(self) -> list[LobbyEntry]:
        parlour, lobby = self.parlour, self._lobby
        going_on = LobbyEntry(
            "continue",
            "Continue",
            self._found.described,
            self._continue,
            "one moment…" * self._is_eager,
        )
        new = "With bots, or together at this keyboard"
        due = f"{self._found.puzzles_due:,} for today" * bool(self._found.puzzles_due)
        hosting = (
            "Invite people, and see who is here"
            if lobby
            else "Play the family, each on their own screen"
        )
        entries = [
            *(lobby.entries([going_on] * bool(self._found.latest)) if lobby else [going_on]),
            LobbyEntry("new", "New game", new, parlour.new_game),
            LobbyEntry("saves", "Saved matches", "Resume, replay or delete", self._open_saves),
            LobbyEntry(
                "replays", "Replays", "Matches worth watching, with notes", self._open_replays
            ),
            LobbyEntry(
                "lessons", "How to play", "A short lesson, and then your turn", self._open_lessons
            ),
            LobbyEntry(
                "settings", "Settings", "Themes, decks, pace and keys", parlour.open_settings
            ),
            LobbyEntry("records", "Records", "Wins, form and rivals", self._open_records),
            LobbyEntry(
                "daily", "Daily match", "The same deals for everyone today", self._open_daily
            ),
            LobbyEntry(
                "puzzles", "Puzzles", "Your own mistakes, to try again", self._open_puzzles, due
            ),
        ]
        if parlour.open_hosting:
            entries.append(
                LobbyEntry(
                    "host", "Hosting" if lobby else "Host a night", hosting, parlour.open_hosting
                )
            )
        first = int(
            entries[0] is going_on and bool(self._found.described) and not self._found.latest
        )
        self._cursor.at = next(
            (at for at, entry in enumerate(entries) if entry.about == self._chosen), first
        )
        return entries

    def _open_saves(self) -> None:
        from parlour.tui.screens.saves import SavesScreen

        self.app.push_screen(SavesScreen(self.parlour.account))

    def _open_replays(self) -> None:
        from parlour.tui.screens.replays import ReplaysScreen, examples

        self.parlour.run_blocking(
            examples, lambda found: self.app.push_screen(ReplaysScreen(found))
        )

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
        offers: list[Offer] = [
            (match.game.title, partial(parlour.start, match)) for match in matches
        ]
        parlour.ask(
            "Daily match", "A short match against bots. Everyone gets the same deals today.", offers
        )

    def _continue(self) -> None:
        if not self._found.described:
            self._is_eager = True
        elif self._found.latest:
            self.parlour.resume(self._found.latest)
        else:
            raise Refusal("There is no unfinished match. Start a new game.")

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._look_once)

    def on_screen_suspend(self) -> None:
        if self._has_left:
            self._has_left.set()
        self._has_left, self._is_eager = None, False

    on_unmount = on_screen_suspend

    def _look_once(self) -> None:
        if self.is_active and self._has_left is None:
            self._has_left = Event()
            self._has_news.clear()
            # Not a thread worker of Textual's, whose thread would keep a guest's app alive after they have gone.
            self.in_background(
                partial(asyncio.to_thread, self._look, self.parlour.account, self._has_left)
            )

    def _look(self, account: Account, has_left: Event) -> None:
        def tell(found: _Findings) -> None:
            if has_left.is_set():
                raise _Left
            self.call_later(self._hear, found)

        with suppress(_Left):
            _look_through_saves(account, tell)

    def _hear(self, found: _Findings) -> None:
        self._found = found
        self._has_news.set()
        self.parlour.settle()
        if self._is_eager and found.described:
            self._is_eager = False
            self.attempt(self._continue)
        self.redraw()

    async def ready_for(self, key: str) -> None:
        """Keys that were typed ahead wait for a quick look, since it decides where the cursor starts."""
        self._look_once()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_news.wait(), _PATIENCE)
        self._has_news.set()

    def commands(self) -> list[str]:
        return [*["talk", "cheer", "agree"] * bool(self._lobby), *super().commands()]

    def press(self, key: str) -> None:
        entries, self._is_eager = self._entries(), False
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
        return [
            (one.title if isinstance(one.about, str) else f"{one.title}: {one.detail}", one.go)
            for one in entries
        ]

    def paint(self, canvas: Canvas) -> None:
        entries, lobby, room = self._entries(), self._lobby, canvas.area.shrink((0, 0, 1, 0))
        is_narrow = canvas.width < 60
        below = 1 + is_narrow
        spacing = 2 if canvas.height >= 2 * len(entries) + 18 and not lobby else 1
        company = lobby.rows_wanted(room.height - len(entries) - 2 - below) if lobby else 0
        menu_rows = min(len(entries) * spacing + 3 - spacing, room.height - below - company)
        banner = min(room.height - below - company - menu_rows, 13)
        banner *= banner >= _LEAST_BANNER
        box = centred(room, min(canvas.width - 2, 76), banner + menu_rows + company + below)
        if banner:
            paint_banner(canvas, band(canvas.area, box.y, banner))
        menu = band(box, box.y + banner, menu_rows)
        heading = f"Welcome, {self.parlour.account.name}" if lobby else "Parlour" * (not banner)
        inside = canvas.panel(menu, heading)
        for at, row in self._cursor.rows(
            canvas, band(inside, inside.y, -(-inside.height // spacing)), len(entries)
        ):
            self._paint_entry(
                canvas, row.translate((0, (row.y - inside.y) * (spacing - 1))), entries[at], at
            )
        if lobby:
            lobby.paint_company(canvas, band(box, menu.bottom + below * is_narrow, company))
        detail = entries[self._cursor.at].detail * is_narrow
        notes = (
            (self.refusal, BAD),
            (self._found.progress, QUIET),
            (self._found.warning, BAD),
            (detail, TEXT),
        )
        words, ink = next((note for note in notes if note[0]), notes[-1])
        canvas.paragraph(
            band(box, menu.bottom + company * (not is_narrow), below), words, ink, centred=True
        )
        hints = [CHOOSE] * (not is_narrow)
        hints += [KeyHint("enter", "go", "enter")] * (not (is_narrow and lobby))
        if self.parlour.is_settled:
            hints += [
                self.key_hint(name, name)
                for name in (*["cheer", "talk"] * bool(lobby), "quit", "help")
            ]
        paint_keys(canvas, hints)

    def _paint_entry(self, canvas: Canvas, row: Region, entry: LobbyEntry, at: int) -> None:
        chosen, idle = at == self._cursor.at, entry.about == "continue" and not self._found.latest
        canvas.spots.pop(("row", at))
        canvas.spots["entry", entry.about] = row
        title = f" {'▶' if chosen else ' '} {entry.title:<14}"
        x = (
            canvas.write(row.x - 1, row.y, title, CURSOR if chosen else QUIET if idle else STRONG)
            + 1
        )
        end = (
            canvas.right(row.right, row.y, clipped(entry.call, row.right - x), GOOD) - 1
            if entry.call
            else row.right
        )
        if canvas.width >= 60:
            canvas.write(x, row.y, entry.detail, TEXT if chosen else QUIET, end - x)
