"""Line mode's console over an SSH channel."""

import asyncio
import os
import re
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable

from rich.cells import cell_len

from parlour.plain.console import LONGEST_LINE, Console
from parlour.play.limits import Allowance, Limits
from parlour.server.endings import Flood

_ESCAPE_SEQUENCES = re.compile(r"\x1b(?:\[[0-9;?]*[@-~]|O.)")
_MOST_WAITING = 1000
_ERASING: dict[str, Callable[[str], str]] = {
    **dict.fromkeys("\x7f\b", lambda typed: typed[:-1]),
    "\x15": lambda typed: "",
    "\x17": lambda typed: typed[: typed.rstrip().rfind(" ") + 1],
}


class RemoteConsole(Console):
    def __init__(
        self,
        send: Callable[[str], object],
        size: Callable[[], os.terminal_size] | None,
        limits: Limits,
    ) -> None:
        """With a size there is a terminal, which the guest's ssh has made raw: echoing and erasing are left to us."""
        super().__init__(is_terminal=size is not None)
        self._send, self._size = send, size
        self._bytes, self._commands = Allowance(limits.typed_bytes), Allowance(limits.keys)
        self._sent, self._owed = Allowance(limits.painted_bytes), 0.0
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._typing, self._last = "", ""
        self._lines: deque[str] = deque()
        self._prompt: str | None = None
        """The one that the cursor is after."""
        self._woken = asyncio.Event()

    def size(self) -> os.terminal_size:
        return self._size() if self._size else os.terminal_size((80, 24))

    def _out(self, text: str) -> None:
        self._owed = self._sent.borrow(len(text))
        self._send(text.replace("\n", "\r\n") if self.is_terminal else text)

    def write(self, line: str) -> None:
        self._out("\n" * (self._prompt is not None) + line + "\n")
        self._prompt = None

    def wake(self) -> None:
        self._woken.set()

    async def breathe(self) -> None:
        await asyncio.sleep(self._owed)

    async def read(self, prompt: str) -> str | None:
        if self._prompt != prompt:
            self._out(
                "\n" * (self._prompt is not None) + f"{prompt} {self._typing * self.is_terminal}"
            )
            self._prompt = prompt
        if not self._lines:
            await self._woken.wait()
        self._woken.clear()
        if not self._lines:
            return None
        if self._prompt is not None:
            self._out("\n")
        self._prompt = None
        await asyncio.sleep(max(self._commands.borrow(1), self._owed))
        return self._lines.popleft() if self._lines[0] else ""

    def end_input(self) -> None:
        self._lines += [*filter(None, [self._typing]), ""]
        self.wake()

    def feed(self, data: bytes) -> None:
        if (
            not self._bytes.spend(len(data))
            or len(self._lines) > _MOST_WAITING
            or len(self._typing) > LONGEST_LINE
        ):
            raise Flood
        echo = "".join(map(self._take, _ESCAPE_SEQUENCES.sub("", self._decode(data))))
        if self.is_terminal:
            self._out(echo)

    def _take(self, character: str) -> str:
        """Returns what to echo."""
        before, self._last, typed = self._last, character, self._typing
        if character in "\r\n" and before + character != "\r\n":
            self._lines.append(typed + "\n")
            self._typing, self._prompt = "", None if self.is_terminal else self._prompt
            self.wake()
            return "\n"
        if character in "\x03\x04\x11":
            self._typing = ""
            self.end_input()
        elif character in _ERASING:
            self._typing = _ERASING[character](typed)
            return "\b \b" * cell_len(typed[len(self._typing) :])
        elif character.isprintable():
            self._typing += character
            return character
        return ""
