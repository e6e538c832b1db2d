"""A server that runs in the host's own app, for as long as they are hosting."""

import asyncio
from collections.abc import Coroutine
from contextlib import ExitStack
from contextvars import Context
from logging.handlers import RotatingFileHandler
from typing import Any, TypeVar

from parlour.core.errors import ParlourError
from parlour.play.account import Presence
from parlour.play.visitor import HOST, Visitor
from parlour.server.address import EVERY_ADDRESS, THIS_MACHINE, Address, Addresses
from parlour.server.endings import EVENING_OVER
from parlour.server.folder import ServerFolder
from parlour.server.launch import prepared
from parlour.server.options import HostingOptions
from parlour.store.files import cause
from parlour.tui.app import ParlourApp

T = TypeVar("T")

_JOURNAL_BYTES = 1 << 20
_NAME_OF_NOBODY = "Player"
"""What the settings call someone whose name is not known."""


class Evening:
    def __init__(self, app: ParlourApp, options: HostingOptions) -> None:
        self._app = app
        self._options = options
        self._held = ExitStack()
        self.folder = ServerFolder()
        last = self.addresses
        self.should_offer_to_open = options.host is None and not last.listening.is_loopback
        """An evening begins on this machine alone, so a host who let others in is asked again."""
        port = last.port if options.port is None else options.port
        self.address = Address(options.host or THIS_MACHINE, port)

    @property
    def addresses(self) -> Addresses:
        return Addresses.read(self.folder.address)

    @property
    def lets_browsers_in(self) -> bool:
        return self.server.web.address is not None

    @property
    def suggested_name(self) -> str:
        """The host's name as the settings have it. Empty if they do not know it."""
        name = self._app.account.name
        return "" if name == _NAME_OF_NOBODY else name

    @property
    def needs_a_name(self) -> bool:
        is_chosen = "name" in self._app.account.settings_file.settings.model_fields_set
        return not (is_chosen and self.suggested_name)

    async def open(self) -> None:
        # Textual's eager tasks would hang each new connection.
        asyncio.get_running_loop().set_task_factory(None)
        try:
            await self._open_server()
        except OSError as error:
            raise ParlourError(f"Cannot host from {self.folder.path}: {cause(error)}.") from None
        await self.server.invited()  # So that the host can invite them to a table at once.
        self._app.settle()
        self.host = Visitor(HOST, self.suggested_name or "Host", self._app.profile.pause)
        self.server.venue.arrive(self.host)
        self._app.hosting = self
        self._app.move_in(Presence(self.server.venue, self.host))

    async def _open_server(self) -> None:
        options = self._options
        journal = RotatingFileHandler(
            self.folder.journal,
            maxBytes=_JOURNAL_BYTES,
            backupCount=1,
            encoding="utf-8",
            delay=True,
        )
        with ExitStack() as stack:
            self.server = stack.enter_context(prepared(self.folder, options.limits, journal))
            self.server.is_host_at_the_keyboard = True
            self.server.public_url = options.public_url or self.addresses.public_url
            self.address = await _apart(self.server.open(self.address, options.web_port))
            self._held = stack.pop_all()

    def name_the_host(self, name: str) -> None:
        self._app.change_settings(name=name)
        self.server.venue.rename(self.host, self._app.account.name)

    async def let_others_in(self) -> None:
        """Listens where --host said, or on every address. If that fails, it stays as it was."""
        host = self._options.host
        if host is None or Address(host, 0).is_loopback:
            host = EVERY_ADDRESS
        web = self.server.web.address
        try:
            await self._listen_on(host, web)
        except ParlourError:
            await self._listen_on(THIS_MACHINE, web)
            raise

    async def keep_others_out(self) -> None:
        await self._listen_on(THIS_MACHINE, self.server.web.address)

    async def _listen_on(self, host: str, web: Address | None) -> None:
        self.address = await _apart(self.server.ssh.open(Address(host, self.address.port)))
        if web:
            await _apart(self.server.web.open(Address(host, web.port)))
        self.server.remember_addresses()

    async def let_browsers_in(self, port: int) -> None:
        await _apart(self.server.web.open(Address(self.address.host, port)))
        self.server.remember_addresses()

    def set_public_address(self, address: str | None) -> None:
        Addresses.change(self.folder.address, public_address=address)

    def set_public_url(self, url: str | None) -> None:
        Addresses.change(self.folder.address, public_url=url)
        self.server.public_url = url

    async def close(self) -> None:
        self._app.move_out()
        self._app.hosting = None
        self._app.account.presence = None
        with self._held:
            await self.server.close(EVENING_OVER)


async def _apart(work: Coroutine[Any, Any, T]) -> T:
    """Runs the work in an empty context, or each connection would inherit the host's app."""
    return await asyncio.get_running_loop().create_task(work, context=Context())
