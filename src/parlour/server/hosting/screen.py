"""The Hosting screen: who can connect, who is invited, and who has come."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.errors import ParlourError
from parlour.core.text import counted, person
from parlour.server.guests import Guest
from parlour.server.hosting.access import AccessQuestions, who_could_reach_it
from parlour.server.hosting.evening import Evening
from parlour.server.hosting.guest_questions import GuestQuestions, checked_new_name
from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.listing import Listing
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.place_cards import PLACE_CARD, PlaceCard, paint_place_cards

_INVITE = "Invite someone"
_SECONDS_BETWEEN_READS = 1.0
_JOURNAL_LINES = 200
_WIDEST = 76


class HostingRow(NamedTuple):
    title: str
    state: str
    about: str
    choose: Callable[[], object]


class HostScreen(Listing):
    heading = "Hosting"
    widths = (18,)

    def __init__(self, evening: Evening, *, is_first_visit: bool = False) -> None:
        super().__init__()
        self._evening = evening
        self._server = evening.server
        self._is_first_visit = is_first_visit
        self._access = AccessQuestions(self, evening)
        self._guest_questions = GuestQuestions(self, evening, self._access)
        self._guests: list[Guest] = []
        self._rows: list[HostingRow] = []

    def opened(self) -> None:
        self._build()
        # `parlour invite` may change the list from another terminal.
        self.set_interval(_SECONDS_BETWEEN_READS, self._follow_the_guest_list)
        if not self._is_first_visit:
            return
        if self._evening.needs_a_name:
            self._ask_the_hosts_name()
        else:
            self._offer_to_open()

    def _ask_the_hosts_name(self) -> None:
        def use(name: str) -> None:
            self._evening.name_the_host(name)
            self._offer_to_open()

        def read(text: str) -> Callable[[], None]:
            names = [guest.display_name for guest in self._guests]
            return partial(use, checked_new_name(text, names))

        message = "What should your guests call you? You can change it in Settings."
        suggested = self._evening.suggested_name
        self.app.push_screen(
            Ask("Your name", message, read, suggested, on_back=self._offer_to_open)
        )

    def _offer_to_open(self) -> None:
        if self._evening.should_offer_to_open:
            self._access.ask_who_can_connect()

    def _read_guests(self) -> list[Guest]:
        try:
            guests = self._server.guest_list.read().values()
        except ParlourError as error:
            self.refusal = f"Nobody can log in until this is mended. {error}"
            return []
        return sorted(guests, key=lambda guest: person(guest.display_name))

    def _follow_the_guest_list(self) -> None:
        if self._read_guests() != self._guests:
            self.redraw()

    def redraw(self) -> None:
        self._build()
        super().redraw()

    def _build(self) -> None:
        """Makes the rows afresh. The cursor stays on its row, though guests come before it."""
        chosen = self._rows[self.cursor.at].title if self._rows else _INVITE
        self._guests = self._read_guests()
        invite = self._guest_questions.invite_someone
        lobby = "The home screen is now the lobby, and you are in it."
        stop = "Every match is saved, and goes on when you next host."
        self._rows = [
            self._reach_row(),
            self._browser_row(),
            self._public_row(),
            HostingRow(_INVITE, "", "You get a message to send them.", invite),
            *map(self._guest_row, self._guests),
            HostingRow("Go to the tables", "", lobby, self.parlour.go_home),
            HostingRow("Journal", "", "Who came and went, and any faults.", self._show_journal),
            HostingRow("Stop hosting", "", stop, self._ask_to_stop),
        ]
        titles = [row.title for row in self._rows]
        self.cursor.at = titles.index(chosen if chosen in titles else _INVITE)

    def _reach_row(self) -> HostingRow:
        if self._evening.address.is_loopback:
            state = "this computer"
            about = "Only this computer can reach it. Press Enter to let other computers in."
        else:
            state = "other computers"
            about = who_could_reach_it()
        return HostingRow("Who can connect", state, about, self._access.ask_who_can_connect)

    def _browser_row(self) -> HostingRow:
        if web := self._server.web.address:
            state = f"on, port {web.port}"
            about = "Guests who have a link can play in a browser. Press Enter to turn that off."
        elif any(guest.link for guest in self._guests):
            state = "off"
            about = "The links that you have sent do not work now. Press Enter to turn them on."
        else:
            state = "off"
            about = "Press Enter to let guests join from a phone or a tablet, with one link."
        return HostingRow("Browser links", state, about, self._access.switch_browsers)

    def _public_row(self) -> HostingRow:
        addresses = self._evening.addresses
        state = "set" if addresses.public_address or addresses.public_url else "none"
        shown = " and ".join(filter(None, [addresses.public_address, addresses.public_url]))
        if shown:
            about = f"Invitations show {shown}"
        else:
            about = "What invitations should show to relatives outside your home."
        return HostingRow("Public address", state, about, self._access.ask_public_addresses)

    def _guest_row(self, guest: Guest) -> HostingRow:
        visitor = self._server.venue.visitors.get(guest.login)
        if guest.is_host:
            where = "your own login"
        elif visitor is None:
            where = "not here"
        elif visitor.place or visitor.is_busy:
            where = "● at a table"
        else:
            where = "● here"
        name = visitor.name if visitor else guest.display_name
        ask = partial(self._guest_questions.ask_about, guest)
        return HostingRow(f"  {name}", where, self._about_guest(guest), ask)

    def _about_guest(self, guest: Guest) -> str:
        facts = []
        if guest.can_use_ssh:
            facts.append(self._evening.addresses.ssh.ssh_line(guest.name))
        if guest.link and self._evening.lets_browsers_in:
            facts.append("has a link")
        elif guest.link:
            facts.append("has a link, but browser links are off")
        if guest.notify:
            facts.append("has muted notices" if guest.muted else "is told of their move")
        return " · ".join(facts)

    def length(self) -> int:
        return len(self._rows)

    def cells(self, row: int) -> Sequence[str]:
        return self._rows[row].title, self._rows[row].state

    def about(self, row: int) -> str:
        return self._rows[row].about

    def status(self) -> str:
        guests = self._server.venue.others(self._evening.host)
        return f"{counted(len(guests), 'guest')} here"

    def hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "go", "enter")]

    def choose(self, row: int) -> None:
        self._rows[row].choose()

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        visitors = self._server.venue.visitors
        cards = [PlaceCard(self._evening.host.name, is_here=True)]
        others = [guest for guest in self._guests if not guest.is_host]
        cards += [PlaceCard(guest.display_name, guest.login in visitors) for guest in others]
        if not others:
            cards.append(PlaceCard("", is_here=False))
        list_height = self.length() + 2
        room = centred(area, _WIDEST, list_height + PLACE_CARD.height + 1)
        under_the_cards = paint_place_cards(canvas, room, cards, room.height - list_height)
        super().paint_list(canvas, under_the_cards)

    def _show_journal(self) -> None:
        journal = self._evening.folder.journal
        text = "Nothing yet."
        if journal.exists():
            text = "\n".join(journal.read_text("utf-8", "replace").splitlines()[-_JOURNAL_LINES:])
        self.parlour.read("Journal", [Chapter("Latest", [("", text)], from_the_end=True)])

    def _ask_to_stop(self) -> None:
        async def stop() -> None:
            await self._evening.close()
            self.parlour.go_home()

        message = f"{self.status()}. Their connections close, and every match is saved."
        offers = [
            Offer("Keep hosting"),
            Offer("Stop", partial(self.parlour.wait_for, stop)),
        ]
        self.parlour.ask("Stop hosting?", message, offers)
