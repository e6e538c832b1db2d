"""A good family player: lays promptly, watches the discards and lets go of dead cards."""

from parlour.core.cards import ALL_CARDS, DECK, Card, CardSet, card_set
from parlour.core.engine import Action
from parlour.games.rummy.bots.shapes import (
    Lay,
    beside,
    cards_in,
    completing,
    extending_any,
    fullest,
    outlook,
    pips,
    same_rank,
    two_away,
)
from parlour.games.rummy.bots.turn import actions_for, discardable, going_out, lays_of, seat_of, way_out, whims
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_SHORT_STOCK = 6
_RESTLESS_AFTER = 12
_WORKING_HAND = 3
"""The drawn card cannot be thrown, so it takes a third card to hold on to two that go together."""

# What a hand is worth, where a live card that would complete a meld counts 1.
_PER_PARTNER, _PER_POINT, _PER_RISK, _ROOM_TO_WORK = 0.1, 0.06, 0.2, 0.7


def choose(view: RummyView) -> Action:
    if view.phase == "draw":
        return Draw(seat_of(view), "discard" if _wants_top(view) else "stock")
    options = lays_of(view)
    if out := way_out(options):
        return going_out(view, out)[0]
    lay, live, allowed, reluctance = fullest(options), _live(view), discardable(view), _reluctance(view)
    if lay.rest.bit_count() > _WORKING_HAND:
        card = max(cards_in(lay.rest & allowed), key=lambda it: _promise(lay.rest ^ 1 << it, live) - reluctance[it])
    else:
        plays = [(lay, card) for lay in options for card in cards_in(lay.rest & allowed)]
        lay, card = max(plays, key=lambda play: _endgame_promise(view, play[0], play[1], live) - reluctance[play[1]])
    return actions_for(view, lay.table, card)[0]


def _restless(view: RummyView) -> bool:
    """A stalled round repeats itself, because the pile is never shuffled, until somebody plays differently."""
    return view.idle_turns >= min(_RESTLESS_AFTER, view.rules.blocked_after // 2)


def _wants_top(view: RummyView) -> bool:
    """To lay it, or to pair it up when the hand is waiting for few cards."""
    top = 1 << view.discards[-1]
    loose, with_top = fullest(lays_of(view)).rest, fullest(lays_of(view, top)).rest
    if with_top.bit_count() <= max(loose.bit_count(), 1):
        return True
    live = _live(view) & ~top
    outs = completing(loose) & live
    new_outs = completing(loose | top) & live & ~outs
    worth_it = new_outs.bit_count() >= (1 if _restless(view) else 2)
    return worth_it and loose.bit_count() >= _WORKING_HAND and outs.bit_count() <= 2


def _live(view: RummyView) -> CardSet:
    """The cards that may yet come. The pile counts again when it is about to become the stock."""
    buried = card_set(view.discards) if view.stock_size > _SHORT_STOCK else 0
    return ALL_CARDS & ~(view.hand | view.on_table | buried)


def _reluctance(view: RummyView) -> list[float]:
    """By card, how much it is likely to help the next player. In a stalled round it is a whim instead."""
    if _restless(view):
        whim = whims(view)
        return [0.6 * whim.random() for _ in DECK]
    following = (seat_of(view) + 1) % len(view.hand_sizes)
    collected = card_set(remember(view).taken[following]) & _live(view)
    wanted = completing(collected) | extending_any([meld.cards for meld in view.melds], view.rules.long_runs)
    near = beside(collected) | same_rank(collected)
    return [_PER_RISK * (2 * (wanted >> card & 1) + (near >> card & 1)) for card in DECK]


def _promise(loose: CardSet, live: CardSet) -> float:
    partners = (beside(loose) | two_away(loose) | same_rank(loose)) & live
    return (completing(loose) & live).bit_count() + _PER_PARTNER * partners.bit_count() - _PER_POINT * pips(loose)


def _endgame_promise(view: RummyView, lay: Lay, card: Card, live: CardSet) -> float:
    """Laying everything can strand a hand with too few cards for a meld and nowhere to lay them off."""
    kept = lay.rest ^ 1 << card
    sight = outlook(kept, lay.table, view.rules.long_runs)
    outs = (sight.winning & live).bit_count() * (0.5 if sight.loose.bit_count() == 2 else 1)
    return outs + _ROOM_TO_WORK * (kept.bit_count() >= _WORKING_HAND) - _PER_POINT * pips(kept)
