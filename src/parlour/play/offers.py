"""The things that a person can do at a table, other than play cards."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class OfferKind(StrEnum):
    """Each value is the command that line mode takes for it."""

    AGREE = "agree"
    DECLINE = "decline"
    DEAL = "deal"
    NEXT_MATCH = "next"
    NUDGE = "nudge"
    STAND_IN = "stand-in"
    STOP_STAND_IN = "wait"
    TAKE_SEAT_BACK = "join"
    ASK_FOR_SEAT = "sit"
    ALLOW_STAND_IN = "allow"
    FORBID_STAND_IN = "forbid"
    PLAY_BY_TURNS = "by-turns"
    FINISH = "finish"
    PLAY_ON = "play-on"
    GIVE_UP = "give-up"
    REMATCH = "again"
    ANOTHER_GAME = "another"
    SAME_DEALS = "same"
    REPLAY = "replay"
    REVIEW = "review"
    RECAP = "recap"
    NOTE = "note"
    TALK = "talk"
    FAIR_PLAY = "fair"
    LEAVE = "leave"


class Confirmation(NamedTuple):
    """A question that a front end asks before it performs an offer. The default answer is no."""

    heading: str
    message: str
    yes: str
    no: str


class TableOffer(NamedTuple):
    kind: OfferKind
    title: str
    """As a menu shows it, such as "Let a bot stand in for Ben"."""
    run: Callable[[], str | None] | None = None
    """Does it, and may return a sentence to show. Call `Participant.perform`, and not this.

    None for an offer that opens something of the front end's own, such as a replay.
    """
    seat: int | None = None
    """The seat that it concerns, where several offers can be of one kind."""
    confirmation: Confirmation | None = None

    @property
    def needs_front_end(self) -> bool:
        return self.run is None
