"""The format of a deck file."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field
from rich.cells import cell_len

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.core.validation import Name, SafeText, Strict
from parlour.store.folders import bundled
from parlour.store.preferences.theme import BLANK, CRAYONS, PIXELS, Deck, Picture
from parlour.store.preferences.theme_files import Colour, read_fields, read_table

_RANKS = 13
_LENDERS = ("animals", "picnic", "counting")
_DETERMINERS = ("the", "a", "an", "my", "our")
_TINTS = (
    *("#ffb3c7", "#9fd6ff", "#fff08a", "#a9e8a0", "#cdb4ff", "#ffc48a", "#8fe8dc"),
    *("#ff9c94", "#d9d9e3", "#d4ec7a", "#8fb0ff", "#f0b0f0", "#d8b890"),
)
"""For cards that are only an emoji, which a child tells apart by colour before anything else."""
_ODD_ONE_TINT = "#5b2a9c"


def _at_most(cells: int) -> AfterValidator:
    def check(text: str) -> str:
        if cell_len(text) > cells:
            raise ValueError(f"{quoted(text)} is wider than {cells} cells")
        return text

    return AfterValidator(check)


def _checked_pixels(text: str) -> str:
    """The picture centred in ten rows of ten. A space is as blank as a dot."""
    lines = textwrap.dedent(text).strip("\n").splitlines()
    rows = [line.rstrip().replace(" ", BLANK) for line in lines]
    if len(rows) > PIXELS:
        raise ValueError(f"a picture has at most {PIXELS} rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        _check_row(number, row)
    width = max(map(len, rows), default=0)
    if not width:
        return ""
    above = (PIXELS - len(rows)) // 2
    below = PIXELS - len(rows) - above
    rows = [""] * above + rows + [""] * below
    return "\n".join(row.ljust(width, BLANK).center(PIXELS, BLANK) for row in rows)


def _check_row(number: int, row: str) -> None:
    for letter in row:
        if letter != BLANK and letter not in CRAYONS:
            crayons = " ".join(CRAYONS)
            raise ValueError(
                f"row {number} has {quoted(letter)}; use a dot, or one of the crayons {crayons}"
            )
    if len(row) > PIXELS:
        raise ValueError(f"row {number} has {len(row)} pixels, and at most {PIXELS} fit")


def _takes_article(name: str) -> bool:
    """False for "Daddy" and "my teddy", which stand in a sentence as they are."""
    if name.casefold().replace(" ", "_") == "old_maid":  # A title, and not a name.
        return True
    first, *others = name.split()
    has_determiner = bool(others) and first.lower() in _DETERMINERS
    return not name[0].isupper() and not has_determiner


def _plural_of(name: str) -> str:
    if not _takes_article(name):
        return f"{name} cards"
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    if re.search("(ss|us|x|z|ch|sh)$", name):
        return f"{name}es"
    return name if name.endswith("s") else f"{name}s"


TwoCells = Annotated[SafeText, _at_most(2)]
ArtRow = Annotated[SafeText, _at_most(7)]


class _PictureEntry(Strict):
    name: Name
    plural: Name | None = None
    icon: TwoCells
    letters: TwoCells | None = None
    tint: Colour | None = None
    art: list[ArtRow] = Field(default_factory=list, max_length=3)
    pips: int = Field(0, ge=0, le=13)
    pixels: Annotated[str, AfterValidator(_checked_pixels)] = ""

    def picture(self, spare_tint: str) -> Picture:
        is_drawn = self.pixels or self.art or self.pips
        return Picture(
            name=self.name,
            plural=self.plural or _plural_of(self.name),
            icon=self.icon,
            letters=self.letters or self.name[:2].capitalize(),
            tint=self.tint or (None if is_drawn else spare_tint),
            art=tuple(self.art),
            pips=self.pips,
            pixels=tuple(self.pixels.split()),
            takes_article=_takes_article(self.name),
        )


class _DeckFile(Strict):
    title: Name | None = None
    cards: list[dict[str, Any]]
    odd_one: dict[str, Any] | None = Field(None, alias="old_maid")


def _read_picture(where: str, entry: dict[str, Any], spare_tint: str) -> Picture:
    # A card has one colour, and a parent is likelier to call it that than a tint.
    entry = {re.sub("(?i)^colou?r$", "tint", key): value for key, value in entry.items()}
    try:
        return read_fields(_PictureEntry, entry).picture(spare_tint)
    except ParlourError as error:
        name = f" ({quoted(entry['name'])})" if "name" in entry else ""
        raise ParlourError(f"{where}{name}: {error}") from None


def _check_all_differ(pictures: Sequence[Picture]) -> None:
    for one, other in combinations(pictures, 2):
        both = f"{quoted(one.name)} and {quoted(other.name)}"
        if one.icon == other.icon:
            raise ParlourError(f"{both} have the same icon, like a pair")
        if one.pixels and one.pixels == other.pixels:
            raise ParlourError(f"{both} have the same pixels, like a pair")


def _is_like(one: Picture, other: Picture) -> bool:
    has_same_pixels = bool(one.pixels) and one.pixels == other.pixels
    return one.icon == other.icon or one.name.lower() == other.name.lower() or has_same_pixels


@cache
def _lenders() -> list[Deck]:
    folder = bundled("themes") / "decks"
    return [read_deck(name, folder / f"{name}.toml") for name in _LENDERS]


def read_deck(name: str, path: Path) -> Deck:
    """Reads a deck. It borrows what it lacks of 13 pictures and an odd one from bundled ones."""
    file = read_fields(_DeckFile, read_table(path))
    if not 1 <= len(file.cards) <= _RANKS:
        raise ParlourError(f"a deck has from 1 to {_RANKS} [[cards]], not {len(file.cards)}")
    pictures = [
        _read_picture(f"card {at + 1}", entry, _TINTS[at]) for at, entry in enumerate(file.cards)
    ]
    _check_all_differ(pictures)
    if file.odd_one is None:
        odd_one = _lenders()[0].odd_one
    else:
        odd_one = _read_picture("[old_maid]", file.odd_one, _ODD_ONE_TINT)
    if len(pictures) < _RANKS:
        spares = [picture for deck in _lenders() for picture in deck.pictures]
        taken = [*pictures, odd_one]
        pictures += [spare for spare in spares if not any(_is_like(spare, one) for one in taken)]
    return Deck(
        name, file.title or name, tuple(pictures[:_RANKS]), odd_one, own_pictures=len(file.cards)
    )
