"""A guest's first screen: who is here, and every table that they can go to."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.text import counted, listed
from parlour.server.gathering import Gathering
from parlour.server.screens.finished import FinishedScreen
from parlour.server.screens.open_table import OpenTable
from parlour.server.shared_table import SharedTable
from parlour.server.visit import Visit
from parlour.store.summary import summary_of
from parlour.tui.look import BAD, CURSOR, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.banner import paint_banner
from parlour.tui.paint.bars import KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, width_of
from parlour.tui.paint.menu import Cursor
from parlour.tui.screens.page import Offer, PaintedPage

if TYPE_CHECKING:
    from parlour.server.app import GuestApp

_LARGE_BANNER, _SMALL_BANNER = 11, 7


class Entry(NamedTuple):
    about: Hashable
    title: str
    detail: str
    go: Callable[[], object]
    call: str = ""
    """Why to choose it now."""


class Lobby(PaintedPage):
    def __init__(self, guest: "GuestApp") -> None:
        super().__init__()
        self.guest, self._house, self._visit = guest, guest.house, guest.visit
        self._cursor = Cursor()
        self._chosen: Hashable = None
        """What the cursor is on, so that it stays there while tables come and go."""

    def _entries(self) -> list[Entry]:
        finished = len(self._house.finished_by(self._visit))
        to_replay = f"{finished:,} to replay" if finished else "None yet"
        entries = [
            *self._own_tables(),
            *map(self._gathering, filter(lambda gathering: gathering.free_seats, self._house.gatherings)),
            Entry("open", "Open a table", "For whoever is here, and for bots", self._open_table),
            *self._other_tables(),
            Entry("finished", "Past matches", to_replay, lambda: self.app.push_screen(FinishedScreen(self.guest))),
            Entry("settings", "Settings", "Your theme, pace, bell and keys", self.guest.open_settings),
        ]
        self._cursor.at = next((at for at, entry in enumerate(entries) if entry.about == self._chosen), 0)
        self._chosen = entries[self._cursor.at].about if self._chosen else None
        return entries

    def _describe(self, table: SharedTable) -> str:
        summary, login = summary_of(table.match), self._visit.login
        return f"{summary.title}, {summary.progress(login)}: {summary.standings(login)}"

    def _own_tables(self) -> Iterator[Entry]:
        for table in sorted(self._house.tables_of(self._visit), key=lambda table: not table.present):
            there = [table.match.header.names[seat] for seat in sorted(table.present)]
            call = f"{there[0]} is there" if len(there) == 1 else f"{len(there)} are there" if there else ""
            yield Entry(table, "Continue", self._describe(table), partial(self.guest.go_to, table), call)

    def _gathering(self, gathering: Gathering) -> Entry:
        detail = f"{gathering.game.title} with {listed(guest.name for guest in gathering.guests)}"
        call = f"{counted(gathering.free_seats, 'seat')} free"
        return Entry(gathering, "Sit down", detail, partial(self._sit_down, gathering), call)

    def _other_tables(self) -> Iterator[Entry]:
        for table in sorted(self._house.tables, key=lambda table: table.log.path):
            if table.present and self._visit.login not in table.owners:
                yield Entry(table, "Watch", self._describe(table), partial(self.guest.go_to, table))

    def _sit_down(self, gathering: Gathering) -> None:
        self._house.sit_down(self._visit, gathering)
        self.guest.show_place()

    def _open_table(self) -> None:
        self._house.check_room_for_a_table(self._visit)
        self.app.push_screen(OpenTable(self.guest))

    def on_screen_suspend(self) -> None:
        if self._visit.place:
            self._chosen = None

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

    def back(self) -> None:
        raise Refusal(f"This is the lobby. To log out, press {self.keymap.shown('quit')}.")

    def offers(self) -> list[Offer]:
        entries = self._entries()
        return [(one.title if isinstance(one.about, str) else f"{one.title}: {one.detail}", one.go) for one in entries]

    def paint(self, canvas: Canvas) -> None:
        entries, room = self._entries(), canvas.area.shrink((0, 0, 2, 0))
        company = 3 + (len(self._house.visits) > 4)
        spare = room.height - company - len(entries) - 2
        banner = next((height for height in (_LARGE_BANNER, _SMALL_BANNER) if height <= spare), 0)
        box = centred(room, min(canvas.width - 2, 76), banner + company + len(entries) + 2)
        if banner:
            paint_banner(canvas, band(canvas.area, box.y, banner))
        menu, below = box.shrink((banner, 0, 0, 0)).split_horizontal(-company)
        inside = canvas.panel(menu, f"Welcome, {self._visit.name}")
        for at, row in self._cursor.rows(canvas, inside, len(entries)):
            self._paint_entry(canvas, row, entries[at], chosen=at == self._cursor.at)
        self._paint_company(canvas, below)
        if self.refusal:
            self._paint_refusal(canvas)
        moves = [KeyHint("↑↓", "choose", "down"), KeyHint("enter", "go", "enter")]
        paint_keys(canvas, [*moves, self.key_hint("quit", "quit"), self.key_hint("help", "help")])

    def _paint_refusal(self, canvas: Canvas) -> None:
        rows = 1 + (width_of(self.refusal) > canvas.width - 2)
        area = band(canvas.area, canvas.height - 1 - rows, rows)
        canvas.fill(area, "table")
        canvas.paragraph(area.shrink((0, 1, 0, 1)), self.refusal, BAD, centred=True)

    def _paint_entry(self, canvas: Canvas, row: Region, entry: Entry, *, chosen: bool) -> None:
        canvas.spots["entry", entry.about] = row
        x = canvas.write(row.x - 1, row.y, f" {'▶' if chosen else ' '} {entry.title:<13}", CURSOR if chosen else STRONG)
        end = canvas.right(row.right, row.y, entry.call, GOOD) - bool(entry.call)
        canvas.write(x + 1, row.y, entry.detail, TEXT if chosen else QUIET, end - x - 1)

    def _paint_company(self, canvas: Canvas, area: Region) -> None:
        others = [visit for visit in self._house.visits.values() if visit is not self._visit]
        others.sort(key=lambda visit: (visit.place is not None, visit.login))
        inside = canvas.panel(area, f"Also here: {len(others)}" if others else "Also here")
        words = ", ".join(visit.name + _doing(visit) for visit in others)
        canvas.paragraph(inside, words or "Nobody yet. The bots are always ready.", TEXT if others else QUIET)


def _doing(visit: Visit) -> str:
    if isinstance(visit.place, SharedTable):
        return " (playing)" if visit.login in visit.place.owners else " (watching)"
    return " (seated)" if visit.place else ""
