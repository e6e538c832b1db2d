"""Whoever is at the keyboard of a table of their own. The guests' classes build on this one."""

from functools import partial

from parlour.core.engine import Finish
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.play.account import Account
from parlour.play.coaching import can_review
from parlour.play.offers import Confirmation, OfferKind, TableOffer
from parlour.play.recap import Recap, recap_since_last_turn
from parlour.play.status import (
    Notice,
    NoticeKind,
    TableStatus,
    Tone,
    own_table_status,
)
from parlour.play.table import Table
from parlour.store.notes import LONGEST_NOTE, PlayerNotes, one_line
from parlour.store.talk import Said

NOT_SCORED = "The rounds so far count in the records, and nobody wins or loses the match."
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


class Participant:
    """Several people may share one keyboard, and so one Participant."""

    is_shared = False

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
        return status._replace(notices=tuple(self._notices()))

    def _notices(self) -> list[Notice]:
        trouble = self.table.notes_trouble or self.table.notes.problem
        return [Notice(NoticeKind.NOT_SAVED, str(trouble), Tone.BAD)] if trouble else []

    def check_hints_allowed(self) -> None:
        """Raises a Refusal if a hint would be unfair to somebody."""

    # What can be done

    def offers(self) -> list[TableOffer]:
        """Everything that this person can do now, in the order for a menu."""
        is_over = self.table.match.is_over
        middle = self._offers_at_the_end() if is_over else self._offers_in_play()
        return [*self._offers_from_elsewhere(), *middle, self._leaving()]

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

    def _offers_from_elsewhere(self) -> list[TableOffer]:
        """What other people and other tables ask of this person."""
        return []

    def _offers_in_play(self) -> list[TableOffer]:
        offers = []
        if self.seats and self._is_between_rounds:
            everyone = "Does everyone agree? " if len(self.seats) > 1 else ""
            sure = Confirmation("Finish here?", everyone + NOT_SCORED, "Finish here", "Play on")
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
