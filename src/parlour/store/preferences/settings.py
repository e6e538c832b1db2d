"""The settings file."""

import getpass
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.manifest import Game
from parlour.core.text import capitalised, printable
from parlour.core.validation import Name, SafeText, Strict, checked_name, validated
from parlour.store.files import cause, write_whole
from parlour.store.folders import config_folder
from parlour.store.preferences.choices import DEFAULT_THEME, STANDARD_DECK, Glyphs, HandOrder, Pace
from parlour.store.preferences.keys import checked_keys
from parlour.store.preferences.toml_file import read_toml, toml_text

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


def login_name() -> str:
    with suppress(OSError, KeyError, ValueError, ImportError):
        if (login := getpass.getuser()) != "root":
            return checked_name(capitalised(login))
    return "Player"


class Settings(Strict):
    name: Name = Field(default_factory=login_name)
    theme: Annotated[SafeText, AnyCase] = DEFAULT_THEME
    deck: Annotated[SafeText, AnyCase] = STANDARD_DECK
    pace: Annotated[Pace, AnyCase] = "normal"
    hand_order: Annotated[HandOrder, AnyCase] = "meld"
    tracker: bool = False
    discard_guard: bool = False
    auto_pair: bool = False
    motion: bool = True
    bell: bool = False
    glyphs: Annotated[Glyphs, AnyCase] = "auto"
    keys: dict[SafeText, SafeText] = Field(default_factory=dict)

    _check_keys = field_validator("keys")(checked_keys)

    def proposed_rules(self, game: Game) -> Json:
        return {} if self.deck == STANDARD_DECK else dict(game.gentle_rules)


class SettingsFile:
    """A file that does not read gives the defaults and a `problem`, and is never overwritten."""

    def __init__(self, path: Path, mode: int = 0o666) -> None:
        self.path, self._mode = path, mode
        self.problem: str | None = None
        try:
            self.settings = self._read()
        except ParlourError as error:
            self.settings = Settings()
            self.problem = printable(f"{path}: {error}. Using the default settings until that is mended.")

    @classmethod
    def of_user(cls) -> "SettingsFile":
        return cls(config_folder() / "settings.toml")

    def _read(self) -> Settings:
        try:
            return validated(Settings, read_toml(self.path) if self.path.exists() else {}, "setting")
        except OSError as error:
            raise ParlourError(cause(error)) from None

    def change(self, **changes: Any) -> str | None:
        """Raises a ParlourError for a bad value. A good one holds from now on; if it was not saved, says why."""
        self.settings = validated(Settings, self.settings.model_dump(exclude_unset=True) | changes, "setting")
        try:
            self._read()
            self._write({name: getattr(self.settings, name) for name in changes})
        except ParlourError as error:
            return f"Not saved, because {self.path.name} needs mending first: {error}."
        except OSError as error:
            return f"The settings could not be saved: {cause(error)}."
        return None

    def _write(self, changes: dict[str, Any]) -> None:
        import tomlkit  # Slow to import, and only needed to keep the player's comments.

        document = tomlkit.parse(toml_text(self.path) if self.path.exists() else "")
        document.update(changes)
        write_whole(self.path, tomlkit.dumps(document).encode(), replace=True, mode=self._mode)
