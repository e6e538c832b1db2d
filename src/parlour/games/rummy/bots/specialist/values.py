"""Turns the search's plays and values into the expert's options."""

from collections.abc import Sequence
from functools import reduce

from parlour.core.engine import Action
from parlour.games.rummy.bots.network import POINT_SCALE, Network, fitted
from parlour.games.rummy.bots.shapes import Lay, extending, lowest
from parlour.games.rummy.bots.specialist.hand_features import NO_CARD
from parlour.games.rummy.bots.specialist.position import after_taking, position_of
from parlour.games.rummy.bots.specialist.search import (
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

_NETWORK = "basic"


def options(view: RummyView) -> list[Option]:
    """From the best down."""
    network = fitted(_NETWORK)
    if view.phase == "draw":
        draws = _value_draws(view, network)
        piles = sorted(draws, key=lambda pile: pile != better_pile(draws))
        return [_option(view, draws[pile], pile) for pile in piles]
    position = position_of(view)
    found = search(position, survey(position, network), network, stakes_of(view))
    return [_option(view, valued) for valued in sorted(found, key=lambda valued: -valued.value)]


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    network = fitted(_NETWORK)
    first, last = actions[0], actions[-1]
    if isinstance(first, Draw):
        return _option(view, _value_draws(view, network)[first.pile], first.pile)
    layings = [action for action in actions if isinstance(action, Laying)]
    held = reduce(Holding.after, layings, view.holding)
    lay = Lay(held.hand, [meld.cards for meld in held.table])
    position = position_of(view)
    ahead = survey(position, network)
    stakes = stakes_of(view)
    if isinstance(last, Discard) and held.hand != 1 << last.card:
        [valued] = value_plays(position, ahead, [Play(lay, last.card)], network, stakes)
        return _option(view, valued)
    return _option(view, value_going_out(position, ahead, lay, stakes))


def prospect(view: RummyView) -> float:
    valued = value_of_stock(position_of(view), fitted(_NETWORK), stakes_of(view))
    return _option(view, valued, "stock").points


def _option(view: RummyView, valued: Valued, pile: Pile | None = None) -> Option:
    """The option of a draw from that pile, or without one, of the rest of the turn."""
    outcome, play = valued.outcome, valued.play
    # Impatience in a stalled round is good manners and not points, so the coach is not told of it.
    value = valued.value + _impatience_of(view) * outcome.blocked
    points = POINT_SCALE * (outcome.gained - outcome.conceded / (len(view.scores) - 1))
    is_blind = play.discard == NO_CARD and play.lay.rest
    turn = () if is_blind else tuple(actions_of(view, play))
    if pile is None:
        return Option(turn, value, points)
    return Option((Draw(seat_of(view), pile),), value, points, then=turn)


def stakes_of(view: RummyView) -> Stakes:
    """What each outcome of the round is worth to the seat, at this point of the match."""
    rules = view.rules
    later_rounds = rules.rounds - view.round
    if rules.rounds and later_rounds <= 1:
        stakes = closing_stakes(seat_of(view), view.scores, later_rounds)
    else:
        stakes = stakes_for(seat_of(view), view.scores, rules.target)
    return stakes._replace(blocked=stakes.blocked - _impatience_of(view))


def _impatience_of(view: RummyView) -> float:
    return impatience(len(view.scores), view.idle_turns / view.rules.blocked_after)


def _value_draws(view: RummyView, network: Network) -> dict[Pile, Valued]:
    position = position_of(view)
    stakes = stakes_of(view)
    return {
        "stock": value_of_stock(position, network, stakes),
        "discard": best_play(after_taking(position), network, stakes),
    }


def better_pile(draws: dict[Pile, Valued]) -> Pile:
    """A pile that is sure to put the hand out, or else the one with the higher value."""
    stock, discard = draws["stock"], draws["discard"]
    if goes_out(discard.play):
        return "discard"
    return "stock" if goes_out(stock.play) or stock.value >= discard.value else "discard"


def actions_of(view: RummyView, play: Play) -> list[Action]:
    """The melds and lay-offs that turn the view's table into the play's, and then the discard."""
    seat = seat_of(view)
    table = play.lay.table
    actions: list[Action] = [Meld.of(seat, meld) for meld in table[len(view.melds) :]]
    for place, meld in enumerate(meld.cards for meld in view.melds):
        while meld != table[place]:
            card = lowest(extending(meld, view.rules.long_runs) & table[place])
            actions.append(LayOff(seat, card, place))
            meld |= 1 << card
    return actions if play.discard == NO_CARD else [*actions, Discard(seat, play.discard)]
