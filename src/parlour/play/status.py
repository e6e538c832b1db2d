"""What is happening at a table, for one person: the types, and the sentences that say it.

Every front end shows a `TableStatus`, and none works one out for itself.
"""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from parlour.core.voice import Voice
from parlour.play.offers import OfferKind
from parlour.play.table import SERVER_NOT_SAVED, Table

BOTS_FAILED = "The bots stopped on a fault. Leave the table and come back to try again."


class Situation(Enum):
    MY_MOVE = auto()
    """The game's own prompt says what to do."""
    ROUND_OVER = auto()
    """This person has a round's summary to read, and the next deal waits for them."""
    WAITING_TO_DEAL = auto()
    """The round is over, and the next deal waits for others who are at the table."""
    BOT_MOVING = auto()
    WAITING = auto()
    """It is the turn of someone who is at the table and playing."""
    HELD_UP = auto()
    """The table waits for someone who is idle, or is not at it."""
    STOOD_IN = auto()
    """A bot is playing this person's seat, although they are here."""
    DESERTED = auto()
    """This person is watching, and every player has left."""
    NOT_SAVED = auto()
    BOTS_FAILED = auto()
    OVER = auto()


class Tone(Enum):
    PLAIN = auto()
    CALLING = auto()
    """It asks something of the person."""
    BAD = auto()


class SeatState(StrEnum):
    """Why a person is not playing their seat just now. Each value is the word to tag it with."""

    IDLE = "idle"
    IN_LOBBY = "in lobby"
    ELSEWHERE = "busy"
    AWAY = "away"
    INVITED = "invited"
    STAND_IN = "stand-in"


class NoticeKind(Enum):
    QUESTION = auto()
    """AGREE and DECLINE answer it."""
    RUNG = auto()
    """Somebody has nudged this person. The front end rings its bell once for each new notice."""
    PENDING = auto()
    """Something has been asked that others have still to answer."""
    NOT_SAVED = auto()


class Notice(NamedTuple):
    """Something that holds alongside the situation, such as a question from another person."""

    kind: NoticeKind
    sentence: str
    tone: Tone = Tone.CALLING
    at: float = 0
    """Tells one ring of the bell from the next."""


class TableStatus(NamedTuple):
    situation: Situation
    sentence: str
    """Such as "Ben is away." It names no key and no command."""
    advice: str = ""
    """A second sentence, such as "All is saved, so you can hang up." """
    suggestion: OfferKind | None = None
    """The offer to point out. The front end adds its own key or command."""
    tone: Tone = Tone.PLAIN
    awaited: tuple[int, ...] = ()
    """The seats of the people that the table waits for."""
    seats: Mapping[int, SeatState] = MappingProxyType({})
    notices: tuple[Notice, ...] = ()
    """The most urgent first."""


_SEAT_SENTENCES = {
    SeatState.IDLE: "{} is idle.",
    SeatState.IN_LOBBY: "{} is in the lobby.",
    SeatState.ELSEWHERE: "{} is at another match.",
    SeatState.AWAY: "{} is away.",
    SeatState.INVITED: "{} has not answered the invitation yet.",
    SeatState.STAND_IN: "A bot is standing in for {}.",
}


def seat_sentence(name: str, state: SeatState) -> str:
    return _SEAT_SENTENCES[state].format(name)


def trouble_or_end(table: Table) -> TableStatus | None:
    """The status, if it is one that is the same for everyone at the table."""
    if table.trouble:
        sentence = SERVER_NOT_SAVED if table.is_served else str(table.trouble)
        return TableStatus(Situation.NOT_SAVED, sentence, tone=Tone.BAD)
    if table.has_failed:
        return TableStatus(Situation.BOTS_FAILED, BOTS_FAILED, tone=Tone.BAD)
    if table.match.is_over:
        return TableStatus(Situation.OVER, "The match is over.")
    return None


def round_over() -> TableStatus:
    return TableStatus(Situation.ROUND_OVER, "The round is over.", suggestion=OfferKind.DEAL)


def own_table_status(table: Table, voice: Voice) -> TableStatus:
    """The status at a table whose people all share one keyboard."""
    if status := trouble_or_end(table):
        return status
    seat = table.match.state.to_act
    if seat is None:
        if table.match.people:
            return round_over()
        return TableStatus(Situation.WAITING_TO_DEAL, "Dealing…")
    sentence = f"It is {voice.whose(seat)} turn."
    if table.is_bots_turn:
        return TableStatus(Situation.BOT_MOVING, sentence)
    return TableStatus(Situation.MY_MOVE, sentence, awaited=(seat,))
