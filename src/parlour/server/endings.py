"""The reasons for which a guest's connection closes, and what the guest is told."""

from typing import Literal, NamedTuple

Cause = Literal[
    "done",  # The guest left, or a command has been answered.
    "taken over",  # A newer connection of the same guest has their seat.
    "uninvited",  # Their password, key or link is wrong, or no longer holds.
    "refused",  # A limit, or a request that is not offered.
    "stopping",
    "dropped",
    "fault",
]


class Ending(NamedTuple):
    cause: Cause
    reason: str
    """For the guest, and for the host's journal."""
    advice: str = ""
    """For the guest alone."""

    @property
    def words(self) -> str:
        return f"{self.reason} {self.advice}".strip()


_COME_BACK = "Your matches are saved. Log in again to go on."

GOODBYE = Ending("done", "Goodbye.", _COME_BACK)
WITHDRAWN = Ending("uninvited", "Your invitation has been withdrawn.")
REPLACED = Ending("uninvited", "Your invitation has been replaced.", "Log in with the new one.")
WRONG_LINK = Ending("uninvited", "This link does not work.", "Ask the host for a new one.")
HOST_IS_HERE = Ending(
    "refused",
    "Your seats are being played at the computer that is hosting.",
    "Play there, or run parlour serve in place of parlour host.",
)
FLOODED = Ending(
    "refused",
    "That was far more input than a keyboard makes, so the connection is closed.",
    _COME_BACK,
)
SERVER_STOPPING = Ending(
    "stopping", "The server is stopping.", "Your matches are saved, and go on when it is back."
)
EVENING_OVER = Ending(
    "stopping", "The host has ended the evening.", "Your matches are saved for next time."
)
BROWSERS_OFF = Ending(
    "stopping", "The host has turned browser links off.", "Your matches are saved."
)
DROPPED = Ending("dropped", "The connection dropped.")
FELL_BEHIND = Ending("dropped", "Your connection fell too far behind.", _COME_BACK)
FAULT = Ending("fault", "Sorry: Parlour stopped on a fault of its own.", _COME_BACK)


class TurnedAway(Exception):
    """A connection may not come in."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.words)
        self.ending = ending


class Flood(Exception):
    """More input than any keyboard makes."""
