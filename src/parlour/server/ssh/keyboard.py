"""Turns the bytes from a guest's terminal into keys and clicks."""

import asyncio
import time
from collections.abc import Callable

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from parlour.play.limits import Allowance, Limits
from parlour.server.endings import Flood
from parlour.tui.terminal.textual_internals import KeyReader

# Not Resize: a size that came among the keys would get past the limit on windows.
_WANTED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollUp,
    events.MouseScrollDown,
)
# On Windows a timer may ring two ticks early, and a lone Esc would then wait for the next key.
_ESCAPE_SECONDS = ESCAPE_DELAY + 0.01 + 2 * time.get_clock_info("monotonic").resolution


class Keyboard:
    def __init__(self, post: Callable[[Message], None], limits: Limits) -> None:
        self._post = post
        self._limits = limits
        self._bytes = Allowance(limits.typed_bytes)
        self._reader = KeyReader(self._deliver)
        self._unfinished = 0
        """How many bytes have not yet amounted to anything, as in a paste with no end."""
        self._escape_timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        """Raises Flood."""
        self._unfinished += len(data)
        if not self._bytes.spend(len(data)) or self._unfinished > self._limits.typed_bytes.at_once:
            raise Flood
        self._reader.feed(data)
        self.close()
        loop = asyncio.get_running_loop()
        self._escape_timer = loop.call_later(_ESCAPE_SECONDS, self._reader.tick)

    def close(self) -> None:
        if self._escape_timer:
            self._escape_timer.cancel()

    def _deliver(self, message: Message) -> None:
        self._unfinished = 0
        if isinstance(message, _WANTED):
            self._post(message)
