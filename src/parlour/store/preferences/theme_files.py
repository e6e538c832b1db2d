"""The formats of theme and deck files."""

import re
import textwrap
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, field_validator
from rich.cells import cell_len

from parlour.core.errors import unknown
from parlour.core.text import quoted
from parlour.core.validation import Name, SafeText, Strict, validated
from parlour.store.preferences.theme import BLANK, CRAYONS, PIXELS, ROLES, TERMINAL_COLOURS, Deck, Picture, Theme
from parlour.store.preferences.toml_file import read_toml


def _checked_colour(text: str) -> str:
    colour = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", colour):
        return "#" + "".join(digit * 2 for digit in colour[1:])
    if re.fullmatch("#[0-9a-f]{6}", colour) or colour in TERMINAL_COLOURS:
        return colour
    raise ValueError(f'{quoted(text)} is not a colour; write one like "#1a5c3a", "red" or "default"')


def _at_most(cells: int) -> AfterValidator:
    def check(text: str) -> str:
        if cell_len(text) > cells:
            raise ValueError(f"{quoted(text)} is wider than {cells} cells")
        return text

    return AfterValidator(check)


def _checked_pixels(text: str) -> str:
    """A smaller picture is centred, and a space is as blank as a dot."""
    rows = [row.rstrip().replace(" ", BLANK) for row in textwrap.dedent(text).strip("\n").splitlines()]
    if len(rows) > PIXELS:
        raise ValueError(f"a picture has at most {PIXELS} rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if stray := next((letter for letter in row if letter not in CRAYONS and letter != BLANK), None):
            raise ValueError(f"row {number} has {quoted(stray)}; use a dot, or one of the crayons {' '.join(CRAYONS)}")
        if len(row) > PIXELS:
            raise ValueError(f"row {number} has {len(row)} pixels, and at most {PIXELS} fit")
    width = max(map(len, rows), default=0)
    rows = [""] * ((PIXELS - len(rows)) // 2) + rows + [""] * PIXELS
    return "\n".join(row.ljust(width, BLANK).center(PIXELS, BLANK) for row in rows[:PIXELS]) if width else ""


Colour = Annotated[str, AfterValidator(_checked_colour)]


class _ThemeFile(Strict):
    title: Name | None = None
    colours: dict[str, Colour]

    @field_validator("colours")
    @classmethod
    def _known_roles(cls, colours: dict[str, str]) -> dict[str, str]:
        for role in colours:
            if role not in ROLES:
                raise ValueError(unknown("role", role, ROLES))
        return colours


class _PictureEntry(Strict):
    name: Name
    plural: Name | None = None
    icon: Annotated[SafeText, _at_most(2)]
    letters: Annotated[SafeText, _at_most(2)] | None = None
    tint: Colour | None = None
    art: Annotated[list[Annotated[SafeText, _at_most(7)]], Field(max_length=3)] = Field(default_factory=list)
    pips: int = Field(0, ge=0, le=13)
    pixels: Annotated[str, AfterValidator(_checked_pixels)] = ""

    def picture(self) -> Picture:
        letters = self.letters or self.name[:2].capitalize()
        plural = self.plural or f"{self.name}s"
        pixels = tuple(self.pixels.split())
        return Picture(self.name, plural, self.icon, letters, self.tint, tuple(self.art), self.pips, pixels)


class _DeckFile(Strict):
    title: Name | None = None
    cards: list[_PictureEntry]
    odd_one: _PictureEntry = Field(alias="old_maid")

    @field_validator("cards")
    @classmethod
    def _one_for_each_rank(cls, cards: list[_PictureEntry]) -> list[_PictureEntry]:
        if len(cards) != 13:
            raise ValueError(f"a deck has 13 cards, from ace to king, not {len(cards)}")
        if len({card.icon for card in cards}) < 13:
            raise ValueError("two cards have the same icon, so they would look like a pair")
        return cards


def read_theme(name: str, path: Path, defaults: Theme) -> Theme:
    file = validated(_ThemeFile, read_toml(path), "field")
    return Theme(name, file.title or name, {**defaults.colours, **file.colours})


def read_deck(name: str, path: Path) -> Deck:
    file = validated(_DeckFile, read_toml(path), "field")
    return Deck(name, file.title or name, tuple(card.picture() for card in file.cards), file.odd_one.picture())
