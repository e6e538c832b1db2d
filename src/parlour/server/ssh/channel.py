"""The one SSH channel that a guest may open, which carries either a game or a command's answer."""

from contextlib import suppress

import asyncssh

from parlour.server.door import Door
from parlour.server.endings import DROPPED
from parlour.server.server_state import ServerState
from parlour.server.ssh.terminal import TerminalSession

_NO_COMMANDS = (
    "This is Parlour, a card table. It runs no commands: "
    "log in without one, or with plain for line mode."
)


class GuestChannel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, server: ServerState, door: Door) -> None:
        self._server = server
        self._door = door
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self.session: TerminalSession | None = None

    @property
    def unread_bytes(self) -> int:
        return self._channel.get_write_buffer_size() if self._channel else 0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepts any command, so that one which is not offered can be refused in words."""
        return True

    def session_started(self) -> None:
        assert self._channel is not None
        command = self._channel.get_command()
        if command is None or command.strip() == "plain":
            self.session = TerminalSession(self._server, self._door, self._channel)
            self.session.begin()
            return
        with suppress(OSError):
            self._channel.write_stderr(f"{_NO_COMMANDS}\r\n".encode())
            self._channel.exit(1)
        self._door.hang_up()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.session:
            self.session.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.session:
            self.session.window_changed()

    def eof_received(self) -> bool:
        if self.session:
            self.session.end_input()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if self.session:
            self.session.end(DROPPED)
