"""A keen player, who plans as the expert does but has a person's memory and concentration.

It forgets the order of a pile that has been turned over. On some turns it makes the obvious move,
as `steady` would, and so lays too soon or throws a card without thinking of what it gives away.
"""

from dataclasses import replace

from parlour.core.engine import Action
from parlour.games.rummy.bots import expert, steady
from parlour.games.rummy.bots.turn import random_for_turn
from parlour.games.rummy.rules.view import RummyView

_PLAYS_THE_OBVIOUS = 0.2


def choose(view: RummyView) -> Action:
    if random_for_turn(view).random() < _PLAYS_THE_OBVIOUS:
        return steady.choose(view)
    as_if_shuffled = view.rules.model_copy(update={"reshuffle": True})
    return expert.choose(replace(view, rules=as_if_shuffled))
