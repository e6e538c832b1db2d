"""A theme as this terminal will show it."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from parlour.core.voice import Voice
from parlour.store.preferences.theme import Deck, Theme
from parlour.tui.terminal.ascii_filter import ascii_names


class Ink(NamedTuple):
    """How text is painted. Colours go by their role, so that a painter need not know the theme."""

    colour: str
    on: str | None = None
    """None keeps whatever is behind."""
    effect: str = ""


TEXT = Ink("text")
STRONG = Ink("text", effect="bold")
QUIET = Ink("quiet")
ACCENT = Ink("accent", effect="bold")
GOOD = Ink("good", effect="bold")
BAD = Ink("bad", effect="bold")
CURSOR = Ink("accent", effect="bold reverse")

_BLACK = "#1b1b1f"
_ARROW_WORDS = {
    "←→": "left/right",
    "↑↓": "up/down",
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
}


def ink_on(colour: str) -> str:
    """Black or white, whichever can be read on it."""
    red, green, blue = Color.parse(colour).get_truecolor()
    return _BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else "#ffffff"


class Look:
    def __init__(
        self,
        theme: Theme,
        *,
        ascii_only: bool = False,
        deck: Deck | None = None,
        no_colour: bool = False,
    ) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self.deck = deck
        self.no_colour = no_colour
        self.outlined = theme.colours["face"] == theme.colours["table"]
        """Whether cards need a drawn edge, because their colour does not set them off."""
        self.black = "black" if theme.uses_terminal_colours else _BLACK
        """For writing on a picture's own colour."""
        self.joker = (
            Ink("bright_magenta", "face", "bold")
            if self.outlined
            else Ink("#ffe680", "#5b2a9c", "bold")
        )
        """Unlike any suit, so that a joker is never taken for a jack."""
        self._styles: dict[Ink, Style] = {}

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            colours = self.theme.colours
            colour = colours.get(ink.colour, ink.colour)
            on = colours.get(ink.on, ink.on) if ink.on else None
            self._styles[ink] = Style(color=colour, bgcolor=on) + Style.parse(ink.effect or "none")
        return self._styles[ink]

    def spelt(self, text: str) -> str:
        """The text with arrows spelt out in ASCII, where `<` and `v` are keys of their own."""
        if self.ascii_only and not text.isascii():
            for arrows, words in _ARROW_WORDS.items():
                text = text.replace(arrows, words)
        return text

    def voice(
        self, names: Sequence[str], you: int | None = None, deck: Deck | None = None
    ) -> Voice:
        """Names players so that this terminal can tell them apart, and cards by their pictures."""
        names = ascii_names(names) if self.ascii_only else names
        if deck is None:
            return Voice(names, you)
        pictures = (*deck.pictures, deck.odd_one)
        return Voice(
            names,
            you,
            card=lambda card: deck.picture(card).name,
            plural=lambda rank: pictures[rank].plural,
            separator=", ",
            in_pictures=True,
            takes_article=lambda card: deck.picture(card).takes_article,
        )
