"""What every screen has: keys in order, and the commands that work everywhere."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from parlour.core.errors import ParlourError, Refusal
from parlour.store.preferences.keys import COMMANDS, EVERYWHERE, Keymap, commands_in, shown_key
from parlour.tui.look import STRONG, TEXT
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, centred
from parlour.tui.sheet import Sheet

if TYPE_CHECKING:
    from parlour.tui.app import ParlourApp
    from parlour.tui.screens.reader import Chapter

SMALLEST = Size(60, 20)
_PAIRED_ARROWS = {"left": "right", "step_back": "step_on", "turn_back": "turn_on", "round_back": "round_on"}
Offer = tuple[str, Callable[[], object]]
"""Something to choose, and what choosing it does."""


class Page(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.has_opened = asyncio.Event()
        self.pressed_at = 0.0

    @property
    def parlour(self) -> "ParlourApp":
        return cast("ParlourApp", self.app)

    @property
    def keymap(self) -> Keymap:
        return self.parlour.profile.keymap

    def on_mount(self) -> None:
        self.opened()
        self.has_opened.set()

    def opened(self) -> None:
        """The screen is mounted, and has had no key yet."""

    def in_background(self, work: Callable[[], Coroutine[None, None, Any]]) -> None:
        """Runs until it ends or the screen closes."""
        self.run_worker(work)

    def settings_changed(self) -> None:
        self.refresh()

    async def ready_for(self, key: str) -> None:
        """Holds a key back until the screen can deal with it."""

    async def receive(self, key: str, pressed_at: float) -> None:
        self.pressed_at = pressed_at
        if not self.parlour.is_too_small:
            self.press(key)

    def press(self, key: str) -> None:
        """Raises a ParlourError to have its message shown."""
        command = self.keymap.command_for(key, self.commands())
        if command is None:
            raise Refusal(f"The key {shown_key(key)} does nothing here. For help, press {self.keymap.shown('help')}")
        self.run(command)

    def paste(self, text: str) -> None:
        """Pasted text goes to a text field or nowhere, so that it cannot play cards."""
        self.refuse("There is nowhere to paste text here.")

    def refuse(self, reason: str) -> None:
        self.parlour.tell(reason, "warning")

    def commands(self) -> list[str]:
        return commands_in(EVERYWHERE)

    def run(self, command: str) -> None:
        from parlour.tui.screens.dialogs import Palette
        from parlour.tui.screens.reader import Reader

        if command == "help":
            self.app.push_screen(Reader("Help", self.help()))
        elif command == "palette":
            self.app.push_screen(Palette(self._palette()))
        elif command == "quit":
            self.app.exit()
        elif command == "back":
            self.back()

    def back(self) -> None:
        self.app.pop_screen()

    def help(self) -> list["Chapter"]:
        from parlour.tui.screens.help import general_help

        return general_help(self.keymap)

    def key_hint(self, command: str, does: str) -> KeyHint:
        shown, partner = self.keymap.shown(command), _PAIRED_ARROWS.get(command)
        if partner:
            shown += "/" * (len(shown) > 1) + self.keymap.shown(partner)
        return KeyHint(shown, does, self.keymap.keys[partner or command][0])

    def offers(self) -> list[Offer]:
        """What the screen can do that has no key of its own."""
        return []

    def palette_offers(self) -> list[Offer]:
        return self.offers()

    def _palette(self) -> list[tuple[str, str, Callable[[], object]]]:
        commands = [name for name in self.commands() if name != "palette"]
        commands.sort(key=lambda name: (COMMANDS[name].where == EVERYWHERE, list(COMMANDS).index(name)))
        keyed = [(COMMANDS[name].does, self.keymap.shown(name), partial(self.run, name)) for name in commands]
        titles = {title for title, _, _ in keyed}
        return [*((title, "", do) for title, do in self.palette_offers() if title not in titles), *keyed]

    def attempt(self, do: Callable[[], object]) -> None:
        """Does something that did not come as a key, and shows its refusal in the same way."""
        try:
            do()
        except ParlourError as error:
            self.refuse(str(error))


class PaintedPage(Page):
    """A screen that paints all of itself on one canvas."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(self._paint_if_room, lambda: self.parlour.look)
        self.refusal = ""
        """Why the last key was refused."""
        self._held: Spot | None = None

    def compose(self) -> ComposeResult:
        yield self.sheet

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _paint_if_room(self, canvas: Canvas) -> None:
        if canvas.width >= SMALLEST.width and canvas.height >= SMALLEST.height:
            self.paint(canvas)
            return
        box = centred(canvas.area, canvas.width, 4)
        y = canvas.paragraph(box, f"Parlour needs {SMALLEST.width}×{SMALLEST.height}.", STRONG, centred=True)
        words = f"This window is {canvas.width}×{canvas.height}. Make it larger to go on."
        canvas.paragraph(box.translate((0, y - box.y)), words, TEXT, centred=True)

    def redraw(self) -> None:
        if self.is_attached:
            self.sheet.redraw()

    def settings_changed(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    async def receive(self, key: str, pressed_at: float) -> None:
        self.refusal = ""
        await super().receive(key, pressed_at)
        self.redraw()

    def attempt(self, do: Callable[[], object]) -> None:
        self.refusal = ""
        super().attempt(do)
        self.redraw()

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self.sheet.canvas.spot_at(event.screen_x, event.screen_y) if event.button == 1 else None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Textual calls any release over one widget a click, and the whole screen is one widget."""
        held, self._held = self._held, None
        spot = self.sheet.canvas.spot_at(event.screen_x, event.screen_y)
        if held and spot and self.is_active:
            self.parlour.settle()
            self.pressed_at = event.time
            self.attempt(partial(self._released, held, spot))

    def _released(self, held: Spot, spot: Spot) -> None:
        if held != spot:
            self.dragged(held, spot)
        elif spot[0] == "key":
            self.press(str(spot[1]))
        else:
            self.clicked(spot)

    def dragged(self, spot: Spot, onto: Spot) -> None:
        """Raises a ParlourError to have its message shown."""

    def clicked(self, spot: Spot) -> None:
        """Raises a ParlourError to have its message shown."""

    def on_mouse_scroll_up(self) -> None:
        self.attempt(lambda: self.scrolled(-1))

    def on_mouse_scroll_down(self) -> None:
        self.attempt(lambda: self.scrolled(1))

    def scrolled(self, rows: int) -> None:
        """The mouse wheel has turned."""
