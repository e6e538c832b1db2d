"""What Home gains at a venue: the tables that can be gone to, who is here, and their talk."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.text import counted, listed
from parlour.play import new_tables
from parlour.play.account import Presence
from parlour.play.gathering import Gathering
from parlour.play.my_matches import MatchRow, Urgency, in_order, next_match, shared_rows
from parlour.play.questions import notices_for, question_for
from parlour.play.shared_table import SharedTable
from parlour.play.status import NoticeKind
from parlour.tui.kit.app_protocol import Offer, Parlour
from parlour.tui.look import GOOD, QUIET, TEXT
from parlour.tui.paint.canvas import Canvas, band, wrapped
from parlour.tui.paint.place_cards import PlaceCard, paint_place_cards
from parlour.tui.screens.home_menu import HomeEntry, match_entries, open_match


class Lobby:
    def __init__(self, parlour: Parlour, presence: Presence) -> None:
        self._parlour = parlour
        self._presence = presence
        self._venue = presence.venue
        self._visitor = presence.visitor

    def entries(
        self, own: Sequence[MatchRow], more: list[HomeEntry], width: int
    ) -> list[HomeEntry]:
        """The places to go, starting with those where people are waiting for this person.

        `own` are their matches against bots, and `more` is any entry that shows the rest of those.
        """
        venue = self._venue
        shared = shared_rows(venue, self._visitor.login, self._parlour.account.mixes)
        rows = in_order([*shared, *own])
        matches = match_entries(self._parlour, rows, width)
        pressing = len([row for row in rows if row.urgency is Urgency.MY_TURN or row.present])

        invitation = new_tables.invitation_for(venue, self._visitor)
        filling = [one for one in venue.gatherings if one.free_seats and one is not invitation]
        others = [table for table in venue.tables if self._visitor.login not in table.owners]
        watchable = sorted((table for table in others if table.present), key=lambda one: one.path)
        kinds = "For tonight, or by turns over days"
        records = "Tonight, all time, and head to head"
        return [
            *([self._gathering_entry(invitation)] if invitation else []),
            *matches[:pressing],
            *map(self._gathering_entry, filling),
            *matches[pressing:],
            *more,
            HomeEntry("open", "Open a table", kinds, self._open_table),
            *map(self._watching_entry, watchable),
            HomeEntry("family", "Family records", records, self._open_records),
        ]

    def _watching_entry(self, table: SharedTable) -> HomeEntry:
        detail = self._venue.describe(table, self._visitor)
        call = "or join in" if table.has_a_bot else ""
        return HomeEntry(table, "Watch", detail, partial(self._parlour.go_to, table), call)

    def _gathering_entry(self, gathering: Gathering) -> HomeEntry:
        detail = f"{gathering.game.title} with {listed(guest.name for guest in gathering.guests)}"
        is_invited = self._visitor.login in gathering.invited
        call = "you are invited" if is_invited else f"{counted(gathering.free_seats, 'seat')} free"
        return HomeEntry(gathering, "Sit down", detail, partial(self._sit_down, gathering), call)

    def _sit_down(self, gathering: Gathering) -> None:
        new_tables.sit_down(self._venue, self._visitor, gathering)
        self._parlour.show_place()

    def accept(self) -> None:
        new_tables.answer_gathering(self._venue, self._visitor, agreed=True)
        self._parlour.show_place()

    def notice(self) -> str:
        """The most urgent thing that somebody wants of this person, or nothing."""
        key = self._parlour.profile.keymap.shown
        for notice in notices_for(self._presence):
            if notice.kind is NoticeKind.QUESTION:
                return f"{notice.sentence} Press {key('agree')} for yes."
            return f"{notice.sentence} Press {key('next_match')} to go."
        return ""

    def answers(self) -> list[Offer]:
        """The answers to any question that is waiting."""
        question = question_for(self._presence)
        if question is None:
            return []
        return [Offer(question.yes, self.accept), Offer(question.no, question.decline)]

    def follow_notice(self) -> None:
        """Shows the answers to the notice's question, or goes to the table that is ringing."""
        if answers := self.answers():
            self._parlour.ask("Yes or no?", self.notice(), answers, self.answers)
        else:
            self.go_to_next_match()

    def go_to_next_match(self) -> None:
        row = next_match(self._presence)
        if row is None:
            raise Refusal("No shared match is waiting for you.")
        open_match(self._parlour, row)

    def _open_table(self) -> None:
        new_tables.check_room_for_a_table(self._venue, self._visitor)
        self._parlour.new_game(shared=True)

    def _open_records(self) -> None:
        from parlour.tui.screens.records import FamilyScreen

        self._parlour.push_screen(FamilyScreen(self._venue))

    def rows_wanted(self, spare: int) -> int:
        """How tall to make the company's panel, when the menu leaves so many rows."""
        if spare >= 26:
            return 16
        if spare >= 16:
            return 12
        return max(min(spare, 9), 5)

    def paint_company(self, canvas: Canvas, area: Region) -> None:
        venue = self._venue
        others = venue.others(self._visitor)
        title = f"Also here: {len(others)}" if others else "Also here"
        if venue.unread:
            title += f" · reading {counted(venue.unread, 'saved match', 'saved matches')}…"
        inside = canvas.panel(area, title)
        if others:
            cards = [PlaceCard(one.name, is_here=True) for one in (self._visitor, *others)]
            inside = paint_place_cards(canvas, inside, cards, inside.height - 4)

        words = ", ".join(map(venue.doing, others)) or "Nobody yet. The bots are always ready."
        most_rows = 2 if inside.height > 3 else 1
        rows = min(len(wrapped(words, inside.width)), most_rows)
        canvas.paragraph(band(inside, inside.y, rows), words, TEXT if others else QUIET)
        self.paint_talk(canvas, inside.shrink((rows, 0, 0, 0)))

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        """Paints as many of the latest remarks as fit whole."""
        profile = self._parlour.profile
        talk = self._venue.talk
        if not profile.settings.chat:
            canvas.write(area.x, area.y, "Talk is muted.", QUIET, area.width)
            return
        if not talk:
            how = f"Press {profile.keymap.shown('talk')} to say hello."
            canvas.write(area.x, area.y, how, QUIET, area.width)
            return

        lines: list[str] = []
        for said in reversed(talk):
            more = wrapped(str(said), area.width)
            if len(lines) + len(more) > area.height:
                break
            lines = [*more, *lines]
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line, GOOD)
        if not lines:
            canvas.paragraph(area, str(talk[-1]), GOOD)
