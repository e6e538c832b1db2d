"""What every connection shares."""

import asyncio
import hmac

from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.play.background import note
from parlour.play.limits import Limits
from parlour.play.venue import Venue
from parlour.server.door import Door
from parlour.server.endings import WRONG_LINK, Ending, TurnedAway
from parlour.server.failed_logins import FailedLogins
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.links import hashed_token


class ServerState:
    loading: asyncio.Task[None]
    """Reads the saved matches. Guests may come in before it is done."""

    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder = folder
        self.limits = limits
        self.guest_list = GuestList(folder.guest_list)
        self.venue = Venue(folder.saves(), limits)
        self.failed_logins = FailedLogins(limits)
        self.doors: set[Door] = set()
        """Every open connection, of every kind."""
        self.public_url: str | None = None
        """Where browsers find the page, if that is through a proxy. It ends with a slash."""
        self._list_fault = ""

    async def invited(self) -> dict[str, Guest] | None:
        """The guests by login, or None while the list is damaged.

        While it is, nobody comes in and nobody is shown out.
        """
        try:
            guests = await asyncio.to_thread(self.guest_list.read)
        except (ParlourError, OSError) as error:
            if str(error) != self._list_fault:
                note(f"{error}. Nobody can log in until that is mended.")
            self._list_fault = str(error)
            return None
        self._list_fault = ""
        self.venue.guest_names = {login: guest.display_name for login, guest in guests.items()}
        return guests

    async def guest_with_link(self, token: str, address: str) -> Guest:
        """Whose link holds this token. Raises TurnedAway, and counts a wrong one."""
        guests = await self.invited()
        if guests is None:
            reason = "The server cannot read its guest list."
            raise TurnedAway(Ending("refused", reason, "Tell the host."))
        if minutes := self.failed_logins.minutes_for_address(address):
            advice = f"Try again in {counted(minutes, 'minute')}."
            raise TurnedAway(Ending("refused", "Too many wrong links have been tried.", advice))
        offered = hashed_token(token)
        for guest in guests.values():
            if guest.link and hmac.compare_digest(guest.link, offered):
                return guest
        # One old link counts once, however often its page is reloaded.
        self.failed_logins.forgive(address, offered)
        self.failed_logins.add(address, offered)
        raise TurnedAway(WRONG_LINK)
