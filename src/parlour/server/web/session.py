"""A session in a guest's browser: the full screen or line mode, on a WebSocket."""

import asyncio
from contextlib import suppress
from contextvars import Context
from functools import partial

from textual.geometry import Size

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.play.my_matches import shared_rows
from parlour.server.account import GuestAccount
from parlour.server.endings import Ending
from parlour.server.server_state import ServerState
from parlour.server.session import Session
from parlour.server.web.app import BrowserApp, shared_match_at
from parlour.server.web.door import WebDoor
from parlour.server.web.inputs import events_for
from parlour.server.web.lines import PageConsole
from parlour.server.web.messages import CommandLine, Hello, Input, ReadAloud, Resized
from parlour.tui.terminal.textual_internals import run_without_terminal

_SECONDS_BETWEEN_TITLES = 0.5


class PageSession(Session):
    door: WebDoor
    app: BrowserApp | None

    def __init__(self, server: ServerState, door: WebDoor, hello: Hello) -> None:
        super().__init__(server, door)
        self._hello = hello
        self._window = hello.size
        self._console = PageConsole(self._send, self.limits) if hello.in_lines else None
        self._standing: Json = {}
        self._is_standing_due = False

    async def play(self, account: GuestAccount) -> None:
        await self._return_to_table()
        if self.has_ended:
            return
        listeners = self.server.venue.listeners
        listeners.append(self._venue_changed)
        try:
            self._tell_standing()
            if self._console:
                await self.run_lines(self._console, account)
            else:
                app = BrowserApp(account, self._hello, self._send, self.door.downloads)
                run = partial(run_without_terminal, app, app.send_frame, self.size())
                await self.run_app(app, run)
        finally:
            listeners.remove(self._venue_changed)

    async def _return_to_table(self) -> None:
        """Puts the guest at the shared table that their page was at, even after a restart."""
        assert self.visitor is not None
        if self._hello.match is None:
            return
        await asyncio.wait([self.server.loading])
        venue = self.server.venue
        for table in list(venue.tables):
            if table.path.name == self._hello.match and self.visitor.place is None:
                with suppress(ParlourError):
                    venue.move(self.visitor, table)

    def _venue_changed(self) -> None:
        """A busy server changes many times a second, and the tab's title can wait a moment."""
        if not self._is_standing_due:
            self._is_standing_due = True
            loop = asyncio.get_running_loop()
            loop.call_later(_SECONDS_BETWEEN_TITLES, self._tell_standing, context=Context())

    def _tell_standing(self) -> None:
        """Tells the page whether any shared match waits for this guest, for the tab's title."""
        assert self.visitor is not None
        self._is_standing_due = False
        rows = shared_rows(self.server.venue, self.guest.seat_login)
        standing: Json = {"type": "standing", "is_awaited": any(row.waits_for_me for row in rows)}
        if self._console:
            # On the full screen, the frames say this.
            standing["match"] = shared_match_at(self.visitor)
        if standing != self._standing:
            self._standing = standing
            self._send(standing)

    def window(self) -> Size:
        return Size(self._window.columns, self._window.rows)

    def _send(self, message: Json) -> int:
        if self.has_ended:
            return 0
        size = self.door.send(message)
        self.count_output(size)
        return size

    def receive(self, message: Resized | ReadAloud | CommandLine | Input) -> None:
        """Raises Flood."""
        if isinstance(message, CommandLine):
            if self._console:
                self._console.feed(message.text)
        elif self.app is None:
            return
        elif isinstance(message, Resized):
            self._window = message.size
            self.app.list_rows = message.size.list_rows
            self.window_changed()
        elif isinstance(message, ReadAloud):
            self.app.reads_aloud = message.aloud
        elif page := self.app.top_page:
            for event in events_for(message, page):
                self.post_input(event)

    def say_last_word(self, ending: Ending) -> None:
        self.door.disconnect(ending)
