"""Lines out, and lines in."""

import os
import re
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol, TypeVar

from parlour.core.cards import in_words, parse_card
from parlour.core.errors import ParlourError, unknown
from parlour.core.text import capitalised, printable

T = TypeVar("T")

_SIGN = r"\b(?:10|[2-9AJQK])[♣♦♥♠]|\bJo[★☆]"
_CARD_SIGNS = re.compile(f"(?:{_SIGN})(?: (?:{_SIGN}))*")
LONGEST_LINE = 4096
_MOST_FRUITLESS = 1000


class Leave(Exception):
    """The input has ended, or the player has quit."""


class RunawayInput(ParlourError):
    """A pipe that would otherwise be read for ever."""


class Surroundings(Protocol):
    """What goes on round the player, whatever question they are being asked."""

    def tell_news(self) -> None: ...

    async def obeys(self, line: str) -> bool: ...


class Console(ABC):
    def __init__(self, *, is_terminal: bool) -> None:
        self.is_terminal = is_terminal
        self.has_ended = False
        self.surroundings: Surroundings | None = None
        self._fruitless = 0

    @abstractmethod
    def write(self, line: str) -> None: ...

    @abstractmethod
    async def read(self, prompt: str) -> str | None:
        """A line with its newline, nothing at the end of the input, or None if `wake` was called first."""

    @abstractmethod
    def size(self) -> os.terminal_size: ...

    def wake(self) -> None:  # noqa: B027
        """There may be news."""

    async def breathe(self) -> None:  # noqa: B027
        """Called between the parts of a long story, so that a shared process can get on with other things."""

    def warn(self, line: str) -> None:
        self.write(printable(line))

    def say(self, *lines: str) -> None:
        """Refusals, hints and notes write cards as signs, which a screen reader would skip."""
        for line in lines:
            self.write(self._wrapped(printable(spelt_out(line))))

    def _wrapped(self, line: str) -> str:
        """A terminal would break lines in the middle of a word. A pipe gets them whole."""
        if not self.is_terminal:
            return line
        return textwrap.fill(
            line, self.size().columns or 80, break_long_words=False, break_on_hyphens=False
        )

    def say_exactly(self, line: str) -> None:
        """For a path or a command, which may be copied."""
        self.write(printable(line))

    def refuse(self, error: ParlourError) -> None:
        message = capitalised(str(error))
        self.say(message if message.endswith((".", "?", "!")) else f"{message}.")

    async def listen(self, prompt: str, until: Callable[[], object]) -> str | None:
        """A line, or None once the condition holds. Raises Leave."""
        while not until():
            if self.surroundings:
                self.surroundings.tell_news()
            if (line := await self.read(printable(prompt))) is None:
                continue
            self._fruitless += not self.is_terminal
            if len(line) > LONGEST_LINE or self._fruitless > _MOST_FRUITLESS:
                raise RunawayInput(
                    "The input does not seem to be commands, so Parlour has stopped reading it."
                )
            self.has_ended = not line
            line = line.lstrip("\ufeff").strip()
            if self.has_ended or line.lower() in ("quit", "exit"):
                raise Leave
            if not (self.surroundings and await self.surroundings.obeys(line)):
                return line
        return None

    async def ask(self, prompt: str) -> str:
        """Raises Leave."""
        return await self.listen(prompt, lambda: False) or ""

    async def insist(self, prompt: str, read: Callable[[str], T]) -> T:
        while True:
            line = await self.ask(prompt)
            try:
                return read(line)
            except ParlourError as error:
                self.refuse(error)

    async def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """The key of a choice, which may be given by its number or its first letters. Enter takes the first."""
        numbered = {str(at): name for at, name in enumerate(choices, 1)}
        self.say(
            question,
            *(
                f"{at}. {f'{name}: ' * (name != at)}{choices[name]}"
                for at, name in numbered.items()
            ),
        )
        while True:
            typed = (await self.ask(">")).lower() or "1"
            meant = [name for name in choices if _squeezed(name).startswith(_squeezed(typed))]
            if typed in numbered or typed in choices or len(meant) == 1:
                return numbered.get(typed) or (typed if typed in choices else meant[0])
            self.say(f"Sorry, {unknown('choice', typed, [*choices, 'quit'])}.")

    def note_progress(self) -> None:
        self._fruitless = 0

    def scroll_away(self) -> None:
        """Hides what is on screen without a control character."""
        self.write("\n" * (self.size().lines or 24))


class OwnConsole(Console):
    """This process's own. Reading blocks the loop, on which nothing else is waiting."""

    def __init__(self) -> None:
        super().__init__(
            is_terminal=all(
                stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout)
            )
        )

    def write(self, line: str) -> None:
        print(line, flush=True)

    def warn(self, line: str) -> None:
        print(printable(line), file=sys.stderr, flush=True)

    async def read(self, prompt: str) -> str:
        print(prompt, end=" ", flush=True)
        line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin is not None else ""
        if not (line and self.is_terminal):
            print(flush=True)
        return line

    def size(self) -> os.terminal_size:
        """Not shutil's, which believes COLUMNS and LINES before the terminal itself."""
        with suppress(OSError):
            return os.get_terminal_size()
        return os.terminal_size((80, 24))

    def scroll_away(self) -> None:
        """Also forgets what was typed ahead."""
        super().scroll_away()
        if sys.platform != "win32":
            import termios

            with suppress(termios.error, OSError):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name)


def spelt_out(line: str) -> str:
    """The line with each card's sign in words: "7♥" becomes "seven of hearts"."""
    return _CARD_SIGNS.sub(_cards_in_words, line)


def _cards_in_words(signs: re.Match[str]) -> str:
    return ", ".join(in_words(parse_card(sign)) for sign in signs[0].split())


def explained(commands: Mapping[str, str]) -> list[str]:
    """From how each is typed, and what it does."""
    return [f"{typed}: {does}." for typed, does in commands.items()]


def not_understood(verb: str, commands: Mapping[str, str]) -> str:
    verbs = dict.fromkeys(typed.split()[0].rstrip(",") for typed in commands)
    return f"Sorry, {unknown('command', verb, verbs)}."


def split_command(line: str) -> tuple[str, str]:
    """The verb in lower case, and the rest as it was typed."""
    verb, *rest = line.split(maxsplit=1) or [""]
    return verb.lower(), "".join(rest)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
