"""What every level needs in order to turn a plan into actions."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.engine import Action
from parlour.games.rummy.bots import lays as any_rules
from parlour.games.rummy.bots.shapes import Lay, extending, fullest, lays, lowest
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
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


def lays_of(view: RummyView, extra: CardSet = 0) -> list[Lay]:
    return lays(view.hand | extra, [meld.cards for meld in view.melds], view.rules.long_runs)


def way_out(options: list[Lay]) -> Lay | None:
    best = fullest(options)
    return best if best.rest.bit_count() <= 1 else None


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
        sure = (it for it in pile_draws(view) if any_rules.way_out(held.after_taking(view.discards[-it.count :])))
        return next(sure, None)
    out = any_rules.way_out(held)
    return rest_of_turn(held.seat, out)[0] if out else None


def rest_of_turn(seat: int, lay: any_rules.Lay, discard: Card | None = None) -> tuple[Action, ...]:
    """A lay that goes out needs no discard named."""
    if not lay.rest:
        return lay.actions
    return (*lay.actions, Discard(seat, lay.rest.bit_length() - 1 if discard is None else discard))


def actions_for(view: RummyView, table: Sequence[CardSet], discard: Card | None) -> list[Action]:
    """Melds and lay-offs that make `table` of the view's melds, then the discard."""
    seat = seat_of(view)
    actions: list[Action] = [Meld.of(seat, meld) for meld in table[len(view.melds) :]]
    for place, meld in enumerate(meld.cards for meld in view.melds):
        while meld != table[place]:
            card = lowest(extending(meld, view.rules.long_runs) & table[place])
            actions.append(LayOff(seat, card, place))
            meld |= 1 << card
    return actions if discard is None else [*actions, Discard(seat, discard)]


def whims(view: RummyView) -> Random:
    """Chance that is the same whenever the seat is in the same position."""
    return Random(f"{view.round}/{view.hand}/{view.stock_size}/{view.idle_turns}/{view.discards}")
