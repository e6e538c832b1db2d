"""The first line of a log: who plays what, by which rules, over which shuffle."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from parlour.errors import ParlourError
from parlour.game import AnyGame, Json
from parlour.games import game_named
from parlour.house_rules import HouseRules
from parlour.text import quoted
from parlour.validation import Name, SafeText, Strict, validated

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

    def line(self) -> Json:
        return self.model_dump(exclude_none=True)


def check_players(game: AnyGame, players: int) -> None:
    if players not in game.players:
        raise ParlourError(f"{game.title} is for {game.players[0]} to {game.players[-1]} players, not {players}")


def rules_of(header: Header) -> HouseRules:
    game = game_named(header.game)
    check_players(game, len(header.seats))
    return game.house_rules.for_table(header.rules, len(header.seats))


def read_header(line: object) -> Header:
    """The header on a log's first line, with every rule spelt out, or a ParlourError."""
    if not isinstance(line, dict) or line.get("format") != FORMAT:
        raise ParlourError('this is JSON, but not a Parlour log: its first line has no "format":"parlour"')
    version = line.get("version")
    if type(version) is int and version > VERSION:
        raise ParlourError(f"this log is version {quoted(version)}, from a newer Parlour; this one reads version 1")
    if type(version) is not int or version != VERSION:
        wrong = f"unknown version {quoted(version)}; it should be the whole number {VERSION}"
        raise ParlourError('"version" is missing' if version is None else wrong)
    header = validated(Header, line)
    return header.model_copy(update={"rules": rules_of(header).model_dump()})


def new_header(
    game: str,
    seats: Sequence[Seat],
    rules: Mapping[str, Any] | None = None,
    seed: str | None = None,
    origin: Origin | None = None,
) -> Header:
    return read_header(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": game,
            "seed": secrets.token_hex(16) if seed is None else seed,
            "seats": list(seats),
            "rules": dict(rules or {}),
            "created": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "id": secrets.token_hex(8),
            "origin": origin,
        }
    )
