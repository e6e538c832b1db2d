"""The settings file."""

import getpass
import os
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
from parlour.store.preferences.choices import DEFAULT_THEME, STANDARD_DECK, Glyphs, HandOrder, Pace
from parlour.store.preferences.keys import binding_faults, binding_warnings, checked_keys
from parlour.store.preferences.toml_file import read_sound_lines, toml_text

_FAULTS_TOLD = 2
AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


def _with_commas(keys: object) -> object:
    return ",".join(map(str, keys)) if isinstance(keys, list) else keys


def login_name() -> str:
    with suppress(OSError, KeyError, ValueError, ImportError):
        if (login := getpass.getuser()) != "root":
            return checked_name(capitalised(login))
    return "Player"


class Settings(Strict):
    name: Name = Field(default_factory=login_name)
    theme: Annotated[SafeText, AnyCase] = DEFAULT_THEME
    deck: Annotated[SafeText, AnyCase] = STANDARD_DECK
    childrens_deck: Annotated[SafeText, AnyCase] = "animals"
    pace: Annotated[Pace, AnyCase] = "normal"
    hand_order: Annotated[HandOrder, AnyCase] = "meld"
    tracker: bool = False
    discard_guard: bool = False
    auto_pair: bool = False
    motion: bool = True
    bell: bool = False
    open_hands: bool = False
    chat: bool = True
    glyphs: Annotated[Glyphs, AnyCase] = "auto"
    keys: dict[SafeText, Annotated[SafeText, BeforeValidator(_with_commas)]] = Field(
        default_factory=dict
    )

    _check_keys = field_validator("keys")(checked_keys)

    def proposed_rules(self, game: Game) -> Json:
        return {} if self.deck == STANDARD_DECK else dict(game.gentle_rules)


def _sound_settings(stored: dict[str, Any], faults: list[str]) -> Settings:
    """Those that are sound. Why each of the others is not is added to `faults`."""
    sound = {}
    for name, value in stored.items():
        try:
            sound[name] = (
                _sound_keys(value, faults) if name == "keys" and isinstance(value, dict) else value
            )
            validated(Settings, {name: sound[name]}, "setting")
        except ParlourError as error:
            del sound[name]
            faults.append(str(error))
    return validated(Settings, sound, "setting")


def _sound_keys(stored: dict[str, Any], faults: list[str]) -> dict[str, str]:
    keys = {name: str(_with_commas(value)) for name, value in stored.items()}
    while fault := next(binding_faults(keys), None):
        name, reason = fault
        del keys[name]
        faults.append(
            f"{name} is a setting, so it goes above [keys]"
            if name in Settings.model_fields
            else reason
        )
    return keys


class SettingsFile:
    """What does not read is left out and named in `problem`. Until it is mended, the file is never overwritten."""

    def __init__(self, path: Path, mode: int = 0o666) -> None:
        self.path, self._mode = path, mode
        self.settings, fault = self._read()
        rest = (
            "The other settings hold"
            if self.settings.model_fields_set
            else "Using the default settings"
        )
        told = [*[f"{fault}. {rest}"] * bool(fault), *binding_warnings(self.settings.keys)]
        self.problem = printable(f"{path}: {'; '.join(told)}.") if told else None

    def _read(self) -> tuple[Settings, str]:
        try:
            stored, faults = read_sound_lines(self.path) if os.path.exists(self.path) else ({}, [])
        except ParlourError as error:
            stored, faults = {}, [str(error)]
        settings = _sound_settings(stored, faults)
        untold = len(faults) - _FAULTS_TOLD
        return settings, "; ".join(faults[:_FAULTS_TOLD]) + f", and {untold:,} more" * (untold > 0)

    def change(self, **changes: Any) -> str | None:
        """Raises a ParlourError for a bad value. A good one holds from now on; if it was not saved, says why."""
        self.settings = validated(
            Settings, self.settings.model_dump(exclude_unset=True) | changes, "setting"
        )
        if fault := self._read()[1]:
            return f"Not saved, because {self.path.name} needs mending first: {fault}."
        try:
            self._write({name: getattr(self.settings, name) for name in changes})
        except OSError as error:
            return f"The settings could not be saved: {cause(error)}."
        return None

    def _write(self, changes: dict[str, Any]) -> None:
        import tomlkit  # Slow to import, and only needed to keep the player's comments.

        document = tomlkit.parse(toml_text(self.path) if self.path.exists() else "")
        document.update(changes)
        write_whole(self.path, tomlkit.dumps(document).encode(), replace=True, mode=self._mode)
