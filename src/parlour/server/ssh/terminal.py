"""A session in a guest's terminal: the full screen or line mode, on an SSH channel."""

import os
from contextlib import suppress

import asyncssh
from textual.geometry import Size

from parlour.server.account import GuestAccount
from parlour.server.door import Door
from parlour.server.endings import FLOODED, Ending, Flood
from parlour.server.lines import RemoteConsole
from parlour.server.server_state import ServerState
from parlour.server.session import RemoteApp, Session
from parlour.server.ssh.keyboard import Keyboard
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal
from parlour.tui.terminal.textual_internals import run_remotely

# The alternate screen, no cursor, no wrapping, clicks and the wheel, and marked pastes.
_TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
_GIVE_BACK = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"
_NEW_LINE = "\r\n"
_NARROWEST_LINE = 20
_KEYBOARD_GONE = Ending("dropped", "Your keyboard has gone, so the connection is closed.")


class TerminalSession(Session):
    def __init__(
        self, server: ServerState, door: Door, channel: asyncssh.SSHServerChannel[bytes]
    ) -> None:
        super().__init__(server, door)
        self._channel = channel
        self._keyboard: Keyboard | None = None
        self._console: RemoteConsole | None = None
        self._typed_ahead = b""
        term = channel.get_terminal_type()
        if term is None:
            self._console = RemoteConsole(self._write, None, self.limits)
        elif channel.get_command() or term.lower() in ("dumb", "unknown", ""):
            self._console = RemoteConsole(self._write, self._line_size, self.limits)

    async def play(self, account: GuestAccount) -> None:
        if self._console:
            await self.run_lines(self._console, account)
            return
        app = RemoteApp(Profile(account, Terminal.described_by(self._environment())))

        async def run() -> None:
            self._keyboard = Keyboard(self.post_input, self.limits)
            self._write(_TAKE_OVER)
            self.feed(self._typed_ahead)
            await run_remotely(app, self._write, self.size())

        await self.run_app(app, run)

    def _environment(self) -> dict[str, str]:
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        environment["TERM"] = self._channel.get_terminal_type() or "xterm"
        return environment

    def window(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(columns or 80, rows or 24)

    def _line_size(self) -> os.terminal_size:
        size = self.size()
        return os.terminal_size((max(size.width, _NARROWEST_LINE), size.height))

    def _write(self, text: str) -> None:
        if self.has_ended:
            return
        data = text.encode(errors="replace")
        with suppress(BrokenPipeError):
            self._channel.write(data)
        self.count_output(len(data))

    def feed(self, data: bytes) -> None:
        """Takes what the guest has typed. What comes before the app has started is kept for it."""
        if self.has_ended:
            return
        reader = self._console or self._keyboard
        if reader is None:
            enough_for_a_flood = int(self.limits.typed_bytes.at_once) + 1
            self._typed_ahead = (self._typed_ahead + data)[:enough_for_a_flood]
            return
        try:
            reader.feed(data)
        except Flood:
            self.end(FLOODED)

    def end_input(self) -> None:
        if self._console:
            self._console.end_input()
        else:
            self.end(_KEYBOARD_GONE)

    def say_last_word(self, ending: Ending) -> None:
        if self._keyboard:
            self._keyboard.close()
        tidy_up = _GIVE_BACK if self.app else _NEW_LINE
        with suppress(OSError):
            self._channel.write(f"{tidy_up}{ending.words}{_NEW_LINE}".encode())
            self._channel.exit(0 if ending.cause == "done" else 1)
