"""What each way to end a turn is worth, in the round and for the match."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, fitted, forecast  # isort: skip

import numpy as np
from numpy.typing import NDArray

from parlour.core.cards import JOKERS
from parlour.core.engine import Action
from parlour.games.rummy.bots.house.endings import NO_CARD, Ending, after_draw, endings, laid_out
from parlour.games.rummy.bots.house.features import Rivals, describe, rivals_of
from parlour.games.rummy.bots.lays import Lay
from parlour.games.rummy.bots.turn import Option, rest_of_turn, seat_of
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.view import RummyView

Numbers: TypeAlias = NDArray[np.float64]

LEAD, OWN, SPREAD = range(3)
"""A forecast of the round: the seat's points less the others' mean, its own points, and the doubt in the first."""
FIVE_HUNDRED, CROWD = "five-hundred", "crowd"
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
_USUAL_ROUND = {"hands": (70.0, 50.0), "melds": (170.0, 60.0)}
"""By scoring: the points that a round brings the whole table, and how far it swings the lead."""
_MOST_FOR_THE_MATCH = 0.85
"""The rest of a value stays with the points, which still guide play when the match is as good as decided."""
_JOKER_THROWN = 15.0
"""Jokers are thrown too seldom in training for a network to learn all that it costs."""
_PATIENT_TURNS = 2
"""For each player: the idle turns after which swapping cards with the pile costs a point more with every turn."""


def is_five_hundred(rules: RummyRules) -> bool:
    return all(getattr(rules, name) == it for name, it in _FIVE_HUNDRED.items())


def network_for(view: RummyView) -> str:
    """500 Rum has a network for two players, and one for more. Any other mix has the one for its scoring."""
    if not is_five_hundred(view.rules):
        return view.rules.scoring
    return FIVE_HUNDRED if len(view.scores) == 2 else CROWD


def weights_for(network: str) -> Path:
    return Path(__file__).with_name(f"{network}.npz")


def banked(view: RummyView, ways: Sequence[Ending]) -> Numbers:
    """The part of each forecast that is already on the table."""
    points = np.array([way.laid.table_points for way in ways], np.float64)
    own = points[:, seat_of(view)]
    return np.stack([own - (points.sum(1) - own) / (len(view.scores) - 1), own, 0 * own], axis=1)


def ends_round(view: RummyView, way: Ending) -> bool:
    return way.goes_out or (
        way.is_blind and not view.stock_size and view.rules.empty_stock == "end"
    )


def appraise(
    view: RummyView, rivals: Rivals, ways: list[Ending], network: Network
) -> tuple[Floats, Numbers]:
    """The features and the forecast of each way."""
    rows = describe(view, rivals, ways)
    ahead = POINT_SCALE * forecast(network, rows)
    for index, way in enumerate(ways):
        if ends_round(view, way):
            ahead[index] = _settlement(view, rivals, way)
    return rows, ahead + banked(view, ways)


def _settlement(view: RummyView, rivals: Rivals, way: Ending) -> tuple[float, float, float]:
    """When the round ends now, only the cards in the other hands are in doubt."""
    doubt = (
        2.5
        * (sum(view.hand_sizes[seat] for seat in rivals.seats) - sum(rivals.held).bit_count())
        ** 0.5
    )
    if view.rules.scoring == "melds":
        own = 0 if way.goes_out else -view.rules.melding.points(view.hand)
        return own + sum(rivals.hand_points) / len(rivals.seats), own, doubt
    times = 0 if not way.goes_out else 1 if view.seat in view.laid_before else 2
    return times * sum(rivals.hand_points), times * sum(rivals.hand_points), times * doubt


def _for_the_match(
    view: RummyView, rivals: Rivals, ways: list[Ending], forecasts: Numbers
) -> Numbers:
    """Plain points, giving way to the chance of winning the match over its last two rounds or so."""
    rules, (lead, own, spread) = view.rules, forecasts.T
    brought, swing = _USUAL_ROUND[rules.scoring]
    pace, later_rounds = (
        brought / len(view.scores),
        rules.rounds - view.round if rules.rounds else np.inf,
    )
    nearness = min(2.5 - min((rules.target - max(view.scores)) / pace, later_rounds + 1), 1)
    if nearness <= 0:
        return np.array(lead)
    table = np.array([way.laid.table_points for way in ways])[:, rivals.seats]
    beyond_mean = table - np.array(rivals.hand_points) * (rules.scoring == "melds")
    beyond_mean -= beyond_mean.mean(1, keepdims=True)
    mine = view.scores[seat_of(view)] + own
    theirs = (beyond_mean + [view.scores[seat] for seat in rivals.seats]).max(1) + own - lead
    doubt, to_go = 1.25 * np.maximum(spread, 0) + 1, rules.target - np.maximum(mine, theirs)
    last = _chance((0.5 - to_go) / (0.7 * doubt)) if later_rounds else 1
    later_doubt = np.sqrt(doubt**2 + swing**2 * np.clip(to_go / pace, 1, max(later_rounds, 1)))
    winning = last * _chance((mine - theirs) / doubt) + (1 - last) * _chance(
        (mine - theirs) / later_doubt
    )
    share = _MOST_FOR_THE_MATCH * nearness
    return np.array((1 - share) * lead + share * 2.5 * swing * (winning - 0.5))


def _chance(deviations: Numbers) -> Numbers:
    """Close to the normal distribution's."""
    return 0.5 + 0.5 * np.tanh(0.85 * deviations)


def _impatience(view: RummyView, way: Ending) -> int:
    """Two players who each wait for the other to draw from the stock would pass the same cards round for ever."""
    is_marking_time = way.laid.draw is not None and not way.is_blind and not way.laid.lay.actions
    return is_marking_time * max(view.idle_turns - _PATIENT_TURNS * len(view.scores), 0)


def _valued(view: RummyView, ways: list[Ending]) -> list[Option]:
    """The best for each draw, or else each rest of the turn."""
    rivals, seat = rivals_of(view), seat_of(view)
    _, forecasts = appraise(view, rivals, ways, fitted(weights_for(network_for(view))))
    forecasts[:, LEAD] -= [
        _JOKER_THROWN * (way.discard in JOKERS and not way.goes_out) for way in ways
    ]
    # Rounded so that plays which differ only in suit tie exactly, however the arithmetic was ordered.
    values = (
        _for_the_match(view, rivals, ways, forecasts) - [_impatience(view, way) for way in ways]
    ).round(2)
    found: dict[Draw | int, Option] = {}
    for index in np.argsort(-values, kind="stable").tolist():
        way = ways[index]
        draw = way.laid.draw
        if (draw or index) not in found:
            turn = () if way.is_blind else rest_of_turn(seat, way.laid.lay, way.discard)
            figures = float(values[index]), round(float(forecasts[index, LEAD]), 2)
            found[draw or index] = (
                Option((draw,), *figures, turn) if draw else Option(turn, *figures)
            )
    return list(found.values())


def options(view: RummyView) -> list[Option]:
    ways = endings(view)
    found = _valued(view, ways)
    if view.rules.scoring == "hands" and (
        sure := [(way.laid.draw,) for way in ways if way.goes_out]
    ):
        found.sort(key=lambda option: option.actions not in sure)
    return found


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    if isinstance(actions[0], Draw):
        return _valued(view, after_draw(view, actions[0]))[0]
    lay = Lay(0, tuple(action for action in actions if isinstance(action, Laying)))
    laid = laid_out(view, view.holding, lay._replace(rest=lay.played(view.holding).hand))
    return _valued(
        view, [Ending(laid, actions[-1].card if isinstance(actions[-1], Discard) else NO_CARD)]
    )[0]


def prospect(view: RummyView) -> float:
    return value_of(view, [Draw(seat_of(view), "stock")]).points
