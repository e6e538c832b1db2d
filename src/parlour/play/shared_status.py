"""Works out the status of a shared table for one seat, or for a watcher."""

from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.play.offers import OfferKind
from parlour.play.shared_table import SharedTable
from parlour.play.status import (
    SeatState,
    Situation,
    TableStatus,
    Tone,
    round_over,
    seat_sentence,
    trouble_or_end,
)


def seat_states(table: SharedTable) -> dict[int, SeatState]:
    """The state of each person's seat that is not being played in the ordinary way."""
    states = dict.fromkeys(table.stand_ins, SeatState.STAND_IN)
    players = table.players
    for seat in table.owners.values():
        if seat in states:
            continue
        if seat in players:
            if table.is_idle(seat):
                states[seat] = SeatState.IDLE
            continue
        guest = table.connection_of(seat)
        if table.notes_of(seat).invited_by:
            states[seat] = SeatState.INVITED
        elif guest is None:
            states[seat] = SeatState.AWAY
        elif guest.place is None and not guest.is_busy:
            states[seat] = SeatState.IN_LOBBY
        else:
            states[seat] = SeatState.ELSEWHERE
    return states


def shared_table_status(
    table: SharedTable, seat: int | None, voice: Voice, *, is_remote: bool
) -> TableStatus:
    """The status for one seat, or for a watcher. `Participant` adds the notices."""
    awaited = table.awaited
    states = {} if table.is_over else seat_states(table)
    status = _situation(table, seat, voice, awaited, states, is_remote=is_remote)
    return status._replace(awaited=tuple(awaited), seats=states)


def _situation(
    table: SharedTable,
    seat: int | None,
    voice: Voice,
    awaited: list[int],
    states: dict[int, SeatState],
    *,
    is_remote: bool,
) -> TableStatus:
    if status := trouble_or_end(table):
        return status
    if seat is None and not table.present:
        return TableStatus(Situation.DESERTED, "The players have all left the table.")
    if seat in table.stand_ins:
        return TableStatus(
            Situation.STOOD_IN,
            "A bot is playing for you.",
            suggestion=OfferKind.TAKE_SEAT_BACK,
            tone=Tone.CALLING,
        )

    to_act = table.match.state.to_act
    if seat in awaited and to_act is not None:
        return TableStatus(Situation.MY_MOVE, "It is your turn.")
    if seat in awaited and seat in table.undecided:
        # The notice asks the question. Dealing would be a no, so it is not suggested.
        return TableStatus(Situation.ROUND_OVER, "The round is over.")
    if seat in awaited:
        return round_over()
    for other in awaited:
        if other in states:
            return _held_up(table, seat, other, states[other], is_remote=is_remote)
    if to_act is not None:
        situation = Situation.WAITING if awaited else Situation.BOT_MOVING
        return TableStatus(situation, f"It is {voice.whose(to_act)} turn.")
    if awaited:
        slow = listed(map(table.name, awaited))
        deed = "answer" if table.undecided else "go on"
        return TableStatus(Situation.WAITING_TO_DEAL, f"Waiting for {slow} to {deed}.")
    return TableStatus(Situation.WAITING_TO_DEAL, "Dealing…")


def _held_up(
    table: SharedTable, seat: int | None, other: int, state: SeatState, *, is_remote: bool
) -> TableStatus:
    """The status while the `other` seat holds the table up."""
    name = table.name(other)
    sentence = seat_sentence(name, state)
    if seat is None:
        return TableStatus(Situation.HELD_UP, sentence)

    advice = ""
    if state is not SeatState.IDLE:
        advice = f"All is saved, so you can {'hang up' if is_remote else 'leave'}."
    suggestion = OfferKind.NUDGE if other in table.seats_to_nudge(seat) else None
    if table.is_by_turns:
        # Waiting is the ordinary course of such a match, so nobody is pressed to use a bot.
        if state is SeatState.AWAY and table.match.state.to_act == other:
            sentence = f"It is {name}'s turn."
        return TableStatus(Situation.HELD_UP, sentence, advice, suggestion)

    if state in (SeatState.AWAY, SeatState.IDLE) and table.would_stand_in_help(other):
        suggestion = OfferKind.STAND_IN
    return TableStatus(Situation.HELD_UP, sentence, advice, suggestion, Tone.CALLING)
