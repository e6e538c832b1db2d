"""A beginner, who counts no cards, clings to pairs that cannot be filled, and overlooks things."""

from parlour.core.cards import ANY_JOKER, Card, CardSet, members
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import fullest, lays
from parlour.games.rummy.bots.shapes import beside, same_rank
from parlour.games.rummy.bots.turn import (
    discardable,
    holding_after,
    move_to_go_out,
    pile_draws,
    random_for_position,
    seat_of,
)
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.view import RummyView

_MISSES_THE_DISCARD = 0.2
_MISSES_A_LAY_OFF = 0.25
_THROWS_CARELESSLY = 0.1
_DEEPEST_NOTICED = 4


def choose(view: RummyView) -> Action:
    if move := move_to_go_out(view):
        return move
    return _draw(view) if view.phase == "draw" else _lay_or_discard(view)


def _draw(view: RummyView) -> Draw:
    take_top, *digs = pile_draws(view)
    wanted = [dig for dig in digs if dig.count <= _DEEPEST_NOTICED]
    top = 1 << view.discards[-1]
    taking = holding_after(view, take_top)
    if top & ANY_JOKER or not fullest(lays(taking), taking).rest & top:
        wanted.insert(0, take_top)
    if wanted and random_for_position(view).random() >= _MISSES_THE_DISCARD:
        return wanted[0]
    return Draw(seat_of(view), "stock")


def _lay_or_discard(view: RummyView) -> Action:
    chance = random_for_position(view)
    held = view.holding
    # Someone who has just picked a card up in order to lay it does not forget to.
    if view.drew_from_stock and view.hand.bit_count() > 2 and chance.random() < _MISSES_A_LAY_OFF:
        held = held._replace(table=())
    if actions := fullest(lays(held), held).actions:
        return actions[0]
    allowed = view.hand & discardable(view) or view.hand
    choices = members(allowed & ~ANY_JOKER or allowed)
    if chance.random() >= _THROWS_CARELESSLY:
        choices = [card for card in choices if not _has_company(card, view.hand)] or choices
    return Discard(held.seat, choices[int(chance.random() * len(choices))])


def _has_company(card: Card, hand: CardSet) -> bool:
    others = hand & ~(1 << card)
    return bool((same_rank(1 << card) | beside(1 << card)) & others)
