"""Line mode's input and output: sentences out, and typed lines in."""

import os
import re
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol, TypeVar

from parlour.core.cards import in_words, parse_card
from parlour.core.errors import ParlourError, unknown
from parlour.core.text import capitalised, listed, printable

T = TypeVar("T")

_SIGN = r"\b(?:10|[2-9AJQK])[♣♦♥♠]|\bJo[★☆]"
_CARD_SIGNS = re.compile(f"(?:{_SIGN})(?: (?:{_SIGN}))*")
LONGEST_LINE = 4096
_MOST_FRUITLESS = 1000
_MOST_DIGITS = 9


class Leave(Exception):
    """The input has ended, or the player has quit."""


class RunawayInput(ParlourError):
    """A pipe that would otherwise be read for ever."""


class Surroundings(Protocol):
    """What goes on round a guest, whatever question they are being asked."""

    def tell_news(self) -> None:
        """Runs before every read."""

    async def obeys(self, line: str) -> bool:
        """Carries out a command that works at every prompt. False if the line is not one."""


class Console(ABC):
    """Questions and answers in lines. A subclass supplies `write`, `read` and `size`."""

    def __init__(self, *, is_terminal: bool) -> None:
        self.is_terminal = is_terminal
        self.has_ended = False
        """Whether the input has run out."""
        self.surroundings: Surroundings | None = None
        self._fruitless = 0
        """How many lines a pipe has sent since one of them last achieved anything."""

    @abstractmethod
    def write(self, line: str) -> None: ...

    @abstractmethod
    async def read(self, prompt: str) -> str | None:
        """A line with its newline, "" at the end of the input, or None if `wake` came first."""

    @abstractmethod
    def size(self) -> os.terminal_size: ...

    def wake(self) -> None:  # noqa: B027
        """Interrupts `read`, because there may be news to tell."""

    async def breathe(self) -> None:  # noqa: B027
        """Lets a shared process do other things between the parts of a long story."""

    def warn(self, line: str) -> None:
        self.write(printable(line))

    def ring(self) -> None:
        self.write("\a")

    def say(self, *lines: str) -> None:
        """Writes sentences, with cards in words because a screen reader would skip their signs."""
        for line in lines:
            self.write(self._wrapped(printable(spelt_out(line))))

    def _wrapped(self, line: str) -> str:
        """Breaks a line between words on a terminal. A pipe gets it whole."""
        if not self.is_terminal:
            return line
        return textwrap.fill(
            line, self.size().columns or 80, break_long_words=False, break_on_hyphens=False
        )

    def say_exactly(self, line: str) -> None:
        """Writes a line that may be copied, such as a path or a command, without wrapping it."""
        self.write(printable(line))

    def refuse(self, error: ParlourError) -> None:
        """Says an error as a whole sentence."""
        message = capitalised(str(error))
        self.say(message if message.endswith((".", "?", "!")) else f"{message}.")

    async def listen(
        self,
        prompt: str,
        until: Callable[[], object],
        is_answer: Callable[[str], bool] = lambda line: False,
    ) -> str | None:
        """Returns a line, or None once `until` holds. Raises Leave.

        A line that `is_answer` accepts is returned even if the surroundings have such a command.
        """
        while not until():
            if self.surroundings:
                self.surroundings.tell_news()
            typed = await self.read(printable(prompt))
            if typed is None:
                continue
            line = self._checked(typed)
            if self.surroundings is None or is_answer(line):
                return line
            if not await self.surroundings.obeys(line):
                return line
        return None

    def _checked(self, typed: str) -> str:
        """The line without its ends. Raises Leave, or RunawayInput."""
        if not self.is_terminal:
            self._fruitless += 1
        if len(typed) > LONGEST_LINE or self._fruitless > _MOST_FRUITLESS:
            raise RunawayInput(
                "The input does not seem to be commands, so Parlour has stopped reading it."
            )
        self.has_ended = not typed
        line = typed.lstrip("\ufeff").strip()
        if self.has_ended or line.lower() in ("quit", "exit"):
            raise Leave
        return line

    async def ask(self, prompt: str, is_answer: Callable[[str], bool] = lambda line: False) -> str:
        """Returns the next line. Raises Leave."""
        return await self.listen(prompt, lambda: False, is_answer) or ""

    async def insist(self, prompt: str, read: Callable[[str], T]) -> T:
        """Asks until `read` accepts the answer. `read` may be called twice for one line."""

        def is_answer(line: str) -> bool:
            # "say hello, all" would pass for the names of two players.
            if split_command(line).verb == "say":
                return False
            try:
                read(line)
            except ParlourError:
                return False
            return True

        while True:
            line = await self.ask(prompt, is_answer)
            try:
                return read(line)
            except ParlourError as error:
                self.refuse(error)

    async def choose(
        self,
        question: str,
        choices: Mapping[str, str],
        *,
        has_default: bool = True,
        unlisted: Collection[str] = (),
    ) -> str:
        """Returns the name of a choice, which may be typed as its number or its first letters.

        Enter takes the first choice if there is a default. An unlisted name must be typed whole.
        """
        numbered = {str(number): name for number, name in enumerate(choices, 1)}
        self.say(question)
        for number, name in numbered.items():
            label = "" if name == number else f"{name}: "
            self.say(f"{number}. {label}{choices[name]}")
        whole_names = {_squeezed(name): name for name in (*unlisted, *choices)}
        while True:
            typed = await self.ask(">", lambda line: _squeezed(line) in whole_names)
            if not typed and not has_default:
                self.say(f"Type a number, or one of: {listed(choices, 'or')}.")
                continue
            wanted = _squeezed(typed) or "1"
            if chosen := numbered.get(typed or "1") or whole_names.get(wanted):
                return chosen
            meant = [name for name in choices if _squeezed(name).startswith(wanted)]
            # The earlier choice wins, so that a new one never spoils a habit or a script.
            if len(meant) == 1 or (meant and len(wanted) > 1):
                return meant[0]
            self.say(f"Sorry, {unknown('choice', typed.lower(), [*choices, 'quit'])}.")

    def note_progress(self) -> None:
        """Records that the input has achieved something, so that it is no runaway."""
        self._fruitless = 0

    def scroll_away(self) -> None:
        """Hides what is on screen without a control character."""
        self.write("\n" * (self.size().lines or 24))


class OwnConsole(Console):
    """This process's standard input and output. A read blocks the loop, which is otherwise idle."""

    def __init__(self) -> None:
        streams = (sys.stdin, sys.stdout)
        super().__init__(is_terminal=all(one is not None and one.isatty() for one in streams))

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
        """Asks the terminal. shutil would believe COLUMNS and LINES instead."""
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
    """The name without what people vary in typing it: case, spaces and hyphens."""
    return re.sub(r"[\s_-]", "", name.lower())


def spelt_out(line: str) -> str:
    """The line with each card's sign in words: "7♥" becomes "seven of hearts"."""
    return _CARD_SIGNS.sub(_cards_in_words, line)


def _cards_in_words(signs: re.Match[str]) -> str:
    return ", ".join(in_words(parse_card(sign)) for sign in signs[0].split())


def explained(commands: Mapping[str, str]) -> list[str]:
    """A line of help for each command, from how it is typed and what it does."""
    return [f"{typed}: {does}." for typed, does in commands.items()]


def not_understood(verb: str, commands: Mapping[str, str]) -> str:
    verbs = dict.fromkeys(typed.split()[0].rstrip(",") for typed in commands)
    return f"Sorry, {unknown('command', verb, verbs)}."


class TypedLine(NamedTuple):
    verb: str
    """The first word, in lower case."""
    rest: str
    """Everything after it, as it was typed."""


def split_command(line: str) -> TypedLine:
    verb, *rest = line.split(maxsplit=1) or [""]
    return TypedLine(verb.lower(), "".join(rest))


def whole_number(text: str) -> int | None:
    """The number that the text spells, if it is one of a sensible size."""
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None
