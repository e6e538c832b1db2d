"""Line mode's console for a page, which shows whole lines and has a field of its own."""

import asyncio
import os
from collections import deque
from collections.abc import Callable

from parlour.core.engine import Json
from parlour.plain.console import Console
from parlour.play.limits import Allowance, Limits
from parlour.server.endings import Flood


class PageConsole(Console):
    def __init__(self, send: Callable[[Json], int], limits: Limits) -> None:
        """`send` returns the number of bytes that it sent."""
        super().__init__(is_terminal=False)
        self._send = send
        self._most_waiting = limits.keys.at_once
        self._commands = Allowance(limits.keys)
        self._output = Allowance(limits.painted_bytes)
        self._typed: deque[str] = deque()
        self._woken = asyncio.Event()
        self._prompt: str | None = None
        """The one that the page has been given since it last sent a line."""

    def size(self) -> os.terminal_size:
        return os.terminal_size((80, 24))

    def write(self, line: str) -> None:
        self._show([line])

    def ring(self) -> None:
        self._send({"type": "bell"})

    def scroll_away(self) -> None:
        self._typed.clear()
        self._show([], clears=True)

    def _show(self, lines: list[str], prompt: str | None = None, *, clears: bool = False) -> None:
        message = {"type": "lines", "lines": lines, "prompt": prompt, "clears": clears}
        self._output.borrow(self._send(message))

    def wake(self) -> None:
        self._woken.set()

    async def breathe(self) -> None:
        await asyncio.sleep(self._output.borrow(0))

    async def read(self, prompt: str) -> str | None:
        if prompt != self._prompt:
            self._prompt = prompt
            self._show([], prompt)
        if not self._typed:
            await self._woken.wait()
        self._woken.clear()
        if not self._typed:
            return None
        await asyncio.sleep(max(self._commands.borrow(1), self._output.borrow(0)))
        self._prompt = None
        return self._typed.popleft() + "\n"

    def feed(self, line: str) -> None:
        if len(self._typed) >= self._most_waiting:
            raise Flood
        self._typed.append("".join(filter(str.isprintable, line)))
        self.wake()
