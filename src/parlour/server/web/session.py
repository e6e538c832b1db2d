"""A session in a guest's browser: the full screen or line mode, on a WebSocket."""

import asyncio
from functools import partial

from textual.geometry import Size

from parlour.core.engine import Json
from parlour.play.my_matches import shared_rows
from parlour.server.account import GuestAccount
from parlour.server.endings import Ending
from parlour.server.server_state import ServerState
from parlour.server.session import Session
from parlour.server.web.app import BrowserApp
from parlour.server.web.door import WebDoor
from parlour.server.web.inputs import events_for
from parlour.server.web.lines import PageConsole
from parlour.server.web.messages import Hello, Input, ReadAloud, Resized, TypedLine
from parlour.tui.terminal.textual_internals import run_without_terminal


class PageSession(Session):
    door: WebDoor
    app: BrowserApp | None

    def __init__(self, server: ServerState, door: WebDoor, hello: Hello) -> None:
        super().__init__(server, door)
        self._hello = hello
        self._window = hello.size
        self._console = PageConsole(self._send, self.limits) if hello.in_lines else None
        self._is_awaited = False

    async def play(self, account: GuestAccount) -> None:
        listeners = self.server.venue.listeners
        listeners.append(self._tell_if_awaited)
        try:
            self._tell_if_awaited()
            await self._play(account)
        finally:
            listeners.remove(self._tell_if_awaited)

    def _tell_if_awaited(self) -> None:
        """Tells the page, for its title, whether any shared match is waiting for this guest."""
        rows = shared_rows(self.server.venue, self.guest.login)
        is_awaited = any(row.waits_for_me for row in rows)
        if is_awaited != self._is_awaited:
            self._is_awaited = is_awaited
            self._send({"type": "awaited", "is_awaited": is_awaited})

    async def _play(self, account: GuestAccount) -> None:
        if self._console:
            await self.run_lines(self._console, account)
            return
        if self._hello.match is not None:
            # After a restart, the match to go back to may not have been read yet.
            await asyncio.wait([self.server.loading])
        if not self.has_ended:
            app = BrowserApp(account, self._hello, self._send, self.door.downloads)
            await self.run_app(app, partial(run_without_terminal, app, app.send_frame, self.size()))

    def window(self) -> Size:
        return Size(self._window.columns, self._window.rows)

    def _send(self, message: Json) -> int:
        if self.has_ended:
            return 0
        size = self.door.send(message)
        self.count_output(size)
        return size

    def receive(self, message: Resized | ReadAloud | TypedLine | Input) -> None:
        """Raises Flood."""
        if isinstance(message, TypedLine):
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
