"""The first screen, which at a venue is also the lobby.

It is painted before the games or any save is loaded, so it imports them only when it needs them.
"""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.play.account import Account
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, TEXT, Ink
from parlour.tui.paint.banner import paint_banner
from parlour.tui.paint.bars import CHOOSE, KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, clipped
from parlour.tui.paint.menu import Cursor
from parlour.tui.screens.home_menu import NARROW, HomeEntry, MenuPainter, match_entries
from parlour.tui.screens.own_matches import Findings, look_through_saves

if TYPE_CHECKING:
    from parlour.tui.screens.lobby import Lobby

_SECONDS_TO_WAIT_FOR_SAVES = 5
_LEAST_BANNER = 7
_TALLEST_BANNER = 13
_OWN_MATCHES_AT_FIRST = 2
_LITTLE_ONES_KEY = "l"
_DETAILS = {
    "New game": "With bots, or together at this keyboard",
    "For little ones": "Pictures, for a child who cannot read yet",
    "Saved matches": "Resume, replay or delete",
    "Replays": "Matches worth watching, with notes",
    "How to play": "Learn by playing a short lesson",
    "Settings": "Themes, decks, pace and keys",
    "Records": "Wins, form and rivals",
    "Daily match": "The same deals for everyone today",
    "Puzzles": "Set positions, and your own mistakes",
    "Hosting": "Invite people, and see who is here",
    "Host a night": "Play the family, each on their own screen",
}


def _entry(title: str, go: Callable[[], object], call: str = "", call_ink: Ink = GOOD) -> HomeEntry:
    return HomeEntry(title, title, _DETAILS[title], go, call, call_ink)


class _Left(Exception):
    """The player has gone to another screen, so the look through the saves can stop."""


class Home(Page):
    def __init__(self) -> None:
        super().__init__()
        self._cursor = Cursor()
        self._painter = MenuPainter()
        self._chosen: Hashable = None
        """What the player has put the cursor on, if they have moved it."""
        self._shows_every_match = False
        self._found = Findings()
        self._has_news = asyncio.Event()
        self._has_left: Event | None = None
        """Setting it stops the look that is under way."""
        self._is_eager = False
        """Whether they chose Continue before its match was found."""

    @property
    def _lobby(self) -> "Lobby | None":
        presence = self.parlour.account.presence
        if presence is None:
            return None
        from parlour.tui.screens.lobby import Lobby

        return Lobby(self.parlour, presence)

    # The entries

    def _entries(self) -> list[HomeEntry]:
        """Lists the entries as they are now, and puts the cursor on the right one."""
        entries = [*self._match_entries(), *self._usual_entries()]
        abouts = [entry.about for entry in entries]
        chosen = self._chosen if self._chosen in abouts else self._first_choice(entries)
        self._cursor.at = abouts.index(chosen)
        return entries

    def _first_choice(self, entries: list[HomeEntry]) -> Hashable:
        """Where the cursor starts."""
        first = entries[0]
        if first.about == "open":  # A latecomer is more likely to want a game that is going on.
            return next((entry.about for entry in entries if entry.title == "Watch"), first.about)
        if first.is_idle and self._found.is_complete:
            return "For little ones" if self._found.played_with_children else "New game"
        return first.about

    def _match_entries(self) -> list[HomeEntry]:
        rows = self._found.rows
        shown = rows
        more = []
        if len(rows) > _OWN_MATCHES_AT_FIRST + 1 and not self._shows_every_match:
            shown = rows[:_OWN_MATCHES_AT_FIRST]
            detail = "Show every unfinished match"
            more = [HomeEntry("more", f"{len(rows) - len(shown):,} more", detail, self._show_more)]
        if lobby := self._lobby:
            return lobby.entries(shown, more, self.app.size.width)
        if len(rows) > 1 and self._found.knows_what_to_continue:
            width = self.app.size.width
            entries = match_entries(self.parlour, shown, width)
            if width >= NARROW:  # To leave room for the banner.
                entries = [entry.on_one_line() for entry in entries]
            return [*entries, *more]
        return [self._continue_entry()]

    def _continue_entry(self) -> HomeEntry:
        found = self._found
        has_a_match = bool(found.rows) and found.knows_what_to_continue
        detail = "Nothing to go on with yet" if found.is_complete else ""
        if has_a_match:
            row = found.rows[0]
            standings = clipped(row.summary.standings(row.you), 24)
            detail = ", ".join((row.title, row.summary.progress(), standings, row.when))
        is_idle = not has_a_match
        call = "one moment…" if self._is_eager else ""
        return HomeEntry("continue", "Continue", detail, self._continue, call, is_idle=is_idle)

    def _usual_entries(self) -> list[HomeEntry]:
        parlour = self.parlour
        due = f"{self._found.puzzles_due:,} for today" if self._found.puzzles_due else ""
        entries = [
            _entry("New game", parlour.new_game),
            _entry("For little ones", self._open_little_ones, f"press {_LITTLE_ONES_KEY}", QUIET),
            _entry("Saved matches", self._open_saves),
            _entry("Replays", self._open_replays),
            _entry("How to play", self._open_lessons),
            _entry("Settings", parlour.open_settings),
            _entry("Records", self._open_records),
            _entry("Daily match", self._open_daily),
            _entry("Puzzles", self._open_puzzles, due),
        ]
        if parlour.open_hosting:
            title = "Hosting" if self._lobby else "Host a night"
            entries.append(_entry(title, parlour.open_hosting))
        return entries

    def _show_more(self) -> None:
        self._shows_every_match = True
        self._chosen = self._found.rows[_OWN_MATCHES_AT_FIRST].path

    def _continue(self) -> None:
        if not self._found.knows_what_to_continue:
            self._is_eager = True
        elif self._found.rows:
            self.parlour.resume(self._found.rows[0].path)
        else:
            raise Refusal("There is no unfinished match. Start a new game.")

    def _open_little_ones(self) -> None:
        from parlour.tui.screens.little_ones import LittleOnes

        self.app.push_screen(LittleOnes(self.parlour.account))

    def _open_saves(self) -> None:
        from parlour.tui.screens.saves import SavesScreen

        self.app.push_screen(SavesScreen(self.parlour.account))

    def _open_replays(self) -> None:
        from parlour.tui.screens.replays import ReplaysScreen, examples

        parlour = self.parlour
        parlour.run_blocking(examples, lambda found: parlour.push_screen(ReplaysScreen(found)))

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
        offers = [Offer(match.game.title, partial(parlour.start, match)) for match in matches]
        message = "A short match against bots. Everyone gets the same deals today."
        parlour.ask("Daily match", message, offers)

    # Looking through the saves

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._look_once)

    def on_screen_suspend(self) -> None:
        if self._has_left:
            self._has_left.set()
        self._has_left = None
        self._is_eager = False

    on_unmount = on_screen_suspend

    def _look_once(self) -> None:
        if self.is_active and self._has_left is None:
            self._has_left = Event()
            self._has_news.clear()
            # The thread of a Textual worker would keep a guest's app alive after they have gone.
            look = partial(self._look, self.parlour.account, self._has_left)
            self.in_background(partial(asyncio.to_thread, look))

    def _look(self, account: Account, has_left: Event) -> None:
        def tell(found: Findings) -> None:
            if has_left.is_set():
                raise _Left
            self.call_later(self._hear, found)

        with suppress(_Left):
            look_through_saves(account, tell)

    def _hear(self, found: Findings) -> None:
        self._found = found
        self._has_news.set()
        self.parlour.settle()
        if self._is_eager and found.knows_what_to_continue:
            self._is_eager = False
            self.attempt(self._continue)
        self.redraw()

    async def ready_for(self, key: str) -> None:
        """Makes a key that was typed ahead wait for a quick look, which places the cursor."""
        self._look_once()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_news.wait(), _SECONDS_TO_WAIT_FOR_SAVES)
        self._has_news.set()

    # Keys and taps

    def commands(self) -> list[str]:
        in_the_lobby = ["talk", "cheer", "agree", "next_match"] if self._lobby else []
        return [*in_the_lobby, *super().commands()]

    def press(self, key: str) -> None:
        self._is_eager = False
        entries = self._entries()
        if key in ("enter", "space"):
            if not self.is_second_enter:
                entries[self._cursor.at].go()
        elif self._cursor.press(key, len(entries)):
            self._chosen = entries[self._cursor.at].about
        elif key == _LITTLE_ONES_KEY and not self.keymap.command_for(key, self.commands()):
            self._open_little_ones()
        else:
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "notice":
            if lobby := self._lobby:
                lobby.follow_notice()
        elif spot.kind == "entry":
            self._chosen = spot.value
            if self._entries()[self._cursor.at].about != spot.value:
                raise Refusal("That table has just gone.")
            self.press("enter")

    def scrolled(self, rows: int) -> None:
        self.press("down" if rows > 0 else "up")

    def do_agree(self) -> None:
        if lobby := self._lobby:
            lobby.accept()

    def do_next_match(self) -> None:
        if lobby := self._lobby:
            lobby.go_to_next_match()

    def do_back(self) -> None:
        lobby = self._lobby
        if lobby and lobby.answers():
            lobby.follow_notice()
            return
        raise Refusal(f"This is the first screen. To quit, press {self.keymap.shown('quit')}.")

    def offers(self) -> list[Offer]:
        """The entries, for the palette. Those for tables are told apart by their details."""
        lobby = self._lobby
        offers = lobby.answers() if lobby else []
        for entry in self._entries():
            is_a_table = not isinstance(entry.about, str)
            title = f"{entry.title}: {entry.detail}" if is_a_table else entry.title
            offers.append(Offer(title, entry.go))
        return offers

    def spoken(self) -> list[str]:
        entry = self._entries()[self._cursor.at]
        words = (entry.title, entry.detail, entry.call, entry.second_line)
        return [", ".join(filter(None, words)), *super().spoken()]

    # Painting

    def paint(self, canvas: Canvas) -> None:
        entries = self._entries()
        lobby = self._lobby
        room = canvas.area.shrink((0, 0, 1, 0))
        is_narrow = canvas.width < NARROW

        # The rows go to the note, the company, the menu and the banner, in that order.
        entry_rows = sum(entry.height for entry in entries)
        is_airy = not lobby and canvas.height >= entry_rows + len(entries) + 18
        gap = 1 if is_airy else 0
        menu_wanted = entry_rows + gap * (len(entries) - 1) + 2
        note_rows = 2 if is_narrow else 1
        company_rows = lobby.rows_wanted(room.height - note_rows - menu_wanted) if lobby else 0
        rows_left = room.height - note_rows - company_rows
        menu_rows = min(menu_wanted, rows_left)
        banner_rows = min(rows_left - menu_rows, _TALLEST_BANNER)
        if banner_rows < _LEAST_BANNER:
            banner_rows = 0

        height = banner_rows + menu_rows + company_rows + note_rows
        box = centred(room, min(canvas.width - 2, 76), height)
        heading = "Parlour"
        if banner_rows:
            paint_banner(canvas, band(canvas.area, box.y, banner_rows))
            heading = ""
        if lobby:
            heading = f"Welcome, {self.parlour.account.name}"
        menu = band(box, box.y + banner_rows, menu_rows)
        self._painter.paint(canvas, canvas.panel(menu, heading), entries, self._cursor.at, gap)

        # In a narrow window the note explains the chosen entry, so it comes next to the menu.
        note = band(box, menu.bottom, note_rows)
        company = band(box, note.bottom, company_rows)
        if not is_narrow:
            company = band(box, menu.bottom, company_rows)
            note = band(box, company.bottom, note_rows)
        if lobby:
            lobby.paint_company(canvas, company)
        self._paint_note(canvas, note, entries[self._cursor.at])
        paint_keys(canvas, self._hints(is_narrow=is_narrow))

    def _paint_note(self, canvas: Canvas, area: Region, chosen: HomeEntry) -> None:
        """Paints whichever is the most pressing of the things that there are to say."""
        lobby = self._lobby
        notice = lobby.notice() if lobby else ""
        if self.parlour.is_locked:
            canvas.paragraph(area, "The child lock is on. Ask a grown-up.", ACCENT, centred=True)
        elif self.refusal:
            canvas.paragraph(area, self.refusal, BAD, centred=True)
        elif notice:
            canvas.paragraph(area, notice, ACCENT, centred=True)
            canvas.spots[Spot("notice")] = area
        elif self._found.progress:
            canvas.paragraph(area, self._found.progress, QUIET, centred=True)
        elif self._found.warning:
            canvas.paragraph(area, self._found.warning, BAD, centred=True)
        elif not self._painter.shows_all_of_chosen:
            canvas.paragraph(area, chosen.second_line or chosen.detail, TEXT, centred=True)

    def _hints(self, *, is_narrow: bool) -> list[KeyHint]:
        go = KeyHint("enter", "go", "enter")
        hints = [CHOOSE, go]
        if is_narrow:
            hints = [] if self._lobby else [go]
        if self.parlour.is_settled:  # Until then, the player's own keys are not known.
            commands = ["cheer", "talk", "quit", "help"] if self._lobby else ["quit", "help"]
            hints += [self.key_hint(command, command) for command in commands]
        return hints
