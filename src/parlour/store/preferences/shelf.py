"""Finds themes and decks: Parlour's own, and the player's. Loads pydantic only when it must."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import printable
from parlour.store.folders import bundled, config_folder
from parlour.store.preferences.choices import DEFAULT_THEME, STANDARD_DECK
from parlour.store.preferences.theme import Deck, Theme
from parlour.store.preferences.toml_file import read_toml, toml_text

T = TypeVar("T")

_FILE_ENDINGS = (".toml", ".toml.txt", ".toml.toml")
"""An editor that hides endings adds one of its own to what was typed."""
_CARDS_HEADING = re.compile(r"^\s*\[\[\s*cards?\s*\]\]", re.IGNORECASE | re.MULTILINE)
_COLOURS_HEADING = re.compile(r"^\s*\[\s*colou?rs?\s*\]", re.IGNORECASE | re.MULTILINE)


def _files_in(folder: Path) -> dict[str, Path]:
    """The TOML files by name. Of `x.toml` and `x.toml.txt`, the first wins."""
    found: dict[str, Path] = {}
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            name = path.name.lower()
            if name.endswith(_FILE_ENDINGS) and not name.startswith("."):
                stem = name.removesuffix(".txt").removesuffix(".toml").removesuffix(".toml")
                found.setdefault(printable(stem), path)
    return found


def _has_heading(path: Path, heading: re.Pattern[str]) -> bool:
    with suppress(ParlourError):
        return heading.search(toml_text(path)) is not None
    return False


def _with_heading(folder: Path, heading: re.Pattern[str]) -> dict[str, Path]:
    return {name: path for name, path in _files_in(folder).items() if _has_heading(path, heading)}


def theme_files() -> dict[str, Path]:
    """Every theme by name. A player's file wins over a bundled one of the same name."""
    folder = config_folder() / "themes"
    decks = _with_heading(folder, _CARDS_HEADING)
    own = {name: path for name, path in _files_in(folder).items() if name not in decks}
    misplaced = _with_heading(folder / "decks", _COLOURS_HEADING)
    return _files_in(bundled("themes")) | misplaced | own


def deck_files() -> dict[str, Path]:
    """Every deck by name, including any that was saved in a folder next to the right one."""
    config = config_folder()
    found = _files_in(bundled("themes") / "decks")
    for folder in (config, config / "decks", config / "themes"):
        found |= _with_heading(folder, _CARDS_HEADING)
    folder = config / "themes" / "decks"
    themes = _with_heading(folder, _COLOURS_HEADING)
    return found | {name: path for name, path in _files_in(folder).items() if name not in themes}


@cache
def bundled_theme(name: str = DEFAULT_THEME) -> Theme:
    """Reads a bundled theme unchecked, so that the first frame need not wait for pydantic."""
    file = read_toml(bundled("themes") / f"{name}.toml")
    return Theme(name, file["title"], file["colours"])


def load_theme(name: str) -> Theme:
    path = _path_of("theme", name, theme_files())
    if path.parent == bundled("themes"):
        return bundled_theme(name)
    from parlour.store.preferences.theme_files import read_theme

    return _naming_the_file(path, lambda: read_theme(name, path, bundled_theme()))


def load_deck(name: str) -> Deck | None:
    """None for ordinary playing cards."""
    if name == STANDARD_DECK:
        return None
    from parlour.store.preferences.deck_files import read_deck

    path = _path_of("deck", name, deck_files())
    return _naming_the_file(path, lambda: read_deck(name, path))


class Shelf(NamedTuple):
    """The themes or the decks that can be chosen."""

    titles: dict[str, str]
    """By name. No two are alike."""
    problems: list[str]
    """What is wrong with each file that did not load."""


def themes_to_choose() -> Shelf:
    return _shelf(theme_files(), lambda name: load_theme(name).title)


def decks_to_choose() -> Shelf:
    """Ordinary playing cards come first."""
    return _shelf([STANDARD_DECK, *deck_files()], _deck_title)


def _deck_title(name: str) -> str:
    deck = load_deck(name)
    return deck.title if deck else "Playing cards"


def _shelf(names: Iterable[str], title_of: Callable[[str], str]) -> Shelf:
    shelf = Shelf({}, [])
    for name in names:
        try:
            title = title_of(name)
        except ParlourError as error:
            shelf.problems.append(str(error))
            continue
        # A copied file often keeps its title, so the name of the file tells the two apart.
        is_taken = title.casefold() in map(str.casefold, shelf.titles.values())
        shelf.titles[name] = f"{title} ({name})" if is_taken else title
    return shelf


def _path_of(kind: str, name: str, files: dict[str, Path]) -> Path:
    if name not in files:
        raise ParlourError(unknown(kind, name, files))
    return files[name]


def _naming_the_file(path: Path, read: Callable[[], T]) -> T:
    try:
        return read()
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
