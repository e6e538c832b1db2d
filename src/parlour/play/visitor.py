"""Someone who is in the house, the places where they can be, and what is said there."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple, Protocol

HOST = "@host"
"""The login of whoever hosts from their own keyboard. No guest's name can be this."""
LONGEST_REMARK = 120
CHEERS = ("★ Hooray!", "♥ Well played!", "☺ Ha ha!", "☹ Oh no!", "✓ Thank you!", "▶ Your turn!")


class Said(NamedTuple):
    at: float
    login: str
    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def new_talk() -> deque[Said]:
    """Talk is kept in memory alone, and only the latest of it."""
    return deque(maxlen=50)


class Place(Protocol):
    talk: deque[Said]

    def enter(self, visitor: "Visitor") -> None:
        """Takes over from an earlier visit of the same guest. Raises a Refusal."""

    def leave(self, visitor: "Visitor") -> None: ...

    def touch(self, visitor: "Visitor") -> None:
        """The guest has pressed a key."""


@dataclass(eq=False)
class Visitor:
    login: str
    name: str
    """As the others see it."""
    pause: Callable[[], float]
    """How long they like a bot to take."""
    end: Callable[[str], None] = lambda last_word: None
    """Closes the connection."""
    place: Place | None = None
    """None in the lobby, and in matches of their own."""
    is_busy: bool = False
    """At a match of their own."""
    touched_at: float = field(default_factory=monotonic)
    """When they last pressed a key."""
