"""The formats of theme and deck files."""

import re
import textwrap
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator
from rich.cells import cell_len

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import listed, quoted
from parlour.core.validation import M, Name, SafeText, Strict, validated
from parlour.store.preferences.theme import (
    BLANK,
    CRAYONS,
    PIXELS,
    ROLES,
    TERMINAL_COLOURS,
    Deck,
    Picture,
    Theme,
)
from parlour.store.preferences.toml_file import read_toml, toml_text

_UNQUOTED = re.compile(r"""^[\w -]+= *([^\s\d"'\[{].*)""", re.MULTILINE)
_SPELLINGS = {
    **dict.fromkeys(("colors", "color", "colour"), "colours"),
    "card": "cards",
    "odd_one": "old_maid",
    "oldmaid": "old_maid",
}


def _plain(word: str) -> str:
    return re.sub("[ -]", "_", word.strip().lower())


def _respelt(table: dict[str, Any]) -> dict[str, Any]:
    """With keys as the format spells them, whatever their case and however colour is spelt."""
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = _SPELLINGS.get(_plain(written), _plain(written))
        if key in found:
            raise ParlourError(f"{quoted(written)} repeats {quoted(key)}; keep one of them")
        found[key] = _respelt(value) if isinstance(value, dict) else value
    return found


def _checked_colour(text: str) -> str:
    colour = _plain(text)
    if found := re.fullmatch("#?([0-9a-f]{3}|[0-9a-f]{6})", colour):
        return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])
    if colour in TERMINAL_COLOURS:
        return colour
    names = listed(TERMINAL_COLOURS[:9], "or")
    raise ValueError(f'{quoted(text)} is not a colour; write one like "#1a5c3a", or {names}')


def _at_most(cells: int) -> AfterValidator:
    def check(text: str) -> str:
        if cell_len(text) > cells:
            raise ValueError(f"{quoted(text)} is wider than {cells} cells")
        return text

    return AfterValidator(check)


def _checked_pixels(text: str) -> str:
    """A smaller picture is centred, and a space is as blank as a dot."""
    rows = [
        row.rstrip().replace(" ", BLANK) for row in textwrap.dedent(text).strip("\n").splitlines()
    ]
    if len(rows) > PIXELS:
        raise ValueError(f"a picture has at most {PIXELS} rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if stray := next(
            (letter for letter in row if letter not in CRAYONS and letter != BLANK), None
        ):
            raise ValueError(
                f"row {number} has {quoted(stray)}; use a dot, or one of the crayons {' '.join(CRAYONS)}"
            )
        if len(row) > PIXELS:
            raise ValueError(f"row {number} has {len(row)} pixels, and at most {PIXELS} fit")
    width = max(map(len, rows), default=0)
    rows = [""] * ((PIXELS - len(rows)) // 2) + rows + [""] * PIXELS
    return (
        "\n".join(row.ljust(width, BLANK).center(PIXELS, BLANK) for row in rows[:PIXELS])
        if width
        else ""
    )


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
    art: Annotated[list[Annotated[SafeText, _at_most(7)]], Field(max_length=3)] = Field(
        default_factory=list
    )
    pips: int = Field(0, ge=0, le=13)
    pixels: Annotated[str, AfterValidator(_checked_pixels)] = ""

    def picture(self) -> Picture:
        letters = self.letters or self.name[:2].capitalize()
        plural = self.plural or f"{self.name}s"
        pixels = tuple(self.pixels.split())
        return Picture(
            self.name, plural, self.icon, letters, self.tint, tuple(self.art), self.pips, pixels
        )


class _DeckFile(Strict):
    title: Name | None = None
    cards: list[dict[str, Any]]
    odd_one: dict[str, Any] = Field(alias="old_maid")


def _read_table(path: Path) -> dict[str, Any]:
    """`table = #402040` is the likeliest slip, and TOML only calls it an invalid value."""
    try:
        return read_toml(path)
    except ParlourError as error:
        bare = _UNQUOTED.search(toml_text(path))
        raise ParlourError(
            f"{error}; write {quoted(bare[1])} with its double quotes" if bare else str(error)
        ) from None


def _read(model: type[M], table: dict[str, Any]) -> M:
    """A misspelt key is the cause of a missing one, so it is named first."""
    table, fields = (
        _respelt(table),
        [field.alias or name for name, field in model.model_fields.items()],
    )
    for key in table:
        if key not in fields:
            misplaced = f"{quoted(key)} belongs under the line [colours]" * (
                key in ROLES and "colours" in fields
            )
            raise ParlourError(misplaced or unknown("field", key, fields))
    return validated(model, table, "field")


def _read_picture(where: str, entry: dict[str, Any]) -> Picture:
    try:
        return _read(_PictureEntry, entry).picture()
    except ParlourError as error:
        name = f" ({quoted(entry['name'])})" if "name" in entry else ""
        raise ParlourError(f"{where}{name}: {error}") from None


def read_theme(name: str, path: Path, defaults: Theme) -> Theme:
    file = _read(_ThemeFile, _read_table(path))
    return Theme(name, file.title or name, {**defaults.colours, **file.colours})


def read_deck(name: str, path: Path) -> Deck:
    file = _read(_DeckFile, _read_table(path))
    pictures = tuple(
        _read_picture(f"card {number}", card) for number, card in enumerate(file.cards, 1)
    )
    if len(pictures) != 13:
        raise ParlourError(f"a deck has 13 [[cards]], from ace to king, not {len(pictures)}")
    for one, other in combinations(pictures, 2):
        if one.icon == other.icon or (one.pixels and one.pixels == other.pixels):
            alike = "icon" if one.icon == other.icon else "pixels"
            raise ParlourError(
                f"{quoted(one.name)} and {quoted(other.name)} have the same {alike}, like a pair"
            )
    return Deck(name, file.title or name, pictures, _read_picture("[old_maid]", file.odd_one))
