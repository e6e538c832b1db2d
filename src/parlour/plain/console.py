"""Lines out, and lines in."""

import re
import shutil
import sys
import textwrap
from collections.abc import Mapping
from contextlib import suppress

from parlour.core.cards import in_words, parse_card
from parlour.core.errors import ParlourError, unknown
from parlour.core.text import printable

_SIGN = r"\b(?:10|[2-9AJQK])[♣♦♥♠]"
_CARD_SIGNS = re.compile(f"{_SIGN}(?: {_SIGN})*")
_LONGEST_LINE = 4096
_MOST_FRUITLESS = 1000


class Leave(Exception):
    """The input has ended, or the player has quit."""


class RunawayInput(ParlourError):
    """A pipe that would otherwise be read for ever."""


class Console:
    def __init__(self) -> None:
        self.is_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
        self.has_ended = False
        self._fruitless = 0

    def say(self, *lines: str) -> None:
        """Refusals, hints and notes write cards as signs, which a screen reader would skip."""
        for line in lines:
            print(self._wrapped(printable(_CARD_SIGNS.sub(_spelt_out, line))), flush=True)

    def _wrapped(self, line: str) -> str:
        """A terminal would break lines in the middle of a word. A pipe gets them whole."""
        if not self.is_terminal:
            return line
        return textwrap.fill(line, shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False)

    def say_exactly(self, line: str) -> None:
        """For a path or a command, which may be copied."""
        print(printable(line), flush=True)

    def ask(self, prompt: str) -> str:
        """Raises Leave."""
        print(printable(prompt), end=" ", flush=True)
        line = sys.stdin.readline(_LONGEST_LINE + 1) if sys.stdin is not None else ""
        if not (line and self.is_terminal):
            print(flush=True)
        self._fruitless += not self.is_terminal
        if len(line) > _LONGEST_LINE or self._fruitless > _MOST_FRUITLESS:
            raise RunawayInput("The input does not seem to be commands, so Parlour has stopped reading it.")
        self.has_ended = not line
        line = line.lstrip("\ufeff").strip()
        if self.has_ended or line.lower() in ("quit", "exit"):
            raise Leave
        return line

    def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """The key of a choice, which may be given by its number or its first letters. Enter takes the first."""
        self.say(question, *(f"{at}. {name}: {meaning}" for at, (name, meaning) in enumerate(choices.items(), 1)))
        numbered = {str(at): name for at, name in enumerate(choices, 1)}
        while True:
            typed = self.ask(">").lower() or "1"
            meant = [typed] if typed in choices else [name for name in choices if name.startswith(typed)]
            if typed in numbered or len(meant) == 1:
                return numbered.get(typed) or meant[0]
            self.say(f"Sorry, {unknown('choice', typed, [*choices, 'quit'])}.")

    def note_progress(self) -> None:
        self._fruitless = 0

    def scroll_away(self) -> None:
        """Hides what is on screen without a control character, and forgets what was typed ahead."""
        print("\n" * shutil.get_terminal_size().lines, flush=True)
        if sys.platform != "win32":
            import termios

            with suppress(termios.error, OSError):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _spelt_out(signs: re.Match[str]) -> str:
    return ", ".join(in_words(parse_card(sign)) for sign in signs[0].split())


def split_command(line: str) -> tuple[str, str]:
    """The verb in lower case, and the rest as it was typed."""
    verb, *rest = line.split(maxsplit=1) or [""]
    return verb.lower(), "".join(rest)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
