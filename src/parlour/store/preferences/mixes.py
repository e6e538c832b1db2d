"""A family's own mixes of house rules, saved by name in `house-rules.toml`."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parlour.core.engine import Json
from parlour.core.errors import ParlourError, unknown
from parlour.core.house_rules import rule_name
from parlour.core.manifest import Game, Preset
from parlour.core.text import printable, quoted
from parlour.core.validation import checked_name
from parlour.games import GAMES
from parlour.store.editing import editing, replace_checked
from parlour.store.files import cause
from parlour.store.preferences.toml_file import read_toml, toml_text

FILE_NAME = "house-rules.toml"
_VERSION = 1
_MOST_MIXES = 30

MixTables = dict[str, dict[str, Json]]
"""The rules of each mix as the file writes them, by game and then by name."""


class Mixes:
    """The presets and saved mixes of every game.

    Whatever in the file does not read is left out and told in `problem`, and is never overwritten.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        self._saved: MixTables = {}
        self._load()

    def _load(self) -> None:
        self._saved = {}
        self.problem = None
        try:
            tables = _read_tables(self.path)
        except ParlourError as error:
            self.problem = printable(f"{self.path}: {error}")
            return
        for game, mixes in tables.items():
            for name, written in mixes.items():
                try:
                    rules = _read_rules(game, written)
                    self._saved.setdefault(game, {})[_checked_name(GAMES[game], name)] = rules
                except ParlourError as error:
                    self.problem = printable(f"{self.path}: in {quoted(name)}, {error}")

    def presets(self, game: Game) -> dict[str, Preset]:
        """The game's own presets, then the family's mixes under their names."""
        saved = self._saved.get(game.name, {})
        own = {name: _as_preset(game, name, rules) for name, rules in saved.items()}
        return {**game.presets, **own}

    def named(self, game: Game, typed: str) -> Preset:
        """The preset or mix with that name or title. Raises a ParlourError if there is none."""
        presets = self.presets(game)
        name = _find(presets, typed)
        if name is None:
            message = unknown("preset", typed, presets)
            raise ParlourError(f"{message}. See {self.problem}" if self.problem else message)
        return presets[name]

    def matching(self, game: Game, chosen: Mapping[str, Any], players: int) -> str | None:
        """The name of the preset or mix that comes to the same rules."""
        usual = game.rules_for({}, players).model_dump()
        for name, preset in self.presets(game).items():
            if {**usual, **preset.sets(players)} == {**usual, **chosen}:
                return name
        return None

    def checked(self, game: Game, name: str) -> str:
        """The name as it would be saved. Raises a ParlourError if it cannot be used."""
        is_full = len(self._saved.get(game.name, {})) >= _MOST_MIXES
        if is_full and not _find(self.presets(game), name):
            raise ParlourError(
                f"there is room for {_MOST_MIXES} mixes of {game.title}; forget one first"
            )
        return _checked_name(game, name)

    def save(
        self, game: Game, name: str, rules: Mapping[str, Any] | None, mode: int = 0o666
    ) -> None:
        """Replaces any mix of that name, or with no rules forgets it. Raises a ParlourError."""
        try:
            with editing(self.path):
                self._load()  # Another running copy may have saved a mix since.
                self._rewrite(game, self.checked(game, name), rules, mode)
        except OSError as error:
            raise ParlourError(f"The rules could not be saved: {cause(error)}.") from None
        self._load()

    def _rewrite(self, game: Game, name: str, rules: Mapping[str, Any] | None, mode: int) -> None:
        from tomlkit.exceptions import TOMLKitError  # Slow to import, and needed only to save.

        from parlour.store.preferences.mix_edits import with_mix, without_mix

        expected = self._tables_to_change(game, name)
        mixes = expected.setdefault(game.name, {})
        text = toml_text(self.path) if self.path.exists() else f"version = {_VERSION}\n"
        try:
            for old in _same_names(mixes, name):
                del mixes[old]
                if rules is None or old != name:
                    text = without_mix(text, game.name, old)
            if rules is not None:
                mixes[name] = dict(rules)
                text = with_mix(text, game.name, name, rules)
            replace_checked(self.path, text, lambda draft: _check_draft(draft, expected), mode=mode)
        except (ParlourError, TOMLKitError, ValueError) as error:
            raise ParlourError(
                f"Not saved, because {self.path.name} could not have been read again: {error}."
            ) from None

    def _tables_to_change(self, game: Game, name: str) -> MixTables:
        """What the file holds. Raises a ParlourError if the file, or that mix, has a fault."""
        where = ""
        try:
            tables = _read_tables(self.path)
            mixes = tables.get(game.name, {})
            for old in _same_names(mixes, name):
                where = f"in {quoted(old)}, "
                _read_rules(game.name, mixes[old])
        except ParlourError as error:
            raise ParlourError(
                f"Not saved, because {self.path.name} needs mending first: {where}{error}."
            ) from None
        return tables


def _read_tables(path: Path) -> MixTables:
    try:
        tables = read_toml(path) if path.exists() else {}
    except OSError as error:
        raise ParlourError(cause(error)) from None
    version = tables.pop("version", _VERSION)
    if str(version) != str(_VERSION):
        raise ParlourError(
            f"this is version {quoted(version)}, and this Parlour reads version {_VERSION}"
        )
    for game, mixes in tables.items():
        if not isinstance(mixes, dict) or not all(isinstance(mix, dict) for mix in mixes.values()):
            raise ParlourError(
                f'the rules under {quoted(game)} need a heading such as [GAME."Our rules"]'
            )
    return tables


def _read_rules(game: str, written: Json) -> Json:
    if game not in GAMES:
        raise ParlourError(unknown("game", game, GAMES))
    read_setting = GAMES[game].engine.house_rules.read_setting
    return dict(read_setting(f"{rule}={value}") for rule, value in written.items())


def _check_draft(draft: Path, expected: MixTables) -> None:
    if _comparable(_read_tables(draft)) != _comparable(expected):
        raise ParlourError('write each mix under a heading such as [GAME."Our rules"]')


def _comparable(tables: MixTables) -> dict[tuple[str, str], Json]:
    """Each mix by its game and name, with the names of its rules spelt in one way."""
    return {
        (game, name): {rule_name(key): value for key, value in rules.items()}
        for game, mixes in tables.items()
        for name, rules in mixes.items()
    }


def _as_preset(game: Game, name: str, rules: Json) -> Preset:
    described = game.engine.house_rules.described()
    about = " ".join(f"{described[rule].answer(value)}." for rule, value in rules.items())
    return Preset(name, about or "The sheet's rules.", lambda players: rules)


def _spelling(name: str) -> str:
    """The name without what people vary in typing it: case, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = [
        letter for letter in folded if not unicodedata.category(letter).startswith(("P", "Z"))
    ]
    return "".join(letters) or folded


def _same_names(mixes: Mapping[str, Json], name: str) -> list[str]:
    return [other for other in mixes if _spelling(other) == _spelling(name)]


def _find(presets: Mapping[str, Preset], typed: str) -> str | None:
    wanted = _spelling(typed)
    for name, preset in presets.items():
        if wanted in (_spelling(name), _spelling(preset.title)):
            return name
    return None


def _checked_name(game: Game, name: str) -> str:
    if _find(game.presets, name):
        raise ParlourError(
            f"the name {quoted(name)} belongs to a preset of {game.title}; choose another"
        )
    try:
        return checked_name(name)
    except ValueError as error:
        raise ParlourError(str(error)) from None
