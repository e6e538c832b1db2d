"""A person who is connected to the venue, the places where they can be, and the talk there."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from parlour.store.talk import Said

HOST = "@host"
"""The login of whoever hosts from their own keyboard. No guest's name can be this."""
LONGEST_REMARK = 120
CHEERS = ("★ Hooray!", "♥ Well played!", "☺ Ha ha!", "☹ Oh no!", "✓ Thank you!", "▶ Your turn!")


class Place(Protocol):
    """A table that is filling, or one at which a match is played."""

    @property
    def talk(self) -> deque[Said]: ...

    def enter(self, visitor: "Visitor") -> None:
        """Lets a visitor in, in place of any earlier connection of theirs. Raises a Refusal."""

    def leave(self, visitor: "Visitor") -> None: ...

    def touch(self, visitor: "Visitor") -> None:
        """Records that the visitor has pressed a key."""


@dataclass(eq=False)
class Visitor:
    login: str
    name: str
    """As the others see it."""
    pause: Callable[[], float]
    """How many seconds they like a bot to take."""
    end: Callable[[str], None] = lambda last_word: None
    """Closes the connection, with a last message."""
    place: Place | None = None
    """None in the lobby, and in matches of their own."""
    is_busy: bool = False
    """Whether they are at a match of their own."""
    touched_at: float = field(default_factory=time.monotonic)
    """When they last pressed a key."""
    messages: list[str] = field(default_factory=list)
    """Sentences that their front end has still to show."""

    def take_messages(self) -> list[str]:
        """Returns the messages and forgets them. Call it whenever the venue announces a change."""
        taken = self.messages
        self.messages = []
        return taken


def add_remark(talk: deque[Said], text: str, speaker: Visitor | None = None) -> None:
    """Adds a line to the talk. With no speaker, it is Parlour's own report."""
    talk.append(
        Said(
            number=talk[-1].number + 1 if talk else 1,
            at=round(time.time(), 3),
            login=speaker.login if speaker else "",
            name=speaker.name if speaker else "",
            text=text,
        )
    )
