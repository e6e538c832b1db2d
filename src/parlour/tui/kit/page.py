"""What every screen has: keys in order, the commands that work everywhere, and what it may ask of the app."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen

from parlour.core.errors import ParlourError, Refusal
from parlour.play.account import Account
from parlour.play.visitor import Place
from parlour.store.preferences.keys import (
    COMMANDS,
    EVERYWHERE,
    PHONE_KEYS,
    Keymap,
    commands_in,
    shown_key,
)
from parlour.tui.kit.canvas_widget import CanvasWidget
from parlour.tui.look import ACCENT, BAD, STRONG, TEXT, Look
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped
from parlour.tui.profile import Profile
from parlour.tui.terminal.textual_internals import show_at_once

if TYPE_CHECKING:
    from parlour.core.match import Match
    from parlour.play.table import Table
    from parlour.store.ledger import Ledger

T = TypeVar("T")

SMALLEST = Size(40, 18)
_PAIRED_ARROWS = {
    "left": "right",
    "step_back": "step_on",
    "turn_back": "turn_on",
    "round_back": "round_on",
}


class Offer(NamedTuple):
    """Something to choose, and what choosing it does. With no `do`, it only closes the question."""

    title: str
    do: Callable[[], object] = lambda: None


class Chapter(NamedTuple):
    """A page of help or of history."""

    title: str
    sections: Sequence[tuple[str, str]]
    """Headings, each with its text."""
    from_the_end: bool = False


class Parlour(Protocol):
    """The app, as its screens see it. They lead to each other through this, so that none imports another."""

    profile: Profile
    account: Account
    look: Look
    notices: dict[str, float]
    confirmed_at: float
    is_settled: bool
    open_hosting: Callable[[], object] | None

    @property
    def is_too_small(self) -> bool: ...
    def push_screen(self, screen: Screen[None]) -> object: ...
    def settle(self) -> None: ...
    def change_settings(self, **changes: Any) -> None: ...
    def tell(self, message: str) -> None: ...
    def warn_once(self, problems: Sequence[str]) -> None: ...
    def run_blocking(self, work: Callable[[], T], then: Callable[[T], object]) -> None: ...
    def wait_for(self, work: Callable[[], Awaitable[None]]) -> None: ...
    def ask(
        self,
        heading: str,
        message: str,
        offers: Sequence[Offer],
        while_true: Callable[[], object] = ...,
    ) -> None: ...
    def read(self, heading: str, chapters: Sequence[Chapter]) -> None: ...
    def show_help(self, chapters: Sequence[Chapter]) -> None: ...
    def show_palette(self, entries: Sequence[tuple[str, str, Callable[[], object]]]) -> None: ...
    def open_talk(self, *, cheering: bool = False) -> None: ...
    def open_settings(self) -> None: ...
    def new_game(self, *, shared: bool = False, after: "Table | None" = None) -> None: ...
    def ask_to_quit(self) -> None: ...
    def go_home(self) -> None: ...
    def go_back(self) -> None: ...
    def go_to(self, place: Place | None) -> None: ...
    def show_place(self) -> None: ...
    def start(self, match: "Match") -> None: ...
    def play(self, ledger: "Ledger") -> None: ...
    def resume(self, path: Path) -> None: ...
    def replay(
        self, match: "Match", table: "Table | None" = None, *, step: int = 0, review: bool = False
    ) -> None: ...


class Page(Screen[None], inherit_css=False):
    """It paints all of itself on one canvas. Each command that it answers is the method `do_` and the command's id."""

    DEFAULT_CSS = "Page { layout: vertical; background: ansi_default; color: ansi_default; }"

    def __init__(self) -> None:
        super().__init__()
        self.has_opened = asyncio.Event()
        self.pressed_at = 0.0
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

    def on_mount(self) -> None:
        self.opened()
        self.has_opened.set()

    def opened(self) -> None:
        """The screen is mounted, and has had no key yet."""

    def in_background(self, work: Callable[[], Coroutine[None, None, Any]]) -> None:
        """Runs until it ends or the screen closes."""
        self.run_worker(work)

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
        self.pressed_at, self.refusal = pressed_at, ""
        if not self.parlour.is_too_small:
            self.press(key)
        elif key in ("q", "Q"):
            self.do_quit()
        self.redraw_at_once()

    def press(self, key: str) -> None:
        """Raises a ParlourError to have its message shown."""
        command = self.keymap.command_for(key, self.commands())
        if command is not None:
            self.run(command)
        elif key in PHONE_KEYS:
            self.press(PHONE_KEYS[key])
        else:
            raise Refusal(
                f"The key {shown_key(key)} does nothing here. For help, press {self.keymap.shown('help')}"
            )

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
        """With none, the general help is shown."""
        return []

    def key_hint(self, command: str, does: str) -> KeyHint:
        shown, partner = self.keymap.shown(command), _PAIRED_ARROWS.get(command)
        key = self.keymap.keys[command][0]
        if partner is None:
            return KeyHint(shown, does, key)
        both = shown + "/" * (len(shown) > 1) + self.keymap.shown(partner)
        return KeyHint(both, does, self.keymap.keys[partner][0], key)

    def offers(self) -> list[Offer]:
        """What the screen can do that has no key of its own."""
        return []

    def palette_offers(self) -> list[Offer]:
        return self.offers()

    def _palette(self) -> list[tuple[str, str, Callable[[], object]]]:
        commands = [name for name in self.commands() if name != "palette"]
        commands.sort(
            key=lambda name: (COMMANDS[name].where == EVERYWHERE, list(COMMANDS).index(name))
        )
        keyed = [
            (COMMANDS[name].does, self.keymap.shown(name), partial(self.run, name))
            for name in commands
        ]
        titles = {title for title, _, _ in keyed}
        return [
            *((title, "", do) for title, do in self.palette_offers() if title not in titles),
            *keyed,
        ]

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
        """In so many rows over the keys, unless there is a refusal to show."""
        strip = band(canvas.area, canvas.height - rows - 1, rows)
        canvas.fill(strip, "panel")
        canvas.paragraph(
            strip.shrink((0, 1, 0, 1)), self.refusal or words, BAD if self.refusal else TEXT
        )

    def paint_canvas(self, canvas: Canvas) -> None:
        """The canvas has the last word on size, since it follows a resize a moment after the app does."""
        if canvas.width >= SMALLEST.width and canvas.height >= SMALLEST.height:
            self._paint_with_notices(canvas)
            return
        box = centred(canvas.area, canvas.width, 6)
        y = canvas.paragraph(
            box, f"Parlour needs {SMALLEST.width}×{SMALLEST.height}.", STRONG, centred=True
        )
        words = (
            f"This window is {canvas.width}×{canvas.height}. Make it larger, or the text smaller."
        )
        y = canvas.paragraph(band(box, y, box.bottom - y - 1), words, TEXT, centred=True)
        canvas.centre(box, min(y, box.bottom - 1), "Press q to leave.", ACCENT)

    def _paint_with_notices(self, canvas: Canvas) -> None:
        """The page gives up its last rows to them. Only in the smallest windows do they lie over its first."""
        whole, words = canvas.area, " ".join(self.parlour.notices)
        rows = min(len(wrapped(words, whole.width - 2)), 6)
        spare = rows if whole.height - rows >= SMALLEST.height else 0
        canvas.height, canvas.area = whole.height - spare, whole.shrink((0, 0, spare, 0))
        self.paint(canvas)
        canvas.height, canvas.area = whole.height, whole
        if rows:
            strip = Region(0, whole.height - rows if spare else 0, whole.width, rows)
            canvas.fill(strip, "panel")
            canvas.paragraph(strip.shrink((0, 1, 0, 1)), words, ACCENT)

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        return self.canvas_widget.canvas.spot_at(
            *event.screen_offset - self.canvas_widget.region.offset
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self._spot_under(event) if event.button == 1 else None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Textual calls any release over one widget a click, and the whole screen is one widget."""
        held, self._held = self._held, None
        spot = self._spot_under(event)
        if held and spot and self.is_active:
            self.parlour.settle()
            self.pressed_at = event.time
            self.attempt(partial(self._released, held, spot))

    def _released(self, held: Spot, spot: Spot) -> None:
        if held != spot:
            self.dragged(held, spot)
        elif spot[0] == "command":
            self.run(str(spot[1]))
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
