"""Every use of Textual's private names, so that a new Textual needs checking here alone."""

import asyncio
import io
import os
import select
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, cast

import textual.strip
from rich.console import Console
from textual._compositor import Compositor
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import ANSIToTruecolor
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from parlour.tui.terminal.paste import PasteCleaner

if TYPE_CHECKING:
    from textual.widgets import Input

HUNG_UP = 129
"""The exit code of a program whose terminal has gone."""

_REST_OF_A_LONE_ESCAPE = "[27u"
"""After an Esc byte, this completes the kitty protocol's sequence for the Esc key."""


class KeyReader:
    """Turns a terminal's bytes into events.

    A byte that is not UTF-8 is dropped, where Textual's own reader would crash.
    """

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._parser = XTermParser()
        self._pastes = PasteCleaner()
        self._follows_escape = False
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    def feed(self, data: bytes) -> None:
        for character in self._pastes.cleaned(self._decode(data)):
            if self._follows_escape and character not in "[O":
                # Textual would merge Esc and the next key into one Alt key. This keeps both.
                self._deliver_all(self._parser.feed(_REST_OF_A_LONE_ESCAPE))
            self._follows_escape = character == "\x1b"
            self._deliver_all(self._parser.feed(character))

    def tick(self) -> None:
        """Lets a lone Esc through, once nothing has followed it."""
        if timed_out := list(self._parser.tick()):
            self._follows_escape = False
            self._deliver_all(timed_out)

    def _deliver_all(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                self._deliver(message)
        except (ValueError, ArithmeticError):
            # A key whose number is past the end of Unicode, for one, leaves the parser broken.
            self._parser = XTermParser()


class QuietlyFailingApp(App[None]):
    """Keeps an unexpected exception in `failure`, for whoever runs the app to report.

    Textual would print it with its local variables, which may hold hidden cards.
    """

    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        if self.failure is None:
            # A failed worker wraps its exception in another.
            self.failure = getattr(error, "error", None) or error
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self.failed()
        self._close_messages_no_wait()

    def fail(self, error: Exception) -> None:
        """Closes the app as if one of its own handlers had raised the error."""
        self._handle_exception(error)

    def failed(self) -> None:
        """Called after a failure, before the app closes."""


class _RemoteDriver(Driver):
    """Only writes frames. The session sets the far terminal's modes and posts its keys."""

    send: Callable[[str], object]

    def write(self, data: str) -> None:
        self.send(data)

    def start_application_mode(self) -> None:
        # From Python 3.12, `run_async` makes the whole loop's tasks eager, and then each new SSH
        # connection hangs.
        self._loop.set_task_factory(None)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass


async def run_remotely(app: App[None], send: Callable[[str], object], size: Size) -> None:
    """Runs an app for a far terminal, and gives `send` its frames as escape sequences.

    Many apps run in one process, so none may touch the process's own terminal or output.
    """

    def build_driver(app: App[None], **options: Any) -> Driver:
        driver = _RemoteDriver(app, **options)
        driver.send = send
        return driver

    app.driver_class = cast(type[Driver], build_driver)
    app.no_color = False
    app._filters = [each for each in app._filters if isinstance(each, ANSIToTruecolor)]
    # Each app would redirect these for the whole process, and put them back in the wrong order.
    app._capture_stdout = cast(Any, sys.stdout)
    app._capture_stderr = cast(Any, sys.stderr)
    try:
        await app.run_async(size=size)
    finally:
        asyncio.get_running_loop().set_task_factory(None)


class _CompositorThatDoesNotRender(Compositor):
    def render_update(self, *arguments: object, **options: object) -> str | None:
        """Returns None if nothing has changed since the last call."""
        has_changed = bool(self._dirty_regions)
        self._dirty_regions.clear()
        return "changed" if has_changed else None


async def run_without_terminal(app: App[None], on_frame: Callable[[], object], size: Size) -> None:
    """Runs an app as `run_remotely` does, but calls `on_frame` in place of writing each frame."""

    def display(screen: Screen[object], renderable: object) -> None:
        # Textual would go on turning each change into styled text, which nobody reads.
        screen._compositor.__class__ = _CompositorThatDoesNotRender
        if renderable is not None and app.is_running and not app._batch_count:
            on_frame()

    cast(Any, app)._display = display
    try:
        await run_remotely(app, lambda escape_sequences: None, size)
    finally:
        del app._display


class _NoCache:
    """Stands in for a cache, and remembers nothing."""

    def get(self, key: object) -> None:
        return None

    def __setitem__(self, key: object, value: object) -> None:
        pass


@cache
def let_go_of_painted_rows() -> None:
    """Stops Textual from keeping rows that are no longer shown, in the whole process.

    Two of its caches suit one app, but not a server with fifty.
    """
    # Each row has seven caches, and often lists itself in one. Only the cycle collector can then
    # free it, and the collector's sweeps stop every guest for half a second.
    nothing = _NoCache()
    vars(textual.strip)["FIFOCache"] = lambda size: nothing
    # This cache is keyed by its instance, so it keeps the rows of the last thousand widgets after
    # they have closed. The method never uses the instance.
    colours = partial(StylesCache.get_inner_outer.__wrapped__, None)
    cast(Any, StylesCache).get_inner_outer = staticmethod(lru_cache(1024)(colours))


def paint_in_true_colour(app: App[None]) -> None:
    """Has the app write true colour on any terminal. colour_depth.py rounds it, and says why."""
    app.console = Console(
        color_system="truecolor",
        no_color=False,
        file=io.StringIO(),
        force_terminal=True,
        legacy_windows=False,
        highlight=False,
        emoji=False,
        safe_box=False,
    )


def show_at_once(widget: Widget) -> None:
    """Sends a widget's pending repaint to the terminal now.

    Textual would pass it through several queues, and on a server each waits behind other guests.
    """
    is_showing = widget.is_mounted and widget.screen.is_active
    if is_showing and widget._repaint_required and not widget.app._batch_count:
        widget._repaint_required = False
        widget.screen._dirty_widgets.add(widget)
        widget.screen._on_timer_update()


def do_without_toasts_and_tooltips(app: App[None]) -> None:
    """Turns both off, because Textual would mount a widget for each on every screen."""
    app._disable_notifications = True
    app._disable_tooltips = True


def unmounted_input(text: str) -> "Input":
    """Returns Textual's own line editor, made to work without a screen so a canvas can show it."""
    from textual.widgets import Input

    field = Input()
    for watcher_that_needs_a_screen in ("_watch_value", "_watch_selection"):
        setattr(field, watcher_that_needs_a_screen, lambda _: None)
    field.value = text
    field.cursor_position = len(text)
    return field


def local_driver() -> type[Driver] | None:
    """Returns a driver that survives bad bytes and a closed terminal, or None for Textual's own."""
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver

    class TolerantDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            reader = KeyReader(self.process_message)
            while not self.exit_event.is_set():
                readable, _, _ = select.select([self.fileno], [], [], 0.1)
                if readable:
                    reader.feed(_read_or_exit(self.fileno))
                reader.tick()

    return TolerantDriver


def _read_or_exit(descriptor: int) -> bytes:
    try:
        data = os.read(descriptor, 4096)
    except (BlockingIOError, InterruptedError):
        return b""
    except OSError:
        data = b""
    if not data:
        # The terminal has gone. Everything is saved, and a graceful exit could block on painting.
        os._exit(HUNG_UP)
    return data
