"""The question, if any, that waits for a guest's yes or no, and the notices that reach them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from parlour.core.text import listed
from parlour.play import new_tables
from parlour.play.account import Presence
from parlour.play.seat_changes import accept_invitation, answer_latecomer, decline_invitation
from parlour.play.shared_table import SharedTable
from parlour.play.status import Notice, NoticeKind, Tone


class Question(NamedTuple):
    sentence: str
    yes: str
    """The title of the answer, as a menu shows it."""
    no: str
    agree: Callable[[], None]
    decline: Callable[[], None]


def question_for(presence: Presence) -> Question | None:
    """The most pressing question for a guest, wherever they are."""
    venue = presence.venue
    visitor = presence.visitor
    if gathering := new_tables.invitation_for(venue, visitor):
        inviter = gathering.guests[0].name
        return Question(
            f"{inviter} invites you to {gathering.game.title}.",
            f"Join {inviter}",
            "Sit this one out",
            partial(new_tables.answer_gathering, venue, visitor, agreed=True),
            partial(new_tables.answer_gathering, venue, visitor, agreed=False),
        )

    table = visitor.place
    if not isinstance(table, SharedTable) or table.is_over or visitor.login not in table.owners:
        return None
    seat = table.owners[visitor.login]
    if invited_by := table.notes_of(seat).invited_by:
        return Question(
            f"{invited_by} invites you to play by turns.",
            "Accept the invitation",
            "Decline the invitation",
            partial(accept_invitation, venue, visitor, table),
            partial(decline_invitation, venue, visitor, table),
        )
    if table.request and seat not in table.request.agreed:
        name = table.request.visitor.name
        return Question(
            f"{name} would like {table.name(table.request.seat)}'s seat.",
            f"Let {name} join",
            "Say no, not this match",
            partial(answer_latecomer, visitor, table, agreed=True),
            partial(answer_latecomer, visitor, table, agreed=False),
        )
    if seat in table.undecided:
        return _question_of_finishing(table, seat)
    return None


def when_to_finish(table: SharedTable) -> str:
    return "here" if table.summary.to_act is None else "after this round"


def _question_of_finishing(table: SharedTable, seat: int) -> Question:
    when = when_to_finish(table)
    return Question(
        f"{listed(map(table.name, table.finishers))} would like to finish {when}.",
        f"Agree to finish {when}",
        "Say no, and play on",
        partial(table.set_wish_to_finish, seat, wanted=True),
        partial(table.set_wish_to_finish, seat, wanted=False),
    )


def notices_for(presence: Presence) -> list[Notice]:
    """What a guest should be told wherever they are, the lobby included. The most urgent first."""
    visitor = presence.visitor
    notices = []
    for table in presence.venue.tables_of(visitor):
        nudge = table.nudges.get(table.owners[visitor.login])
        if nudge:
            where = "" if table is visitor.place else f" at {table.summary.title}"
            sentence = f"{nudge.by} is ringing for you{where}!"
            notices.append(Notice(NoticeKind.RUNG, sentence, at=nudge.at))
    if question := question_for(presence):
        notices.append(Notice(NoticeKind.QUESTION, question.sentence))
    return notices


def pending_notices(table: SharedTable, seat: int | None) -> list[Notice]:
    """What has been asked at a table and waits for the answers of others."""
    sentences = []
    request = table.request
    if request and (seat is None or seat in request.agreed):
        slow = sorted(table.present - request.agreed)
        sentences.append(f"{request.visitor.name} can join once {_agree(table, slow)}.")
    if table.finishers and seat not in table.undecided and not table.is_over:
        when = when_to_finish(table)
        if table.undecided:
            sentences.append(f"The match finishes {when} if {_agree(table, table.undecided)}.")
        else:
            sentences.append(f"Everyone has agreed to finish {when}.")
    return [Notice(NoticeKind.PENDING, sentence, Tone.PLAIN) for sentence in sentences]


def _agree(table: SharedTable, seats: list[int]) -> str:
    verb = "agrees" if len(seats) == 1 else "agree"
    return f"{listed(map(table.name, seats))} {verb}"
