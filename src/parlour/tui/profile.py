"""An account's settings and look on one terminal.

Each is loaded when it is first asked for, so that the first frame comes early.
"""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from parlour.core.errors import ParlourError
from parlour.play.account import Account
from parlour.store.preferences.choices import DEFAULT_THEME, PAUSES, STANDARD_DECK, Pace
from parlour.store.preferences.keys import Keymap
from parlour.store.preferences.shelf import bundled_theme, load_deck, load_theme
from parlour.store.preferences.theme import Deck, Theme
from parlour.store.preferences.toml_file import read_toml
from parlour.tui.look import Look
from parlour.tui.terminal.abilities import Terminal

if TYPE_CHECKING:
    from parlour.core.house_rules import HouseRules
    from parlour.core.manifest import Game
    from parlour.store.preferences.settings import Settings, SettingsFile

TERMINAL_THEME = "terminal"


class Profile:
    def __init__(
        self,
        account: Account,
        terminal: Terminal,
        *,
        theme: str | None = None,
        ascii_only: bool = False,
        pace: Pace | None = None,
    ) -> None:
        self.account = account
        self.terminal = terminal
        given = {"theme": theme, "glyphs": "ascii" if ascii_only else None, "pace": pace}
        self._for_this_run = {name: value for name, value in given.items() if value}
        self.problems: list[str] = []
        """Waiting to be told to the player."""
        self._decks: dict[str, Deck | None] = {}

    @cached_property
    def _file(self) -> "SettingsFile":
        file = self.account.settings_file
        if file.problem:
            self.problems.append(file.problem)
        return file

    @cached_property
    def settings(self) -> "Settings":
        stored = self._file.settings
        automatic = {} if "theme" in stored.model_fields_set else {"theme": self._usual_theme()}
        if "childrens_deck" not in stored.model_fields_set and stored.deck != STANDARD_DECK:
            automatic["childrens_deck"] = stored.deck
        return stored.model_copy(update=automatic | self._for_this_run)

    @cached_property
    def keymap(self) -> Keymap:
        return Keymap(self.settings.keys)

    def pause(self) -> float:
        return PAUSES[self.settings.pace]

    def change(self, **changes: Any) -> None:
        """Changes settings and saves them. Raises a ParlourError for a bad value."""
        if problem := self._file.change(**changes):
            self.problems.append(problem)
        for name in changes:
            self._for_this_run.pop(name, None)
        self._forget_settings()

    def use_for_this_run(self, **changes: Any) -> None:
        """Changes settings until Parlour closes, without writing the file."""
        self._for_this_run |= changes
        self._forget_settings()

    def _forget_settings(self) -> None:
        self._decks.clear()
        for cached in ("settings", "keymap"):
            vars(self).pop(cached, None)

    def first_look(self) -> Look:
        """A guess from the settings file, unvalidated, that `look` puts right if it must."""
        stored: dict[str, Any] = {}
        with suppress(ParlourError):
            stored = read_toml(self.account.settings_path)
        stored |= self._for_this_run
        theme = bundled_theme()
        with suppress(ParlourError):
            theme = self._theme(str(stored.get("theme", self._usual_theme())))
        return Look(
            theme,
            ascii_only=self._is_ascii(stored.get("glyphs")),
            no_colour=self.terminal.no_colour,
        )

    def look(self) -> Look:
        theme = bundled_theme()
        try:
            theme = self._theme(self.settings.theme)
        except ParlourError as error:
            self.problems.append(f"{error}. Using the default theme.")
        for setting in {"deck", "childrens_deck"} & self.settings.model_fields_set:
            self.deck(setting)  # So that a fault in one is told at once.
        return Look(
            theme,
            ascii_only=self._is_ascii(self.settings.glyphs),
            deck=self.deck("deck"),
            no_colour=self.terminal.no_colour,
        )

    def deck(self, setting: str | None) -> Deck | None:
        """The deck that a setting names."""
        name = getattr(self.settings, setting) if setting else STANDARD_DECK
        if name not in self._decks:
            self._decks[name] = None
            try:
                self._decks[name] = load_deck(name)
            except ParlourError as error:
                self.problems.append(f"{error}. Using ordinary cards.")
        return self._decks[name]

    def deck_for(self, game: "Game", rules: "HouseRules") -> Deck | None:
        """The deck for a match by these rules, with its own pictures on the ranks in play."""
        deck = self.deck(game.deck_setting(rules))
        return deck.for_ranks(rules.pack_ranks()) if deck else None

    def _usual_theme(self) -> str:
        # Rounded to 16 colours, the felt loses its contrast.
        return TERMINAL_THEME if self.terminal.depth == "standard" else DEFAULT_THEME

    def _theme(self, name: str) -> Theme:
        return bundled_theme(TERMINAL_THEME) if self.terminal.no_colour else load_theme(name)

    def _is_ascii(self, glyphs: object) -> bool:
        return glyphs == "ascii" or (glyphs != "unicode" and not self.terminal.unicode)
