"""What every screen has: one canvas, keys in order, taps and the common commands."""

import asyncio
import math
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from parlour.core.errors import ParlourError, Refusal
from parlour.store.preferences.keys import (
    COMMANDS,
    EVERYWHERE,
    PHONE_KEYS,
    Keymap,
    commands_in,
    shown_key,
)
from parlour.tui.kit.app_protocol import Chapter, Offer, Parlour
from parlour.tui.kit.canvas_widget import CanvasWidget
from parlour.tui.kit.window import SMALLEST, paint_too_small, paint_with_notices
from parlour.tui.look import BAD, TEXT
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, band
from parlour.tui.terminal.textual_internals import show_at_once

DOUBLE_PRESS_SECONDS = 0.3
"""Two presses of Enter that are closer than this are taken for a slip of the finger."""
_TAP_BUTTONS = (1, 2)
"""The left button, and the middle one, as which some iOS terminals send a tap."""
_COMMANDS_THAT_TAKE_TEXT = ("talk", "palette", "note", "go_to_round")
_PAIRED_ARROWS = {
    "left": "right",
    "step_back": "step_on",
    "turn_back": "turn_on",
    "round_back": "round_on",
}


class Page(Screen[None], inherit_css=False):
    """A screen that paints all of itself on one canvas.

    Each command that it answers is a method named `do_` and the command's id.
    """

    DEFAULT_CSS = "Page { layout: vertical; background: ansi_default; color: ansi_default; }"
    works_under_lock = False
    """Whether a child may use it. On any other page, the child lock asks for a grown-up."""

    def __init__(self) -> None:
        super().__init__()
        self.has_opened = asyncio.Event()
        self.pressed_at = 0.0
        self.entered_at = -math.inf
        """When the Enter that opened or uncovered this page was pressed, if it was an Enter."""
        self.canvas_widget = CanvasWidget(self.paint_canvas, lambda: self.parlour.look)
        self.refusal = ""
        """Why the last key was refused."""
        self._held: Spot | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas_widget

    @property
    def parlour(self) -> Parlour:
        return cast(Parlour, self.app)

    @property
    def keymap(self) -> Keymap:
        return self.parlour.profile.keymap

    @property
    def takes_text(self) -> bool:
        """Whether a letter is a letter just now, and not a command."""
        return False

    @property
    def is_typing(self) -> bool:
        """Whether a line is being typed, which nothing but the player may interrupt."""
        return self.takes_text

    def carried_over(self) -> "Page | None":
        """A copy to lay over the next screen, if the typing here can go on there."""
        return None

    @property
    def is_locked_out(self) -> bool:
        return self.parlour.is_locked and not self.works_under_lock

    @property
    def is_paced(self) -> bool:
        """False when the player has turned every pause off. Then no key is ever dropped."""
        return self.parlour.profile.pause() > 0

    @property
    def is_second_enter(self) -> bool:
        """Whether this key follows so hard on the Enter that opened the page that it is a slip."""
        follows_enter = self.parlour.confirmed_at >= self.entered_at
        is_quick = self.pressed_at - self.entered_at < DOUBLE_PRESS_SECONDS
        return follows_enter and is_quick and self.is_paced

    def refuse_a_second_enter(self) -> None:
        """Raises a Refusal if this key is a slip. Call it before an Enter starts anything."""
        if self.is_second_enter:
            raise Refusal("That looked like a double press. Press enter again to start.")

    @property
    def is_my_turn(self) -> bool:
        """Whether the page shows a live table that is waiting for this person."""
        return False

    def spoken(self) -> list[str]:
        """The sentences for a screen reader to say now, oldest first."""
        return [self.refusal] if self.refusal else []

    def leads_to_typing(self, spot: Spot) -> bool:
        """Whether a tap on the spot ends in a text field, so that a tablet needs its keyboard."""
        if spot.kind == "key" and not self.takes_text:
            key = str(spot.value)
            if self.keymap.command_for(key, _COMMANDS_THAT_TAKE_TEXT) is None:
                return False  # Most keys end here, which saves listing the page's commands.
            return self.keymap.command_for(key, self.commands()) in _COMMANDS_THAT_TAKE_TEXT
        if spot.kind == "command":
            return spot.value in _COMMANDS_THAT_TAKE_TEXT
        return spot.kind == "editor"

    def on_mount(self) -> None:
        self.opened()
        self.has_opened.set()

    def opened(self) -> None:
        """The screen is mounted, and has had no key yet."""

    def in_background(self, work: Callable[[], Coroutine[None, None, Any]]) -> None:
        """Runs the work until it ends or the screen closes, and shows any refusal from it."""

        async def guarded() -> Any:
            try:
                await work()
            except ParlourError as error:
                self.refuse(self.parlour.account.explain(error))

        self.run_worker(guarded)

    def settings_changed(self) -> None:
        self.redraw()

    def venue_changed(self) -> None:
        """Someone has come, gone, spoken or moved."""
        if self.is_current:
            self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self.is_attached:
            self.canvas_widget.redraw()

    def redraw_at_once(self) -> None:
        self.redraw()
        if self.canvas_widget.is_attached:
            show_at_once(self.canvas_widget)

    async def ready_for(self, key: str) -> None:
        """Holds a key back until the screen can deal with it."""

    async def receive(self, key: str, pressed_at: float) -> None:
        self.pressed_at = pressed_at
        self.refusal = ""
        if self.parlour.is_too_small:
            if key in ("q", "Q"):
                self.do_quit()
        elif self.is_locked_out:
            self.parlour.ask_to_unlock()
        else:
            self.press(key)
        self.redraw_at_once()

    def press(self, key: str) -> None:
        """Deals with a key. Raises a ParlourError to have its message shown."""
        command = self.keymap.command_for(key, self.commands())
        if command is not None:
            self.run(command)
        elif key in PHONE_KEYS:
            self.press(PHONE_KEYS[key])
        else:
            help_key = self.keymap.shown("help")
            raise Refusal(f"The key {shown_key(key)} does nothing here. For help, press {help_key}")

    def paste(self, text: str) -> None:
        """Pasted text goes to a text field or nowhere, so that it cannot play cards."""
        self.refuse("There is nowhere to paste text here.")

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.redraw()

    def commands(self) -> list[str]:
        return commands_in(EVERYWHERE)

    def run(self, command: str) -> None:
        getattr(self, f"do_{command}")()

    def do_help(self) -> None:
        self.parlour.show_help(self.help())

    def do_palette(self) -> None:
        self.parlour.show_palette(self._palette())

    def do_quit(self) -> None:
        self.parlour.ask_to_quit()

    def do_back(self) -> None:
        self.app.pop_screen()

    def do_talk(self) -> None:
        self.parlour.open_talk()

    def do_cheer(self) -> None:
        self.parlour.open_talk(cheering=True)

    def help(self) -> list[Chapter]:
        """The chapters of this page's help. With none, the general help is shown."""
        return []

    def key_hint(self, command: str, does: str) -> KeyHint:
        """The hint for a command. One of a pair of arrows brings its partner with it."""
        keymap = self.keymap
        shown = keymap.shown(command)
        key = keymap.keys[command][0]
        partner = _PAIRED_ARROWS.get(command)
        if partner is None:
            return KeyHint(shown, does, key)
        separator = "/" if len(shown) > 1 else ""
        both = shown + separator + keymap.shown(partner)
        return KeyHint(both, does, keymap.keys[partner][0], key)

    def offers(self) -> list[Offer]:
        """What the screen can do that has no key of its own."""
        return []

    def palette_offers(self) -> list[Offer]:
        return self.offers()

    def _palette(self) -> list[Offer]:
        """The page's offers, then its own commands, and last those that work everywhere."""
        available = set(self.commands()) - {"palette"}
        commands = [command for command in COMMANDS.values() if command.id in available]
        commands.sort(key=lambda command: command.where == EVERYWHERE)
        keyed = [
            Offer(
                command.does,
                partial(self.run, command.id),
                key=self.keymap.shown(command.id),
                leads_to_typing=command.id in _COMMANDS_THAT_TAKE_TEXT,
            )
            for command in commands
        ]
        titles = {offer.title for offer in keyed}
        offers = self.palette_offers()
        return [*(offer for offer in offers if offer.title not in titles), *keyed]

    def attempt(self, do: Callable[[], object]) -> None:
        """Does something that did not come as a key, and shows its refusal in the same way."""
        self.refusal = ""
        try:
            do()
        except ParlourError as error:
            self.refuse(self.parlour.account.explain(error))
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_words(self, canvas: Canvas, rows: int, words: str) -> None:
        """Paints a few rows of explanation over the keys. A refusal takes their place."""
        strip = band(canvas.area, canvas.height - rows - 1, rows)
        canvas.fill(strip, "panel")
        ink = BAD if self.refusal else TEXT
        canvas.paragraph(strip.shrink((0, 1, 0, 1)), self.refusal or words, ink)

    def paint_canvas(self, canvas: Canvas) -> None:
        # The canvas's size is used, not the app's, because it follows a resize a moment later.
        if canvas.width >= SMALLEST.width and canvas.height >= SMALLEST.height:
            paint_with_notices(canvas, self.paint, " ".join(self.parlour.notices))
        else:
            paint_too_small(canvas, may_leave=not self.parlour.is_locked)

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        cell = event.screen_offset - self.canvas_widget.region.offset
        return self.canvas_widget.canvas.spot_at(cell.x, cell.y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self._spot_under(event) if event.button in _TAP_BUTTONS else None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Tells a tap from a drag. Textual cannot, because the whole screen is one widget."""
        held = self._held
        self._held = None
        spot = self._spot_under(event)
        if self.is_active and self.is_locked_out:
            self.parlour.ask_to_unlock()
        elif self.is_active and held and spot:
            self.parlour.settle()
            self.pressed_at = event.time
            self.entered_at = -math.inf
            self.attempt(partial(self._released, held, spot))
            self.parlour.show_place()  # It may have been waiting for a line to be finished.

    def _released(self, held: Spot, spot: Spot) -> None:
        if held != spot:
            self.dragged(held, spot)
        elif spot.kind == "command":
            self.run(str(spot.value))
        elif spot.kind == "key":
            self.press(str(spot.value))
        else:
            self.clicked(spot)

    def dragged(self, spot: Spot, onto: Spot) -> None:
        """Deals with a drag. Raises a ParlourError to have its message shown."""

    def clicked(self, spot: Spot) -> None:
        """Deals with a tap. Raises a ParlourError to have its message shown."""

    def on_mouse_scroll_up(self) -> None:
        self._turn_wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        self._turn_wheel(1)

    def _turn_wheel(self, rows: int) -> None:
        if not self.is_locked_out:
            self.attempt(partial(self.scrolled, rows))

    def scrolled(self, rows: int) -> None:
        """The mouse wheel has turned."""
