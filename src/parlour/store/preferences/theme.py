"""A theme and a deck, once they have been read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.core.cards import JOKERS, Card, rank_of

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


class Crayon(NamedTuple):
    colour: str
    of_16: str
    """The nearest of the terminal's own colours."""


PIXELS = 10
BLANK = "."
CRAYONS = {
    "k": Crayon("#1b1b1f", "black"),
    "w": Crayon("#ffffff", "bright_white"),
    "e": Crayon("#a3a8b3", "bright_black"),
    "E": Crayon("#5d6370", "bright_black"),
    "r": Crayon("#e8302e", "bright_red"),
    "R": Crayon("#a01824", "red"),
    "o": Crayon("#f98a1b", "bright_red"),
    "y": Crayon("#ffd21f", "bright_yellow"),
    "Y": Crayon("#dba00f", "yellow"),
    "g": Crayon("#55c33c", "bright_green"),
    "G": Crayon("#1f8035", "green"),
    "b": Crayon("#2f7fe6", "bright_blue"),
    "B": Crayon("#1c3f94", "blue"),
    "c": Crayon("#86d5fa", "bright_cyan"),
    "v": Crayon("#a05ae0", "magenta"),
    "V": Crayon("#62299c", "magenta"),
    "p": Crayon("#ff9db8", "bright_magenta"),
    "P": Crayon("#e8558c", "magenta"),
    "n": Crayon("#a8622b", "red"),
    "N": Crayon("#5e3416", "black"),
    "t": Crayon("#e3b06b", "yellow"),
    "s": Crayon("#ffd9b0", "bright_yellow"),
}


class Picture(NamedTuple):
    name: str
    plural: str
    icon: str
    """Two cells wide at most."""
    letters: str
    """Stands for the icon where only ASCII shows."""
    tint: str | None
    art: tuple[str, ...] = ()
    pips: int = 0
    pixels: tuple[str, ...] = ()
    """Ten rows of ten crayons, or none."""
    takes_article: bool = True
    """False for a name such as "Daddy", before which a sentence puts no "the"."""


class Deck(NamedTuple):
    """A picture for each of the thirteen ranks, and one for a card that has no partner."""

    name: str
    title: str
    pictures: tuple[Picture, ...]
    odd_one: Picture
    shows_colours: bool = False
    own_pictures: int = 13
    """How many of the pictures, from the first, the deck's file has. The rest are borrowed."""

    def for_ranks(self, ranks: Sequence[int]) -> "Deck":
        """The deck with its own pictures on these ranks, so that it borrows only when it must."""
        if self.own_pictures == len(self.pictures):
            return self
        unused = [rank for rank in range(len(self.pictures)) if rank not in ranks]
        by_rank = dict(zip([*sorted(ranks), *unused], self.pictures, strict=True))
        return self._replace(pictures=tuple(by_rank[rank] for rank in sorted(by_rank)))

    def picture(self, card: Card) -> Picture:
        return self.odd_one if card in JOKERS else self.pictures[rank_of(card)]

    def in_colours(self) -> "Deck":
        """The same deck, showing whether each card is red or black."""
        return self._replace(shows_colours=True)
