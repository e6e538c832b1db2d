"""One guest's terminal: runs their app on the SSH channel, and ends it tidily whatever happens."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh
from textual import events
from textual.geometry import Size

from parlour.plain.console import Leave, RunawayInput
from parlour.plain.launch import LineMode
from parlour.play.account import Presence
from parlour.play.background import SMALL_FILES, note, note_fault, off_the_loop, spawn
from parlour.play.limits import Allowance
from parlour.play.visitor import Visitor
from parlour.server.account import GuestAccount
from parlour.server.guests import Guest
from parlour.server.invitations import OwnLogin
from parlour.server.keyboard import Flood, Keyboard
from parlour.server.lines import RemoteConsole
from parlour.server.server_state import ServerState
from parlour.tui.app import ParlourApp
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal
from parlour.tui.terminal.textual_internals import run_remotely

# The alternate screen, no cursor, no wrapping, clicks and the wheel (but not mouse movement), and marked pastes.
_TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
_GIVE_BACK = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"
_NEW_LINE = "\r\n"
_RESIZE_SECONDS = 0.1
_COME_BACK = "Your matches are saved. Log in again to go on."


class Link(Protocol):
    """The connection that a session runs on."""

    address: str
    ways_in: list[object]

    @property
    def queued_bytes(self) -> int: ...

    def hang_up(self) -> None: ...


class RemoteApp(ParlourApp):
    """The same app, held to a guest's share of painting."""

    painting: Allowance
    is_dismissed = False
    """Keys that are still waiting play nothing: the seat may be another connection's by now."""

    async def on_event(self, event: events.Event) -> None:
        asks_for_a_frame = (
            isinstance(event, events.InputEvent | events.Resize) and not event.is_forwarded
        )
        if asks_for_a_frame and not self.is_dismissed and (wait := self.painting.borrow(0)):
            await asyncio.sleep(wait)
        await super().on_event(event)

    async def before_input(self) -> bool:
        return not self.is_dismissed and await super().before_input()


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, server: ServerState, door: Link, guest: Guest) -> None:
        self._server, self._door, self._guest, self._limits = server, door, guest, server.limits
        self.has_begun = False
        self.app: RemoteApp | None = None
        self.visitor: Visitor | None = None
        self._keyboard: Keyboard | None = None
        self._console: RemoteConsole | None = None
        self._task: asyncio.Task[None] | None = None
        self._typed_ahead = b""
        self._has_ended = False
        self._resizing: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any other than `plain` is accepted only so that the refusal can be put in words."""
        return True

    def session_started(self) -> None:
        command, term = self._channel.get_command(), self._channel.get_terminal_type()
        if command is not None and command.strip() != "plain":
            self.end(
                "This is Parlour, a card table. It runs no commands: log in without one, or with plain for line mode."
            )
            return
        if command or term is None or term.lower() in ("dumb", "unknown", ""):
            self._console = RemoteConsole(
                self._write, None if term is None else self._line_size, self._limits
            )
        self.has_begun = True
        self._task = spawn(f"{self._guest.name}'s connection", self._run)

    def _line_size(self) -> os.terminal_size:
        size = self._size()
        return os.terminal_size((max(size.width, 20), size.height))

    def _environment(self) -> Mapping[str, str]:
        sent = self._channel.get_environment_bytes().items()
        decoded = {
            name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent
        }
        return decoded | {"TERM": self._channel.get_terminal_type() or "xterm"}

    async def _run(self) -> None:
        try:
            await self._play()
        except Exception as error:
            if self.visitor:
                # Or the next login would lead straight back to the screen that failed.
                self._server.venue.move(self.visitor, None)
            self.end(f"Sorry: Parlour stopped on a fault of its own. {_COME_BACK}")
            await note_fault(f"{self._guest.name}'s screen", error)
        else:
            self.end(f"Goodbye. {_COME_BACK}", 0)

    def _changing(self, guest: Guest) -> None:
        self._door.ways_in.append(guest.ways_in)

    async def _play(self) -> None:
        server, guest = self._server, self._guest
        login = OwnLogin(server.guest_list, guest.login, self._changing)
        account = await off_the_loop(
            SMALL_FILES, lambda: GuestAccount(guest, server.folder, server.limits, login)
        )
        if self._has_ended:
            return
        note(f"{guest.name} came in from {self._door.address}")
        self.visitor = Visitor(guest.login, guest.display_name, account.pause, self.end)
        account.presence = Presence(server.venue, self.visitor)
        server.venue.arrive(self.visitor)
        if self._console is None:
            await self._run_app(account)
            return
        with suppress(Leave, RunawayInput):
            await LineMode(self._console, account, 0).attend_venue(account.presence)

    async def _run_app(self, account: GuestAccount) -> None:
        self.app = app = RemoteApp(Profile(account, Terminal.described_by(self._environment())))
        app.painting = Allowance(self._limits.painted_bytes)
        self._keyboard = Keyboard(app, self._limits, self._warn_of_dropped_keys)
        self._write(_TAKE_OVER)
        self.data_received(self._typed_ahead, None)
        await run_remotely(app, self._write, self._size())
        if app.failure:
            raise app.failure

    def _warn_of_dropped_keys(self) -> None:
        if self.app:
            limit = f"{self._limits.keys.each_second:g} a second"
            self.app.tell(f"Some keys were dropped, because they came faster than {limit}.")

    def _write(self, text: str) -> None:
        if self._has_ended:
            return
        data = text.encode(errors="replace")
        if self.app:
            self.app.painting.borrow(len(data))
        with suppress(BrokenPipeError):
            self._channel.write(data)
        if (
            self._channel.get_write_buffer_size() + self._door.queued_bytes
            > self._limits.queued_bytes
        ):
            self.end(f"Your connection fell too far behind. {_COME_BACK}")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._has_ended:
            return
        reader = self._console or self._keyboard
        if reader is None:
            self._typed_ahead = (self._typed_ahead + data)[
                : int(self._limits.typed_bytes.at_once) + 1
            ]
            return
        try:
            reader.feed(data)
        except Flood:
            self.end(
                f"That was far more input than a keyboard makes, so the connection is closed. {_COME_BACK}"
            )

    def _size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        most = Size(self._limits.columns, self._limits.rows)
        if self.app and (columns > most.width or rows > most.height):
            self.app.tell_once(
                f"This server paints at most {most.width}×{most.height} of a window."
            )
        return Size(min(columns or 80, most.width), min(rows or 24, most.height))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Dragging a window's edge sends many sizes, and each would cost a whole frame."""
        if self._resizing is None:
            self._resizing = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        if self.app and not self._has_ended:
            size = self._size()
            self.app.post_message(events.Resize(size, size))

    def eof_received(self) -> bool:
        if self._console:
            self._console.end_input()
        else:
            self.end("Your keyboard has gone, so the connection is closed.")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("The connection dropped.")

    def end(self, last_word: str, status: int = 1) -> None:
        """Does not wait for the app, which may be the thing at fault."""
        if self._has_ended:
            return
        self._has_ended = True
        note(
            f"{self._guest.name} left."
            + f" {last_word.removesuffix(_COME_BACK)}".rstrip() * bool(status)
        )
        with suppress(OSError):
            if self.visitor:
                self._channel.write(
                    f"{_GIVE_BACK if self.app else _NEW_LINE}{last_word}{_NEW_LINE}".encode()
                )
            else:
                self._channel.write_stderr(f"{last_word}\r\n".encode())
            self._channel.exit(status)
        self._door.hang_up()
        if self.visitor:
            self._server.venue.depart(self.visitor)
        if self._console and self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        if self.app and self._keyboard:
            self._keyboard.close()
            self.app.is_dismissed = True
            self.app.exit()
