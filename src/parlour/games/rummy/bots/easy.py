"""A beginner: counts no cards, clings to pairs that cannot be filled, and overlooks things."""

from parlour.core.cards import ANY_JOKER, Card, CardSet, members
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import fullest, lays
from parlour.games.rummy.bots.shapes import beside, same_rank
from parlour.games.rummy.bots.turn import discardable, move_to_go_out, whims
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.view import RummyView

_MISSES_THE_DISCARD = 0.2
_MISSES_A_LAY_OFF = 0.25
_THROWS_CARELESSLY = 0.1
_DEEPEST_NOTICED = 4


def choose(view: RummyView) -> Action:
    whim, held = whims(view), view.holding
    if move := move_to_go_out(view):
        return move
    if view.phase == "draw":
        top, taking = 1 << view.discards[-1], held.after_taking(view.discards[-1:])
        wanted = [
            it for it in view.legal if isinstance(it, Draw) and 1 < it.count <= _DEEPEST_NOTICED
        ]
        if top & ANY_JOKER or not fullest(lays(taking), held).rest & top:
            wanted.insert(0, Draw(held.seat, "discard"))
        return (
            wanted[0]
            if wanted and whim.random() >= _MISSES_THE_DISCARD
            else Draw(held.seat, "stock")
        )
    # Someone who has just picked a card up in order to lay it does not forget to.
    if view.drew_from_stock and view.hand.bit_count() > 2 and whim.random() < _MISSES_A_LAY_OFF:
        held = held._replace(table=())
    if actions := fullest(lays(held), held).actions:
        return actions[0]
    allowed = view.hand & discardable(view) or view.hand
    choices = members(allowed & ~ANY_JOKER or allowed)
    if whim.random() >= _THROWS_CARELESSLY:
        choices = [card for card in choices if not _has_company(card, view.hand)] or choices
    return Discard(held.seat, choices[int(whim.random() * len(choices))])


def _has_company(card: Card, hand: CardSet) -> bool:
    return bool((same_rank(1 << card) | beside(1 << card)) & hand & ~(1 << card))
