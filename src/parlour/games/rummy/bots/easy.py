"""A beginner: counts no cards, clings to pairs that cannot be filled, and overlooks things."""

from parlour.core.cards import Card, CardSet
from parlour.core.engine import Action
from parlour.games.rummy.bots.shapes import beside, cards_in, fullest, lays, same_rank
from parlour.games.rummy.bots.turn import actions_for, discardable, lays_of, seat_of, whims
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView

_MISSES_THE_DISCARD = 0.2
_MISSES_A_LAY_OFF = 0.25
_THROWS_CARELESSLY = 0.1


def choose(view: RummyView) -> Action:
    whim = whims(view)
    if view.phase == "draw":
        top = 1 << view.discards[-1]
        takes = not fullest(lays_of(view, top)).rest & top and whim.random() >= _MISSES_THE_DISCARD
        return Draw(seat_of(view), "discard" if takes else "stock")
    # Someone who has just picked a card up in order to lay it does not forget to.
    if view.drew_from_stock and view.hand.bit_count() > 2 and whim.random() < _MISSES_A_LAY_OFF:
        table = [*(meld.cards for meld in view.melds), *fullest(lays(view.hand, [], view.rules.long_runs)).table]
    else:
        table = fullest(lays_of(view)).table
    choices = cards_in(view.hand & discardable(view) or view.hand)
    if whim.random() >= _THROWS_CARELESSLY:
        choices = [card for card in choices if not _has_company(card, view.hand)] or choices
    return actions_for(view, table, choices[int(whim.random() * len(choices))])[0]


def _has_company(card: Card, hand: CardSet) -> bool:
    return bool((same_rank(1 << card) | beside(1 << card)) & hand & ~(1 << card))
