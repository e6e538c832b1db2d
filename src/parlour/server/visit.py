"""A guest who is logged in, and the places where one can be."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from parlour.server.guests import login_of


class Place(Protocol):
    def enter(self, visit: "Visit") -> None:
        """Takes over from an earlier visit of the same guest. Raises a Refusal."""

    def leave(self, visit: "Visit") -> None: ...


@dataclass(eq=False)
class Visit:
    name: str
    pause: Callable[[], float]
    """How long this guest likes a bot to take."""
    end: Callable[[str], None]
    """Closes the connection with a last word."""
    place: Place | None = None
    """None in the lobby."""

    def __post_init__(self) -> None:
        self.login = login_of(self.name)
