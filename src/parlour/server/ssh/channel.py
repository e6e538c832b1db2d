"""The one SSH channel that a guest may open, which carries either a game or a command's answer."""

import asyncio
from contextlib import suppress
from functools import partial

import asyncssh

from parlour.play.background import spawn, write_fault_to_journal
from parlour.server.door import Door
from parlour.server.endings import DROPPED, FAULT
from parlour.server.server_state import ServerState
from parlour.server.ssh import commands
from parlour.server.ssh.terminal import TerminalSession

_PIECE = 64 * 1024
_SECONDS_BETWEEN_PIECES = 0.02


class GuestChannel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, server: ServerState, door: Door) -> None:
        self._server = server
        self._door = door
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self.session: TerminalSession | None = None
        self._answering: asyncio.Task[None] | None = None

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
        else:
            self._answering = spawn("A command", partial(self._answer, self._channel, command))

    async def _answer(self, channel: asyncssh.SSHServerChannel[bytes], command: str) -> None:
        assert self._door.guest is not None
        try:
            answer = await commands.answer(self._server, self._door.guest, command)
        except Exception as error:
            await write_fault_to_journal("A command", error)
            answer = commands.Answer(remark=FAULT.reason, exit_status=1)
        # With a terminal, the guest's ssh has made it raw.
        newline = "\n" if channel.get_terminal_type() is None else "\r\n"
        output = answer.output.replace("\n", newline).encode()
        with suppress(OSError):
            for start in range(0, len(output), _PIECE):
                while self._door.unread_bytes > _PIECE:
                    await asyncio.sleep(_SECONDS_BETWEEN_PIECES)
                channel.write(output[start : start + _PIECE])
            if answer.remark:
                channel.write_stderr(f"{answer.remark}{newline}".encode())
            channel.exit(answer.exit_status)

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
        elif self._answering:
            self._answering.cancel()
            self._door.hang_up()
