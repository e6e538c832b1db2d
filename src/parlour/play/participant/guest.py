"""A guest at a table: a shared one, or one of their own from which they can be called away."""

from functools import partial

from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.play import new_tables
from parlour.play.account import Account, Presence
from parlour.play.my_matches import next_match
from parlour.play.offers import Confirmation, OfferKind, TableOffer
from parlour.play.participant.own import NOT_SCORED, Participant
from parlour.play.questions import notices_for, pending_notices, question_for, when_to_finish
from parlour.play.recap import Recap, recap_since_seen
from parlour.play.seat_changes import ask_for_seat, give_up, seats_open_to
from parlour.play.shared_status import shared_table_status
from parlour.play.shared_table import SharedTable
from parlour.play.status import (
    Notice,
    Situation,
    TableStatus,
)
from parlour.play.table import Table
from parlour.store.notes import PlayerNotes
from parlour.store.talk import Said


class GuestParticipant(Participant):
    """Adds the invitations, bells and waiting matches that reach a guest at any table."""

    def __init__(self, table: Table, account: Account, presence: Presence) -> None:
        self._presence = presence
        self._venue = presence.venue
        self._visitor = presence.visitor
        super().__init__(table, account)

    def _notices(self) -> list[Notice]:
        return [*notices_for(self._presence), *super()._notices()]

    def _offers_from_elsewhere(self) -> list[TableOffer]:
        offers = []
        if question := question_for(self._presence):
            offers.append(TableOffer(OfferKind.AGREE, question.yes, question.agree))
            offers.append(TableOffer(OfferKind.DECLINE, question.no, question.decline))
        row = next_match(self._presence)
        if row and row.table:
            go = partial(self._venue.open_match, self._visitor, row.table)
            offers.append(TableOffer(OfferKind.NEXT_MATCH, f"Next match: {row.heading}", go))
        return offers


class SharedParticipant(GuestParticipant):
    """A guest at a shared table, in their own seat or as a watcher."""

    is_shared = True
    table: SharedTable

    def __init__(self, table: SharedTable, account: Account, presence: Presence) -> None:
        super().__init__(table, account, presence)
        self._last_recap: Recap | None = None

    def _own_seats(self) -> list[int]:
        seat = self.table.owners.get(self._visitor.login)
        return [] if seat is None else [seat]

    def status(self) -> TableStatus:
        table = self.table
        status = shared_table_status(table, self.seat, self.voice, is_remote=self._account.is_guest)
        has_time = status.situation is Situation.HELD_UP and table.is_by_turns
        if has_time and next_match(self._presence):
            status = status._replace(suggestion=OfferKind.NEXT_MATCH)
        return status._replace(notices=(*self._notices(), *pending_notices(table, self.seat)))

    def check_hints_allowed(self) -> None:
        if len(self.table.match.people) > 1:
            raise Refusal("There are no hints against other people.")

    def _why_not(self, kind: OfferKind) -> str:
        table = self.table
        if kind is OfferKind.ASK_FOR_SEAT:
            seats_open_to(self._visitor, table)  # Raises the reason.
        elif self.seat is None and kind not in (OfferKind.AGREE, OfferKind.DECLINE):
            return "You are watching this table."
        elif kind is OfferKind.DEAL and self.seat in table.undecided and self._is_between_rounds:
            return "First say whether you agree to finish here."
        elif kind is OfferKind.STAND_IN:
            for seat in table.awaited:
                if seat != self.seat and not table.has_consent(seat):
                    name = table.name(seat)
                    return f"This match is played by turns, and {name} has not allowed a stand-in."
        return super()._why_not(kind)

    def _offers_in_play(self) -> list[TableOffer]:
        seat = self.seat
        if seat is None:
            return [*self._seats_to_ask_for(), *self._talk_and_fair_play()]
        offers = []
        if seat in self.table.stand_ins:
            take_back = partial(self.table.attend, self._visitor)
            offers.append(TableOffer(OfferKind.TAKE_SEAT_BACK, "Take my seat back", take_back))
        elif self._is_between_rounds and seat in self.table.awaited and not self.table.undecided:
            offers.append(self._dealing())
        return [
            *offers,
            *self._about_the_others(seat),
            *self._finishing(seat),
            *self._recap_and_note(),
            TableOffer(OfferKind.REPLAY, "Replay so far"),
            *self._talk_and_fair_play(),
            *self._consent(seat),
            *self._giving_up(seat),
        ]

    def _offers_at_the_end(self) -> list[TableOffer]:
        offers = []
        if not new_tables.invitation_for(self._venue, self._visitor):
            rematch = partial(new_tables.open_rematch, self._venue, self._visitor, self.table)
            offers.append(TableOffer(OfferKind.REMATCH, "Rematch", rematch))
            offers.append(TableOffer(OfferKind.ANOTHER_GAME, "Another game"))
        if self.seat is not None:
            offers += self._looking_back()
        if self.recap():
            offers.append(TableOffer(OfferKind.RECAP, "What happened since I last looked"))
        return [*offers, *self._talk_and_fair_play()]

    def _leaving(self) -> TableOffer:
        is_playing = self.seat is not None and not self.table.is_over
        title = "Leave it for another day" if is_playing else "Lobby"
        return TableOffer(OfferKind.LEAVE, title, partial(self._venue.move, self._visitor, None))

    def _talk_and_fair_play(self) -> list[TableOffer]:
        unread = len(self.unread_talk())
        title = f"Read the talk ({unread} new)" if unread else "Read the talk"
        return [TableOffer(OfferKind.TALK, title), TableOffer(OfferKind.FAIR_PLAY, "Fair play")]

    def _seats_to_ask_for(self) -> list[TableOffer]:
        try:
            seats = seats_open_to(self._visitor, self.table)
        except Refusal:
            return []
        return [
            TableOffer(
                OfferKind.ASK_FOR_SEAT,
                f"Ask for {self.table.name(seat)}'s seat",
                partial(ask_for_seat, self._venue, self._visitor, self.table, seat),
                seat,
            )
            for seat in seats
        ]

    def _about_the_others(self, own: int) -> list[TableOffer]:
        """Nudges and stand-ins, starting with whoever the table waits for."""
        table = self.table
        offers = []
        if slow := table.seats_to_nudge(own):
            title = f"Ring for {listed(map(table.name, slow))}"
            offers.append(TableOffer(OfferKind.NUDGE, title, self._nudge))
        awaited = table.awaited
        others = [seat for seat in table.owners.values() if seat != own]
        for seat in sorted(others, key=lambda seat: seat not in awaited):
            name = table.name(seat)
            if seat in table.stand_ins:
                stop = partial(table.set_stand_in, seat, wanted=False)
                title = f"Stop the bot, and wait for {name}"
                offers.append(TableOffer(OfferKind.STOP_STAND_IN, title, stop, seat))
            elif table.would_stand_in_help(seat):
                start = partial(table.set_stand_in, seat, wanted=True)
                title = f"Let a bot stand in for {name}"
                offers.append(TableOffer(OfferKind.STAND_IN, title, start, seat))
        return offers

    def _nudge(self) -> str:
        return f"You rang for {listed(map(self.table.name, self.table.nudge(self._visitor)))}."

    def _finishing(self, seat: int) -> list[TableOffer]:
        """By turns, it can be proposed during a round, since not everyone sees a round end."""
        table = self.table
        if seat in table.finishers:
            withdraw = partial(table.set_wish_to_finish, seat, wanted=False)
            return [TableOffer(OfferKind.PLAY_ON, "Play on after all", withdraw)]
        if table.finishers or not (self._is_between_rounds or table.is_by_turns):
            return []
        title = f"Finish {when_to_finish(table)}"
        others = [table.name(other) for other in table.owners.values() if other != seat]
        asked = f"{listed(others)} will be asked to agree. " if others else ""
        sure = Confirmation(f"{title}?", asked + NOT_SCORED, title, "Play on")
        propose = partial(table.set_wish_to_finish, seat, wanted=True)
        return [TableOffer(OfferKind.FINISH, title, propose, confirmation=sure)]

    def _consent(self, seat: int) -> list[TableOffer]:
        table = self.table
        if len(table.owners) == 1:
            return []
        if not table.is_by_turns:
            message = "From now on, no bot plays anyone's cards unless they allow it."
            sure = Confirmation("Play on by turns?", message, "Play by turns", "Leave it as it is")
            title = "Play on by turns, over days"
            return [TableOffer(OfferKind.PLAY_BY_TURNS, title, self._by_turns, confirmation=sure)]
        if table.notes_of(seat).allows_stand_in:
            forbid = partial(self._set_consent, seat, allowed=False)
            return [TableOffer(OfferKind.FORBID_STAND_IN, "Let no bot play my cards", forbid)]
        allow = partial(self._set_consent, seat, allowed=True)
        return [TableOffer(OfferKind.ALLOW_STAND_IN, "Allow a stand-in for me", allow)]

    def _by_turns(self) -> None:
        self.table.play_by_turns()
        self.table.report(f"{self._visitor.name} made this a match by turns.")

    def _set_consent(self, seat: int, *, allowed: bool) -> str:
        self.table.set_consent(seat, allowed=allowed)
        if allowed:
            return "While you are absent, the others may ask a bot to play for you."
        return "No bot will play your cards."

    def _giving_up(self, seat: int) -> list[TableOffer]:
        if self.table.notes_of(seat).invited_by:
            return []  # They can decline instead, which leaves no trace in their records.
        if len(self.table.owners) == 1:
            fate = "Nobody else has a seat, so the match is deleted."
        else:
            fate = "A bot plays it from now on."
        message = f"{fate} This cannot be undone."
        sure = Confirmation("Give up your seat?", message, "Give it up", "Keep my seat")
        leave = partial(give_up, self._venue, self._visitor, self.table)
        return [TableOffer(OfferKind.GIVE_UP, "Give up my seat", leave, confirmation=sure)]

    def recap(self) -> Recap | None:
        """The recap that is due, or else the last one that was, so that it can be read again."""
        return self.unseen_recap() or self._last_recap

    def unseen_recap(self) -> Recap | None:
        login = self._visitor.login
        if self.seat is None or login not in self.table.behind:
            return None
        recap = recap_since_seen(self.table.match, self.seat, self._own_notes.seen_step)
        if recap is None:
            self.table.mark_seen(login)
        self._last_recap = recap or self._last_recap
        return recap

    def catch_up(self) -> None:
        if self.seat is not None:
            self.table.mark_seen(self._visitor.login)

    @property
    def _own_notes(self) -> PlayerNotes:
        if self.seat is None:
            raise Refusal("You are watching this table.")
        return self.table.notes_of(self.seat)

    def unread_talk(self) -> list[Said]:
        if self.seat is None:
            return []
        return self.table.notes.unread_by(self._visitor.login)

    def mark_talk_read(self) -> None:
        """How far they have read is saved when they leave."""
        if self.seat is not None and self.table.talk:
            self._own_notes.read_remark = self.table.talk[-1].number
