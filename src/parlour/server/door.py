"""One connection: lets a guest in, and opens one game for them. asyncssh refuses whatever is not offered here."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import asyncssh

from parlour.core.text import counted, quoted
from parlour.play.background import note, off_the_loop
from parlour.server.guests import Guest, login_of
from parlour.server.keys import key_text
from parlour.server.meter import Meter
from parlour.server.passwords import is_right
from parlour.server.server_state import ServerState
from parlour.server.session import Session

SECONDS_FOR_A_LAST_WORD = 2
_PASSWORD_CHECKER = ThreadPoolExecutor(1, "passwords")


class Door(asyncssh.SSHServer):
    def __init__(self, server: ServerState, doors: set["Door"]) -> None:
        self._server, self._limits, self._doors = server, server.limits, doors
        self.guest: Guest | None = None
        """Set once the login is complete."""
        self.ways_in: list[object] = []
        """The password and keys that the guest came in under, and each change that they have made to them since."""
        self.session: Session | None = None
        self._claimed: Guest | None = None
        self._passwords_tried = self._keys_tried = 0
        self._no_room: str | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._meter = conn, Meter(conn, self._limits)
        self.address = str((conn.get_extra_info("peername") or ["nowhere"])[0])
        self._deadline = asyncio.get_running_loop().call_later(
            self._limits.login_seconds, self._time_is_up
        )
        doors = self._doors
        waiting = sum(door.guest is None and door.address == self.address for door in doors)
        crowding = max(len(doors) / self._limits.connections, waiting / self._limits.logins_at_once)
        doors.add(self)
        if crowding >= 2:
            conn.abort()  # Giving a reason takes a key exchange, which a crowd this size must not be able to demand.
        elif waiting >= self._limits.logins_at_once:
            self._no_room = (
                "Too many logins are under way from your address. Try again in a minute."
            )
        elif crowding >= 1:
            self._no_room = f"Parlour is full, with {counted(self._limits.connections, 'connection')}. Try again later."

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._doors.discard(self)

    def _time_is_up(self) -> None:
        if not (self.session and self.session.has_begun):
            self._turn_away(
                f"Logging in took more than {self._limits.login_seconds:g} seconds. Try again."
            )

    def _turn_away(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        note(f"Turned away {self.address}: {reason}")
        self._connection.disconnect(code, reason)

    def close(self, reason: str) -> None:
        if self.session and self.session.has_begun:
            self.session.end(reason)
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def hang_up(self) -> None:
        """For a client that does not go by itself once its session has ended."""
        self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(
            SECONDS_FOR_A_LAST_WORD, self._connection.abort
        )

    @property
    def queued_bytes(self) -> int:
        return self._meter.queued_bytes

    def begin_auth(self, username: str) -> bool:
        if self._no_room:
            self._turn_away(self._no_room, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        return True

    def public_key_auth_supported(self) -> bool:
        return self._keys_tried < self._limits.keys_a_connection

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
        failures, login = self._server.failed_logins, login_of(username)
        if minutes := failures.minutes_to_wait(self.address, login):
            self._turn_away(f"Too many wrong passwords. Try again in {counted(minutes, 'minute')}.")
            return False
        # Counted before it is checked, so that guesses made side by side count too.
        failures.add(self.address, login)
        self._passwords_tried += 1
        guest = await self._invited(username)
        if await off_the_loop(
            _PASSWORD_CHECKER, lambda: is_right(password, guest.password if guest else None)
        ):
            failures.forgive(self.address, login)
            self._claimed = guest
            return True
        note(f"Wrong password for {quoted(username)} from {self.address}")
        if self._passwords_tried >= self._limits.passwords_a_connection:
            self._turn_away("Wrong name or password. Whoever invited you can give you a new one.")
        return False

    async def _invited(self, username: str) -> Guest | None:
        return (
            None if self._no_room else (await self._server.invited() or {}).get(login_of(username))
        )

    def auth_completed(self) -> None:
        if self._claimed and self._claimed.login == login_of(
            self._connection.get_extra_info("username")
        ):
            self.guest, self.ways_in = self._claimed, [self._claimed.ways_in]
        else:
            self._connection.abort()

    def session_requested(self) -> Session:
        if self.guest is None or self.session:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One game to a connection."
            )
        self.session = Session(self._server, self, self.guest)
        return self.session
