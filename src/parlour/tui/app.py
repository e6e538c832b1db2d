"""The one app, at this keyboard or over SSH, and the ways between its screens.

Each screen is imported when it is first needed, so that the first frame waits for no other.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from textual.driver import Driver
from textual.message import Message

from parlour.core.errors import ParlourError
from parlour.core.text import listed
from parlour.play.account import Presence
from parlour.play.visitor import Place
from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.kit.page import Page
from parlour.tui.lock_memory import forget_lock, locked_log_name, remember_lock
from parlour.tui.profile import Profile
from parlour.tui.shell import Shell

if TYPE_CHECKING:
    from parlour.core.match import Match
    from parlour.play.table import Table
    from parlour.store.ledger import Ledger
    from parlour.store.log.errors import BadLog

Opening = Callable[["ParlourApp"], object]


class Closable(Protocol):
    async def close(self) -> None: ...


class ParlourApp(Shell):
    class VenueChanged(Message):
        """Something has changed at the venue. It is a message, as it comes from another app."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, ParlourApp.VenueChanged)

    def __init__(
        self,
        profile: Profile,
        opening: Opening | None = None,
        driver: type[Driver] | None = None,
        hosting: Opening | None = None,
    ) -> None:
        super().__init__(profile, driver)
        self._opening = opening or ParlourApp.go_home
        self.open_hosting: Callable[[], object] | None = partial(hosting, self) if hosting else None
        self.hosting: Closable | None = None
        self.table: Table | None = None
        """The latest match of the player's own."""
        self._shown: Place | None = None
        self._rung_at = 0.0
        self._quit_question: Page | None = None

    def on_mount(self) -> None:
        if self.account.presence:
            self.move_in(self.account.presence)
        locked_at = locked_log_name(self.account.folder) if self.account.is_guest else None
        if locked_at is not None:
            self._come_back_locked(locked_at)
        elif self._shown is None:
            self._opening(self)

    def move_in(self, presence: Presence) -> None:
        """Starts following a venue, as its guest or its host."""
        self.account.presence = presence
        presence.venue.listeners.append(self._post_change)
        self.settle()
        self.show_place()

    def move_out(self) -> None:
        presence = self.account.presence
        if presence and self._post_change in presence.venue.listeners:
            presence.venue.listeners.remove(self._post_change)

    async def on_unmount(self) -> None:
        self.move_out()
        if self.hosting:
            await self.hosting.close()

    def _post_change(self) -> None:
        presence = self.account.presence
        if presence is None:
            return
        # A shared table tells its own screen of each change.
        is_at_a_table = self._shown in presence.venue.tables
        has_news = presence.visitor.place is not self._shown or presence.visitor.messages
        if has_news or not is_at_a_table:
            self.post_message(self.VenueChanged())

    def on_parlour_app_venue_changed(self) -> None:
        self.show_place()
        self.follow_messages()
        for page in self.pages:
            page.venue_changed()

    def follow_messages(self) -> None:
        """Shows what the venue has left for this person, and rings once for each nudge."""
        presence = self.account.presence
        if presence is None:
            return
        from parlour.play.questions import notices_for
        from parlour.play.status import NoticeKind

        for message in presence.visitor.take_messages():
            self.tell(message)
        for notice in notices_for(presence):
            if notice.kind is NoticeKind.RUNG and notice.at > self._rung_at:
                self._rung_at = notice.at
                self.bell()

    async def before_input(self) -> bool:
        if presence := self.account.presence:
            self.show_place()
            if presence.visitor.place:
                presence.visitor.place.touch(presence.visitor)
        return True

    def after_key(self) -> None:
        self.show_place()

    def show_place(self) -> None:
        """Shows the place where the venue says that this person is, if it is not showing yet.

        Someone else may have moved them, by dealing. A line that they are typing is carried over
        to the new screen if it can be, and otherwise the new screen waits for it.
        """
        presence = self.account.presence
        if presence is None or presence.visitor.place is self._shown or not self.is_running:
            return
        from parlour.tui.screens.places import screen_for

        top = self.screen
        typing = None
        if isinstance(top, Page) and top.is_typing:
            typing = top.carried_over()
            if typing is None:
                return
        self._shown = presence.visitor.place
        if self._shown is None:
            self.go_home()
        else:
            self._open_alone(screen_for(self._shown, self.account, presence))
        if typing:
            self.push_screen(typing)

    def go_to(self, place: Place | None) -> None:
        """Goes to a shared table or a gathering. None is the lobby, which is the home screen."""
        if presence := self.account.presence:
            presence.venue.move(presence.visitor, place)
            self.show_place()

    def _open_alone(self, page: Page, *, is_own_match: bool = False) -> None:
        """Closes every page, and opens this one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)
        if presence := self.account.presence:
            presence.venue.set_busy(presence.visitor, is_own_match)
        if self.is_locked and (is_own_match or self._shown):
            self._remember_lock()

    def _leave_place(self) -> None:
        if presence := self.account.presence:
            presence.venue.move(presence.visitor, None)
        self._shown = None

    def go_home(self) -> None:
        from parlour.tui.screens.home import Home

        self._leave_place()
        self._open_alone(Home())

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.go_home()

    def play(self, ledger: "Ledger") -> None:
        from parlour.play.table import Table
        from parlour.tui.screens.places import own_match

        self._leave_place()
        self.table = Table(ledger, self.profile.pause, is_served=self.account.is_guest)
        self._open_alone(own_match(self.table, self.account), is_own_match=True)

    def start(self, match: "Match") -> None:
        self.run_blocking(partial(self.account.start, match), self.play)

    def resume(self, path: Path) -> None:
        self.run_blocking(partial(self.account.resume, path), self.open)

    def open(self, found: "Ledger | BadLog") -> None:
        if isinstance(found, Exception):
            self.offer_salvage(found)
        else:
            self.play(found)

    def offer_salvage(
        self, damage: "BadLog", declined: Callable[[], object] = lambda: None
    ) -> None:
        from parlour.tui.match.trouble import salvage_question

        prepare = partial(salvage_question, self, damage, declined)
        self.run_blocking(prepare, lambda make_dialog: self.push_screen(make_dialog()))

    def replay(
        self, match: "Match", table: "Table | None" = None, *, step: int = 0, review: bool = False
    ) -> None:
        """Opens a replay over the present page. `table` is given if the match is at one."""
        from parlour.tui.screens.replays import replay_screen

        self.push_screen(replay_screen(self.account, match, table, step, review=review))

    def new_game(self, *, shared: bool = False, after: "Table | None" = None) -> None:
        from parlour.tui.screens.new_game import NewGame

        self.push_screen(NewGame(self.account, shared=shared, after=after))

    def open_settings(self) -> None:
        from parlour.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def open_talk(self, *, cheering: bool = False) -> None:
        from parlour.tui.screens.talk import TalkBar

        if self.account.presence:
            self.push_screen(TalkBar(self.account.presence, cheering=cheering))

    def read_talk(self) -> None:
        from parlour.tui.kit.talk_log import TalkLog

        if self.account.presence:
            log = TalkLog(self, self.account.presence)
            self.read("Talk", [log.chapter()])
            log.mark_read()

    def ask(
        self,
        heading: str,
        message: str,
        offers: Sequence[Offer],
        while_true: Callable[[], object] = lambda: True,
    ) -> None:
        """Asks a question. Enter takes the first offer, so that should be the safe one."""
        from parlour.tui.kit.dialogs import Choose

        self.push_screen(Choose(heading, message, offers, while_true=while_true))

    def read(self, heading: str, chapters: Sequence[Chapter]) -> None:
        from parlour.tui.kit.reader import Reader

        self.push_screen(Reader(heading, chapters))

    def show_help(self, chapters: Sequence[Chapter]) -> None:
        from parlour.tui.kit.help import general_help

        self.read("Help", chapters or general_help(self.profile.keymap))

    def show_palette(self, offers: Sequence[Offer]) -> None:
        from parlour.tui.kit.dialogs import Palette

        self.push_screen(Palette(offers))

    def ask_to_quit(self) -> None:
        """Quits. A host with guests is asked first, and quitting again at the question quits."""
        if self.is_locked:
            self.ask_to_unlock()
            return
        presence = self.account.presence
        guests = presence.venue.others(presence.visitor) if presence and self.hosting else []
        if not presence or not guests or self.screen is self._quit_question or self.is_too_small:
            self.exit()
            return
        who = listed(map(presence.venue.doing, guests))
        message = (
            f"Still here: {who}. Quitting closes their connections."
            " Every match is saved for next time."
        )
        offers = [Offer("Keep hosting"), Offer("Quit anyway", self.exit)]
        self.ask("End the evening?", message, offers)
        self._quit_question = self.screen if isinstance(self.screen, Page) else None

    # The child lock

    def lock(self) -> None:
        """Turns the child lock on. Until it is off, no key or tap leaves the game."""
        self.is_locked = True
        self._remember_lock()

    def unlock(self) -> None:
        self.is_locked = False
        self._remember_lock()
        self.tell("The child lock is off.")

    def _remember_lock(self) -> None:
        presence = self.account.presence
        if not self.account.is_guest or presence is None:
            return
        shared = (table for table in presence.venue.tables if table is self._shown)
        table = next(shared, self.table)
        try:
            if self.is_locked:
                remember_lock(self.account.folder, table.path.name if table else "")
            else:
                forget_lock(self.account.folder)
        except OSError:
            self.tell("The child lock could not be saved, so check it if the connection drops.")

    def _come_back_locked(self, log_name: str) -> None:
        """Opens the match that a guest's lock was on, or else Home, which asks for a grown-up."""
        self.is_locked = True
        presence = self.account.presence
        if presence is None or self._shown is not None:
            return
        for table in presence.venue.tables_of(presence.visitor):
            if table.path.name == log_name:
                with suppress(ParlourError):  # Its log may have been damaged.
                    self.go_to(table)
                    return
        self.go_home()
        own_match = self.account.saves.folder / Path(log_name).name
        if own_match.is_file():
            self.resume(own_match)
