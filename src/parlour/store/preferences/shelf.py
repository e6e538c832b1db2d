"""Finds themes and decks: Parlour's own, and the player's. Loads pydantic only when it must."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import printable
from parlour.store.folders import bundled, config_folder
from parlour.store.preferences.choices import DEFAULT_THEME, STANDARD_DECK
from parlour.store.preferences.theme import Deck, Theme
from parlour.store.preferences.toml_file import read_toml

T = TypeVar("T")


def _files(subfolder: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for folder in (bundled("themes"), config_folder() / "themes"):
        with suppress(OSError):
            paths = sorted(
                path for path in (folder / subfolder).iterdir() if path.suffix.lower() == ".toml"
            )
            found.update(
                (printable(path.stem.lower()), path)
                for path in paths
                if not path.name.startswith(".")
            )
    return found


def theme_files() -> dict[str, Path]:
    """By name. A player's file wins over a bundled one of the same name."""
    return _files("")


def deck_files() -> dict[str, Path]:
    return _files("decks")


@cache
def bundled_theme(name: str = DEFAULT_THEME) -> Theme:
    """Not validated here, so that the first frame need not wait for pydantic. The tests validate them."""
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
    from parlour.store.preferences.theme_files import read_deck

    path = _path_of("deck", name, deck_files())
    return _naming_the_file(path, lambda: read_deck(name, path))


def load_each(names: list[str], load: Callable[[str], T]) -> tuple[dict[str, T], list[str]]:
    """Those that load, and what is wrong with the others."""
    loaded, problems = {}, []
    for name in names:
        try:
            loaded[name] = load(name)
        except ParlourError as error:
            problems.append(str(error))
    return loaded, problems


def _path_of(kind: str, name: str, files: dict[str, Path]) -> Path:
    if name not in files:
        raise ParlourError(unknown(kind, name, files))
    return files[name]


def _naming_the_file(path: Path, read: Callable[[], T]) -> T:
    try:
        return read()
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
