"""A family's own mixes of house rules, saved by name in `house-rules.toml`."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parlour.core.engine import Json
from parlour.core.errors import ParlourError, unknown
from parlour.core.manifest import Game, Preset
from parlour.core.text import printable, quoted
from parlour.core.validation import checked_name
from parlour.games import GAMES
from parlour.store.files import cause, write_whole
from parlour.store.preferences.toml_file import read_toml, toml_text

FILE_NAME = "house-rules.toml"
_VERSION = 1
_MOST_MIXES = 30


def _spelling(name: str) -> str:
    """Without what people vary in typing a name: case, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return (
        "".join(letter for letter in folded if unicodedata.category(letter)[0] not in "PZ")
        or folded
    )


class Mixes:
    """Whatever in the file does not read is left out and told in `problem`, and is never overwritten."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        self._saved: dict[tuple[str, str], Json] = {}
        self._load()

    def _read(self) -> Json:
        try:
            tables = read_toml(self.path) if self.path.exists() else {}
        except OSError as error:
            raise ParlourError(cause(error)) from None
        if str(version := tables.pop("version", _VERSION)) != str(_VERSION):
            raise ParlourError(
                f"this is version {quoted(version)}, and this Parlour reads version {_VERSION}"
            )
        for game, mixes in tables.items():
            if not isinstance(mixes, dict) or not all(
                isinstance(mix, dict) for mix in mixes.values()
            ):
                raise ParlourError(
                    f'the rules under {quoted(game)} need a heading such as [GAME."Our rules"]'
                )
        return tables

    def _load(self) -> None:
        self._saved, self.problem = {}, None
        try:
            tables = self._read()
        except ParlourError as error:
            tables, self.problem = {}, printable(f"{self.path}: {error}")
        for game, mixes in tables.items():
            for name, rules in mixes.items():
                try:
                    if game not in GAMES:
                        raise ParlourError(unknown("game", game, GAMES))
                    settings = (f"{rule}={value}" for rule, value in rules.items())
                    read = dict(map(GAMES[game].engine.house_rules.read_setting, settings))
                    self._saved[game, _checked(GAMES[game], name)] = read
                except ParlourError as error:
                    self.problem = printable(f"{self.path}: in {quoted(name)}, {error}")

    def presets(self, game: Game) -> dict[str, Preset]:
        """The game's own, then the family's under their names."""
        own = {
            name: _preset(game, name, rules)
            for (of, name), rules in self._saved.items()
            if of == game.name
        }
        return {**game.presets, **own}

    def named(self, game: Game, typed: str) -> Preset:
        """By its name or its title, or a ParlourError."""
        presets = self.presets(game)
        if (name := _find(presets, typed)) is None:
            raise ParlourError(
                unknown("preset", typed, presets)
                + (f". See {self.problem}" if self.problem else "")
            )
        return presets[name]

    def matching(self, game: Game, chosen: Mapping[str, Any], players: int) -> str | None:
        """The name of the preset that comes to the same rules."""
        usual = game.rules_for({}, players).model_dump()
        presets = self.presets(game).items()
        return next(
            (
                name
                for name, one in presets
                if {**usual, **one.sets(players)} == {**usual, **chosen}
            ),
            None,
        )

    def checked(self, game: Game, name: str) -> str:
        """The name as it would be saved, or a ParlourError."""
        if len(self.presets(game)) >= len(game.presets) + _MOST_MIXES and not _find(
            self.presets(game), name
        ):
            raise ParlourError(
                f"there is room for {_MOST_MIXES} mixes of {game.title}; forget one first"
            )
        return _checked(game, name)

    def save(
        self, game: Game, name: str, rules: Mapping[str, Any] | None, mode: int = 0o666
    ) -> None:
        """Replaces any mix of that name, or with no rules forgets it. Raises a ParlourError."""
        import tomlkit  # Slow to import, and only needed to keep the family's comments.

        name = self.checked(game, name)
        try:
            self._read()
            document = tomlkit.parse(
                toml_text(self.path) if self.path.exists() else f"version = {_VERSION}\n"
            )
            mixes = document.setdefault(game.name, tomlkit.table(is_super_table=True))
            for old in [old for old in mixes if _spelling(old) == _spelling(name)]:
                del mixes[old]
            if rules is not None:
                mixes[name] = dict(rules)
            write_whole(self.path, tomlkit.dumps(document).encode(), replace=True, mode=mode)
        except ParlourError as error:
            raise ParlourError(
                f"Not saved, because {self.path.name} needs mending first: {error}."
            ) from None
        except OSError as error:
            raise ParlourError(f"The rules could not be saved: {cause(error)}.") from None
        self._load()


def _preset(game: Game, name: str, rules: Json) -> Preset:
    described = game.engine.house_rules.described()
    about = " ".join(f"{described[rule].answer(value)}." for rule, value in rules.items())
    return Preset(name, about or "The sheet's rules.", lambda players: rules)


def _find(presets: Mapping[str, Preset], typed: str) -> str | None:
    wanted = _spelling(typed)
    return next(
        (
            name
            for name, one in presets.items()
            if wanted in (_spelling(name), _spelling(one.title))
        ),
        None,
    )


def _checked(game: Game, name: str) -> str:
    if _find(game.presets, name):
        raise ParlourError(
            f"the name {quoted(name)} belongs to a preset of {game.title}; choose another"
        )
    try:
        return checked_name(name)
    except ValueError as error:
        raise ParlourError(str(error)) from None
