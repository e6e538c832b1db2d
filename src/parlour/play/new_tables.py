"""Opening a table at a venue: inviting people, seating them, and dealing the first round."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from parlour.core.errors import Refusal
from parlour.core.text import counted
from parlour.play.gathering import Gathering, TablePlan
from parlour.play.visitor import Visitor
from parlour.store.notes import Notes

if TYPE_CHECKING:
    from parlour.play.shared_table import SharedTable
    from parlour.play.venue import Venue


def check_room_for_a_table(venue: Venue, visitor: Visitor) -> None:
    """Raises a Refusal if the guest holds as many seats as one may. Invitations are free."""
    tables = venue.tables_of(visitor)
    held = [table for table in tables if not table.notes.of(visitor.login).invited_by]
    if len(held) >= venue.limits.tables_a_guest:
        matches = counted(len(held), "unfinished match", "unfinished matches")
        raise Refusal(
            f"You have {matches}, which is the limit. "
            "Finish one, or give up your seat from its menu."
        )


def open_table(
    venue: Venue, visitor: Visitor, plan: TablePlan, after: SharedTable | None = None
) -> Gathering:
    """Seats the guest at a new table that is filling.

    After a match, everyone who was at it is invited. If one of them has already opened the
    next table, the guest sits down there.
    """
    opened = venue.sequels.get(after) if after else None
    if opened and opened in venue.gatherings:
        sit_down(venue, visitor, opened)
        return opened
    check_room_for_a_table(venue, visitor)
    invited = party_after(venue, after, visitor) if after else {}
    gathering = Gathering(plan, invited, venue.talk, venue.announce)
    gathering.enter(visitor)
    for login in plan.invited:
        invite(venue, visitor, gathering, login)
    venue.gatherings.append(gathering)
    if after:
        venue.sequels[after] = gathering
    venue.move(visitor, gathering)
    return gathering


def invite(venue: Venue, visitor: Visitor, gathering: Gathering, login: str) -> None:
    """Keeps a seat for someone on the guest list, connected or not. Raises a Refusal."""
    name = venue.invitable(visitor).get(login)
    if name is None:
        raise Refusal("That person is not on the guest list.")
    gathering.invite(visitor, login, name)


def party_of(venue: Venue, table: SharedTable) -> list[Visitor]:
    """Whoever is at the table, and those of its players who are in the lobby."""
    return [
        visitor
        for visitor in venue.visitors.values()
        if visitor.place is table or (visitor.place is None and visitor.login in table.owners)
    ]


def party_after(venue: Venue, table: SharedTable, visitor: Visitor) -> dict[str, str]:
    """The names of those whom a guest invites to the match after this one, by login."""
    invitable = venue.invitable(visitor)
    logins = table.owners if table.is_by_turns else [one.login for one in party_of(venue, table)]
    return {login: invitable[login] for login in logins if login in invitable}


def open_rematch(venue: Venue, visitor: Visitor, table: SharedTable) -> None:
    header = table.match.header
    bots = [seat.bot for seat in header.seats]
    plan = TablePlan(table.match.game, header.rules, bots, table.notes.kind)
    open_table(venue, visitor, plan, table)


def sit_down(venue: Venue, visitor: Visitor, gathering: Gathering) -> None:
    check_room_for_a_table(venue, visitor)
    if gathering not in venue.gatherings:
        raise Refusal("That table has no free seat now.")
    venue.move(visitor, gathering)


def deal_first_round(
    venue: Venue, visitor: Visitor, gathering: Gathering, failed: Callable[[str], object]
) -> None:
    """Deals the match of a table that is filling. `failed` is told if it cannot be saved."""
    gathering.check_in_charge(visitor)
    match = gathering.dealt()
    notes = Notes(venue.saves, match)
    notes.kind = gathering.kind
    for seat in match.header.seats:
        if seat.guest and seat.guest in gathering.invited:
            notes.of(seat.guest).invited_by = visitor.name
    gathering.begin_dealing()

    async def begin() -> None:
        table = await venue.matches.begin(match, notes)
        if table is None:
            gathering.end_dealing(has_begun=False)
            failed("The server could not save a new match. Ask the host to look at its disk.")
            venue.announce()
            return
        for guest in list(gathering.guests):
            notes.of(guest.login).seen_step = match.step
            venue.move(guest, table)
        gathering.end_dealing(has_begun=True)
        _tell_those_left_behind(venue, gathering, table)
        table.announce()
        venue.table_changed(table)

    venue.carry_out("Starting a match", begin)
    venue.announce()


def _tell_those_left_behind(venue: Venue, gathering: Gathering, table: SharedTable) -> None:
    """Brings along those who watched the match before, and tells its players."""
    earlier = [old for old, opened in venue.sequels.items() if opened is gathering]
    for old in earlier:
        for visitor in list(old.visitors.values()):
            if visitor.login not in old.owners:
                venue.move(visitor, table)
                venue.tell(visitor.login, "A new match has begun, and you are watching it.")
            elif visitor.login not in table.owners:
                venue.tell(visitor.login, "The others have begun a new match without you.")


def invitation_for(venue: Venue, visitor: Visitor) -> Gathering | None:
    """The table that is filling and keeps a seat for this guest, if there is one."""
    for gathering in venue.gatherings:
        if visitor.login in gathering.invited and not gathering.is_starting:
            return gathering
    return None


def answer_gathering(venue: Venue, visitor: Visitor, *, agreed: bool) -> None:
    """Answers the table that is filling and keeps a seat for this guest."""
    gathering = invitation_for(venue, visitor)
    if gathering is None:
        raise Refusal("Nobody is waiting for your answer.")
    if agreed:
        sit_down(venue, visitor, gathering)
    else:
        del gathering.invited[visitor.login]
        venue.announce()
