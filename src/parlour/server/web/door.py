"""One connection from a browser, held to the same limits as one by SSH."""

import asyncio
import json
from typing import Any, Literal

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import State

from parlour.core.engine import Json
from parlour.play.background import spawn
from parlour.play.limits import Allowance
from parlour.server.door import Door
from parlour.server.endings import Ending
from parlour.server.guests import Guest
from parlour.server.server_state import ServerState
from parlour.server.web.downloads import Downloads

_READ_AT_ONCE = 2048

NextStep = Literal["reconnect", "retry later", "wait", "refuse"]
"""What a page does when its connection ends. With "wait", it reconnects only if asked to."""


class WebDoor(Door):
    def __init__(self, server: ServerState, socket: "MeteredSocket") -> None:
        super().__init__(server.limits, server.doors)
        self.downloads = Downloads()
        self._socket = socket

    def count_as_from(self, address: str) -> None:
        """Counts the connection again, against the address that a proxy has given for it."""
        self.disconnected()
        self.no_room = None
        self.connected(address)

    def credentials_of(self, guest: Guest) -> object:
        return guest.link

    @property
    def unread_bytes(self) -> int:
        return self._socket.transport.get_write_buffer_size()

    def send(self, message: Json) -> int:
        """Writes a message without waiting, and returns its size in bytes."""
        text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
        data = text.encode(errors="replace")
        broadcast([self._socket], data.decode())
        return len(data)

    def disconnect(self, ending: Ending) -> None:
        if self._socket.state is not State.OPEN:
            self.abort()
            return
        self.send({"type": "end", "then": self._next_step(ending), "text": ending.words})
        spawn("Closing a page's connection", self._socket.close)
        self.hang_up()

    def _next_step(self, ending: Ending) -> NextStep:
        if ending.cause == "uninvited":
            return "refuse"
        if ending.cause in ("stopping", "dropped"):
            return "reconnect"
        if ending.cause == "refused" and self.guest is None:
            return "retry later"
        return "wait"

    def abort(self) -> None:
        self._socket.transport.abort()


class MeteredSocket(ServerConnection, asyncio.BufferedProtocol):
    """A TCP connection that is counted from its first byte, and read a little at a time.

    A flood of any kind of frame then only waits, and holds no table up.
    """

    def __init__(self, state: ServerState, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.door = WebDoor(state, self)
        self._allowance = Allowance(state.limits.link_bytes)
        self._buffer = memoryview(bytearray(_READ_AT_ONCE))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address, *_ = transport.get_extra_info("peername") or ["nowhere"]
        self.door.connected(str(address))

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._buffer[:nbytes]))
        wait = self._allowance.borrow(nbytes)
        if wait and not self.transport.is_closing():
            self.transport.pause_reading()
            self.loop.call_later(wait, self.transport.resume_reading)
        if self.door.unread_bytes > 2 * self.door.limits.queued_bytes:
            # Frames are cut off sooner, by the session. This is for replies that nobody reads.
            self.door.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.door.disconnected()
