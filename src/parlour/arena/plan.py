"""Who plays, and the header of each match. The same plan always gives the same logs."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from parlour.core.engine import Json
from parlour.core.errors import ParlourError, unknown
from parlour.core.header import Header, Seat, new_header
from parlour.core.manifest import LEVELS
from parlour.core.text import quoted
from parlour.games import game_named

EXTERNAL = "external"
_EXEC = "exec:"
_ESCAPE = "" if os.name == "nt" else "\\"
"""On Windows a backslash is part of a path."""
_ESCAPED = r"\\.|" if _ESCAPE else ""
# A comma that is quoted or escaped belongs to a command.
_ENTRY = re.compile(rf"""((?:{_ESCAPED}'[^']*'|"(?:{_ESCAPED}[^"])*+"|[^,])*)(?:,|$)""", re.DOTALL)


@dataclass(frozen=True)
class Entrant:
    name: str
    """As it was typed."""
    label: str
    """What the log calls its seat: a level, or EXTERNAL."""
    command: tuple[str, ...] = ()
    """The words that start an outside bot."""


def read_entrants(text: str) -> list[Entrant]:
    """The entrants that a value of --bots names."""
    return [_entrant(entry.strip()) for entry in _ENTRY.findall(text) if entry.strip()]


def _entrant(entry: str) -> Entrant:
    if entry.startswith(_EXEC):
        return Entrant(entry, EXTERNAL, _command(entry))
    level = entry.lower().removeprefix("bot:")
    if level not in LEVELS:
        raise ParlourError(unknown("bot", entry, [*LEVELS, f"{_EXEC}COMMAND"]))
    return Entrant(level, level)


def _command(entry: str) -> tuple[str, ...]:
    words = shlex.shlex(entry.removeprefix(_EXEC), posix=True)
    words.whitespace_split = True
    words.commenters = ""
    words.escape = _ESCAPE
    name = quoted(entry, 200)
    try:
        command = tuple(os.path.expanduser(word) for word in words)
    except ValueError as error:
        raise ParlourError(f"cannot split {name} into words: {str(error).lower()}") from None
    if not command:
        raise ParlourError(f"{_EXEC} needs a command after it")
    if shutil.which(command[0]) is None:
        reason = "there is no such program, or it may not be run"
        raise ParlourError(f"the bot {name} cannot start: {reason}")
    return command


@dataclass(frozen=True)
class Plan:
    """The matches of one run, counted from 0.

    They come in sets that share a seed, and that give every entrant every seat.
    """

    game: str
    entrants: tuple[Entrant, ...]
    rules: Json
    seed: str
    matches: int
    out: Path | None = None

    def set_of(self, number: int) -> int:
        return number // len(self.entrants)

    def seating(self, number: int) -> list[int]:
        """The entrant in each seat."""
        size = len(self.entrants)
        return [(seat + number) % size for seat in range(size)]

    def header(self, number: int) -> Header:
        labels = [entrant.label for entrant in self.entrants]
        seats = [Seat(name=f"{labels[at]} {at + 1}", bot=labels[at]) for at in self.seating(number)]
        seed = f"{self.seed}-{self.set_of(number) + 1}"
        header = new_header(game_named(self.game), seats, self.rules, seed)
        identity = repr((self.game, self.entrants, header.rules, self.seed, number))
        return header.model_copy(update={"id": sha256(identity.encode()).hexdigest()[:16]})

    def log_path(self, number: int) -> Path | None:
        digits = max(len(str(self.matches)), 4)
        return None if self.out is None else self.out / f"{self.game}-{number + 1:0{digits}}.jsonl"
