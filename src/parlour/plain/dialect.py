"""What plain mode needs from each game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.cards import in_words
from parlour.game import Action
from parlour.voice import Voice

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


def spoken(names: Sequence[str], you: int | None) -> Voice:
    return Voice(names, you, card=in_words, separator=", ")
