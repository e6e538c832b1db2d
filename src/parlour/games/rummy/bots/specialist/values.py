"""Turns the search's plays and values into the expert's options."""

from collections.abc import Sequence
from functools import reduce

from parlour.core.engine import Action
from parlour.games.rummy.bots.network import POINT_SCALE, Network, fitted
from parlour.games.rummy.bots.shapes import Lay, extending, lowest
from parlour.games.rummy.bots.specialist.features import NO_CARD
from parlour.games.rummy.bots.specialist.position import after_taking, position_of
from parlour.games.rummy.bots.specialist.search import (
    BLOCKED,
    CONCEDED,
    GAINED,
    Play,
    Stakes,
    Valued,
    best_play,
    goes_out,
    search,
    survey,
    value_going_out,
    value_of_stock,
    value_plays,
)
from parlour.games.rummy.bots.specialist.stakes import closing_stakes, impatience, stakes_for
from parlour.games.rummy.bots.turn import Option, seat_of
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, LayOff, Meld, Pile
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.view import RummyView


def options(view: RummyView) -> list[Option]:
    network = fitted("basic")
    if view.phase == "draw":
        draws = value_draws(view, network)
        return [
            _option(view, draws[pile], pile)
            for pile in sorted(draws, key=lambda it: it != better_pile(draws))
        ]
    at = position_of(view)
    found = search(at, survey(at, network), network, stakes_of(view))
    return [_option(view, valued) for valued in sorted(found, key=lambda valued: -valued.value)]


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    if isinstance(actions[0], Draw):
        return _option(view, value_draws(view, fitted("basic"))[actions[0].pile], actions[0].pile)
    held = reduce(
        Holding.after, [action for action in actions if isinstance(action, Laying)], view.holding
    )
    lay, at, stakes = (
        Lay(held.hand, [meld.cards for meld in held.table]),
        position_of(view),
        stakes_of(view),
    )
    ahead, last = survey(at, fitted("basic")), actions[-1]
    if isinstance(last, Discard) and held.hand != 1 << last.card:
        return _option(
            view, value_plays(at, ahead, [Play(lay, last.card)], fitted("basic"), stakes)[0]
        )
    return _option(view, value_going_out(at, ahead, lay, stakes))


def prospect(view: RummyView) -> float:
    return _option(
        view, value_of_stock(position_of(view), fitted("basic"), stakes_of(view)), "stock"
    ).points


def _option(view: RummyView, valued: Valued, pile: Pile | None = None) -> Option:
    """Impatience in a stalled round is good manners and not points, so it is left out of the value."""
    outcome, play = valued.outcome, valued.play
    value = valued.value + impatience_of(view) * outcome[BLOCKED]
    points = POINT_SCALE * (outcome[GAINED] - outcome[CONCEDED] / (len(view.scores) - 1))
    if pile is None:
        return Option(tuple(actions_of(view, play)), value, points)
    is_blind = play.discard == NO_CARD and play.lay.rest
    return Option(
        (Draw(seat_of(view), pile),),
        value,
        points,
        () if is_blind else tuple(actions_of(view, play)),
    )


def stakes_of(view: RummyView) -> Stakes:
    rules, seat = view.rules, seat_of(view)
    if rules.rounds and rules.rounds - view.round <= 1:
        stakes = closing_stakes(seat, view.scores, rules.rounds - view.round)
    else:
        stakes = stakes_for(seat, view.scores, rules.target)
    return stakes._replace(blocked=stakes.blocked - impatience_of(view))


def impatience_of(view: RummyView) -> float:
    return impatience(len(view.scores), view.idle_turns / view.rules.blocked_after)


def value_draws(view: RummyView, network: Network) -> dict[Pile, Valued]:
    at, stakes = position_of(view), stakes_of(view)
    return {
        "stock": value_of_stock(at, network, stakes),
        "discard": best_play(after_taking(at), network, stakes),
    }


def better_pile(draws: dict[Pile, Valued]) -> Pile:
    if goes_out(draws["discard"].play):
        return "discard"
    return (
        "stock"
        if goes_out(draws["stock"].play) or draws["stock"].value >= draws["discard"].value
        else "discard"
    )


def actions_of(view: RummyView, play: Play) -> list[Action]:
    """The melds and lay-offs that make the play's table of the view's, then the discard."""
    seat, table = seat_of(view), play.lay.table
    actions: list[Action] = [Meld.of(seat, meld) for meld in table[len(view.melds) :]]
    for place, meld in enumerate(meld.cards for meld in view.melds):
        while meld != table[place]:
            card = lowest(extending(meld, view.rules.long_runs) & table[place])
            actions.append(LayOff(seat, card, place))
            meld |= 1 << card
    return actions if play.discard == NO_CARD else [*actions, Discard(seat, play.discard)]
