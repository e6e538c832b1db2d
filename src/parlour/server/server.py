"""Opens and closes the server, and keeps its connections in step with the guest list."""

import asyncio
from contextlib import suppress
from pkgutil import resolve_name

from parlour.core.errors import ParlourError
from parlour.play.background import spawn, write_to_journal
from parlour.play.limits import Limits
from parlour.server.address import Address, Addresses
from parlour.server.door import SECONDS_FOR_A_LAST_WORD, Door
from parlour.server.endings import BROWSERS_OFF, SERVER_STOPPING, Ending
from parlour.server.folder import ServerFolder
from parlour.server.keys import host_key
from parlour.server.listener import Acceptor, Listener
from parlour.server.notifier import Notifier
from parlour.server.server_state import ServerState
from parlour.server.ssh import door as ssh_door

_SECONDS_BETWEEN_CHECKS = 1.0
_SECONDS_TO_CLOSE = SECONDS_FOR_A_LAST_WORD + 1


class Server(ServerState):
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        super().__init__(folder, limits)
        self.key = host_key(folder.host_key)
        self.notifier = Notifier(self.venue, self.guest_list)
        self.ssh = Listener(self._listen_for_ssh, "--port")
        self.web = Listener(self._listen_for_browsers, "--web")

    async def _listen_for_ssh(self, address: Address) -> Acceptor:
        return await ssh_door.listen(self, address, self.key)

    async def _listen_for_browsers(self, address: Address) -> Acceptor:
        acceptor: Acceptor = await resolve_name("parlour.server.web.listener:listen")(self, address)
        return acceptor

    async def open(self, wanted: Address, web_port: int | None = None) -> Address:
        """Starts to listen, and to read the saved matches. Returns the address for SSH."""
        address = await self.ssh.open(wanted)
        self.loading = spawn("Reading the saved matches", self.venue.load)
        if web_port is not None:
            try:
                await self.web.open(Address(wanted.host, web_port))
            except BaseException:
                self.ssh.close()
                self.loading.cancel()
                raise
        self.remember_addresses()
        self._checking = spawn("Checking the connections", self._keep_checking)
        self.notifier.start()
        return address

    def remember_addresses(self) -> None:
        """Writes down where the server listens, for invitations to show."""
        changes: dict[str, str | int | None] = {}
        if ssh := self.ssh.address:
            changes |= {"host": ssh.host, "port": ssh.port}
        if web := self.web.address:
            changes |= {"web_host": web.host, "web_port": web.port, "public_url": self.public_url}
        try:
            Addresses.change(self.folder.address, **changes)
        except ParlourError as error:
            write_to_journal(f"{error} Invitations may show an old address.")

    @property
    def browser_doors(self) -> list[Door]:
        return [door for door in self.doors if not isinstance(door, ssh_door.SshDoor)]

    def close_web(self) -> None:
        """Stops letting browsers in, and closes the pages that are open."""
        self.web.close()
        for door in self.browser_doors:
            door.close(BROWSERS_OFF)

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            await self.ssh.reopen_if_broken()
            await self.web.reopen_if_broken()
            await self._follow_the_guest_list()

    async def _follow_the_guest_list(self) -> None:
        # Taken before the list is read, because whoever comes in later may be newer than it.
        inside = [door for door in self.doors if door.guest]
        guests = await self.invited()
        if guests is None:
            return
        for door in inside:
            door.check_still_invited(guests)

    async def close(self, ending: Ending = SERVER_STOPPING) -> None:
        """Shows every guest out, and returns when everything is saved."""
        self.ssh.close()
        self.web.close()
        self.loading.cancel()
        self._checking.cancel()
        self.venue.stop()
        for door in list(self.doors):
            door.close(ending)
        await asyncio.gather(self._until_settled(), self.notifier.close(_SECONDS_TO_CLOSE))

    async def _until_settled(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                await self.venue.close()
                while self.doors:
                    await asyncio.sleep(0.02)
