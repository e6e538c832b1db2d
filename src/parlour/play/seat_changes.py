"""Seats that change hands during a match: to a latecomer, or from a person to a bot."""

from functools import partial

from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.play import new_tables
from parlour.play.seating import bot_seat, numbered_name
from parlour.play.shared_table import SEAT_CHANGING, Request, SharedTable
from parlour.play.venue import Venue
from parlour.play.visitor import Visitor, add_remark

# Latecomers


def seats_open_to(visitor: Visitor, table: SharedTable) -> list[int]:
    """The seats that a bot plays for good. Raises a Refusal if the guest may ask for none."""
    if visitor.login in table.owners or visitor.login in table.notes.left_by:
        raise Refusal(
            "You have seen one seat's hidden cards in this match, so you cannot take another."
        )
    if table.notes.has_looked:
        raise Refusal(
            "A player has seen the bots' hidden cards in this match, "
            "so nobody can take their seats."
        )
    owned = table.owners.values()
    seats = [seat for seat in range(len(table.summary.seats)) if seat not in owned]
    if not seats or not table.present or table.is_over:
        raise Refusal("No bot's seat is free here. You will be invited to the next match.")
    return seats


def ask_for_seat(venue: Venue, visitor: Visitor, table: SharedTable, seat: int) -> str:
    """Asks the players for a bot's seat, and returns a sentence that says so."""
    new_tables.check_room_for_a_table(venue, visitor)
    if seat not in seats_open_to(visitor, table):
        raise Refusal("That is not a bot's seat.")
    if table.request and table.request.visitor is not visitor:
        raise Refusal(f"{table.request.visitor.name} has asked first.")
    venue.move(visitor, table)
    table.request = Request(visitor, seat, partial(_seat_latecomer, venue, visitor, table, seat))
    table.announce()
    return f"You have asked for {table.name(seat)}'s seat."


def answer_latecomer(visitor: Visitor, table: SharedTable, *, agreed: bool) -> None:
    if table.request is None:
        raise Refusal("Nobody is waiting for your answer.")
    if agreed:
        table.request.agreed.add(table.owners[visitor.login])
    else:
        table.request = None
        add_remark(table.talk, "Not this match. Next time!", visitor)
        table.save_notes()
    table.announce()


def _seat_latecomer(venue: Venue, visitor: Visitor, table: SharedTable, at: int) -> None:
    if table.notes.has_looked or table.is_over:
        return
    name = visitor.name
    if name in table.match.header.names:
        name = numbered_name(name, 2)

    async def sit_down() -> None:
        if not await _reseat(venue, table, at, Seat(name=name, guest=visitor.login)):
            table.announce()
            venue.tell(visitor.login, "The server could not give you that seat.")

    table.close()
    venue.carry_out("Seating a latecomer", sit_down)


# Invitations to a match that is already dealt


def accept_invitation(venue: Venue, visitor: Visitor, table: SharedTable) -> None:
    table.notes.of(visitor.login).invited_by = None
    table.save_notes()
    table.announce()
    venue.announce()


def decline_invitation(venue: Venue, visitor: Visitor, table: SharedTable) -> None:
    """Gives the seat to a bot of its own name, so that the match is in none of their records."""
    if table.is_closing:
        raise Refusal(SEAT_CHANGING)
    table.close()
    venue.move(visitor, None)
    if len(table.owners) == 1:
        _call_off(venue, table)
        return
    at = table.owners[visitor.login]
    # At once, so that no list shows it. It also keeps them from asking for another seat here.
    table.notes.left_by.add(visitor.login)
    venue.announce()

    async def seat_a_bot() -> None:
        bot = bot_seat(table.match.header.names)
        new_table = await _reseat(venue, table, at, bot)
        if new_table is None:
            _undo_leaving(venue, visitor, table, "The server could not save your answer.")
            return
        new_table.report(f"{visitor.name} declined, so {bot.name}, a bot, has that seat.")
        venue.announce()

    venue.carry_out("Declining an invitation", seat_a_bot)


async def _reseat(venue: Venue, old: SharedTable, at: int, seat: Seat) -> SharedTable | None:
    """Gives a seat at a closed table to someone else. Returns None if that could not be saved.

    A log's header is never rewritten, so the match moves to a new log and a new table.
    """
    await old.until_written()
    table = None
    if not old.is_over:
        table = await venue.matches.begin(old.match.with_seat(at, seat), old.notes)
    if table is None:
        old.is_closing = False
        return None
    venue.matches.take_off(old)
    table.stand_ins |= {other: level for other, level in old.stand_ins.items() if other != at}
    venue.move_everyone(old, table)
    await venue.matches.delete_log(old)
    table.announce()
    venue.table_changed(table)
    return table


# Giving up


def give_up(venue: Venue, visitor: Visitor, table: SharedTable) -> None:
    """Leaves a seat to a stand-in for good. A match with nobody left in it is deleted."""
    if table.is_closing:
        raise Refusal(SEAT_CHANGING)
    at = table.owners[visitor.login]
    # Nothing may be played for the seat until it is certain that the choice has been saved.
    table.close()
    venue.move(visitor, None)
    if len(table.owners) == 1:
        _call_off(venue, table)
        return
    table.notes.left_by.add(visitor.login)
    venue.announce()

    async def save() -> None:
        trouble = await table.until_notes_are_saved()
        table.is_closing = False
        if trouble:
            _undo_leaving(venue, visitor, table, str(trouble))
            return
        table.stand_ins[at] = DEFAULT_LEVEL
        table.report(f"{visitor.name} gave up their seat, so a stand-in plays it.")
        venue.announce()

    venue.carry_out("Giving up a seat", save)


def _undo_leaving(venue: Venue, visitor: Visitor, table: SharedTable, reason: str) -> None:
    table.notes.left_by.discard(visitor.login)
    table.save_notes()
    table.announce()
    venue.tell(visitor.login, f"The seat is still yours. {reason}")


def _call_off(venue: Venue, table: SharedTable) -> None:
    """Deletes a match whose last player is leaving it."""
    [last_player] = table.owners
    venue.matches.take_off(table)
    for watcher in list(table.visitors.values()):
        venue.move(watcher, None)
        venue.tell(watcher.login, "The last player gave up their seat, so that match is gone.")
    venue.announce()

    async def delete() -> None:
        if await venue.matches.delete_log(table):
            await venue.matches.delete_notes(table)
            return
        table.is_closing = False
        venue.tables.insert(0, table)
        venue.tell(last_player, "The seat is still yours. The server could not delete the match.")

    venue.carry_out("Deleting a match", delete)
