"""Line mode's console for a guest, whose lines come and go over a connection."""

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
_MOST_LINES_WAITING = 1000
_BACKSPACES = "\x7f\b"
_CTRL_U = "\x15"
_CTRL_W = "\x17"
_CTRL_C_D_AND_Q = "\x03\x04\x11"
_END_OF_INPUT = ""


class RemoteConsole(Console):
    def __init__(
        self,
        send: Callable[[str], object],
        size: Callable[[], os.terminal_size] | None,
        limits: Limits,
    ) -> None:
        """With a size there is a terminal. Its ssh has made it raw, so this echoes and erases."""
        super().__init__(is_terminal=size is not None)
        self._send = send
        self._size = size
        self._typed_bytes = Allowance(limits.typed_bytes)
        self._commands = Allowance(limits.keys)
        self._output = Allowance(limits.painted_bytes)
        self._seconds_owed = 0.0
        """How long to wait, because more than the guest's share has been written."""
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._typing = ""
        self._last_character = ""
        self._lines: deque[str] = deque()
        self._prompt: str | None = None
        """The prompt that the cursor is after, if it is after one."""
        self._woken = asyncio.Event()

    def size(self) -> os.terminal_size:
        return self._size() if self._size else os.terminal_size((80, 24))

    def _out(self, text: str) -> None:
        self._seconds_owed = self._output.borrow(len(text))
        self._send(text.replace("\n", "\r\n") if self.is_terminal else text)

    def _leave_the_prompt(self) -> None:
        if self._prompt is not None:
            self._out("\n")
            self._prompt = None

    def write(self, line: str) -> None:
        self._leave_the_prompt()
        self._out(f"{line}\n")

    def wake(self) -> None:
        self._woken.set()

    async def breathe(self) -> None:
        await asyncio.sleep(self._seconds_owed)

    async def read(self, prompt: str) -> str | None:
        if self._prompt != prompt:
            self._leave_the_prompt()
            typed_so_far = self._typing if self.is_terminal else ""
            self._out(f"{prompt} {typed_so_far}")
            self._prompt = prompt
        if not self._lines:
            await self._woken.wait()
        self._woken.clear()
        if not self._lines:
            return None
        self._leave_the_prompt()
        await asyncio.sleep(max(self._commands.borrow(1), self._seconds_owed))
        if self._lines[0] == _END_OF_INPUT:
            return _END_OF_INPUT  # It stays in the queue, for every later read.
        return self._lines.popleft()

    def end_input(self) -> None:
        if self._typing:
            self._lines.append(self._typing)
        self._lines.append(_END_OF_INPUT)
        self.wake()

    def feed(self, data: bytes) -> None:
        """Takes what the guest has typed. Raises Flood."""
        is_backed_up = len(self._lines) > _MOST_LINES_WAITING or len(self._typing) > LONGEST_LINE
        if is_backed_up or not self._typed_bytes.spend(len(data)):
            raise Flood
        text = _ESCAPE_SEQUENCES.sub("", self._decode(data))
        echo = "".join(self._take(character) for character in text)
        if self.is_terminal:
            self._out(echo)

    def _take(self, character: str) -> str:
        """Deals with one character, and returns what to echo."""
        is_second_half_of_a_newline = self._last_character + character == "\r\n"
        self._last_character = character
        if is_second_half_of_a_newline:
            return ""
        if character in "\r\n":
            self._finish_line()
            return "\n"
        if character in _BACKSPACES:
            return self._erase_from(len(self._typing) - 1)
        if character == _CTRL_W:
            return self._erase_from(self._typing.rstrip().rfind(" ") + 1)
        if character == _CTRL_U:
            return self._erase_from(0)
        if character in _CTRL_C_D_AND_Q:
            self._typing = ""
            self.end_input()
        if not character.isprintable():
            return ""
        self._typing += character
        return character

    def _finish_line(self) -> None:
        self._lines.append(f"{self._typing}\n")
        self._typing = ""
        if self.is_terminal:
            self._prompt = None  # The echo of Enter has left it.
        self.wake()

    def _erase_from(self, start: int) -> str:
        erased = self._typing[start:]
        self._typing = self._typing[:start]
        return "\b \b" * cell_len(erased)
