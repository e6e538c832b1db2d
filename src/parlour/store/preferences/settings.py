"""The settings file."""

import getpass
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, field_validator

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.manifest import Game
from parlour.core.text import capitalised, printable
from parlour.core.validation import Name, SafeText, Strict, checked_name, validated
from parlour.store.editing import editing, replace_checked
from parlour.store.files import cause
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
    """The stored settings that are sound. Why each of the others is not is added to `faults`."""
    sound = {}
    for name, value in stored.items():
        if name == "keys" and isinstance(value, dict):
            value = _sound_keys(value, faults)
        try:
            validated(Settings, {name: value}, "setting")
        except ParlourError as error:
            faults.append(str(error))
        else:
            sound[name] = value
    return validated(Settings, sound, "setting")


def _sound_keys(stored: dict[str, Any], faults: list[str]) -> dict[str, str]:
    keys = {name: str(_with_commas(value)) for name, value in stored.items()}
    while fault := next(binding_faults(keys), None):
        del keys[fault.command]
        if fault.command in Settings.model_fields:
            faults.append(f"{fault.command} is a setting, so it goes above [keys]")
        else:
            faults.append(fault.reason)
    return keys


class _Reading(NamedTuple):
    settings: Settings
    faults: str
    """What did not read, as part of a sentence. Empty if all is well."""


def _read(path: Path) -> _Reading:
    stored: dict[str, Any] = {}
    faults: list[str] = []
    try:
        if os.path.exists(path):
            stored, faults = read_sound_lines(path)
    except ParlourError as error:
        faults = [str(error)]
    settings = _sound_settings(stored, faults)
    told = "; ".join(faults[:_FAULTS_TOLD])
    if len(faults) > _FAULTS_TOLD:
        told += f", and {len(faults) - _FAULTS_TOLD:,} more"
    return _Reading(settings, told)


class SettingsFile:
    """A player's settings, and the file that keeps them.

    What does not read is left out and named in `problem`. Until that is mended, the file is never
    overwritten.
    """

    def __init__(self, path: Path, mode: int = 0o666) -> None:
        self.path = path
        self._mode = mode
        reading = _read(path)
        self.settings = reading.settings
        problems = []
        if reading.faults and self.settings.model_fields_set:
            problems.append(f"{reading.faults}. The other settings hold")
        elif reading.faults:
            problems.append(f"{reading.faults}. Using the default settings")
        problems += binding_warnings(self.settings.keys)
        self.problem = printable(f"{path}: {'; '.join(problems)}.") if problems else None

    def change(self, **changes: Any) -> str | None:
        """Makes the changes, which hold from now on, and returns why they were not saved if so.

        Raises a ParlourError for a bad value.
        """
        chosen = self.settings.model_dump(exclude_unset=True) | changes
        old_keys = self.settings.keys
        self.settings = validated(Settings, chosen, "setting")
        to_write = {name: getattr(self.settings, name) for name in changes}
        if "keys" in changes:
            to_write["keys"] = _changed_bindings(old_keys, self.settings.keys)
        try:
            with editing(self.path):
                if faults := _read(self.path).faults:
                    return f"Not saved, because {self.path.name} needs mending first: {faults}."
                self._write(to_write)
        except OSError as error:
            return f"The settings could not be saved: {cause(error)}."
        except ParlourError as error:
            return f"The settings could not be saved: {error}."
        return None

    def _write(self, changes: dict[str, Any]) -> None:
        """Touches only the lines that change, to keep comments and another window's settings."""
        import tomlkit  # Slow to import, and only needed to keep the player's comments.

        document: Any = tomlkit.parse(toml_text(self.path) if self.path.exists() else "")
        values = {name: value for name, value in changes.items() if name != "keys"}
        document.update(values)
        for command, keys in changes.get("keys", {}).items():
            bindings = document.setdefault("keys", {})
            if keys is None:
                bindings.pop(command, None)
            else:
                bindings[command] = keys

        def read_back(draft: Path) -> None:
            reading = _read(draft)
            if reading.faults:
                raise ParlourError(reading.faults)
            for name, value in values.items():
                if getattr(reading.settings, name) != value:
                    raise ParlourError(f"{name} would not have been read back as it was set")

        replace_checked(self.path, tomlkit.dumps(document), read_back, mode=self._mode)


def _changed_bindings(old: dict[str, str], new: dict[str, str]) -> dict[str, str | None]:
    """The new keys of each command whose binding differs, and None where it has gone."""
    commands = dict.fromkeys([*old, *new])
    return {name: new.get(name) for name in commands if old.get(name) != new.get(name)}
