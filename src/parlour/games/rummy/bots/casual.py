"""Someone who plays now and then: `steady`'s rules of thumb, with half an eye on the table.

It remembers only the last few discards, so it holds dead pairs. It does not notice what the next
player collects, lays everything even when that strands it, and sometimes overlooks a lay-off or a
useful discard.
"""

from parlour.core.engine import Action
from parlour.games.rummy.bots.steady import Attention, play
from parlour.games.rummy.bots.turn import random_for_turn
from parlour.games.rummy.rules.view import RummyView

_DISCARDS_REMEMBERED = 2
_DEEPEST_NOTICED = 4
_MISSES_THE_PILE = 0.15
_MISSES_A_LAY_OFF = 0.2


def choose(view: RummyView) -> Action:
    chance = random_for_turn(view)
    misses_the_pile = chance.random() < _MISSES_THE_PILE
    attention = Attention(
        discards_remembered=_DISCARDS_REMEMBERED,
        deepest_noticed=0 if misses_the_pile else _DEEPEST_NOTICED,
        sees_lay_offs=chance.random() >= _MISSES_A_LAY_OFF,
        watches_next_player=False,
        plans_the_endgame=False,
    )
    return play(view, attention)
