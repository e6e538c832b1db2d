"""The app at this keyboard, and the ways between its screens. Each screen is imported when first needed."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.driver import Driver

from parlour.tui.app import ParlourApp
from parlour.tui.profile import Profile

if TYPE_CHECKING:
    from parlour.core.header import Seat
    from parlour.core.match import Match
    from parlour.store.ledger import Ledger
    from parlour.store.saves import Saves


class LocalApp(ParlourApp):
    def __init__(
        self,
        profile: Profile,
        opening: "Callable[[LocalApp], object] | None" = None,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(profile, driver)
        self._opening = opening or LocalApp.go_home
        self.table: Ledger | None = None
        """The latest match played, for the message after a crash."""

    @cached_property
    def saves(self) -> "Saves":
        from parlour.store.saves import Saves

        return Saves.of_user()

    def on_mount(self) -> None:
        self._opening(self)

    def _close_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def go_home(self) -> None:
        from parlour.tui.screens.home import Home

        self._close_screens()
        self.push_screen(Home(self))

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.go_home()

    def play(self, table: "Ledger") -> None:
        from parlour.tui.screens.local_match import LocalMatch

        self.table = table
        self._close_screens()
        self.push_screen(LocalMatch(table, self))

    def start(self, match: "Match") -> None:
        from parlour.store.ledger import Ledger

        self.play(Ledger.start(match, self.saves))

    def resume(self, path: Path) -> None:
        from parlour.store.ledger import Ledger
        from parlour.store.log.errors import BadLog

        try:
            self.play(Ledger.resume(path, self.saves))
        except BadLog as damage:
            from parlour.tui.screens.trouble import offer_salvage

            offer_salvage(self, damage)

    def replay(self, match: "Match", *, at_the_end: bool = False, review: bool = False) -> None:
        from parlour.tui.screens.local_replay import LocalReplay

        self.push_screen(LocalReplay(match, self, step=match.step if at_the_end else 0, review=review))

    def open_settings(self) -> None:
        from parlour.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def rematch(self, match: "Match") -> None:
        from parlour.play.seating import rematch

        self.start(rematch(match))

    def offer_same_deals(self, match: "Match") -> None:
        from parlour.play.seating import same_deals

        message = f"A friend can play them too, with as many players and the seed {match.header.seed}"
        self._choose_seat("Same deals", message, match, lambda seats: self.start(same_deals(match, seats)))

    def offer_branch(self, match: "Match", step: int, where: str) -> None:
        from parlour.play.seating import branch

        message = f"This starts a new match {where}. The original stays as it is."
        self._choose_seat("Play from here", message, match, lambda seats: self.start(branch(match, step, seats)))

    def _choose_seat(
        self, heading: str, message: str, match: "Match", begin: Callable[[Sequence["Seat"]], object]
    ) -> None:
        from parlour.play.seating import reseated
        from parlour.tui.screens.dialogs import Choose

        header = match.header
        order = sorted(range(len(header.seats)), key=lambda seat: header.seats[seat].bot is not None)
        seats: list[tuple[str, int | None]] = [(f"In {header.names[seat]}'s seat", seat) for seat in order]
        if sum(seat.bot is None for seat in header.seats) > 1:
            seats.insert(0, ("Everyone in the same seat", None))
        name = self.profile.settings.name
        offers = [(title, partial(begin, reseated(header, seat, name))) for title, seat in seats]
        self.push_screen(Choose(heading, message, offers))
