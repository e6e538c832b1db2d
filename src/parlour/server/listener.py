"""A port that the server listens on, for one kind of door."""

import errno
import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.play.background import write_to_journal
from parlour.server.address import Address
from parlour.store.files import cause


class Acceptor(Protocol):
    """Such as an `asyncio.Server`. Closing it leaves its connections open."""

    @property
    def sockets(self) -> Sequence[Any]: ...

    def close(self) -> None: ...


class Listener:
    def __init__(self, listen: Callable[[Address], Awaitable[Acceptor]], option: str) -> None:
        """`option` is the one that chooses this port on the command line."""
        self._listen = listen
        self._option = option
        self._acceptor: Acceptor | None = None
        self.address: Address | None = None
        """Where it listens, with the real port if 0 was asked for. None while it is closed."""

    async def open(self, wanted: Address) -> Address:
        """Listens there, in place of any earlier address. Raises a ParlourError."""
        self.close()
        try:
            self._acceptor = await self._listen(wanted)
        except (socket.gaierror, UnicodeError):
            why = "that is no name or address"
            raise ParlourError(f"Cannot listen on {quoted(wanted.host)}: {why}.") from None
        except OSError as error:
            raise ParlourError(f"Cannot listen on {wanted}: {self._why_not(error)}.") from None
        _, port, *_ = self._acceptor.sockets[0].getsockname()
        self.address = Address(wanted.host, port)
        return self.address

    async def reopen_if_broken(self) -> None:
        """On Windows, asyncio closes a listening socket when one accept fails (cpython#93821)."""
        address = self.address
        if address is None or self._is_listening():
            return
        try:
            await self.open(address)
        except ParlourError:
            self.address = address  # So that the next check tries again.
        else:
            write_to_journal(f"The system closed {address}, so it was opened again.")

    def _is_listening(self) -> bool:
        sockets = self._acceptor.sockets if self._acceptor else ()
        return bool(sockets) and all(each.fileno() != -1 for each in sockets)

    def close(self) -> None:
        """Stops listening. Those who are in stay in."""
        if self._acceptor:
            self._acceptor.close()
        self._acceptor = None
        self.address = None

    def _why_not(self, error: OSError) -> str:
        if error.errno == errno.EADDRINUSE:
            return f"another program has that port; choose another with {self._option}"
        if error.errno in (errno.EADDRNOTAVAIL, None):
            return "that is not an address of this machine"
        return cause(error)
