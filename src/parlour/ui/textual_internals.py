"""Every use of Textual's private names, so that a new Textual needs checking here alone."""

import os
import select
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterable

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message

HUNG_UP = 129


class KeyReader:
    """Turns a terminal's bytes into events. A byte that is not UTF-8 is dropped, where Textual would crash."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode

    def feed(self, data: bytes) -> None:
        if text := self._decode(data):
            self._deliver_all(self._parser.feed(text))

    def tick(self) -> None:
        """Lets a lone Esc through, once nothing has followed it."""
        self._deliver_all(self._parser.tick())

    def _deliver_all(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self._deliver(message)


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

    def failed(self) -> None:
        """Called before the app closes."""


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
