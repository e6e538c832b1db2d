"""A grid of cells. Whatever is written on it is text: there is no markup to obey."""

import re
import sys
import unicodedata
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import chop_cells, get_character_cell_size
from textual.geometry import Region

from parlour.core.cards import SUIT_SIGNS, SUIT_WORDS
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, TEXT, Ink, Look


class Spot(NamedTuple):
    """Something that can be clicked or flown to, such as `Spot("card", 17)`."""

    kind: str
    value: Hashable = 0
    """Which one of its kind."""


class KeyHint(NamedTuple):
    """One entry of the bottom line, such as "m meld"."""

    keys: str
    does: str
    click: str | None = None
    """The key that a click on it stands for."""
    click_first: str | None = None
    """For a pair other than the arrows: the key that its first half stands for."""


_ONE_LABEL = f"(?:Jo[★☆]|[★☆]?(?:10|[2-9AJQK])[{SUIT_SIGNS}])"
_CARD_LABEL = re.compile(f"((?:{_ONE_LABEL} ?)*{_ONE_LABEL})")
SUIT_INKS = {
    sign: Ink(word, "face", "bold") for sign, word in zip(SUIT_SIGNS, SUIT_WORDS, strict=True)
}
_INKS_ON_FELT = {"♣": STRONG, "♦": BAD, "♥": BAD, "♠": STRONG}


def _is_dropped(character: str, width: int) -> bool:
    """Controls, and the joiners, selectors and skin tones whose width terminals disagree on."""
    category = unicodedata.category(character)
    is_skin_tone = category == "Sk" and width != 1
    return category in ("Cc", "Cf", "Cs") or character in "\ufe0e\ufe0f" or is_skin_tone


# A frame has a few hundred texts. A larger cache would only keep old sentences in memory.
@lru_cache(maxsize=1024)
def cells(text: str) -> tuple[str, ...]:
    """One string for each column. A wide character is followed by an empty one."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    found: list[str] = []
    for character in text:
        width = get_character_cell_size(character)
        if _is_dropped(character, width):
            continue
        if width == 1:
            found.append(sys.intern(character))
        elif width == 2:
            found += [character, ""]
        elif found:
            last_character = -1 if found[-1] else -2
            found[last_character] += character
    return tuple(found)


def width_of(text: str) -> int:
    return len(cells(text))


def clipped(text: str, width: int) -> str:
    columns = cells(text)
    if len(columns) <= width:
        return text
    if width <= 0:
        return ""
    keep = width - 1 if columns[width - 1] else width - 2
    return "".join(columns[:keep]) + "…"


def wrapped(text: str, width: int) -> list[str]:
    """The text in lines. A word too long for one, such as a path, runs on to the next."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += [word] if width_of(word) <= width else chop_cells(word, max(width, 2))
    return lines


class Canvas:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width = width
        self.height = height
        self.look = look
        self.area = Region(0, 0, width, height)
        felt = Ink("text", "table")
        self.characters = [[" "] * width for _ in range(height)]
        self.inks = [[felt] * width for _ in range(height)]
        self.spots: dict[tuple[str, Hashable], Region] = {}
        """Where each spot was painted, by its kind and value: `spots["card", 17]`."""
        self.key_hints: list[KeyHint] = []
        """The whole bottom line of keys, before it was shortened, for a browser's buttons."""

    def write(self, x: int, y: int, text: str, ink: Ink = TEXT, width: int | None = None) -> int:
        """Writes text, cut short to `width` and to the canvas. Returns the column after it."""
        x = max(x, 0)
        room = self.width - x if width is None else min(width, self.width - x)
        columns = cells(text)
        if len(columns) > room:
            columns = cells(clipped(text, room))
        if not columns or not 0 <= y < self.height:
            return x
        end = x + len(columns)
        row = self.characters[y]
        # Half of a wide character cannot be shown, so one that is cut becomes a space.
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = columns
        if ink.on is None:
            ink = Ink(ink.colour, self.inks[y][x].on, ink.effect)
        self.inks[y][x:end] = [ink] * len(columns)
        return end

    def sentence(self, x: int, y: int, text: str, ink: Ink = TEXT, width: int | None = None) -> int:
        """As `write`, but picks out the cards that the text names.

        They show as little cards in bold text, and by colour alone in the rest.
        """
        suit_inks = SUIT_INKS if ink.effect else _INKS_ON_FELT
        room = self.width - x if width is None else width
        for part in _CARD_LABEL.split(clipped(text, room)):
            if not _CARD_LABEL.fullmatch(part):
                x = self.write(x, y, part, ink)
                continue
            for name in re.findall(f"{_ONE_LABEL} ?", part):
                is_joker = "★" in name or "☆" in name
                card_ink = self.look.joker if is_joker else suit_inks[name.rstrip()[-1]]
                x = self.write(x, y, name, card_ink)
        return x

    def centre(self, area: Region, y: int, text: str, ink: Ink = TEXT) -> int:
        """Writes text in the middle of a row. Returns the column where it starts."""
        x = area.x + max(area.width - width_of(text), 0) // 2
        self.sentence(x, y, text, ink, area.width)
        return x

    def right(self, end: int, y: int, text: str, ink: Ink = TEXT) -> int:
        """Writes text that ends at a column. Returns the column where it starts."""
        self.write(end - width_of(text), y, text, ink)
        return end - width_of(text)

    def paragraph(self, area: Region, text: str, ink: Ink = TEXT, *, centred: bool = False) -> int:
        """Writes wrapped text, cut short to the area. Returns the row after it."""
        lines = wrapped(self.look.spelt(text), area.width)
        if len(lines) > area.height > 0:
            lines[area.height - 1 :] = [clipped(" ".join(lines[area.height - 1 :]), area.width)]
        for y, line in enumerate(lines[: max(area.height, 0)], area.y):
            if centred:
                self.centre(area, y, line, ink)
            else:
                self.sentence(area.x, y, line, ink)
        return area.y + len(lines)

    def fill(self, area: Region, on: str) -> None:
        area = area.intersection(self.area)
        for y in range(area.y, area.bottom):
            self.write(area.x, y, " " * area.width, Ink("text", on))

    def box(self, area: Region, ink: Ink, title: str = "") -> None:
        inner = area.width - 2
        self.write(area.x, area.y, f"╭{'─' * inner}╮", ink)
        for y in range(area.y + 1, area.bottom - 1):
            self.write(area.x, y, "│", ink)
            self.write(area.right - 1, y, "│", ink)
        self.write(area.x, area.bottom - 1, f"╰{'─' * inner}╯", ink)
        if title:
            self.write(area.x + 2, area.y, f" {title} ", ACCENT, inner - 2)

    def panel(self, area: Region, title: str = "", edge: Ink = QUIET) -> Region:
        """Paints a filled box, and returns the area inside it."""
        self.fill(area, "panel")
        self.box(area, edge, title)
        return area.shrink((1, 2, 1, 2))

    def spot_at(self, x: int, y: int) -> Spot | None:
        """What was painted last at a cell."""
        for (kind, value), area in reversed(self.spots.items()):
            if area.contains(x, y):
                return Spot(kind, value)
        return None


def centred(area: Region, width: int, height: int) -> Region:
    width = min(width, area.width)
    height = min(height, area.height)
    return Region(
        area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height
    )


def band(area: Region, y: int, height: int) -> Region:
    """Rows of the area at its full width."""
    return Region(area.x, y, area.width, height)
