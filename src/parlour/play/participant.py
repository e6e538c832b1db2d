"""One person at one table: their status, what they can do now, their recap, note and talk.

This is all that a front end needs to know of a table besides its match. To add something that a
person can do, add an `OfferKind` and list it here: every front end then offers it.
"""

from dataclasses import replace
from functools import partial

from parlour.core.engine import Finish
from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.play.account import Account, Presence
from parlour.play.coaching import can_review
from parlour.play.my_matches import next_match
from parlour.play.offers import Confirmation, OfferKind, TableOffer
from parlour.play.questions import notices_for, pending_notices, question_for, when_to_finish
from parlour.play.recap import Recap, recap_since_last_turn, recap_since_seen
from parlour.play.seat_changes import ask_for_seat, give_up, seats_open_to
from parlour.play.shared_table import SharedTable
from parlour.play.status import (
    Notice,
    NoticeKind,
    Situation,
    TableStatus,
    Tone,
    own_table_status,
    seat_states,
    shared_table_status,
)
from parlour.play.table import Table
from parlour.store.notes import LONGEST_NOTE, PlayerNotes, one_line
from parlour.store.talk import Said

_NOT_SCORED = "The rounds so far count in the records, and nobody wins or loses the match."
_WHY_NOT = {
    OfferKind.AGREE: "Nobody is waiting for your answer.",
    OfferKind.DECLINE: "Nobody is waiting for your answer.",
    OfferKind.DEAL: "There is no round for you to deal just now.",
    OfferKind.NEXT_MATCH: "No other match is waiting for you.",
    OfferKind.NUDGE: "Nobody who is here is holding the table up.",
    OfferKind.STAND_IN: "A player can ask for a stand-in once someone who is away, or long idle, "
    "holds the table up.",
    OfferKind.FINISH: "A match can be finished early once a round is over.",
    OfferKind.RECAP: "Nothing has happened since you last looked.",
    OfferKind.REMATCH: "The match is not over yet.",
    OfferKind.ANOTHER_GAME: "The match is not over yet.",
}


def participant_at(table: Table, account: Account) -> "Participant":
    """Call it once each time that a person comes to a table, after `Venue.move`."""
    if isinstance(table, SharedTable):
        assert account.presence is not None
        return SharedParticipant(table, account, account.presence)
    return Participant(table, account)


class Participant:
    """Whoever is at the keyboard of a table of their own. Several people may share it."""

    def __init__(self, table: Table, account: Account) -> None:
        self.table = table
        self._account = account
        self.seats = self._own_seats()
        """The seats played from here: none for a watcher, several for people at one keyboard."""
        self.seat = self.seats[0] if len(self.seats) == 1 else None
        """Whose cards are on screen. With several seats, the front end sets it at the curtain."""
        self._caught_up: set[int | None] = set()

    def _own_seats(self) -> list[int]:
        return self.table.match.people

    @property
    def voice(self) -> Voice:
        return Voice(self.table.match.header.names, self.seat)

    # What is happening

    def status(self) -> TableStatus:
        status = own_table_status(self.table, self.voice)
        return replace(status, notices=tuple(self._notices()))

    def _notices(self) -> list[Notice]:
        presence = self._account.presence
        notices = notices_for(presence) if presence else []
        if trouble := self.table.notes_trouble or self.table.notes.problem:
            notices.append(Notice(NoticeKind.NOT_SAVED, str(trouble), Tone.BAD))
        return notices

    def check_hints_allowed(self) -> None:
        """Raises a Refusal if a hint would be unfair to somebody."""

    # What can be done

    def offers(self) -> list[TableOffer]:
        """Everything that this person can do now, in the order for a menu."""
        is_over = self.table.match.is_over
        middle = self._offers_at_the_end() if is_over else self._offers_in_play()
        return [*self._answers(), *self._next_match(), *middle, self._leaving()]

    def offer(self, kind: OfferKind, seat: int | None = None) -> TableOffer:
        """The first offer of that kind, or a Refusal that says why there is none."""
        for offer in self.offers():
            if offer.kind is kind and seat in (None, offer.seat):
                return offer
        raise Refusal(self._why_not(kind))

    def perform(self, offer: TableOffer) -> str:
        """Does it, and returns a sentence to show, which may be empty. Ask any confirmation first.

        Raises a Refusal if the offer has lapsed, as it may while a menu is open. Afterwards a
        guest may be somewhere else: show `visitor.place`.
        """
        current = self.offer(offer.kind, offer.seat)
        if current.title != offer.title:
            raise Refusal("Things have changed at the table, so that was not done.")
        assert current.run is not None, "the front end opens this one itself"
        return current.run() or ""

    def _why_not(self, kind: OfferKind) -> str:
        return _WHY_NOT.get(kind, "That cannot be done just now.")

    def _answers(self) -> list[TableOffer]:
        presence = self._account.presence
        question = question_for(presence) if presence else None
        if question is None:
            return []
        return [
            TableOffer(OfferKind.AGREE, question.yes, question.agree),
            TableOffer(OfferKind.DECLINE, question.no, question.decline),
        ]

    def _next_match(self) -> list[TableOffer]:
        presence = self._account.presence
        row = next_match(presence) if presence else None
        if presence is None or row is None or row.table is None:
            return []
        go = partial(presence.venue.open_match, presence.visitor, row.table)
        return [TableOffer(OfferKind.NEXT_MATCH, f"Next match: {row.heading}", go)]

    def _offers_in_play(self) -> list[TableOffer]:
        offers = []
        if self.seats and self._is_between_rounds:
            everyone = "Does everyone agree? " if len(self.seats) > 1 else ""
            sure = Confirmation("Finish here?", everyone + _NOT_SCORED, "Finish here", "Play on")
            finish = partial(self.table.play, Finish())
            offers.append(self._dealing())
            offers.append(TableOffer(OfferKind.FINISH, "Finish here", finish, confirmation=sure))
        offers += self._recap_and_note()
        offers.append(TableOffer(OfferKind.REPLAY, "Replay so far, or take back a move"))
        return offers

    @property
    def _is_between_rounds(self) -> bool:
        match = self.table.match
        return match.state.phase == "deal" and match.step > 0

    def _dealing(self) -> TableOffer:
        title = f"Deal round {self.table.match.state.round + 1}"
        return TableOffer(OfferKind.DEAL, title, self._deal)

    def _deal(self) -> None:
        self.catch_up()
        self.table.go_on(self.seat)

    def _recap_and_note(self) -> list[TableOffer]:
        if self.seat is None:
            return []
        offers = []
        if self.recap():
            offers.append(TableOffer(OfferKind.RECAP, "What happened since I last looked"))
        offers.append(TableOffer(OfferKind.NOTE, "My private note"))
        return offers

    def _offers_at_the_end(self) -> list[TableOffer]:
        return [
            TableOffer(OfferKind.REMATCH, "Rematch"),
            *self._looking_back(),
            TableOffer(OfferKind.SAME_DEALS, "Same deals"),
        ]

    def _looking_back(self) -> list[TableOffer]:
        offers = [TableOffer(OfferKind.REPLAY, "Replay")]
        if can_review(self.table.match.game):
            offers.append(TableOffer(OfferKind.REVIEW, "Review"))
        return offers

    def _leaving(self) -> TableOffer:
        return TableOffer(OfferKind.LEAVE, "Home")

    # Coming back

    def recap(self) -> Recap | None:
        """What this seat missed, or None if there is nothing to tell."""
        if self.seat is None:
            return None
        return recap_since_last_turn(self.table.match, self.seat)

    def unseen_recap(self) -> Recap | None:
        """The recap, while it should be shown unasked. `catch_up` ends that."""
        return None if self.seat in self._caught_up else self.recap()

    def catch_up(self) -> None:
        """Records that the person has been shown their recap, or has no need of one."""
        self._caught_up.add(self.seat)

    @property
    def _own_notes(self) -> PlayerNotes:
        if self.seat is None:
            raise Refusal("Only a player whose cards are showing can keep a note.")
        return self.table.notes.of(f"seat {self.seat}")

    @property
    def note(self) -> str:
        """This seat's private note, or nothing."""
        return "" if self.seat is None else self._own_notes.note

    def set_note(self, text: str) -> None:
        """Raises a Refusal. If the note cannot be saved, a notice in the status says so."""
        self._own_notes.note = one_line(text, LONGEST_NOTE)
        self.table.save_notes()

    def unread_talk(self) -> list[Said]:
        """What others have said at this table that this person has not read."""
        return []

    def mark_talk_read(self) -> None:
        """Records that this person has been shown all of the talk."""


class SharedParticipant(Participant):
    """A guest at a shared table, in their own seat or as a watcher."""

    table: SharedTable

    def __init__(self, table: SharedTable, account: Account, presence: Presence) -> None:
        self._venue = presence.venue
        self._visitor = presence.visitor
        super().__init__(table, account)
        self._last_recap: Recap | None = None

    def _own_seats(self) -> list[int]:
        seat = self.table.owners.get(self._visitor.login)
        return [] if seat is None else [seat]

    def status(self) -> TableStatus:
        table = self.table
        status = shared_table_status(table, self.seat, self.voice, is_remote=self._account.is_guest)
        has_time = status.situation is Situation.HELD_UP and table.is_by_turns
        if has_time and self._next_match():
            status = replace(status, suggestion=OfferKind.NEXT_MATCH)
        return replace(
            status,
            awaited=tuple(table.awaited),
            seats={} if table.is_over else seat_states(table),
            notices=(*self._notices(), *pending_notices(table, self.seat)),
        )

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
        if not self._venue.invitation_for(self._visitor):
            rematch = partial(self._venue.rematch, self._visitor, self.table)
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
        sure = Confirmation(f"{title}?", asked + _NOT_SCORED, title, "Play on")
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
        self.table.report(f"{self._visitor.name} made this a match by turns.")
        self.table.play_by_turns()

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
