"""The app's plumbing: its look, its notices, and keys delivered in order."""

import asyncio
import math
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from parlour.core.errors import ParlourError
from parlour.play.background import write_to_journal
from parlour.tui.kit.page import Page
from parlour.tui.kit.window import SMALLEST
from parlour.tui.profile import Profile
from parlour.tui.terminal.ascii_filter import AsciiFilter
from parlour.tui.terminal.colour_depth import DEPTH_FILTERS
from parlour.tui.terminal.keyboard import in_latin, name_of
from parlour.tui.terminal.paste import as_one_line
from parlour.tui.terminal.textual_internals import (
    QuietlyFailingApp,
    do_without_toasts_and_tooltips,
    paint_in_true_colour,
)

T = TypeVar("T")

_ASCII = AsciiFilter()
_NO_COLOUR = NoColor()
_SECONDS_TO_NOTICE = 1.5
_SERVER_PROBLEM = (
    "The server has a problem with a theme, a deck or your settings. The host's log says what."
)


def share_the_interpreter() -> None:
    """Makes Python switch threads more often.

    Otherwise a thinking bot holds up each step of a key's handling for five milliseconds.
    """
    sys.setswitchinterval(0.0005)


class _Backdrop(Screen[None], inherit_css=False):
    """Lies under every page."""


class Shell(QuietlyFailingApp, inherit_css=False):
    """Pages paint themselves, so nothing inherits Textual's styles, which are slow to parse."""

    DEFAULT_CSS = "Shell { background: ansi_default; color: ansi_default; }"
    TITLE = "Parlour"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, profile: Profile, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        paint_in_true_colour(self)
        do_without_toasts_and_tooltips(self)
        self.profile = profile
        self.account = profile.account
        self.look = profile.first_look()
        self.confirmed_at = -math.inf
        """When the key before this one was pressed, if it was Enter, on whatever screen."""
        self.is_settled = False
        self.is_locked = False
        """Whether the child lock is on."""
        self.notices: dict[str, float] = {}
        """Each with when it was posted. A page makes room for them, and a later key clears them."""
        self._warned: set[str] = set()
        self._blocking_task: asyncio.Task[None] | None = None
        self._page_of_last_key: Page | None = None

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop(id="_default")

    @property
    def pages(self) -> list[Page]:
        """The open pages, from the bottom up."""
        pages = (screen for screen in self.screen_stack if isinstance(screen, Page))
        return [page for page in pages if page.has_opened.is_set()]

    @property
    def is_too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    @property
    def stretches_lists(self) -> bool:
        """Whether the rows of a list are shown taller than others, to suit a thumb."""
        return False

    def failed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.has_opened.set()  # So that no key is left waiting for it.

    # Settings and the look

    def settle(self) -> None:
        """Loads and checks the settings, once. The first frame is painted without them."""
        if not self.is_settled:
            self.is_settled = True
            self._follow_settings()

    def change_settings(self, **changes: Any) -> None:
        """Saves the changes and applies them. Raises a ParlourError for a bad value."""
        self.profile.change(**changes)
        self._follow_settings()

    def _follow_settings(self) -> None:
        old = self.look
        new = self.profile.look()
        # A new look repaints every cell, so the old one is kept if it is the same.
        if new.theme != old.theme or new.ascii_only != old.ascii_only or new.deck != old.deck:
            self.look = new
        self.warn_once(self.profile.problems)
        self.profile.problems.clear()
        for page in self.pages:
            page.settings_changed()

    def get_line_filters(self) -> Sequence[LineFilter]:
        terminal = self.profile.terminal
        filters = list(super().get_line_filters())
        if terminal.no_colour:
            filters = [_NO_COLOUR]
        if self.look.ascii_only:
            filters.append(_ASCII)
        return [*filters, *DEPTH_FILTERS[terminal.depth]]

    # Notices

    def tell(self, message: str) -> None:
        """Shows a notice at the foot of whatever page is open."""
        self.notices[message] = monotonic()
        for page in self.pages[-2:]:
            page.call_later(page.redraw)

    def tell_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.tell(message)

    def warn_once(self, problems: Sequence[str]) -> None:
        """Tells of problems with files. Those of a guest name the server's, so go to the host."""
        for problem in problems:
            if self.account.is_guest and problem not in self._warned:
                self._warned.add(problem)
                write_to_journal(f"For {self.account.name}: {problem}")
            self.tell_once(_SERVER_PROBLEM if self.account.is_guest else problem)

    def _clear_notices(self, now: float) -> None:
        """Clears those that have been up for long enough to be seen."""
        self.notices = {
            message: posted_at
            for message, posted_at in self.notices.items()
            if now - posted_at < _SECONDS_TO_NOTICE
        }

    # Work that the player waits for

    def run_blocking(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Does slow work and passes its result to `then`. The next key waits until it is done."""
        page = self.screen

        async def run() -> None:
            result = await self.account.run_blocking(work)
            if isinstance(page, Page) and page.is_active:
                page.attempt(partial(then, result))

        if self.account.is_guest:
            self.wait_for(run)
        else:
            then(work())

    def wait_for(self, work: Callable[[], Awaitable[None]]) -> None:
        """Holds the player's keys back until the work is done, and shows any refusal from it."""

        async def guarded() -> None:
            try:
                await work()
            except ParlourError as error:
                if self.pages:
                    self.pages[-1].refuse(self.account.explain(error))
                else:
                    self.tell(self.account.explain(error))
            except Exception as error:
                self.fail(error)

        self._blocking_task = asyncio.create_task(guarded())

    # Input

    def ask_to_quit(self) -> None:
        self.exit()

    def ask_to_unlock(self) -> None:
        """Puts the child lock's question, unless it is already showing."""
        from parlour.tui.kit.unlock import UnlockQuestion

        if not isinstance(self.screen, UnlockQuestion):
            self.push_screen(UnlockQuestion())

    async def before_input(self) -> bool:
        """Called before each key, click or paste. False drops it."""
        return True

    def after_key(self) -> None:
        """Called once a page has dealt with a key."""

    async def on_event(self, event: events.Event) -> None:
        """Deals with each key before the next, so that none is lost to a screen that is opening."""
        is_input = isinstance(event, events.Key | events.Paste | events.MouseDown | events.MouseUp)
        if not is_input or event.is_forwarded:
            await super().on_event(event)
            return
        while self._blocking_task and not self._blocking_task.done():
            await self._blocking_task
        key = name_of(event) if isinstance(event, events.Key) else None
        is_a_lone_modifier = isinstance(event, events.Key) and key is None
        if is_a_lone_modifier or not await self.before_input():
            return
        self._clear_notices(event.time)
        if key:
            await self._deliver(key, event.time)
        elif not isinstance(event, events.Paste):
            await super().on_event(event)
        elif isinstance(self.screen, Page) and not self.is_locked:
            await self.screen.has_opened.wait()
            self.screen.paste(as_one_line(event.text))

    async def _deliver(self, key: str, pressed_at: float) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.ask_to_quit()
            return
        page = await self._page_ready_for(key)
        if page is None:
            return
        self.settle()
        bindings = self.profile.keymap.keys
        is_bound = any(key in keys for keys in bindings.values())
        if not page.takes_text and not is_bound:
            key = in_latin(key)
        if page is not self._page_of_last_key:
            self._page_of_last_key = page
            page.entered_at = self.confirmed_at
        try:
            await page.receive(key, pressed_at)
        except ParlourError as error:
            page.refuse(self.account.explain(error))
        is_enter = key == "enter" or key in bindings["confirm"]
        self.confirmed_at = pressed_at if is_enter else -math.inf
        self.after_key()

    async def _page_ready_for(self, key: str) -> Page | None:
        """Waits for the top page to be ready for a key. Another may open in the meantime."""
        while isinstance(self.screen, Page) and self.failure is None:
            page = self.screen
            await page.has_opened.wait()
            await page.ready_for(key)
            if page.is_active:
                return page
        return None
