"""What was chosen for the last new game. It is only a convenience, so a bad file is ignored."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field

from parlour.core.errors import ParlourError
from parlour.core.validation import SafeText, Strict
from parlour.store.files import read_text, write_whole


class TableChoices(Strict):
    players: list[SafeText]
    """As `--players` takes them."""
    rules: dict[str, bool | int | str]
    """Only those that the player changed."""


class LastGame(Strict):
    game: str | None = None
    tables: dict[str, TableChoices] = Field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(read_text(path))
        except (ParlourError, ValueError):
            return cls()

    def save(self, path: Path) -> None:
        with suppress(OSError):
            write_whole(path, self.model_dump_json().encode(), replace=True, mode=0o600)
