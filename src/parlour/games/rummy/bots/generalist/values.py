"""What each way to end a turn is worth, as the expert's options."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.games.rummy.bots.network import POINT_SCALE, Numbers, fitted, forecast  # isort: skip

import numpy as np

from parlour.core.cards import JOKERS
from parlour.core.engine import Action
from parlour.games.rummy.bots.generalist.endings import (
    NO_CARD,
    Ending,
    after_draw,
    endings,
    laid_out,
)
from parlour.games.rummy.bots.generalist.features import describe
from parlour.games.rummy.bots.generalist.rivals import Rivals, rivals_of
from parlour.games.rummy.bots.generalist.stakes import LEAD, OWN, for_the_match
from parlour.games.rummy.bots.lays import Lay
from parlour.games.rummy.bots.turn import Option, rest_of_turn, seat_of
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.view import RummyView

_FIVE_HUNDRED = {
    "long_runs": True,
    "throw_back": True,
    "aces": "high",
    "deep_draw": True,
    "empty_stock": "end",
    "scoring": "melds",
    "jokers": 0,
    "meld_first": False,
    "last_discard": False,
    "values": "face",
}
_JOKER_THROWN = 15.0
"""Jokers are thrown too seldom in training for a network to learn all that it costs."""
_PATIENT_TURNS = 2
"""Idle turns for each player, after which swapping a card with the pile costs a point a turn."""


class _Forecast(NamedTuple):
    """A row of a network's output, in points."""

    lead: float
    own: float
    spread: float


def is_five_hundred(rules: RummyRules) -> bool:
    return all(getattr(rules, name) == choice for name, choice in _FIVE_HUNDRED.items())


def network_for(view: RummyView) -> str:
    """Where melds score, a table of two plays so differently that it has networks of its own."""
    if view.rules.scoring == "hands":
        return "hands"
    is_for_two = len(view.scores) == 2
    if is_five_hundred(view.rules):
        return "five-hundred" if is_for_two else "crowd"
    return "melds" if is_for_two else "melds-crowd"


def options(view: RummyView) -> list[Option]:
    """From the best down. Where only going out scores, a way out comes first."""
    ways = endings(view)
    found = _valued(view, ways)
    if view.rules.scoring == "hands":
        winning_draws = [(way.laid.draw,) for way in ways if way.goes_out]
        found.sort(key=lambda option: option.actions not in winning_draws)
    return found


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    first, last = actions[0], actions[-1]
    if isinstance(first, Draw):
        return _valued(view, after_draw(view, first))[0]
    layings = tuple(action for action in actions if isinstance(action, Laying))
    rest = Lay(view.hand, layings).played(view.holding).hand
    laid = laid_out(view, view.holding, Lay(rest, layings))
    discard = last.card if isinstance(last, Discard) else NO_CARD
    return _valued(view, [Ending(laid, discard)])[0]


def prospect(view: RummyView) -> float:
    return value_of(view, [Draw(seat_of(view), "stock")]).points


def _valued(view: RummyView, ways: list[Ending]) -> list[Option]:
    """From the best down: each draw with its best ending, or after the draw, each ending."""
    rivals = rivals_of(view)
    table_points = np.array([way.laid.table_points for way in ways], np.float64)
    forecasts = _forecasts(view, rivals, ways, table_points)
    values = for_the_match(view, rivals, table_points, forecasts)
    values -= [_impatience(view, way) for way in ways]
    # Rounded so that plays which differ only in suit tie exactly, however the sums were ordered.
    values = values.round(2)

    found = []
    draws_seen = set()
    for index in np.argsort(-values, kind="stable").tolist():
        way = ways[index]
        draw = way.laid.draw
        if draw in draws_seen:
            continue
        value = float(values[index])
        points = round(float(forecasts[index, LEAD]), 2)
        turn = () if way.is_blind else rest_of_turn(seat_of(view), way.laid.lay, way.discard)
        if draw:
            draws_seen.add(draw)
            found.append(Option((draw,), value, points, then=turn))
        else:
            found.append(Option(turn, value, points))
    return found


def _forecasts(
    view: RummyView, rivals: Rivals, ways: list[Ending], table_points: Numbers
) -> Numbers:
    """A row for each ending. The network forecasts the points that are not yet laid."""
    network = fitted(network_for(view))
    rows = describe(view, rivals, ways, width=len(network.first))
    forecasts = POINT_SCALE * forecast(network, rows)
    stock_ends_round = not view.stock_size and view.rules.empty_stock == "end"
    for index, way in enumerate(ways):
        if way.goes_out or (way.is_blind and stock_ends_round):
            forecasts[index] = _settlement(view, rivals, way)
        elif way.discard in JOKERS:
            forecasts[index, LEAD] -= _JOKER_THROWN
    own = table_points[:, seat_of(view)]
    forecasts[:, LEAD] += own - (table_points.sum(1) - own) / len(rivals.seats)
    forecasts[:, OWN] += own
    return forecasts


def _settlement(view: RummyView, rivals: Rivals, way: Ending) -> _Forecast:
    """The forecast when the round ends now, so that only the other hands are in doubt."""
    hidden = sum(view.hand_sizes[seat] for seat in rivals.seats) - rivals.held_by_any.bit_count()
    doubt = 2.5 * hidden**0.5
    caught = sum(rivals.hand_points)
    if view.rules.scoring == "melds":
        own = 0 if way.goes_out else -view.rules.melding.points(view.hand)
        return _Forecast(own + caught / len(rivals.seats), own, doubt)
    if not way.goes_out:
        return _Forecast(0, 0, 0)
    times = 1 if view.seat in view.laid_before else 2
    return _Forecast(times * caught, times * caught, times * doubt)


def _impatience(view: RummyView, way: Ending) -> int:
    """The cost of only swapping a card with the pile, in a round that has been standing still."""
    if not way.laid.taken or way.laid.lay.actions:
        return 0
    return max(view.idle_turns - _PATIENT_TURNS * len(view.scores), 0)
