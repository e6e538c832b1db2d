"""What every level needs in order to turn a plan into actions."""

from random import Random
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import Lay, lays, way_out
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.view import RummyView


class Option(NamedTuple):
    """A draw, or the whole rest of a turn, with what the expert makes of it."""

    actions: tuple[Action, ...]
    value: float
    """What the expert ranks by: points, bent by the match score when the end is near."""
    points: float
    """The seat's expected points from the whole round, less the mean of the others'."""
    then: tuple[Action, ...] = ()
    """For a draw whose cards are known, the rest of the turn that was valued."""


def seat_of(view: RummyView) -> int:
    """The seat whose view this is. A bot is never given a watcher's."""
    assert view.seat is not None
    return view.seat


def next_seat(view: RummyView) -> int:
    """The seat that could pick up this seat's discard."""
    return (seat_of(view) + 1) % len(view.hand_sizes)


def discardable(view: RummyView) -> CardSet:
    """The cards that may end this turn. The last card of a hand always may."""
    pack = view.rules.melding.pack
    if view.drawn is None or (view.drew_from_stock and view.rules.throw_back):
        return pack
    return pack ^ 1 << view.drawn


def pile_draws(view: RummyView) -> list[Draw]:
    """The draw of the top discard, and then each dig."""
    return [draw for draw in view.legal if isinstance(draw, Draw) and draw.pile == "discard"]


def holding_after(view: RummyView, draw: Draw) -> Holding:
    """The seat's cards after a draw from the discard pile."""
    return view.holding.after_taking(view.discards[-draw.count :])


def move_to_go_out(view: RummyView) -> Action | None:
    """The next action towards going out in this turn, if that is sure and only going out scores."""
    if view.rules.scoring == "melds":
        return None
    if view.phase == "draw":
        winning = (draw for draw in pile_draws(view) if way_out(holding_after(view, draw)))
        return next(winning, None)
    out = way_out(view.holding)
    return rest_of_turn(seat_of(view), out)[0] if out else None


def is_out_whatever_comes(view: RummyView) -> bool:
    """Whether the whole hand could be laid already, so that any card drawn could be discarded."""
    if not view.stock_size and view.rules.empty_stock == "end":
        return False
    held = view.holding.unbound()
    return way_out(held) is not None and any(not lay.rest for lay in lays(held))


def is_going_in_circles(view: RummyView) -> bool:
    """Whether the top discard is this seat's own, and nothing has changed since it threw it.

    Two players who each wait for the other to draw from the stock could otherwise pass the same
    cards back and forth until the round was blocked.
    """
    own_discard = Discard(seat_of(view), view.discards[-1])
    for event in reversed(view.history):
        action = event.action
        if action == own_discard:
            return True
        if isinstance(action, Laying) or (isinstance(action, Draw) and action.pile == "stock"):
            break
    return False


def rest_of_turn(seat: int, lay: Lay, discard: Card | None = None) -> tuple[Action, ...]:
    """The lay's actions, and then the discard. A lay that leaves one card needs none named."""
    if not lay.rest:
        return lay.actions
    if discard is None:
        discard = lay.rest.bit_length() - 1
    return (*lay.actions, Discard(seat, discard))


def random_for_position(view: RummyView) -> Random:
    """Chance that is seeded by the position, so that a resumed match goes on as it would have."""
    return Random(f"{view.round}/{view.hand}/{view.stock_size}/{view.idle_turns}/{view.discards}")


def random_for_turn(view: RummyView) -> Random:
    """Chance that is the same for every action of one turn."""
    thrown = [event.action.card for event in view.history if isinstance(event.action, Discard)]
    return Random(f"{view.round}/{view.scores}/{view.history[0].upcard}/{thrown}")
