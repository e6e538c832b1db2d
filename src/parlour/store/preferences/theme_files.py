"""The format of a theme file, and the leniencies that a deck file shares with it."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, field_validator
from pydantic.color import COLORS_BY_NAME

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import quoted
from parlour.core.validation import M, Name, Strict, validated
from parlour.store.preferences.theme import ROLES, TERMINAL_COLOURS, Theme
from parlour.store.preferences.toml_file import read_toml, toml_text

_UNQUOTED = re.compile(r"""^[\w -]+= *([^\s\d"'\[{].*)""", re.MULTILINE)
_SPELLINGS = {
    **dict.fromkeys(("colors", "color", "colour"), "colours"),
    "card": "cards",
    "odd_one": "old_maid",
    "oldmaid": "old_maid",
}


def _plain(word: str) -> str:
    return re.sub("[ -]", "_", word.strip().lower())


def _respelt(table: dict[str, Any]) -> dict[str, Any]:
    """With keys as the format spells them, whatever their case and however colour is spelt."""
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = _SPELLINGS.get(_plain(written), _plain(written))
        if key in found:
            raise ParlourError(f"{quoted(written)} repeats {quoted(key)}; keep one of them")
        found[key] = _respelt(value) if isinstance(value, dict) else value
    return found


def _checked_colour(text: str) -> str:
    """The colour as `#rrggbb`, or as the name of one of the terminal's own."""
    colour = _plain(text)
    if re.fullmatch("#?[0-9a-f]{6}", colour):
        return "#" + colour.removeprefix("#")
    if re.fullmatch("#?[0-9a-f]{3}", colour):
        return "#" + "".join(digit * 2 for digit in colour.removeprefix("#"))
    if colour in TERMINAL_COLOURS:
        return colour
    if channels := COLORS_BY_NAME.get(colour.replace("_", "")):
        return "#" + bytes(channels).hex()
    raise ValueError(
        f'{quoted(text)} is not a colour; write one like "pink", "light blue" or "#1a5c3a"'
    )


Colour = Annotated[str, AfterValidator(_checked_colour)]


class _ThemeFile(Strict):
    title: Name | None = None
    colours: dict[str, Colour]

    @field_validator("colours")
    @classmethod
    def _known_roles(cls, colours: dict[str, str]) -> dict[str, str]:
        for role in colours:
            if role not in ROLES:
                raise ValueError(unknown("role", role, ROLES))
        return colours


def read_table(path: Path) -> dict[str, Any]:
    """Reads TOML, and explains the likeliest slip: `table = #402040` without its quotes."""
    try:
        return read_toml(path)
    except ParlourError as error:
        if bare := _UNQUOTED.search(toml_text(path)):
            raise ParlourError(f"{error}; write {quoted(bare[1])} with its double quotes") from None
        raise


def read_fields(model: type[M], table: dict[str, Any]) -> M:
    """The table as a model. A misspelt key is named first, since it causes a missing one."""
    table = _respelt(table)
    fields = [field.alias or name for name, field in model.model_fields.items()]
    for key in table:
        if key in fields:
            continue
        if key in ROLES and "colours" in fields:
            raise ParlourError(f"{quoted(key)} belongs under the line [colours]")
        raise ParlourError(unknown("field", key, fields))
    return validated(model, table, "field")


def read_theme(name: str, path: Path, defaults: Theme) -> Theme:
    file = read_fields(_ThemeFile, read_table(path))
    return Theme(name, file.title or name, {**defaults.colours, **file.colours})
