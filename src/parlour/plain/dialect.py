"""What plain mode needs from each game."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from parlour.core.cards import in_words
from parlour.core.engine import Action
from parlour.core.manifest import Game
from parlour.core.voice import Voice

Describe = Callable[[Any, Voice], list[str]]
"""Of a view."""


class Dialect(NamedTuple):
    commands: Mapping[str, str]
    """How each is typed, and what it does."""
    read: Callable[[str, str, Any], Action | None]
    """From a verb, the words after it and the view. None if the verb is not this game's; may raise a Refusal."""
    table: Describe
    """All that is face up."""
    prompt: Describe
    """What the player to act needs to know, and to do."""
    inspection: Describe
    """What is shown when a round ends, besides the hands."""


def dialect_of(game: Game) -> Dialect:
    dialect: Dialect = resolve_name(game.parts.dialect)
    return dialect


def spoken(names: Sequence[str], you: int | None) -> Voice:
    return Voice(names, you, card=in_words, separator=", ")
