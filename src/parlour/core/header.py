"""The first line of a log: who plays what, by which rules, over which shuffle."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.manifest import Game
from parlour.core.text import quoted
from parlour.core.validation import Name, SafeText, Strict, validated

FORMAT, VERSION = "parlour", 1
MAX_SEED = 256


def _seed_text(seed: object) -> object:
    text = str(seed) if type(seed) is int else seed
    if isinstance(text, str) and len(text) > MAX_SEED:
        raise ValueError(f"is longer than {MAX_SEED} characters")
    return text


class _Open(Strict):
    """Keeps the keys that it does not know."""

    model_config = ConfigDict(extra="allow")


class Seat(_Open):
    name: Name
    bot: SafeText | None = None
    guest: SafeText | None = None


class Origin(_Open):
    kind: SafeText
    id: SafeText | None = None
    step: int | None = None


class Header(_Open):
    format: str = FORMAT
    version: int = VERSION
    game: str
    seed: Annotated[SafeText, BeforeValidator(_seed_text)]
    seats: list[Seat]
    rules: Json = Field(default_factory=dict)
    created: SafeText | None = None
    id: SafeText | None = None
    origin: Origin | None = None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def identity(self) -> str:
        """The same for every copy of a match."""
        return self.id or repr((self.game, self.seed, self.created, self.names))

    def line(self) -> Json:
        return self.model_dump(exclude_none=True)


def read_header(line: object) -> Header:
    """The header on a log's first line, or a ParlourError."""
    if not isinstance(line, dict) or line.get("format") != FORMAT:
        raise ParlourError(
            'this is JSON, but not a Parlour log: its first line has no "format":"parlour"'
        )
    version = line.get("version")
    if type(version) is int and version > VERSION:
        raise ParlourError(
            f"this log is version {quoted(version)}, from a newer Parlour; this one reads version 1"
        )
    if type(version) is not int or version != VERSION:
        wrong = f"unknown version {quoted(version)}; it should be the whole number {VERSION}"
        raise ParlourError('"version" is missing' if version is None else wrong)
    return validated(Header, line)


def new_header(
    game: Game,
    seats: Sequence[Seat],
    rules: Mapping[str, Any] | None = None,
    seed: str | None = None,
    origin: Origin | None = None,
) -> Header:
    return read_header(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": game.name,
            "seed": secrets.token_hex(16) if seed is None else seed,
            "seats": list(seats),
            "rules": game.rules_for(rules or {}, len(seats)).written(),
            "created": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "id": secrets.token_hex(8),
            "origin": origin,
        }
    )
