"""A guest's bytes, turned into keys and clicks at a rate that a person could reach."""

import asyncio
import time
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from parlour.play.limits import Allowance, Limits, Rate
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
_ESCAPE_SECONDS = ESCAPE_DELAY + 0.01 + 2 * time.get_clock_info("monotonic").resolution
"""On Windows a timer may ring two ticks early, and a lone Esc would then wait for the next key."""


class Flood(Exception):
    """More input than any keyboard makes."""


class Keyboard:
    def __init__(self, app: App[None], limits: Limits, too_fast: Callable[[], object]) -> None:
        """`too_fast` is called now and then while keys are being dropped."""
        self._app, self._limits, self._too_fast = app, limits, too_fast
        self._keys, self._bytes = Allowance(limits.keys), Allowance(limits.typed_bytes)
        self._warnings = Allowance(Rate(0.2, 1))
        self._reader = KeyReader(self._deliver)
        self._unfinished = 0
        """Bytes that have not yet amounted to anything, as in a paste with no end."""
        self._escape: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        self._unfinished += len(data)
        if not self._bytes.spend(len(data)) or self._unfinished > self._limits.typed_bytes.at_once:
            raise Flood
        self._reader.feed(data)
        self.close()
        self._escape = asyncio.get_running_loop().call_later(_ESCAPE_SECONDS, self._reader.tick)

    def close(self) -> None:
        if self._escape:
            self._escape.cancel()

    def _deliver(self, message: Message) -> None:
        self._unfinished = 0
        if not isinstance(message, _WANTED):
            return
        if self._keys.spend() and self._app.message_queue_size < self._limits.keys.at_once:
            # With no sender: Textual's caches outlive the parser's use, and its last key would keep the app alive.
            self._app.post_message(message)
        elif self._warnings.spend():
            self._too_fast()
