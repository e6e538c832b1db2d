"""Every use of Textual's private names, so that a new Textual needs checking here alone."""

import asyncio
import os
import select
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, cast

import textual.strip
from rich.color import ColorSystem
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import ANSIToTruecolor
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

if TYPE_CHECKING:
    from textual.widgets import Input

HUNG_UP = 129


class KeyReader:
    """Turns a terminal's bytes into events. A byte that is not UTF-8 is dropped, where Textual would crash."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._parser = XTermParser()
        self._follows_escape = False
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    def feed(self, data: bytes) -> None:
        for character in self._decode(data):
            if self._follows_escape and character not in "[O":
                # Textual would merge the two into one Alt key. Finishing the Esc as a sequence keeps both.
                self._deliver_all(self._parser.feed("[27u"))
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
            # Such as a key whose number is past the end of Unicode. The parser does not survive it.
            self._parser = XTermParser()


class QuietlyFailingApp(App[None]):
    """Keeps an unexpected exception for its owner to report. Textual would print it with its locals."""

    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or getattr(error, "error", None) or error
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self.failed()
        self._close_messages_no_wait()

    def fail(self, error: Exception) -> None:
        self._handle_exception(error)

    def failed(self) -> None:
        """Called before the app closes."""


class _RemoteDriver(Driver):
    """Only paints. Whoever owns the far terminal sets its modes, and posts its keys to the app."""

    send: Callable[[str], object]

    def write(self, data: str) -> None:
        self.send(data)

    def start_application_mode(self) -> None:
        # From Python 3.12 `run_async` makes the whole loop's tasks eager, and then each new SSH connection hangs.
        self._loop.set_task_factory(None)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass


async def run_remotely(app: App[None], send: Callable[[str], object], size: Size) -> None:
    """Runs one of many apps in this process, untouched by the process's own terminal and environment."""

    def build_driver(app: App[None], **options: Any) -> Driver:
        driver = _RemoteDriver(app, **options)
        driver.send = send
        return driver

    app.driver_class = cast(type[Driver], build_driver)
    app.no_color = False
    app._filters = [each for each in app._filters if isinstance(each, ANSIToTruecolor)]
    # Each app would redirect these for the whole process, and put them back in the wrong order.
    app._capture_stdout, app._capture_stderr = cast(Any, sys.stdout), cast(Any, sys.stderr)
    try:
        await app.run_async(size=size)
    finally:
        asyncio.get_running_loop().set_task_factory(None)


class _NoCache:
    def get(self, key: object) -> None:
        return None

    def __setitem__(self, key: object, value: object) -> None:
        pass


@cache
def let_go_of_painted_rows() -> None:
    """Changes two of Textual's caches for the whole process, which suit one app and not fifty."""
    # Each row has seven caches, and often lists itself in one. Only the cycle collector can then free it,
    # and its sweeps stop every guest for half a second.
    nothing = _NoCache()
    vars(textual.strip)["FIFOCache"] = lambda size: nothing
    # This one is keyed by its instance, so it keeps the rows of the last thousand widgets after they have closed.
    colours = partial(StylesCache.get_inner_outer.__wrapped__, None)
    cast(Any, StylesCache).get_inner_outer = staticmethod(lru_cache(1024)(colours))


def paint_in_true_colour(app: App[None]) -> None:
    """The colours are rounded for each terminal afterwards: colour_depth.py says why."""
    app.console._color_system = ColorSystem.TRUECOLOR


def show_at_once(widget: Widget) -> None:
    """Textual would pass the repaint through several queues, and on a server each waits behind other guests' work."""
    if (
        widget._repaint_required
        and widget.is_mounted
        and widget.screen.is_active
        and not widget.app._batch_count
    ):
        widget._repaint_required = False
        widget.screen._dirty_widgets.add(widget)
        widget.screen._on_timer_update()


def do_without_toasts_and_tooltips(app: App[None]) -> None:
    """Textual would mount a widget for each on every screen."""
    app._disable_notifications = app._disable_tooltips = True


def unmounted_input(text: str) -> "Input":
    """Textual's own line editor, to be shown on a canvas. These two watchers are all that needs a screen."""
    from textual.widgets import Input

    field = Input()
    cast(Any, field)._watch_value = cast(Any, field)._watch_selection = lambda _: None
    field.value = text
    field.cursor_position = len(text)
    return field


def local_driver() -> type[Driver] | None:
    """None leaves the choice to Textual."""
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver

    class TolerantDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            reader = KeyReader(self.process_message)
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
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
