"""Whom a shared match waits for, worked out from its summary and its notes alone."""

from parlour.store.notes import Notes, TableKind
from parlour.store.summary import Summary


def owners_of(summary: Summary, notes: Notes) -> dict[str, int]:
    """Each guest's seat, by login, without those who have given theirs up."""
    return {
        seat.guest: at
        for at, seat in enumerate(summary.seats)
        if seat.guest and seat.guest not in notes.left_by
    }


def undecided_on_finishing(summary: Summary, notes: Notes) -> list[int]:
    """The seats that have still to answer a proposal to finish. Empty if there is no proposal."""
    if not any(own.wants_to_finish for own in notes.players.values()):
        return []
    owners = owners_of(summary, notes)
    undecided = [seat for login, seat in owners.items() if not notes.of(login).wants_to_finish]
    return undecided if len(undecided) < len(owners) else []


def awaited_in_an_empty_room(summary: Summary, notes: Notes) -> list[int]:
    """The seats that a match waits for while none of its players is at the table."""
    if summary.is_over:
        return []
    owned = list(owners_of(summary, notes).values())
    if summary.to_act in owned:
        return [summary.to_act]
    if summary.to_act is not None:
        # With several people, the bots play on by themselves. With one, they wait for company.
        return owned if len(owned) == 1 else []
    if undecided := undecided_on_finishing(summary, notes):
        return undecided
    # A table by turns deals by itself. At a table for tonight, any player who comes can deal.
    return [] if notes.kind is TableKind.BY_TURNS else owned


def awaited_names(summary: Summary, notes: Notes) -> list[str]:
    """The names of the people that a saved shared match waits for."""
    return [summary.seats[seat].name for seat in awaited_in_an_empty_room(summary, notes)]
