"""Plays two moves to the end of the round, to see how they fare."""

from collections.abc import Sequence
from random import Random

from parlour.core.cards import card_set, members
from parlour.core.engine import Action
from parlour.core.findings import PlayOuts
from parlour.core.manifest import Bot
from parlour.games.rummy.bots import expert, steady
from parlour.games.rummy.rules import Rummy
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import RummyState, Turn
from parlour.games.rummy.rules.view import RummyView

DEALS = 30
"""More would be surer, but somebody is waiting for the answer."""

_ENGINE = Rummy()


def play_out(
    view: RummyView,
    advised: Sequence[Action],
    played: Sequence[Action],
    deals: int = DEALS,
    seed: str = "",
    follower: Bot = expert.choose,
) -> PlayOuts:
    """Plays both moves on the same random deals of the cards that the player could not see.

    The follower goes on in the player's seat, and `steady` plays the others. The true hands are
    never used, so the result gives nothing away and owes nothing to hindsight.
    """
    chance = Random(f"{seed}/{view.hand}/{view.discards}")
    states = [_imagined(view, chance) for _ in range(deals)]
    return PlayOuts(
        advised=[_lead_at_the_end(view, state, advised, follower) for state in states],
        played=[_lead_at_the_end(view, state, played, follower) for state in states],
    )


def _imagined(view: RummyView, chance: Random) -> RummyState:
    """Returns a position that agrees with all that the player knows."""
    memory = remember(view)
    unseen = members(memory.unseen)
    chance.shuffle(unseen)
    hands = []
    for held, size in zip(memory.held, view.hand_sizes, strict=True):
        dealt = [unseen.pop() for _ in range(size - held.bit_count())]
        hands.append(held | card_set(dealt))
    turn = None
    if view.drawn is not None:
        turn = Turn(view.drawn, view.drew_from_stock, view.laid_this_turn, must_lay=view.must_lay)
    return RummyState(
        seed=str(chance.random()),
        rules=view.rules,
        round=view.round,
        dealer=view.dealer,
        phase=view.phase,
        to_act=view.seat,
        hands=tuple(hands),
        scores=view.scores,
        stock=memory.stock or tuple(unseen),
        discards=view.discards,
        melds=view.melds,
        laid=view.laid,
        laid_before=view.laid_before,
        idle_turns=view.idle_turns,
        turn=turn,
    )


def _lead_at_the_end(
    view: RummyView, state: RummyState, move: Sequence[Action], follower: Bot
) -> float:
    """Returns the player's points from the round, less the average of the others'."""
    history = list(view.history)
    planned = list(move)
    while state.to_act is not None:
        if planned:
            action = planned.pop(0)
        else:
            bot = follower if state.to_act == view.seat else steady.choose
            action = bot(_ENGINE.view(state, state.to_act, history))
        state, event = _ENGINE.apply(state, action)
        history.append(event)
    result = history[-1].result
    assert result is not None
    own = result.points[view.holding.seat]
    return own - (sum(result.points) - own) / (len(result.points) - 1)
