"""Listens for guests, and keeps the door in step with the guest list."""

import asyncio
import errno
import socket
from contextlib import suppress

import asyncssh

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.server.address import Address
from parlour.server.background import spawn
from parlour.server.door import SECONDS_FOR_A_LAST_WORD, Door
from parlour.server.failed_logins import FailedLogins
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.house import House
from parlour.server.journal import note
from parlour.server.keys import host_key
from parlour.server.limits import Limits
from parlour.store.files import cause

_SECONDS_BETWEEN_CHECKS = 1.0


class Server:
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.key = host_key(folder.host_key)
        self.guest_list = GuestList(folder.guest_list)
        self.house = House(folder.saves(), limits)
        self.failed_logins = FailedLogins(limits)
        self.doors: set[Door] = set()
        self._list_fault = ""

    async def open(self, wanted: Address) -> Address:
        """Returns the address with its real port, in case 0 was asked for."""
        self.house.load()
        try:
            self._listener = await self._listen(wanted)
        except (socket.gaierror, UnicodeError):
            raise ParlourError(f"Cannot listen on {quoted(wanted.host)}: that is no name or address.") from None
        except OSError as error:
            raise ParlourError(f"Cannot listen on {wanted}: {_why_not(error)}.") from None
        self._checking = spawn("Checking the guest list", self._show_out_the_uninvited)
        return Address(wanted.host, self._listener.get_port())

    async def _listen(self, address: Address) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address.host,
            address.port,
            server_factory=lambda: Door(self),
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

    async def invited(self) -> dict[str, Guest] | None:
        """None while the list is damaged. Then nobody comes in, and nobody is shown out."""
        try:
            guests = await asyncio.to_thread(self.guest_list.read)
        except (ParlourError, OSError) as error:
            if str(error) != self._list_fault:
                note(f"{error}. Nobody can log in until that is mended.")
            self._list_fault = str(error)
            return None
        self._list_fault = ""
        return guests

    async def _show_out_the_uninvited(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            inside = [(door, door.guest) for door in self.doors if door.guest]
            if inside and (guests := await self.invited()) is not None:
                for door, guest in inside:
                    if guest.login not in guests:
                        door.close("Your invitation has been withdrawn.")
                    elif guests[guest.login] != guest:
                        door.close("Your invitation has been replaced. Log in with the new one.")

    async def close(self) -> None:
        self._listener.close()
        self._checking.cancel()
        for door in list(self.doors):
            door.close("The server is stopping. Your matches are saved, and go on when it is back.")
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_FOR_A_LAST_WORD + 1):
                for table in list(self.house.tables):
                    await table.until_written()
                while self.doors:
                    await asyncio.sleep(0.02)


def _why_not(error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return "another program has that port; choose another with --port"
    if error.errno in (errno.EADDRNOTAVAIL, None):
        return "that is not an address of this machine"
    return cause(error)
