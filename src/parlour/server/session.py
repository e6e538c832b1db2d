"""A guest's time on the server, whichever door they came in by.

A session gives the guest their account and their place at the tables, runs the app or line mode
within the limits, and ends tidily whatever happens. Each kind of door has a subclass, which says
how frames and last words reach the guest.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.geometry import Size
from textual.message import Message

from parlour.plain.console import Console, Leave, RunawayInput
from parlour.plain.launch import LineMode
from parlour.play.account import Presence
from parlour.play.background import (
    SMALL_FILES,
    off_the_loop,
    spawn,
    write_fault_to_journal,
    write_to_journal,
)
from parlour.play.limits import Allowance, Rate
from parlour.play.visitor import Visitor
from parlour.server.account import GuestAccount
from parlour.server.door import Door
from parlour.server.endings import FAULT, FELL_BEHIND, GOODBYE, HOST_IS_HERE, Ending
from parlour.server.own_login import OwnLogin
from parlour.server.server_state import ServerState
from parlour.tui.app import ParlourApp

_RESIZE_SECONDS = 0.1
_WARNINGS_OF_DROPPED_KEYS = Rate(each_second=0.2, at_once=1)


class RemoteApp(ParlourApp):
    """The same app, held to a guest's share of painting."""

    painting: Allowance
    is_dismissed = False
    """Once set, keys that are still waiting play nothing: another connection may have the seat."""

    async def on_event(self, event: events.Event) -> None:
        is_from_the_guest = isinstance(event, events.InputEvent | events.Resize)
        if is_from_the_guest and not event.is_forwarded and not self.is_dismissed:
            wait = self.painting.borrow(0)
            if wait:
                await asyncio.sleep(wait)
        await super().on_event(event)

    async def before_input(self) -> bool:
        return not self.is_dismissed and await super().before_input()


class Session(ABC):
    def __init__(self, server: ServerState, door: Door) -> None:
        """The door must have admitted its guest."""
        assert door.guest is not None
        self.server = server
        self.door = door
        self.guest = door.guest
        self.limits = server.limits
        self.app: RemoteApp | None = None
        self.visitor: Visitor | None = None
        self.has_ended = False
        self._is_in_lines = False
        self._task: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._keys = Allowance(self.limits.keys)
        self._warnings = Allowance(_WARNINGS_OF_DROPPED_KEYS)

    @abstractmethod
    async def play(self, account: GuestAccount) -> None:
        """Awaits `run_app` or `run_lines`. The guest has arrived at the venue by now."""

    @abstractmethod
    def window(self) -> Size:
        """The size that the guest's window has now, in cells, before any limit."""

    @abstractmethod
    def say_last_word(self, ending: Ending) -> None:
        """Tells the guest why the session is over, and starts to close the connection."""

    def begin(self) -> None:
        """Brings the guest in. An older connection of theirs is closed, and this has its place."""
        self.door.end_session = self.end
        if self.guest.is_host and self.server.is_host_at_the_keyboard:
            self.end(HOST_IS_HERE)
        else:
            self._task = spawn(f"{self.guest.name}'s connection", self._run)

    async def _run(self) -> None:
        try:
            account = await off_the_loop(SMALL_FILES, self._open_account)
            if not self.has_ended:
                self._arrive(account)
                await self.play(account)
        except Exception as error:
            if self.visitor:
                # Otherwise the next login would lead straight back to the screen that failed.
                self.server.venue.move(self.visitor, None)
            self.end(FAULT)
            await write_fault_to_journal(f"{self.guest.name}'s screen", error)
        else:
            self.end(GOODBYE)

    def _open_account(self) -> GuestAccount:
        login = OwnLogin(self.server.guest_list, self.guest.login, self.door.accept_change)
        return GuestAccount(self.guest, self.server.folder, self.limits, login)

    def _arrive(self, account: GuestAccount) -> None:
        guest = self.guest
        write_to_journal(f"{guest.name} came in from {self.door.address}")
        self.visitor = Visitor(
            guest.seat_login, guest.display_name, account.pause, self._taken_over
        )
        account.presence = Presence(self.server.venue, self.visitor)
        self.server.venue.arrive(self.visitor)

    def _taken_over(self, reason: str) -> None:
        self.end(Ending("taken over", reason))

    async def run_app(self, app: RemoteApp, run: Callable[[], Awaitable[None]]) -> None:
        """Returns when the app has closed. `run` runs it, with the door's way of painting."""
        app.painting = Allowance(self.limits.painted_bytes)
        self.app = app
        await run()
        if app.failure:
            raise app.failure

    async def run_lines(self, console: Console, account: GuestAccount) -> None:
        """Returns when the guest has left line mode."""
        assert account.presence is not None
        self._is_in_lines = True
        with suppress(Leave, RunawayInput):
            await LineMode(console, account, 0).attend_venue(account.presence)

    def post_input(self, event: Message) -> None:
        """Hands the app a key, a paste or a click. Past the limit, it is dropped with a notice."""
        if self.app is None or self.has_ended:
            return
        if self._keys.spend() and self.app.message_queue_size < self.limits.keys.at_once:
            self.app.post_message(event)
        elif self._warnings.spend():
            limit = f"{self.limits.keys.each_second:g} a second"
            self.app.tell(f"Some keys were dropped, because they came faster than {limit}.")

    def count_output(self, size: int) -> None:
        """Charges for bytes that were just written. A guest who is not reading them is cut off."""
        if self.app:
            self.app.painting.borrow(size)
        if self.door.unread_bytes > self.limits.queued_bytes:
            self.end(FELL_BEHIND)

    def size(self) -> Size:
        """As much of the guest's window as the server paints."""
        window = self.window()
        columns = self.limits.columns
        rows = self.limits.rows
        if self.app and (window.width > columns or window.height > rows):
            self.app.tell_once(f"This server paints at most {columns}×{rows} of a window.")
        return Size(min(window.width, columns), min(window.height, rows))

    def window_changed(self) -> None:
        """Resizes the app in a moment. Dragging a window sends many sizes, each a whole frame."""
        if self._resizing is None:
            self._resizing = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        if self.app and not self.has_ended:
            size = self.size()
            self.app.post_message(events.Resize(size, size))

    def end(self, ending: Ending) -> None:
        """Ends the session, once. It does not wait for the app, which may be the thing at fault."""
        if self.has_ended:
            return
        self.has_ended = True
        if ending.cause == "done":
            write_to_journal(f"{self.guest.name} left.")
        else:
            write_to_journal(f"{self.guest.name} left. {ending.reason}")
        self.say_last_word(ending)
        self.door.hang_up()
        if self.visitor:
            self.server.venue.depart(self.visitor)
        if self._is_in_lines and self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        if self.app:
            self.app.is_dismissed = True
            self.app.exit()
