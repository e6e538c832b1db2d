"""One connection to the server, whether by SSH or from a browser.

A door proves who a guest is, and carries keys in and frames out. What is the same for every kind
of door is here: counting connections, the time allowed for logging in, and closing when an
invitation ends. What happens once the guest is in is a `Session`.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextvars import Context

from parlour.core.text import counted
from parlour.play.background import write_to_journal
from parlour.play.limits import Limits
from parlour.server.endings import REPLACED, WITHDRAWN, Ending
from parlour.server.guests import Guest

SECONDS_FOR_A_LAST_WORD = 2


class Door(ABC):
    def __init__(self, limits: Limits, doors: set["Door"]) -> None:
        """`doors` is every open connection. This one is in it from `connected` until it is lost."""
        self.limits = limits
        self.address = "nowhere"
        self.guest: Guest | None = None
        """Set once the login is complete."""
        self.no_room: Ending | None = None
        """Why this connection must be turned away, if it came when there was no room."""
        self.end_session: Callable[[Ending], None] | None = None
        """Set by the session, when one begins."""
        self._doors = doors
        self._credentials: list[object] = []
        self._timer: asyncio.TimerHandle | None = None

    @abstractmethod
    def disconnect(self, ending: Ending) -> None:
        """Closes a connection that has no session, and tells the other end why."""

    @abstractmethod
    def abort(self) -> None:
        """Cuts the connection without a word."""

    @abstractmethod
    def credentials_of(self, guest: Guest) -> object:
        """What this kind of door admits a guest by. When the host changes it, the door closes."""

    @property
    @abstractmethod
    def unread_bytes(self) -> int:
        """How much has been written to the guest and is still waiting to be sent."""

    def connected(self, address: str) -> None:
        """Counts the connection, and starts the time for logging in. It may set `no_room`."""
        limits = self.limits
        connections = len(self._doors)
        logins = sum(1 for door in self._doors if door.guest is None and door.address == address)
        self.address = address
        self._doors.add(self)
        self._set_timer(limits.login_seconds, self._time_is_up)
        if logins >= limits.logins_at_once:
            reason = "Too many logins are under way from your address."
            self.no_room = Ending("refused", reason, "Try again in a minute.")
        elif connections >= limits.connections:
            reason = f"Parlour is full, with {counted(limits.connections, 'connection')}."
            self.no_room = Ending("refused", reason, "Try again later.")
        if logins >= 2 * limits.logins_at_once or connections >= 2 * limits.connections:
            # Giving a reason takes a handshake, which so large a crowd must not be able to demand.
            self.abort()

    def disconnected(self) -> None:
        self._doors.discard(self)
        if self._timer:
            self._timer.cancel()

    def admit(self, guest: Guest) -> None:
        self.guest = guest
        self.accept_change(guest)

    def accept_change(self, guest: Guest) -> None:
        """Keeps the door open when the guest changes their own password or keys."""
        self._credentials.append(self.credentials_of(guest))

    def check_still_invited(self, guests: Mapping[str, Guest]) -> None:
        """Closes the door if the host has withdrawn or replaced what the guest came in by."""
        if self.guest is None:
            return
        listed = guests.get(self.guest.login)
        if listed is None:
            self.close(WITHDRAWN)
        elif self.credentials_of(listed) not in self._credentials:
            self.close(REPLACED)

    def turn_away(self, ending: Ending) -> None:
        write_to_journal(f"Turned away {self.address}: {ending.reason}")
        self.close(ending)

    def close(self, ending: Ending) -> None:
        if self.end_session:
            self.end_session(ending)
        else:
            self.disconnect(ending)

    def hang_up(self) -> None:
        """Cuts the connection in a moment, unless the other end has closed it by then."""
        if self in self._doors:
            self._set_timer(SECONDS_FOR_A_LAST_WORD, self.abort)

    def _time_is_up(self) -> None:
        if self.end_session is None:
            reason = f"Logging in took more than {self.limits.login_seconds:g} seconds."
            self.turn_away(Ending("refused", reason, "Try again."))
            self.hang_up()

    def _set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, then, context=Context())
