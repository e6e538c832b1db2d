"""A theme as this terminal will show it."""

from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme as TextualTheme

from parlour.store.preferences.theme import Deck, Theme


class Ink(NamedTuple):
    """Colours are named by their role in a theme, so a painter need not know which theme is on."""

    colour: str
    on: str | None = None
    """None keeps whatever is behind."""
    effect: str = ""


TEXT, STRONG, QUIET = Ink("text"), Ink("text", None, "bold"), Ink("quiet")
ACCENT, GOOD, BAD = Ink("accent", None, "bold"), Ink("good", None, "bold"), Ink("bad", None, "bold")
CURSOR = Ink("accent", None, "bold reverse")

_ARROW_WORDS = {"←→": "left/right", "↑↓": "up/down", "←": "left", "→": "right", "↑": "up", "↓": "down"}


class Look:
    def __init__(self, theme: Theme, *, ascii_only: bool = False, deck: Deck | None = None) -> None:
        self.theme, self.ascii_only, self.deck = theme, ascii_only, deck
        self.outlined = theme.colours["face"] == theme.colours["table"]
        """Whether cards need a drawn edge, because their colour does not set them off."""
        self._styles: dict[Ink, Style] = {}

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            colour, on = (self.theme.colours.get(role, role) if role else None for role in (ink.colour, ink.on))
            self._styles[ink] = Style(color=colour, bgcolor=on) + Style.parse(ink.effect or "none")
        return self._styles[ink]

    def spelt(self, text: str) -> str:
        """In ASCII an arrow key is named, since `<` and `v` are keys of their own."""
        if self.ascii_only and not text.isascii():
            for arrows, words in _ARROW_WORDS.items():
                text = text.replace(arrows, words)
        return text

    def textual_theme(self) -> TextualTheme:
        """The same colours for Textual's own widgets."""
        own = self.theme.uses_terminal_colours
        css = {role: value if value[0] == "#" else f"ansi_{value}" for role, value in self.theme.colours.items()}
        variables = {
            "on-accent": "ansi_black" if own else css["panel"],
            "scrollbar": css["accent" if own else "quiet"],
            "scrollbar-background": css["panel"],
            "input-cursor-background": css["panel"],
            "input-cursor-foreground": css["accent"],
            "input-cursor-text-style": "reverse",
            "ansi-background": "ansi_black",
            "ansi-foreground": "ansi_white",
        }
        return TextualTheme(
            name=f"parlour-{abs(hash(tuple(css.values())))}",
            primary=css["accent"],
            accent=css["accent"],
            warning=css["accent"],
            success=css["good"],
            error=css["bad"],
            foreground=css["text"],
            background=css["bar"],
            surface=css["panel"],
            panel=css["panel"],
            ansi=own,
            variables=variables,
        )
