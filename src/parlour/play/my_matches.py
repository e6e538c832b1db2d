"""A person's unfinished matches as one list, those that wait for them first.

Home, the lobby, line mode, `ssh … status` and a browser tab's title all show these rows.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, set_cell_size

from parlour.core.text import counted, listed
from parlour.games import GAMES
from parlour.store.saves import SavedMatch
from parlour.store.summary import Summary, when

if TYPE_CHECKING:
    from parlour.play.account import Account, Presence
    from parlour.play.shared_table import SharedTable
    from parlour.play.venue import Venue
    from parlour.store.preferences.mixes import Mixes

YOUR_TURN = "your turn"


class Urgency(IntEnum):
    """Why a match is on the list. The order is the list's."""

    MY_TURN = 0
    INVITED = 1
    """An invitation that has not been answered, to a match in which it is another's turn."""
    UNSEEN_END = 2
    """The match is over, and this person has not seen how it ended."""
    OWN = 3
    """A match at one keyboard, or against bots. It waits for this person, and keeps nobody else."""
    THEIR_TURN = 4


@dataclass(frozen=True)
class MatchRow:
    urgency: Urgency
    path: Path
    summary: Summary
    title: str
    """The game and its preset."""
    you: str | None
    """What the summary knows this person by."""
    since: float
    """When the last move was made, in seconds since 1970."""
    table: "SharedTable | None" = None
    """None for a match of their own, which is resumed from `path`."""
    awaited: tuple[str, ...] = ()
    """The names of the other people that it waits for."""
    present: tuple[str, ...] = ()
    """The names of the other players who are at the table now."""
    invited_by: str | None = None
    unread: int = 0
    """How many remarks of its talk they have not read."""

    @property
    def waits_for_me(self) -> bool:
        return self.urgency in (Urgency.MY_TURN, Urgency.OWN)

    @property
    def others(self) -> list[str]:
        """The names of the other players, people before bots."""
        own = self.summary.seat_of(self.you)
        seats = [seat for at, seat in enumerate(self.summary.seats) if at != own]
        return [seat.name for seat in sorted(seats, key=lambda seat: seat.bot is not None)]

    @property
    def heading(self) -> str:
        """The game and the other players, such as "Quick Rummy with Ben and Otto"."""
        return f"{self.title} with {listed(self.others)}"

    @property
    def state(self) -> str:
        """Such as "your turn" or "Ben's turn"."""
        if self.waits_for_me:
            return YOUR_TURN
        if self.urgency is Urgency.INVITED:
            return f"{self.invited_by} invites you"
        if self.urgency is Urgency.UNSEEN_END:
            return "see how it ended"
        if len(self.awaited) == 1:
            return f"{self.awaited[0]}'s turn"
        return f"waiting for {listed(self.awaited)}" if self.awaited else "in play"

    @property
    def score(self) -> str:
        """Such as "round 3, you 287, Ben 340". The scores are left out until there are some."""
        summary = self.summary
        progress = f"round {summary.round}" if summary.round else "not dealt yet"
        if any(summary.scores) and GAMES[summary.game].engine.scorekeeping.points_are_good:
            return f"{progress}, {summary.standings(self.you)}"
        return progress

    @property
    def when(self) -> str:
        """Such as "today 19:05" or "Tuesday"."""
        return when(int(self.since * 1e9))

    @property
    def remarks(self) -> list[str]:
        """Whatever else is worth knowing, such as "Ben is there" and "2 unread"."""
        remarks = []
        if self.invited_by and self.waits_for_me:
            remarks.append(f"{self.invited_by} invites you")
        if self.present:
            verb = "is" if len(self.present) == 1 else "are"
            remarks.append(f"{listed(self.present)} {verb} there")
        if self.unread:
            remarks.append(counted(self.unread, "new remark"))
        return remarks


class RowText(NamedTuple):
    """A row in words. No two rows of one list have the same `heading`."""

    row: MatchRow
    heading: str
    """The heading of the row, such as "Rummy with Ben #2"."""
    state: str
    detail: str
    """The score, since when, and any remarks."""

    @property
    def line(self) -> str:
        """All of it as one line. It holds "your turn" only if the match waits for this person."""
        line = f"{self.heading}: {self.state}; {self.detail}"
        if self.row.waits_for_me:
            return line
        # A person or a mix of rules can be called anything.
        return re.sub(r"(your) (turn)", r"\1-\2", line, flags=re.IGNORECASE)


def shared_rows(venue: "Venue", login: str, mixes: "Mixes | None" = None) -> list[MatchRow]:
    """A guest's shared matches, in order. It reads no file, and the guest need not be connected."""
    tables = [table for table in venue.tables if table.has_seat_for(login)]
    tables += [
        table
        for table in venue.matches.ended
        if table.has_seat_for(login) and table.notes.of(login).missed_the_end
    ]
    return in_order(shared_row(table, login, mixes) for table in tables)


def shared_row(table: "SharedTable", login: str, mixes: "Mixes | None" = None) -> MatchRow:
    seat = table.owners[login]
    awaited = table.awaited
    invited_by = table.notes.of(login).invited_by
    if table.is_over:
        urgency = Urgency.UNSEEN_END
    elif seat in awaited:
        urgency = Urgency.MY_TURN
    elif invited_by:
        urgency = Urgency.INVITED
    else:
        urgency = Urgency.THEIR_TURN
    return MatchRow(
        urgency=urgency,
        path=table.path,
        summary=table.summary,
        title=table.summary.title_among(mixes),
        you=login,
        since=table.waiting_since,
        table=table,
        awaited=tuple(table.name(other) for other in awaited if other != seat),
        present=tuple(table.name(other) for other in sorted(table.present) if other != seat),
        invited_by=invited_by,
        unread=len(table.notes.unread_by(login)),
    )


def own_rows(account: "Account", saved: Iterable[SavedMatch] | None = None) -> list[MatchRow]:
    """The unfinished matches in an account's own folder, in order. It reads files, so it blocks."""
    return in_order(
        MatchRow(
            urgency=Urgency.OWN,
            path=one.file.path,
            summary=one.summary,
            title=one.summary.title_among(account.mixes),
            you=account.you_in(one.summary),
            since=one.file.modified_ns / 1e9,
        )
        for one in (account.saves.summaries() if saved is None else saved)
        if one.summary.is_unfinished
    )


def in_order(rows: Iterable[MatchRow]) -> list[MatchRow]:
    """My turn first, then tables where people sit, then by urgency, then the latest played.

    Among matches that are equally urgent, one in which no person has moved comes last.
    """

    def rank(row: MatchRow) -> tuple[bool, bool, Urgency, bool, float]:
        is_my_turn = row.urgency is Urgency.MY_TURN
        return not is_my_turn, not row.present, row.urgency, row.summary.is_untouched, -row.since

    return sorted(rows, key=rank)


def next_match(presence: "Presence") -> MatchRow | None:
    """The shared match that needs this guest most, other than the one that they are at."""
    for row in shared_rows(presence.venue, presence.visitor.login):
        if row.urgency is not Urgency.THEIR_TURN and row.table is not presence.visitor.place:
            return row
    return None


def worded(rows: Sequence[MatchRow], heading_width: int | None = None) -> list[RowText]:
    """The rows in words, with each heading cut to so many columns.

    Headings that would be alike are numbered in the order in which their matches began.
    """
    plain = [_heading_within(row, heading_width) for row in rows]
    room = None if heading_width is None else heading_width - len(f" #{len(rows)}")
    headings: dict[Path, str] = {}
    for row in sorted(rows, key=lambda row: (row.summary.created, row.path)):
        heading = _heading_within(row, heading_width)
        if plain.count(heading) > 1:
            numbered = (f"{_heading_within(row, room)} #{number}" for number in count(1))
            in_use = {*plain, *headings.values()}
            heading = next(one for one in numbered if one not in in_use)
        headings[row.path] = heading
    return [
        RowText(row, headings[row.path], row.state, ", ".join([row.score, row.when, *row.remarks]))
        for row in rows
    ]


def _heading_within(row: MatchRow, width: int | None) -> str:
    """The heading. If it is too wide, the names and the title share the room: "Ben: Quick R…"."""
    if width is None or cell_len(row.heading) <= width:
        return row.heading
    room = width - len(": ")
    names = _cut(", ".join(row.others), max(room // 2, room - cell_len(row.title)))
    return f"{names}: {_cut(row.title, room - cell_len(names))}"


def _cut(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 0)).rstrip() + "…"
