"""Keeps users' text harmless, and small helpers for writing sentences."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable

# C0 and C1 controls, line separators, marks that reverse the text after them, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BARE_WORD = re.compile(r"(?:[-\w@+:./]|[^\s\0-\x7f])+")


def has_controls(text: str) -> bool:
    return _CONTROLS.search(text) is not None


def printable(text: str) -> str:
    """The text with each control character spelt out, so that a terminal cannot obey it."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quoted(value: object, limit: int = 40) -> str:
    """A value from a file or a command line, cut short enough for a message."""
    text = str(value)
    text = printable(text if len(text) <= limit else text[:limit] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def person(name: str) -> str:
    """A key that is equal for one name in any letter case, however its accents were typed."""
    return unicodedata.normalize("NFKC", name).casefold()


def command_line(*words: object) -> str:
    """A command to copy into this platform's shell, quoted as that shell needs."""
    return " ".join(_shell_word(str(word)) for word in words)


def _shell_word(word: str) -> str:
    if sys.platform == "win32":
        return word if _BARE_WORD.fullmatch(word.replace("\\", "/")) else f'"{word}"'
    return word if _BARE_WORD.fullmatch(word) else shlex.quote(word)


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(points: int) -> str:
    """A gain or a loss with its sign. Zero is neither, so it has none."""
    return f"{points:+}" if points else "0"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
