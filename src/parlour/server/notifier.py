"""Tells a guest, once for each turn, that a match is waiting for them."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from parlour.core.engine import Deal
from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.play.background import spawn, write_to_journal
from parlour.play.my_matches import shared_rows, worded
from parlour.play.narration import is_by_a_stand_in
from parlour.play.shared_table import SharedTable
from parlour.play.venue import Venue
from parlour.play.visitor import HOST
from parlour.server import messenger
from parlour.server.guests import Guest, GuestList
from parlour.server.messenger import Message

_SECONDS_BETWEEN_CHECKS = 1.0
_MOST_SENT_AT_ONCE = 4


class Turn(NamedTuple):
    """One wait of one match for one guest."""

    table: SharedTable
    login: str
    began: int
    """The step at which it began."""


class Notifier:
    def __init__(self, venue: Venue, guest_list: GuestList) -> None:
        self._venue = venue
        self._guest_list = guest_list
        self.clock: Callable[[], float] = monotonic
        self._is_closing = False
        self._has_news = True
        """The tables are looked through only after a change, so that a quiet server stays idle."""
        self._guests_seen: dict[str, Guest] = {}
        self._missed_since: dict[Turn, float] = {}
        self._senders: dict[str, asyncio.Task[None]] = {}
        """A guest's notices go one at a time, so that a slow service holds up only their own."""
        self._slots = asyncio.Semaphore(_MOST_SENT_AT_ONCE)

    def start(self) -> None:
        self._venue.listeners.append(self._note_news)
        self._watching = spawn("Watching for turns", self._watch)

    def _note_news(self) -> None:
        self._has_news = True

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            self.check()

    def check(self) -> None:
        """Starts to send whatever has become due."""
        now = self.clock()
        if self._has_news or self._guests_seen != self._guest_list.last_read:
            self._has_news = False
            self._guests_seen = self._guest_list.last_read
            known = self._missed_since
            self._missed_since = {turn: known.get(turn, now) for turn in self._untold()}
        self._senders = {login: task for login, task in self._senders.items() if not task.done()}
        for turn, since in self._missed_since.items():
            is_due = now - since >= self._venue.limits.notify_seconds
            if is_due and turn.login not in self._senders:
                self._senders[turn.login] = spawn("Sending a notice", partial(self._send, turn))

    def _guest_with_seats(self, login: str) -> Guest | None:
        guests = self._guest_list.last_read
        if login == HOST:
            return next((guest for guest in guests.values() if guest.is_host), None)
        return guests.get(login)

    def _url_of(self, login: str) -> str | None:
        guest = self._guest_with_seats(login)
        return None if guest is None or guest.muted else guest.notify

    def _untold(self) -> list[Turn]:
        """The turns that wait for someone who wants to be told, is absent and has not been."""
        if not any(guest.notify for guest in self._guest_list.last_read.values()):
            return []
        turns = [
            Turn(table, login, table.summary.turn_began)
            for table in self._venue.tables
            for login in table.owners
        ]
        return [turn for turn in turns if self._needs_telling(turn)]

    def _needs_telling(self, turn: Turn) -> bool:
        table = turn.table
        if self._url_of(turn.login) is None or turn.login in table.visitors:
            return False
        if table.notes.of(turn.login).notified_turn == turn.began:
            return False
        is_current = table.summary.turn_began == turn.began
        return is_current and table.owners.get(turn.login) in table.awaited

    async def _send(self, turn: Turn) -> None:
        table = turn.table
        async with self._slots:
            await table.read_ahead()
            self._note_news()
            url = self._url_of(turn.login)
            if url is None or self._is_closing or turn not in self._untold():
                return
            name = table.name(table.owners[turn.login])
            # This is saved first, so that no restart can send the notice twice.
            table.notes.of(turn.login).notified_turn = turn.began
            try:
                message = message_for(self._venue, table, turn.login)
                await table.until_notes_are_saved()
                await messenger.send(url, message)
            except (messenger.NotSent, Refusal) as error:
                write_to_journal(
                    f"{name} could not be told of their turn in {table.path.name}. {error}"
                )
            else:
                write_to_journal(f"{name} was told of their turn in {table.path.name}")

    async def close(self, seconds: float) -> None:
        """Gives the notices that are on their way so long to arrive, and starts no more."""
        if self._is_closing:
            return
        self._is_closing = True
        self._watching.cancel()
        self._venue.listeners.remove(self._note_news)
        if self._senders:
            await asyncio.wait(self._senders.values(), timeout=seconds)
        for task in self._senders.values():
            task.cancel()


def message_for(venue: Venue, table: SharedTable, login: str) -> Message:
    """Names the match and who moved. It goes through other people's hands, so it names no card."""
    [text] = [text for text in worded(shared_rows(venue, login)) if text.row.table is table]
    movers = _movers_since_own_move(table, table.owners[login])
    sentences = []
    if movers:
        sentences.append(f"{listed(movers)} moved.")
    if table.summary.to_act is None:
        sentences.append("The round is over.")
    elif table.summary.turn_began in table.match.deals:
        sentences.append("The cards are dealt.")
    sentences.append(f"It is your turn in {text.heading} ({text.row.score}).")
    return Message(f"Parlour: your turn in {text.row.title}", " ".join(sentences))


def _movers_since_own_move(table: SharedTable, seat: int) -> list[str]:
    """The names of those who moved between the seat's last move and the start of this turn."""
    match = table.match
    names: list[str] = []
    for step in range(table.summary.turn_began, 0, -1):
        event = match.events[step - 1]
        if type(event.action) is Deal:
            continue
        if event.seat == seat:
            break
        name = table.name(event.seat)
        names.append(f"{name}'s stand-in" if is_by_a_stand_in(match, step) else name)
    return list(dict.fromkeys(reversed(names)))
