"""One guest's app. The house says where the guest is, and the app shows that place."""

import asyncio
from collections.abc import Sequence

from textual import events
from textual.filter import LineFilter
from textual.message import Message

from parlour.server.colour_depth import DEPTH_FILTERS
from parlour.server.gathering import Gathering
from parlour.server.house import House
from parlour.server.journal import note
from parlour.server.limits import Allowance
from parlour.server.profile import GuestProfile
from parlour.server.screens.gathering import GatheringScreen
from parlour.server.screens.lobby import Lobby
from parlour.server.screens.settings import GuestSettings
from parlour.server.screens.shared_match import SharedMatch
from parlour.server.shared_table import SharedTable
from parlour.server.visit import Place, Visit
from parlour.tui.app import ParlourApp

_SERVER_PROBLEM = "The server has a problem with a theme, a deck or your settings. The host's log says what."


class GuestApp(ParlourApp):
    class HouseChanged(Message):
        """Posted, never called, because the news comes from another guest's app."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, GuestApp.HouseChanged)

    def __init__(self, profile: GuestProfile, house: House, visit: Visit) -> None:
        super().__init__(profile)
        self.house, self.visit = house, visit
        self.painting = Allowance(house.limits.painted_bytes)
        self._shown: Place | None = None
        self._told: set[str] = set()
        self._is_dismissed = False
        profile.not_saved = lambda problem: self.warn_once([problem])

    def on_mount(self) -> None:
        self.house.listeners.append(self._post_change)
        self.settle()
        self.push_screen(Lobby(self))
        self.show_place()

    def on_unmount(self) -> None:
        if self._post_change in self.house.listeners:
            self.house.listeners.remove(self._post_change)

    def _post_change(self) -> None:
        if self.visit.place is not self._shown or not isinstance(self._shown, SharedTable):
            self.post_message(self.HouseChanged())

    def on_guest_app_house_changed(self) -> None:
        self.show_place()
        for screen in self.screen_stack:
            if isinstance(screen, Lobby | GatheringScreen) and screen.is_current:
                screen.redraw()

    def show_place(self) -> None:
        place = self.visit.place
        if place is self._shown or self._is_dismissed:
            return
        self._shown = place
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if isinstance(place, SharedTable):
            self.push_screen(SharedMatch(place, self))
        elif isinstance(place, Gathering):
            self.push_screen(GatheringScreen(place, self))

    def go_to(self, place: Place | None) -> None:
        """None is the lobby."""
        self.house.move(self.visit, place)
        self.show_place()

    def open_settings(self) -> None:
        self.push_screen(GuestSettings())

    def dismiss(self) -> None:
        """Keys that are still waiting play nothing: the seat may be another connection's by now."""
        self._is_dismissed = True
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        asks_for_a_frame = isinstance(event, events.InputEvent | events.Resize) and not event.is_forwarded
        if asks_for_a_frame and not self._is_dismissed and (wait := self.painting.borrow(0)):
            await asyncio.sleep(wait)
        if isinstance(event, events.InputEvent):
            self.show_place()
            if self._is_dismissed:
                return
        await super().on_event(event)

    def warn_once(self, problems: Sequence[str]) -> None:
        """These name the server's files, so their words go to the host."""
        for problem in problems:
            if problem not in self._told:
                self._told.add(problem)
                note(f"For {self.visit.name}: {problem}")
                self.tell_once(_SERVER_PROBLEM)

    def tell_once(self, message: str) -> None:
        super().warn_once([message])

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *DEPTH_FILTERS[self.profile.terminal.depth]]
