"""What a forecast of the round is worth, given the match score."""

from typing import NamedTuple

from parlour.games.rummy.bots.network import Numbers  # isort: skip

import numpy as np

from parlour.games.rummy.bots.generalist.rivals import Rivals
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.view import RummyView

LEAD, OWN, SPREAD = range(3)
"""A forecast's columns: the seat's points less the others' mean, its own, and the lead's doubt."""
_MOST_FOR_THE_MATCH = 0.85
"""The rest of a value stays with the points, which guide play when the match is all but decided."""


class _UsualRound(NamedTuple):
    points: float
    """What it brings the whole table."""
    swing: float
    """How far it moves the lead."""


_USUAL_ROUND = {"hands": _UsualRound(70.0, 50.0), "melds": _UsualRound(170.0, 60.0)}


def for_the_match(
    view: RummyView, rivals: Rivals, table_points: Numbers, forecasts: Numbers
) -> Numbers:
    """Each forecast's lead, which gives way to the chance of winning in the last rounds.

    `table_points` has a row for each forecast, and a column for each seat.
    """
    rules = view.rules
    usual = _USUAL_ROUND[rules.scoring]
    pace = usual.points / len(view.scores)
    later_rounds = rules.rounds - view.round if rules.rounds else np.inf
    rounds_left = min((rules.target - max(view.scores)) / pace, later_rounds + 1)
    nearness = min(2.5 - rounds_left, 1)
    lead = forecasts[:, LEAD]
    if nearness <= 0:
        return np.array(lead)

    mine = view.scores[seat_of(view)] + forecasts[:, OWN]
    theirs = _best_rival_total(view, rivals, table_points, forecasts)
    to_go = rules.target - np.maximum(mine, theirs)
    doubt = 1.25 * np.maximum(forecasts[:, SPREAD], 0) + 1
    rounds_to_come = np.clip(to_go / pace, 1, max(later_rounds, 1))
    later_doubt = np.sqrt(doubt**2 + usual.swing**2 * rounds_to_come)
    ends_now = _chance((0.5 - to_go) / (0.7 * doubt)) if later_rounds else 1
    wins_now = _chance((mine - theirs) / doubt)
    wins_later = _chance((mine - theirs) / later_doubt)
    winning = ends_now * wins_now + (1 - ends_now) * wins_later

    share = _MOST_FOR_THE_MATCH * nearness
    return np.array((1 - share) * lead + share * 2.5 * usual.swing * (winning - 0.5))


def _best_rival_total(
    view: RummyView, rivals: Rivals, table_points: Numbers, forecasts: Numbers
) -> Numbers:
    """The network forecasts the rivals' mean. What each has laid and holds says how they differ."""
    standing = table_points[:, rivals.seats]
    if view.rules.scoring == "melds":
        standing = standing - rivals.hand_points
    beyond_mean = standing - standing.mean(1, keepdims=True)
    totals = beyond_mean + [view.scores[seat] for seat in rivals.seats]
    return np.array(totals.max(1) + forecasts[:, OWN] - forecasts[:, LEAD])


def _chance(deviations: Numbers) -> Numbers:
    """Close to the normal distribution's."""
    return 0.5 + 0.5 * np.tanh(0.85 * deviations)
