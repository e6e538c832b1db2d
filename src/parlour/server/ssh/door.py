"""One SSH connection, which admits a guest by password or key and opens one channel for them.

asyncssh refuses whatever is not offered here.
"""

from concurrent.futures import ThreadPoolExecutor

import asyncssh

from parlour.core.text import counted, quoted
from parlour.play.background import off_the_loop, write_to_journal
from parlour.server.address import Address
from parlour.server.door import Door
from parlour.server.endings import Ending
from parlour.server.guests import Guest, login_of
from parlour.server.keys import key_text
from parlour.server.passwords import is_right
from parlour.server.server_state import ServerState
from parlour.server.ssh.channel import GuestChannel
from parlour.server.ssh.meter import Meter

_PASSWORD_CHECKER = ThreadPoolExecutor(1, "passwords")
_WRONG_PASSWORD = Ending(
    "uninvited", "Wrong name or password.", "Whoever invited you can give you a new one."
)


async def listen(
    server: ServerState, address: Address, key: asyncssh.SSHKey
) -> asyncssh.SSHAcceptor:
    return await asyncssh.listen(
        address.host,
        address.port,
        server_factory=lambda: SshDoor(server),
        server_host_keys=[key],
        server_version="Parlour",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        kbdint_auth=False,
        host_based_auth=False,
        gss_host=None,
        # A compressed flood would get past the meter.
        compression_algs=None,
        # The door keeps these three limits itself, because it can say why it closes.
        login_timeout=0,
        max_auth_tries=None,
        max_startups=None,
        keepalive_interval=server.limits.keepalive_seconds,
        keepalive_count_max=server.limits.keepalives_missed,
    )


class SshDoor(Door, asyncssh.SSHServer):
    def __init__(self, server: ServerState) -> None:
        super().__init__(server.limits, server.doors)
        self._server = server
        self.channel: GuestChannel | None = None
        self._claimed: Guest | None = None
        """Whose password or key was offered. A key's signature has still to be checked."""
        self._passwords_tried = 0
        self._keys_tried = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._meter = Meter(conn, self.limits)
        address, *_ = conn.get_extra_info("peername") or [self.address]
        self.connected(str(address))

    def connection_lost(self, exc: Exception | None) -> None:
        self.disconnected()

    def disconnect(self, ending: Ending) -> None:
        if ending is self.no_room:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, ending.words)
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, ending.words)

    def abort(self) -> None:
        self._connection.abort()

    def credentials_of(self, guest: Guest) -> object:
        return guest.password, guest.keys

    @property
    def unread_bytes(self) -> int:
        in_the_channel = self.channel.unread_bytes if self.channel else 0
        return in_the_channel + self._meter.queued_bytes

    def begin_auth(self, username: str) -> bool:
        if self.no_room:
            self.turn_away(self.no_room)
        return True

    def public_key_auth_supported(self) -> bool:
        return self._keys_tried < self.limits.keys_a_connection

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        guest = await self._invited(username)
        if guest is None or key_text(key) not in guest.keys:
            self._keys_tried += 1
            return False
        self._claimed = guest
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        failures = self._server.failed_logins
        login = login_of(username)
        if minutes := failures.minutes_to_wait(self.address, login):
            advice = f"Try again in {counted(minutes, 'minute')}."
            self.turn_away(Ending("refused", "Too many wrong passwords.", advice))
            return False
        # It is counted before it is checked, so that guesses made side by side count too.
        failures.add(self.address, login)
        self._passwords_tried += 1
        guest = await self._invited(username)
        stored = guest.password if guest else None
        if await off_the_loop(_PASSWORD_CHECKER, lambda: is_right(password, stored)):
            failures.forgive(self.address, login)
            self._claimed = guest
            return True
        write_to_journal(f"Wrong password for {quoted(username)} from {self.address}")
        if self._passwords_tried >= self.limits.passwords_a_connection:
            self.turn_away(_WRONG_PASSWORD)
        return False

    async def _invited(self, username: str) -> Guest | None:
        if self.no_room:
            return None
        guests = await self._server.invited() or {}
        return guests.get(login_of(username))

    def auth_completed(self) -> None:
        login = login_of(self._connection.get_extra_info("username"))
        if self._claimed and self._claimed.login == login:
            self.admit(self._claimed)
        else:
            self.abort()

    def session_requested(self) -> GuestChannel:
        if self.guest is None or self.channel:
            code = asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED
            raise asyncssh.ChannelOpenError(code, "One game to a connection.")
        self.channel = GuestChannel(self._server, self)
        return self.channel
