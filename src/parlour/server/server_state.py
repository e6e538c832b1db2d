"""What every connection shares."""

import asyncio

from parlour.core.errors import ParlourError
from parlour.play.background import note
from parlour.play.limits import Limits
from parlour.play.venue import Venue
from parlour.server.failed_logins import FailedLogins
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList


class ServerState:
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.guest_list = GuestList(folder.guest_list)
        self.venue = Venue(folder.saves(), limits)
        self.failed_logins = FailedLogins(limits)
        self._list_fault = ""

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
