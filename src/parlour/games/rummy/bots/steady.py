"""A good family player: lays promptly, watches the discards and lets go of dead cards."""

from parlour.core.cards import ALL_CARDS, ANY_JOKER, DECK, JOKERS, Card, CardSet, card_set, members
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import Lay, fullest, lays, way_out
from parlour.games.rummy.bots.shapes import beside, outlook, same_rank
from parlour.games.rummy.bots.turn import (
    discardable,
    move_to_go_out,
    pile_draws,
    rest_of_turn,
    seat_of,
    whims,
)
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_SHORT_STOCK = 6
_RESTLESS_AFTER = 12
_WORKING_HAND = 3
"""The drawn card cannot be thrown, so it takes a third card to hold on to two that go together."""

# What a hand is worth, where a live card that would complete a meld counts 1.
_PER_PARTNER, _PER_POINT, _PER_RISK, _ROOM_TO_WORK = 0.1, 0.06, 0.2, 0.7
_PER_JOKER = 20.0
# Where melds score, in points: a meld's share with two cards in hand, with one and one in the pile, and with one alone.
_PAIRED, _HALF_DUG, _BEGUN = 0.35, 0.15, 0.08
_PER_GIFT, _PER_DANGER = 13.0, 1.5
_GLANCE = 8
"""The breadth at which each of many digs is looked into."""


def choose(view: RummyView) -> Action:
    held, melding = view.holding, view.rules.melding
    if view.phase == "draw":
        return _draw(view)
    options = lays(held)
    lay = fullest(options, held)
    if out := lay if lay.rest.bit_count() <= 1 else way_out(held):
        return rest_of_turn(held.seat, out)[0]
    live, allowed, reluctance = _live(view), discardable(view), _reluctance(view)
    if view.rules.scoring == "melds":
        gifts = [
            _PER_GIFT * risk * worth for risk, worth in zip(reluctance, melding.worth, strict=True)
        ]
        live &= ~remember(view).held[(held.seat + 1) % len(view.scores)]
        card = max(
            members(lay.rest & allowed),
            key=lambda it: _to_score(view, lay.rest ^ 1 << it, live) - gifts[it],
        )
    elif lay.rest.bit_count() > _WORKING_HAND:
        cards = members(lay.rest & allowed)
        card = max(
            cards, key=lambda it: _promise(lay.rest ^ 1 << it, live, melding) - reluctance[it]
        )
    else:
        plays = [(lay, card) for lay in options for card in members(lay.rest & allowed)]
        lay, card = max(
            plays,
            key=lambda play: _endgame_promise(view, play[0], play[1], live) - reluctance[play[1]],
        )
    return rest_of_turn(held.seat, lay, card)[0]


def _draw(view: RummyView) -> Action:
    if draw := move_to_go_out(view):
        return draw
    held, points = view.holding, view.rules.melding.points
    loose = fullest(lays(held), held).rest
    burden = 2 * _danger(view)

    def gain(dig: Draw) -> float:
        taking = held.after_taking(view.discards[-dig.count :])
        rest = fullest(lays(taking, _GLANCE), held).rest
        if view.rules.scoring == "hands":
            return loose.bit_count() - rest.bit_count() + 0.5
        return points(taking.hand ^ held.hand) - burden * (points(rest) - points(loose))

    top, *digs = pile_draws(view)
    gains = {dig: gain(dig) for dig in digs}
    if _wants_top(view, loose):
        gains[top] = max(gain(top), 0.1) if digs else 1
    best = max(gains, key=gains.__getitem__, default=top)
    return best if gains.get(best, 0) > 0 else Draw(held.seat, "stock")


def _danger(view: RummyView) -> float:
    """From 0 to 1: how likely the round is to end before a card in hand can be used."""
    nearest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    return 1.0 if view.stock_size <= 2 and view.rules.empty_stock == "end" else 1 / nearest


def _restless(view: RummyView) -> bool:
    """A stalled round repeats itself, because the pile is never shuffled, until somebody plays differently."""
    return view.idle_turns >= min(_RESTLESS_AFTER, view.rules.blocked_after // 2)


def _wants_top(view: RummyView, loose: CardSet) -> bool:
    """To lay it, or to pair it up when the hand is waiting for few cards."""
    top, taking = 1 << view.discards[-1], view.holding.after_taking(view.discards[-1:])
    if top & ANY_JOKER or fullest(lays(taking), taking).rest.bit_count() <= max(
        loose.bit_count(), 1
    ):
        return True
    live, completions = _live(view) & ~top, view.rules.melding.completions
    outs = completions(loose) & live
    new_outs = completions(loose | top) & live & ~outs
    worth_it = new_outs.bit_count() >= (1 if _restless(view) else 2)
    return worth_it and loose.bit_count() >= _WORKING_HAND and outs.bit_count() <= 2


def _live(view: RummyView) -> CardSet:
    """The cards that may yet come. The pile counts if it can be dug into, or is about to become the stock."""
    returns = view.rules.deep_draw or (
        view.stock_size <= _SHORT_STOCK and view.rules.empty_stock == "turn"
    )
    return ALL_CARDS & ~(view.hand | view.on_table | (0 if returns else card_set(view.discards)))


def _reluctance(view: RummyView) -> list[float]:
    """By card, how much it is likely to help the next player. In a stalled round it is a whim instead."""
    jokers, melding = [_PER_JOKER] * len(JOKERS), view.rules.melding
    if _restless(view):
        whim = whims(view)
        return [0.6 * whim.random() for _ in DECK] + jokers
    following = (seat_of(view) + 1) % len(view.hand_sizes)
    collected = card_set(remember(view).taken[following]) & _live(view)
    within_reach = collected | (card_set(view.discards) & ALL_CARDS if view.rules.deep_draw else 0)
    wanted = melding.completions(within_reach) | melding.fits_any(view.melds)
    near = beside(within_reach) | same_rank(within_reach)
    return [_PER_RISK * (2 * (wanted >> card & 1) + (near >> card & 1)) for card in DECK] + jokers


def _promise(loose: CardSet, live: CardSet, melding: MeldRules) -> float:
    outs, partners = melding.completions(loose) & live, melding.partners(loose) & live
    return (
        outs.bit_count() + _PER_PARTNER * partners.bit_count() - _PER_POINT * melding.points(loose)
    )


def _to_score(view: RummyView, loose: CardSet, live: CardSet) -> float:
    """Where melds score, high cards are worth waiting with until the round nears its end."""
    melding, pile = view.rules.melding, card_set(view.discards)
    chances = (
        melding.points(trio)
        * (_PAIRED if (trio & loose).bit_count() > 1 else _HALF_DUG if trio & pile else _BEGUN)
        for trio in melding.trios
        if trio & loose and not trio & ~(live | loose)
    )
    return sum(chances) - _PER_DANGER * _danger(view) * melding.points(loose)


def _endgame_promise(view: RummyView, lay: Lay, card: Card, live: CardSet) -> float:
    """Laying everything can strand a hand with too few cards for a meld and nowhere to lay them off."""
    kept, table = lay.rest ^ 1 << card, lay.played(view.holding).table
    sight = outlook(kept & ALL_CARDS, [meld.faces for meld in table], view.rules.long_runs)
    outs = (sight.winning & live).bit_count() * (0.5 if sight.loose.bit_count() == 2 else 1)
    return (
        outs
        + _ROOM_TO_WORK * (kept.bit_count() >= _WORKING_HAND)
        - _PER_POINT * view.rules.melding.points(kept)
    )
