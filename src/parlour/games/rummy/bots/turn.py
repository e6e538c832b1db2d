"""What every level needs in order to turn a plan into actions."""

from random import Random
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import Lay, lays, way_out
from parlour.games.rummy.rules.actions import Discard, Draw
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
    assert view.seat is not None
    return view.seat


def discardable(view: RummyView) -> CardSet:
    """The cards that may end this turn, unless only one is left."""
    if view.drawn is None or (view.drew_from_stock and view.rules.throw_back):
        return view.rules.melding.pack
    return view.rules.melding.pack ^ 1 << view.drawn


def pile_draws(view: RummyView) -> list[Draw]:
    """The top card, and then each dig."""
    return [draw for draw in view.legal if isinstance(draw, Draw) and draw.pile == "discard"]


def move_to_go_out(view: RummyView) -> Action | None:
    """The next action towards going out in this turn, if that is sure and only going out scores."""
    held = view.holding
    if view.rules.scoring == "melds":
        return None
    if view.phase == "draw":
        sure = (
            it for it in pile_draws(view) if way_out(held.after_taking(view.discards[-it.count :]))
        )
        return next(sure, None)
    out = way_out(held)
    return rest_of_turn(held.seat, out)[0] if out else None


def is_out_whatever_comes(view: RummyView) -> bool:
    """Before a draw: the whole hand could be laid already, so any card from the stock would do as the discard."""
    if not (view.stock_size or view.rules.empty_stock == "turn") or not way_out(
        free := view.holding.unbound()
    ):
        return False
    return any(not lay.rest for lay in lays(free))


def rest_of_turn(seat: int, lay: Lay, discard: Card | None = None) -> tuple[Action, ...]:
    """A lay that goes out needs no discard named."""
    if not lay.rest:
        return lay.actions
    return (*lay.actions, Discard(seat, lay.rest.bit_length() - 1 if discard is None else discard))


def whims(view: RummyView) -> Random:
    """Chance that is the same whenever the seat is in the same position."""
    return Random(f"{view.round}/{view.hand}/{view.stock_size}/{view.idle_turns}/{view.discards}")
