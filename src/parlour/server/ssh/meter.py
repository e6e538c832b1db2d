"""Stands between a socket and its SSH connection, which would read and queue without limit."""

import asyncio
from typing import cast

import asyncssh

from parlour.play.limits import Allowance, Limits

_READ_AT_ONCE = 2048


class Meter(asyncio.BufferedProtocol):
    """Reads a little at a time and at a limited rate, so that a flood of packets only waits."""

    def __init__(self, connection: asyncssh.SSHServerConnection, limits: Limits) -> None:
        self._connection = connection
        self._allowance = Allowance(limits.link_bytes)
        self._buffer = memoryview(bytearray(_READ_AT_ONCE))
        # asyncssh has no public way to its transport, which is why its version is capped.
        self._transport = cast(asyncio.Transport, connection._transport)
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(limits.queued_bytes * 2)

    @property
    def queued_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._connection.data_received(bytes(self._buffer[:nbytes]))
        wait = self._allowance.borrow(nbytes)
        if wait and not self._transport.is_closing():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._transport.resume_reading)

    def pause_writing(self) -> None:
        """Cuts off a client that reads no replies. The session cuts off unread frames sooner."""
        self._connection.abort()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
