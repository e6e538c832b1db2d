"""Searches the turn and values each way to end it with a network fitted by self-play."""

from parlour.core.engine import Action
from parlour.games.rummy.bots.features import NO_CARD
from parlour.games.rummy.bots.network import Network, fitted
from parlour.games.rummy.bots.position import after_taking, position_of
from parlour.games.rummy.bots.search import Play, Stakes, Valued, best_play, goes_out, value_of_stock
from parlour.games.rummy.bots.stakes import impatience, stakes_for
from parlour.games.rummy.bots.turn import actions_for, seat_of
from parlour.games.rummy.rules.actions import Draw, Pile
from parlour.games.rummy.rules.view import RummyView


def choose(view: RummyView, network: Network | None = None) -> Action:
    network = network or fitted()
    if view.phase == "draw":
        return Draw(seat_of(view), better_pile(value_draws(view, network)))
    return actions_of(view, plan(view, network))[0]


def plan(view: RummyView, network: Network) -> Play:
    """The rest of the turn, once a card is drawn."""
    return best_play(position_of(view), network, stakes_of(view)).play


def stakes_of(view: RummyView) -> Stakes:
    stakes = stakes_for(seat_of(view), view.scores, view.rules.target)
    return stakes._replace(blocked=stakes.blocked - impatience_of(view))


def impatience_of(view: RummyView) -> float:
    return impatience(len(view.scores), view.idle_turns / view.rules.blocked_after)


def value_draws(view: RummyView, network: Network) -> dict[Pile, Valued]:
    at, stakes = position_of(view), stakes_of(view)
    return {"stock": value_of_stock(at, network, stakes), "discard": best_play(after_taking(at), network, stakes)}


def better_pile(draws: dict[Pile, Valued]) -> Pile:
    if goes_out(draws["discard"].play):
        return "discard"
    return "stock" if goes_out(draws["stock"].play) or draws["stock"].value >= draws["discard"].value else "discard"


def actions_of(view: RummyView, play: Play) -> list[Action]:
    return actions_for(view, play.lay.table, None if play.discard == NO_CARD else play.discard)
