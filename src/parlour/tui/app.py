"""The app that every player has, at this keyboard or over SSH: a look, and keys delivered in order."""

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.notifications import SeverityLevel

from parlour.core.errors import ParlourError
from parlour.tui.ascii_filter import AsciiFilter
from parlour.tui.look import Look
from parlour.tui.profile import Profile
from parlour.tui.screens.page import SMALLEST, Page
from parlour.tui.textual_internals import QuietlyFailingApp

_ASCII, _NO_COLOUR = AsciiFilter(), NoColor()


def share_the_interpreter() -> None:
    """A thinking bot would otherwise hold each step of a key's handling up for five milliseconds."""
    sys.setswitchinterval(0.0005)


class ParlourApp(QuietlyFailingApp):
    TITLE = "Parlour"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Input"

    def __init__(self, profile: Profile, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, css_path=Path(__file__).with_name("parlour.tcss"))
        self.profile = profile
        self.confirmed_at = -math.inf
        """When the key before this one was pressed, if it was Enter, on whatever screen."""
        self.is_settled = False
        self._warned: set[str] = set()
        self.wear(profile.first_look())

    def wear(self, look: Look) -> None:
        self.look = look
        theme = look.textual_theme()
        if self.theme != theme.name:
            self.register_theme(theme)
            self.theme = theme.name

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
        if (look.theme, look.ascii_only, look.deck) != (self.look.theme, self.look.ascii_only, self.look.deck):
            self.wear(look)
        self.warn_once(self.profile.problems)
        self.profile.problems.clear()
        for screen in self.screen_stack:
            if isinstance(screen, Page) and screen.is_mounted:
                screen.settings_changed()

    def warn_once(self, problems: Sequence[str]) -> None:
        for problem in problems:
            if problem not in self._warned:
                self._warned.add(problem)
                self.tell(problem, "warning")

    def tell(self, message: str, severity: SeverityLevel = "information") -> None:
        self.notify(message, severity=severity, markup=False, timeout=4 + len(message) / 25)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [_NO_COLOUR] if self.profile.terminal.no_colour else list(super().get_line_filters())
        return [*filters, _ASCII] if self.look.ascii_only else filters

    @property
    def is_too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def failed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.has_opened.set()

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next is looked at, so none is lost to a screen that is opening."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._deliver(_name_of(event), event.time)
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            if isinstance(self.screen, Page):
                self.screen.paste("".join(filter(str.isprintable, event.text[:4096])))
        else:
            await super().on_event(event)

    async def _deliver(self, key: str, pressed_at: float) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.exit()
            return
        while isinstance(self.screen, Page) and self.failure is None:
            page = self.screen
            await page.has_opened.wait()
            await page.ready_for(key)
            if page.is_active:
                self.settle()
                try:
                    await page.receive(key, pressed_at)
                except ParlourError as error:
                    page.refuse(str(error))
                confirms = key == "enter" or key in self.profile.keymap.keys["confirm"]
                self.confirmed_at = pressed_at if confirms else -math.inf
                return


def _name_of(event: events.Key) -> str:
    """A printable key goes by its character."""
    key = event.character if event.character and event.is_printable and event.key != "space" else event.key
    return {"ctrl+j": "enter", "ctrl+h": "backspace"}.get(key, key)
