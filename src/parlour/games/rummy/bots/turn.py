"""What every level needs in order to turn a plan into actions."""

from collections.abc import Sequence
from random import Random

from parlour.core.cards import ALL_CARDS, Card, CardSet
from parlour.core.engine import Action
from parlour.games.rummy.bots.shapes import Lay, extending, fullest, lays, lowest
from parlour.games.rummy.rules.actions import Discard, LayOff, Meld
from parlour.games.rummy.rules.view import RummyView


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
        return ALL_CARDS
    return ALL_CARDS ^ 1 << view.drawn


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


def going_out(view: RummyView, lay: Lay) -> list[Action]:
    return actions_for(view, lay.table, lowest(lay.rest) if lay.rest else None)


def whims(view: RummyView) -> Random:
    """Chance that is the same whenever the seat is in the same position."""
    return Random(f"{view.round}/{view.hand}/{view.stock_size}/{view.idle_turns}/{view.discards}")
