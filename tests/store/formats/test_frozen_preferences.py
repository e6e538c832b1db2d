"""The samples are as players stored them. Never edit one: every later Parlour must open it."""

import tomllib
from pathlib import Path

from parlour.store.preferences.deck_files import read_deck
from parlour.store.preferences.settings import SettingsFile
from parlour.store.preferences.shelf import bundled_theme
from parlour.store.preferences.theme_files import read_theme

HERE = Path(__file__).parent


def stored(kind):
    path = HERE / f"version-1-{kind}.toml"
    return path, tomllib.loads(path.read_text(encoding="utf-8"))


def test_settings():
    path, data = stored("settings")
    assert SettingsFile(path).settings.model_dump(exclude_unset=True) == data


def test_theme():
    path, data = stored("theme")
    theme = read_theme("sample", path, bundled_theme("linen"))
    assert theme.title == data["title"]
    assert data["colours"].items() <= theme.colours.items()


def test_deck_with_pixels():
    path = HERE / "version-2-deck.toml"
    data, deck = tomllib.loads(path.read_text(encoding="utf-8")), read_deck("sample", path)
    for picture, entry in zip(
        (*deck.pictures, deck.odd_one), (*data["cards"], data["old_maid"]), strict=True
    ):
        assert list(picture.pixels) == entry["pixels"].split()


def test_deck():
    path, data = stored("deck")
    deck = read_deck("sample", path)
    for picture, entry in zip(
        (*deck.pictures, deck.odd_one), (*data["cards"], data["old_maid"]), strict=True
    ):
        assert entry.items() <= (picture._asdict() | {"art": list(picture.art)}).items()
