"""Turns everything on screen into ASCII of the same width, as the last step before the terminal."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import get_character_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    **dict(zip("♣♦♥♠←→↑↓▲▼▶◀‹›×·…–—✓✗★☆≡●○◆■□’≈", "cdhs<>^v^v><<>x..--vx**=@o*#o'~", strict=True)),
    **dict.fromkeys("─━╌┄▁▔", "-"),
    **dict.fromkeys("│┃▏▎▍▌▋▊▉▐▕", "|"),
    **dict.fromkeys("█▓▒░▀▄▂▃▅▆▇▚▞", "#"),
}


@lru_cache(maxsize=2048)
def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, text))


def _stand_in(character: str) -> str:
    if character.isascii():
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    if "\u2500" <= character <= "\u257f":
        return "+"
    width = get_character_cell_size(character)
    if character.isalpha():
        letters = _transliterated(character)
    else:
        letters = unicodedata.normalize("NFKD", character)[0]
    if not letters or not letters.isascii():
        return "?" * width
    return letters.ljust(width)[:width]


def _transliterated(text: str) -> str:
    from anyascii import anyascii  # Slow to import, and seldom needed.

    return anyascii(text)


def ascii_names(names: Sequence[str]) -> list[str]:
    """Spells names out in ASCII, and numbers any that come out alike.

    The number goes in front, because the end of a name may be cut off.
    """
    spelt = [_transliterated(name).strip() or "?" for name in names]
    return [
        f"{seat}:{name}" if spelt.count(name) > 1 else name for seat, name in enumerate(spelt, 1)
    ]


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
