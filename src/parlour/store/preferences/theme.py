"""A theme and a deck, once they have been read."""

from collections.abc import Mapping
from typing import NamedTuple

ROLES = (
    *("table", "bar", "panel", "text", "quiet", "accent", "good", "bad"),
    *("face", "edge", "back", "pattern", "clubs", "diamonds", "hearts", "spades"),
)
_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
TERMINAL_COLOURS = ("default", *_HUES, *(f"bright_{hue}" for hue in _HUES))


class Theme(NamedTuple):
    name: str
    title: str
    colours: Mapping[str, str]
    """A `#rrggbb` or one of the terminal's own colours, for each role."""

    @property
    def uses_terminal_colours(self) -> bool:
        return not all(colour.startswith("#") for colour in self.colours.values())


class Picture(NamedTuple):
    name: str
    plural: str
    icon: str
    """Two cells wide at most."""
    letters: str
    """Stands for the icon where only ASCII shows."""
    tint: str | None
    art: tuple[str, ...]
    pips: int


class Deck(NamedTuple):
    """Looks for the thirteen ranks in Old Maid. The three queens look alike until one is left over."""

    name: str
    title: str
    pictures: tuple[Picture, ...]
    old_maid: Picture
