"""Hosting from the home screen: a server beside the host's own app, and the screen that runs it."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from contextvars import Context
from functools import partial
from logging.handlers import RotatingFileHandler

from textual.geometry import Region

from parlour.core.errors import ParlourError, Refusal
from parlour.core.text import counted, person, quoted
from parlour.play.account import Presence
from parlour.play.limits import Limits
from parlour.play.visitor import HOST, Visitor
from parlour.server.address import (
    EVERY_ADDRESS,
    THIS_MACHINE,
    USUAL_PORT,
    Address,
    addresses_of_this_machine,
)
from parlour.server.endings import EVENING_OVER
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest
from parlour.server.invitations import Invitation, invitation_for, login_for
from parlour.server.launch import prepared
from parlour.store.files import cause
from parlour.tui.app import ParlourApp
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Chapter, Offer
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, centred
from parlour.tui.paint.place_cards import PLACE_CARD, PlaceCard, paint_place_cards

_ONLY_HERE = "Only people who are logged in on this computer can reach it. Press Enter to let other computers in."


def host_from(app: ParlourApp, port: int | None = None) -> None:
    """Opens the hosting screen, and first the server, for this machine alone."""
    if isinstance(app.hosting, Hosting):
        app.push_screen(HostScreen(app.hosting))
    else:
        app.wait_for(partial(_begin, app, port))


async def _begin(app: ParlourApp, port: int | None) -> None:
    hosting = Hosting(app)
    await hosting.open(port)
    app.push_screen(HostScreen(hosting, asks_first=hosting.was_open_to_others))


class Hosting:
    def __init__(self, app: ParlourApp) -> None:
        self._app, self._held = app, ExitStack()
        self.folder = ServerFolder()
        self.journal = self.folder.path / "journal.txt"

    async def open(self, port: int | None) -> None:
        app, loop = self._app, asyncio.get_running_loop()
        loop.set_task_factory(None)  # Textual's eager tasks would hang each new connection.
        last = Address.last_used(self.folder.address, Address(THIS_MACHINE, USUAL_PORT))
        port, self.was_open_to_others = last.port if port is None else port, not last.is_loopback
        journal: logging.Handler = RotatingFileHandler(
            self.journal, "a", 1 << 20, 1, "utf-8", delay=True
        )
        try:
            with ExitStack() as stack:
                self.server = stack.enter_context(prepared(self.folder, Limits(), journal))
                # In an empty context, or every guest's connection would inherit the host's app.
                self.address = await loop.create_task(
                    self.server.open(Address(THIS_MACHINE, port)), context=Context()
                )
                self._held = stack.pop_all()
        except OSError as error:
            raise ParlourError(f"Cannot host from {self.folder.path}: {cause(error)}.") from None
        self.address.remember(self.folder.address)
        app.settle()
        presence = Presence(self.server.venue, Visitor(HOST, app.account.name, app.profile.pause))
        presence.venue.arrive(presence.visitor)
        app.hosting = self
        app.move_in(presence)

    async def listen_on(self, host: str) -> None:
        async def listen(host: str) -> None:
            self.address = await self.server.ssh.open(self.address._replace(host=host))

        loop = asyncio.get_running_loop()
        try:
            await loop.create_task(listen(host), context=Context())
        except ParlourError:
            await loop.create_task(listen(THIS_MACHINE), context=Context())
            raise
        self.address.remember(self.folder.address)

    @property
    def address_for_guests(self) -> Address:
        found = [] if self.address.is_loopback else addresses_of_this_machine()
        return self.address._replace(host=str(found[0])) if found else self.address

    async def close(self) -> None:
        self._app.move_out()
        self._app.hosting = self._app.account.presence = None
        with self._held:
            await self.server.close(EVENING_OVER)


def _who_could_reach_it() -> str:
    if any(address.is_global for address in addresses_of_this_machine()):
        return "This computer has a public address, so anyone on the internet could reach it."
    return "Anyone on the same network or Wi-Fi can reach it. The internet cannot, unless your router forwards the port."


class HostScreen(Listing):
    heading = "Hosting"
    widths = (18,)

    def __init__(self, hosting: Hosting, *, asks_first: bool = False) -> None:
        """Each evening begins on this machine alone, so a host who let others in last time is asked again."""
        super().__init__()
        self._hosting, self._server, self._asks_first = hosting, hosting.server, asks_first
        self._guests: list[Guest] = []
        self._rows: list[tuple[str, str, str, Callable[[], object]]] = []
        self.cursor.at = 1

    def opened(self) -> None:
        self._read_the_list()
        if self._asks_first:
            self._ask_who_can_connect()

    def _read_the_list(self) -> None:
        self._guests = sorted(
            self._server.guest_list.read().values(), key=lambda guest: person(guest.display_name)
        )
        self._build()

    def venue_changed(self) -> None:
        self._build()
        super().venue_changed()

    def _build(self) -> None:
        is_private = self._hosting.address.is_loopback
        reach = "only this computer" if is_private else "other computers too"
        self._rows = [
            (
                "Who can connect",
                reach,
                _ONLY_HERE if is_private else _who_could_reach_it(),
                self._ask_who_can_connect,
            ),
            (
                "Invite someone",
                "",
                "You get a line and a password to send them.",
                self._begin_inviting,
            ),
            *map(self._guest_row, self._guests),
            (
                "Go to the tables",
                "",
                "The home screen is now the lobby, and you are in it.",
                self.parlour.go_home,
            ),
            ("Journal", "", "Who came and went, and any faults.", self._show_journal),
            (
                "Stop hosting",
                "",
                "Every match is saved, and goes on when you next host.",
                self._ask_to_stop,
            ),
        ]

    def _guest_row(self, guest: Guest) -> tuple[str, str, str, Callable[[], object]]:
        visitor = self._server.venue.visitors.get(guest.login)
        where = (
            "not here"
            if visitor is None
            else "● at a table"
            if visitor.place or visitor.is_busy
            else "● here"
        )
        line = self._hosting.address_for_guests.ssh_line(guest.name)
        return (
            f"  {visitor.name if visitor else guest.display_name}",
            where,
            line,
            partial(self._ask_about, guest),
        )

    def length(self) -> int:
        return len(self._rows)

    def cells(self, row: int) -> Sequence[str]:
        return self._rows[row][:2]

    def about(self, row: int) -> str:
        return self._rows[row][2]

    def status(self) -> str:
        return f"{counted(len(self._server.venue.visitors) - 1, 'guest')} here"

    def hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "go", "enter")]

    def choose(self, row: int) -> None:
        self._rows[row][3]()

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        visitors, rows = self._server.venue.visitors, self.length() + 2
        cards = [PlaceCard(one.display_name, one.login in visitors) for one in self._guests] or [
            PlaceCard("", False)
        ]
        room = centred(area, 76, rows + PLACE_CARD.height + 1)
        host = PlaceCard(self.parlour.account.name, is_here=True)
        super().paint_list(
            canvas, paint_place_cards(canvas, room, [host, *cards], room.height - rows)
        )

    def _ask_who_can_connect(self, then: Callable[[], object] = lambda: None) -> None:
        async def listen_on(host: str) -> None:
            await self._hosting.listen_on(host)
            self._build()
            self.attempt(then)

        def offer(title: str, host: str) -> Offer:
            return title, partial(self.parlour.wait_for, partial(listen_on, host))

        if self._hosting.address.is_loopback:
            message = f"{_who_could_reach_it()} Only those whom you invite can log in, and they get nothing but the game."
            offers = [("Only this computer", then), offer("Let other computers in", EVERY_ADDRESS)]
            self.parlour.ask("Let other computers connect?", message, offers)
        else:
            offers = [
                ("Leave it open", then),
                offer("Only this computer from now on", THIS_MACHINE),
            ]
            self.parlour.ask(
                "Other computers can connect", "Those who are here can stay either way.", offers
            )

    def _begin_inviting(self) -> None:
        """The line to send depends on the answer, so the first invitation starts with that question."""
        if not self._guests and self._hosting.address.is_loopback:
            self._ask_who_can_connect(self._ask_whom)
        else:
            self._ask_whom()

    def _ask_whom(self) -> None:
        def read(called: str) -> Callable[[], None]:
            if not called:
                raise Refusal("Type what the family calls them.")
            if person(called) in map(
                person, (self.parlour.account.name, *(one.display_name for one in self._guests))
            ):
                raise Refusal(f"Someone is already called {quoted(called)}.")
            return partial(
                self._invite,
                invitation_for(login_for(called, [one.login for one in self._guests]), called),
            )

        self.app.push_screen(Ask("Invite someone", "What are they called? Such as Aunt Zoë.", read))

    def _invite(self, invitation: Invitation) -> None:
        self._server.guest_list.invite(invitation.guest)
        self._read_the_list()
        self._show(invitation)

    def _show(
        self, invitation: Invitation, footnote: str = "The password is not shown again."
    ) -> None:
        lines = invitation.lines(
            self._hosting.address_for_guests, self._server.key.get_fingerprint()
        )
        is_private = self._hosting.address.is_loopback

        def copy() -> None:
            self.app.copy_to_clipboard("\n".join(lines))
            self._show(
                invitation,
                "Copied, if this terminal lets programs copy. If not, hold Shift and drag.",
            )

        message = "\n\n".join(
            [*lines, footnote + " For now the line works on this computer only." * is_private]
        )
        offers: list[Offer] = [("Copy it", copy), ("Done", lambda: None)]
        self.parlour.ask(f"Send this to {invitation.guest.display_name}", message, offers)

    def _ask_about(self, guest: Guest) -> None:
        def new_password() -> None:
            made = invitation_for(guest.name)
            self._invite(
                made._replace(guest=guest.model_copy(update={"password": made.guest.password}))
            )

        def withdraw() -> None:
            self._server.guest_list.revoke(guest.name)
            self._read_the_list()

        offers: list[Offer] = [
            (
                "Show what to send",
                partial(self._show, Invitation(guest, None), "Their password is as it was."),
            ),
            ("Give them a new password", new_password),
            ("Withdraw the invitation", withdraw),
        ]
        self.parlour.ask(guest.display_name, "", offers)

    def _show_journal(self) -> None:
        journal = self._hosting.journal
        lines = (
            journal.read_text("utf-8", "replace").splitlines()[-200:]
            if journal.exists()
            else ["Nothing yet."]
        )
        self.parlour.read("Journal", [Chapter("Latest", [("", "\n".join(lines))], True)])

    def _ask_to_stop(self) -> None:
        async def stop() -> None:
            await self._hosting.close()
            self.parlour.go_home()

        message = (
            f"{self.status().capitalize()}. Their connections close, and every match is saved."
        )
        offers: list[Offer] = [
            ("Keep hosting", lambda: None),
            ("Stop", partial(self.parlour.wait_for, stop)),
        ]
        self.parlour.ask("Stop hosting?", message, offers)
