"""A good family player: lays promptly, watches the discards and lets go of dead cards."""

from parlour.bots.rummy.shapes import (
    Lay,
    beside,
    cards_in,
    completing,
    extending_any,
    fullest,
    pips,
    same_rank,
    two_away,
)
from parlour.bots.rummy.turn import actions_for, discardable, going_out, lays_of, seat_of, way_out, whims
from parlour.cards import ALL_CARDS, Card, CardSet, card_set
from parlour.game import Action
from parlour.games.rummy.actions import Draw
from parlour.games.rummy.memory import remember
from parlour.games.rummy.view import RummyView

_SHORT_STOCK = 6
_RESTLESS_AFTER = 12
_WORKING_HAND = 3
"""The drawn card cannot be thrown, so it takes a third card to hold on to two that go together."""
_ENOUGH_FITS = 2


def choose(view: RummyView) -> Action:
    if view.phase == "draw":
        return Draw(seat_of(view), "discard" if _wants_top(view) else "stock")
    options = lays_of(view)
    if out := way_out(options):
        return going_out(view, out)[0]
    lay = _best_lay(view, options)
    if lay.rest != view.hand:
        return actions_for(view, lay.table, None)[0]
    return actions_for(view, lay.table, _best_discard(view, fullest(options).rest))[0]


def _wants_top(view: RummyView) -> bool:
    top = 1 << view.discards[-1]
    options = lays_of(view, top)
    if way_out(options):
        return True
    if not _best_lay(view, options).rest & top:
        return True
    # A stalled round repeats itself, because the pile is never shuffled. A pick-up changes who draws what.
    restless = view.idle_turns >= min(_RESTLESS_AFTER, view.rules.blocked_after // 2)
    live = _live(view) & ~top
    return restless and bool(completing(view.hand | top) & live) and not completing(view.hand) & live


def _best_lay(view: RummyView, options: list[Lay]) -> Lay:
    """The fullest lay that does not strand the hand with too few cards for a meld and nowhere to lay them off."""

    def strands(lay: Lay) -> bool:
        fitting = extending_any(lay.table, view.rules.long_runs) & ~sum(lay.table)
        return lay.rest.bit_count() <= _WORKING_HAND and fitting.bit_count() < _ENOUGH_FITS

    return fullest([lay for lay in options if not strands(lay)] or options)


def _live(view: RummyView) -> CardSet:
    """The cards that may yet come. The pile counts again when it is about to become the stock."""
    buried = card_set(view.discards) if view.stock_size > _SHORT_STOCK else 0
    return ALL_CARDS & ~(view.hand | sum(view.melds) | buried)


def _best_discard(view: RummyView, loose: CardSet) -> Card:
    live = _live(view)
    following = (seat_of(view) + 1) % len(view.hand_sizes)
    collected = card_set(remember(view).taken[following]) & live
    wanted = completing(collected) | extending_any(list(view.melds), view.rules.long_runs)
    restless = view.idle_turns >= _RESTLESS_AFTER
    whim = whims(view)

    def worth_without(card: Card) -> float:
        kept = loose & ~(1 << card)
        outs = completing(kept) & live
        partners = (beside(kept) | two_away(kept) | same_rank(kept)) & live
        risk = 2 * (wanted >> card & 1) + ((beside(collected) | same_rank(collected)) >> card & 1)
        promise = 10 * outs.bit_count() + 0.7 * partners.bit_count() - 0.25 * pips(kept)
        return promise + (6 * whim.random() if restless else -2 * risk)

    allowed = view.hand & discardable(view)
    return max(cards_in(loose & allowed or allowed), key=worth_without)
