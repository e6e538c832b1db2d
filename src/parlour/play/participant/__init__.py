"""One person at one table: their status, what they can do now, their recap, note and talk.

This is all that a front end needs to know of a table besides its match. To add something that a
person can do, add an `OfferKind`, and list a `TableOffer` for it: in `Participant` (own.py) for a
table of one's own, or in `SharedParticipant` (guest.py) for a shared one. Every front end then
offers it.

There are four ways to tell people of something:

- the sentence that an offer returns goes to whoever chose it;
- `table.report` tells everyone at the table once, and is kept for those who are absent;
- `venue.tell` tells one guest once, wherever they are;
- a `Notice` (play/questions.py) stays on screen for as long as it is true.
"""

from parlour.play.account import Account
from parlour.play.participant.own import Participant
from parlour.play.table import Table

__all__ = ["Participant", "participant_at"]


def participant_at(table: Table, account: Account) -> Participant:
    """Call it once each time that a person comes to a table, after `Venue.move`."""
    if account.presence is None:
        return Participant(table, account)
    # Imported here, so that a match on one's own computer starts without the venue's modules.
    from parlour.play.participant.guest import GuestParticipant, SharedParticipant
    from parlour.play.shared_table import SharedTable

    if isinstance(table, SharedTable):
        return SharedParticipant(table, account, account.presence)
    return GuestParticipant(table, account, account.presence)
