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
from parlour.play.background import note
from parlour.tui.kit.page import SMALLEST, Page
from parlour.tui.profile import Profile
from parlour.tui.terminal.ascii_filter import AsciiFilter
from parlour.tui.terminal.colour_depth import DEPTH_FILTERS
from parlour.tui.terminal.keyboard import in_latin, name_of
from parlour.tui.terminal.textual_internals import (
    QuietlyFailingApp,
    do_without_toasts_and_tooltips,
    paint_in_true_colour,
)

T = TypeVar("T")

_ASCII, _NO_COLOUR = AsciiFilter(), NoColor()
_SECONDS_TO_NOTICE = 1.5
_SERVER_PROBLEM = (
    "The server has a problem with a theme, a deck or your settings. The host's log says what."
)


def share_the_interpreter() -> None:
    """A thinking bot would otherwise hold each step of a key's handling up for five milliseconds."""
    sys.setswitchinterval(0.0005)


class _Backdrop(Screen[None], inherit_css=False):
    """Lies under every page."""


class Shell(QuietlyFailingApp, inherit_css=False):
    """Pages paint themselves, so nothing here inherits Textual's style sheets, which are slow to parse."""

    DEFAULT_CSS = "Shell { background: ansi_default; color: ansi_default; }"
    TITLE = "Parlour"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, profile: Profile, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        paint_in_true_colour(self)
        do_without_toasts_and_tooltips(self)
        self.profile, self.account = profile, profile.account
        self.confirmed_at = -math.inf
        """When the key before this one was pressed, if it was Enter, on whatever screen."""
        self.is_settled = False
        self.notices: dict[str, float] = {}
        """Each with when it was posted. A screen makes room for them, and the next key clears them."""
        self._warned: set[str] = set()
        self._blocking_task: asyncio.Task[None] | None = None
        self.look = profile.first_look()

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop(id="_default")

    def settle(self) -> None:
        """Loads the settings proper, once."""
        if not self.is_settled:
            self.is_settled = True
            self._follow_settings()

    def change_settings(self, **changes: Any) -> None:
        """Raises a ParlourError for a bad value."""
        self.profile.change(**changes)
        self._follow_settings()

    def _follow_settings(self) -> None:
        look = self.profile.look()
        if (look.theme, look.ascii_only, look.deck) != (
            self.look.theme,
            self.look.ascii_only,
            self.look.deck,
        ):
            self.look = look
        self.warn_once(self.profile.problems)
        self.profile.problems.clear()
        for page in self.pages:
            page.settings_changed()

    @property
    def pages(self) -> list[Page]:
        return [
            screen
            for screen in self.screen_stack
            if isinstance(screen, Page) and screen.has_opened.is_set()
        ]

    def warn_once(self, problems: Sequence[str]) -> None:
        """Problems with files. A guest's name the server's, so their words go to the host."""
        for problem in problems:
            if self.account.is_guest and problem not in self._warned:
                self._warned.add(problem)
                note(f"For {self.account.name}: {problem}")
            self.tell_once(_SERVER_PROBLEM if self.account.is_guest else problem)

    def tell_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.tell(message)

    def tell(self, message: str) -> None:
        self.notices[message] = monotonic()
        for page in self.pages[-2:]:
            page.call_later(page.redraw)

    def get_line_filters(self) -> Sequence[LineFilter]:
        terminal = self.profile.terminal
        filters = [_NO_COLOUR] if terminal.no_colour else list(super().get_line_filters())
        return [*filters, *[_ASCII] * self.look.ascii_only, *DEPTH_FILTERS[terminal.depth]]

    @property
    def is_too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def failed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.has_opened.set()

    def run_blocking(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """As the account's, with the player's next key held back until it is done."""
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
        """Holds the player's keys back until it is done, and shows its refusal as a key's would be."""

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

    def ask_to_quit(self) -> None:
        self.exit()

    async def before_input(self) -> bool:
        """False to drop the key or the click."""
        return True

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next is looked at, so none is lost to a screen that is opening."""
        is_input = isinstance(event, events.Key | events.Paste | events.MouseDown | events.MouseUp)
        if not is_input or event.is_forwarded:
            return await super().on_event(event)
        key = name_of(event) if isinstance(event, events.Key) else ""
        while self._blocking_task and not self._blocking_task.done():
            await self._blocking_task
        if key is None or not await self.before_input():
            return None
        self.notices = {
            text: at for text, at in self.notices.items() if event.time - at < _SECONDS_TO_NOTICE
        }
        if key:
            await self._deliver(key, event.time)
        elif not isinstance(event, events.Paste):
            await super().on_event(event)
        elif isinstance(self.screen, Page):
            self.screen.paste(
                "".join(filter(str.isprintable, " ".join(event.text[:4096].splitlines())))
            )
        return None

    async def _deliver(self, key: str, pressed_at: float) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.ask_to_quit()
            return
        while isinstance(self.screen, Page) and self.failure is None:
            page = self.screen
            await page.has_opened.wait()
            await page.ready_for(key)
            if page.is_active:
                self.settle()
                bindings = self.profile.keymap.keys
                if not page.takes_text and not any(key in keys for keys in bindings.values()):
                    key = in_latin(key)
                try:
                    await page.receive(key, pressed_at)
                except ParlourError as error:
                    page.refuse(self.account.explain(error))
                self.confirmed_at = (
                    pressed_at if key == "enter" or key in bindings["confirm"] else -math.inf
                )
                return
