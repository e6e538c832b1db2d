"""Listens for guests, and keeps the door in step with the guest list."""

import asyncio
import errno
import socket
from contextlib import suppress

import asyncssh

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.play.background import spawn
from parlour.play.limits import Limits
from parlour.server.address import Address
from parlour.server.door import SECONDS_FOR_A_LAST_WORD, Door
from parlour.server.folder import ServerFolder
from parlour.server.keys import host_key
from parlour.server.server_state import ServerState
from parlour.store.files import cause

_SECONDS_BETWEEN_CHECKS = 1.0


class Server(ServerState):
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        super().__init__(folder, limits)
        self.key = host_key(folder.host_key)
        self.doors: set[Door] = set()
        self._listener: asyncssh.SSHAcceptor | None = None

    async def open(self, wanted: Address) -> Address:
        """Returns the address with its real port, in case 0 was asked for. The saved matches are read meanwhile."""
        address = await self.listen_on(wanted)
        self.loading = spawn("Reading the saved matches", self.venue.load)
        self._checking = spawn("Checking the guest list", self._show_out_the_uninvited)
        return address

    async def listen_on(self, wanted: Address) -> Address:
        """In place of any earlier address. Those who are in stay in."""
        if self._listener:
            self._listener.close()
        try:
            self._listener = await self._listen(wanted)
        except (socket.gaierror, UnicodeError):
            raise ParlourError(
                f"Cannot listen on {quoted(wanted.host)}: that is no name or address."
            ) from None
        except OSError as error:
            raise ParlourError(f"Cannot listen on {wanted}: {_why_not(error)}.") from None
        return Address(wanted.host, self._listener.get_port())

    async def _listen(self, address: Address) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address.host,
            address.port,
            server_factory=lambda: Door(self, self.doors),
            server_host_keys=[self.key],
            server_version="Parlour",
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            kbdint_auth=False,
            host_based_auth=False,
            gss_host=None,
            compression_algs=None,  # A compressed flood would get past the meter.
            login_timeout=0,  # The door keeps the time, since it can say why it closes.
            keepalive_interval=self.limits.keepalive_seconds,
            keepalive_count_max=self.limits.keepalives_missed,
        )

    async def _show_out_the_uninvited(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            inside = [(door, door.guest) for door in self.doors if door.guest]
            if inside and (guests := await self.invited()) is not None:
                for door, guest in inside:
                    if guest.login not in guests:
                        door.close("Your invitation has been withdrawn.")
                    elif guests[guest.login].ways_in not in door.ways_in:
                        door.close("Your invitation has been replaced. Log in with the new one.")

    async def close(
        self,
        last_word: str = "The server is stopping. Your matches are saved, and go on when it is back.",
    ) -> None:
        if self._listener:
            self._listener.close()
        self.loading.cancel()
        self._checking.cancel()
        for door in list(self.doors):
            door.close(last_word)
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_FOR_A_LAST_WORD + 1):
                for table in list(self.venue.tables):
                    await table.until_written()
                while self.doors:
                    await asyncio.sleep(0.02)


def _why_not(error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return "another program has that port; choose another with --port"
    if error.errno in (errno.EADDRNOTAVAIL, None):
        return "that is not an address of this machine"
    return cause(error)
