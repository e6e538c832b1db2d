"""What every connection shares, and the check of a link's token against the guest list."""

import asyncio
import hmac

from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.play.background import write_to_journal
from parlour.play.limits import Limits
from parlour.play.venue import Venue
from parlour.server.door import Door
from parlour.server.endings import WRONG_LINK, Ending, TurnedAway
from parlour.server.failed_logins import FailedLogins
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.links import hashed_token


class ServerState:
    """The part of the server that a connection may use. `Server` adds listening and stopping."""

    loading: asyncio.Task[None]
    """Reads the saved matches. `Server.open` starts it, and guests may come in before it ends."""

    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder = folder
        self.limits = limits
        self.guest_list = GuestList(folder.guest_list)
        self.venue = Venue(folder.saves(), limits)
        self.failed_logins = FailedLogins(limits)
        self.doors: set[Door] = set()
        """Every open connection, of every kind."""
        self.public_url: str | None = None
        """The page's address behind a proxy, ending with a slash. None if there is no proxy."""
        self.is_host_at_the_keyboard = False
        """True under `parlour host`, where the host's own app has their seats."""
        self._last_logged_list_error = ""

    async def invited(self) -> dict[str, Guest] | None:
        """Reads the guest list, gives the venue the guests' names, and returns the guests by login.

        Returns None if the list is damaged. Logins are then refused, and connected guests stay.
        """
        try:
            guests = await asyncio.to_thread(self.guest_list.read)
        except (ParlourError, OSError) as error:
            if str(error) != self._last_logged_list_error:
                write_to_journal(f"{error}. Nobody can log in until that is mended.")
            self._last_logged_list_error = str(error)
            return None
        self._last_logged_list_error = ""
        self.venue.guest_names = {guest.seat_login: guest.display_name for guest in guests.values()}
        return guests

    async def guest_with_link(self, token: str, client_ip: str) -> Guest:
        """Returns the guest whose link holds this token, or raises TurnedAway.

        A wrong token is recorded as a failed login, and too many of those lock the client out.
        """
        guests = await self.invited()
        if guests is None:
            reason = "The server cannot read its guest list."
            raise TurnedAway(Ending("refused", reason, "Tell the host."))
        if minutes := self.failed_logins.lockout_minutes(client_ip):
            advice = f"Try again in {counted(minutes, 'minute')}."
            raise TurnedAway(Ending("refused", "Too many wrong links have been tried.", advice))
        token_hash = hashed_token(token)
        for guest in guests.values():
            # The list holds only the hash of each link's token.
            if guest.link and hmac.compare_digest(guest.link, token_hash):
                return guest
        # One old link counts once, however often its page is reloaded.
        self.failed_logins.add_once(client_ip, token_hash)
        raise TurnedAway(WRONG_LINK)
