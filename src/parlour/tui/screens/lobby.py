"""What the home screen gains in a house: the tables that can be gone to, who is here, and what they are saying."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from parlour.core.text import counted, listed
from parlour.play.account import Presence
from parlour.tui.kit.page import Parlour
from parlour.tui.look import GOOD, QUIET, TEXT
from parlour.tui.paint.canvas import Canvas, band, wrapped
from parlour.tui.paint.place_cards import PlaceCard, paint_place_cards

if TYPE_CHECKING:
    from parlour.play.gathering import Gathering
    from parlour.play.shared_table import SharedTable


class LobbyEntry(NamedTuple):
    about: Hashable
    title: str
    detail: str
    go: Callable[[], object]
    call: str = ""
    """Why to choose it now."""


class Lobby:
    def __init__(self, parlour: Parlour, presence: Presence) -> None:
        self._parlour, (self._venue, self._visitor) = parlour, presence

    def entries(self, own: list[LobbyEntry]) -> list[LobbyEntry]:
        """Where people are waiting comes first. `own` goes on with a match of the player's own."""
        venue, visitor, parlour = self._venue, self._visitor, self._parlour
        invitation = venue.invitation_for(visitor)
        filling = [one for one in venue.gatherings if one.free_seats and one is not invitation]
        watchable = [
            table for table in venue.tables if table.present and visitor.login not in table.owners
        ]
        return [
            *map(self._gathering, filter(None, [invitation])),
            *(self._own_table(table) for table in venue.tables_of(visitor) if table.present),
            *map(self._gathering, filling),
            *(self._own_table(table) for table in venue.tables_of(visitor) if not table.present),
            *own,
            LobbyEntry(
                "open", "Open a table", "For whoever is here, and for bots", self._open_table
            ),
            *(
                LobbyEntry(
                    table,
                    "Watch",
                    venue.describe(table, visitor),
                    partial(parlour.go_to, table),
                    "or join in" * table.has_a_bot,
                )
                for table in sorted(watchable, key=lambda table: table.path)
            ),
            LobbyEntry(
                "family",
                "Family records",
                "Tonight, all time, and head to head",
                self._open_records,
            ),
        ]

    def _own_table(self, table: "SharedTable") -> LobbyEntry:
        there = [table.name(seat) for seat in sorted(table.present)]
        call = (
            f"{there[0]} is there"
            if len(there) == 1
            else f"{len(there)} are there"
            if there
            else ""
        )
        return LobbyEntry(
            table,
            "Continue",
            self._venue.describe(table, self._visitor),
            partial(self._parlour.go_to, table),
            call,
        )

    def _gathering(self, gathering: "Gathering") -> LobbyEntry:
        detail = f"{gathering.game.title} with {listed(guest.name for guest in gathering.guests)}"
        is_invited = self._visitor.login in gathering.invited
        call = "you are invited" if is_invited else f"{counted(gathering.free_seats, 'seat')} free"
        return LobbyEntry(gathering, "Sit down", detail, partial(self._sit_down, gathering), call)

    def _sit_down(self, gathering: "Gathering") -> None:
        self._venue.sit_down(self._visitor, gathering)
        self._parlour.show_place()

    def accept(self) -> None:
        self._venue.answer(self._visitor, agreed=True)
        self._parlour.show_place()

    def _open_table(self) -> None:
        self._venue.check_room_for_a_table(self._visitor)
        self._parlour.new_game(shared=True)

    def _open_records(self) -> None:
        from parlour.tui.screens.records import FamilyScreen

        self._parlour.push_screen(FamilyScreen(self._venue))

    def rows_wanted(self, spare: int) -> int:
        return max(min(spare, 9 if spare < 16 else 12 if spare < 26 else 16), 5)

    def paint_company(self, canvas: Canvas, area: Region) -> None:
        venue, others = self._venue, self._venue.others(self._visitor)
        reading = f" · reading {counted(venue.unread, 'saved match', 'saved matches')}…" * bool(
            venue.unread
        )
        inside = canvas.panel(
            area, (f"Also here: {len(others)}" if others else "Also here") + reading
        )
        cards = [PlaceCard(one.name, is_here=True) for one in (self._visitor, *others)]
        inside = paint_place_cards(canvas, inside, cards, (inside.height - 4) * bool(others))
        words = ", ".join(map(venue.doing, others)) or "Nobody yet. The bots are always ready."
        rows = min(len(wrapped(words, inside.width)), 1 + (inside.height > 3))
        canvas.paragraph(band(inside, inside.y, rows), words, TEXT if others else QUIET)
        self.paint_talk(canvas, inside.shrink((rows, 0, 0, 0)))

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        profile = self._parlour.profile
        heard = self._venue.talk if profile.settings.chat else ()
        lines: list[str] = []
        for said in reversed(heard):
            more = wrapped(str(said), area.width)
            if len(lines + more) > area.height:
                break
            lines = [*more, *lines]
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line, GOOD)
        if heard and not lines:
            canvas.paragraph(area, str(heard[-1]), GOOD)
        elif not lines:
            how = (
                f"Press {profile.keymap.shown('talk')} to say hello."
                if profile.settings.chat
                else "Talk is muted."
            )
            canvas.write(area.x, area.y, how, QUIET, area.width)
