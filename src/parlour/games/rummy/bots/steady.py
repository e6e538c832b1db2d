"""A good family player, who lays promptly, watches the discards and lets go of dead cards."""

from typing import NamedTuple

from parlour.core.cards import ALL_CARDS, ANY_JOKER, DECK, JOKERS, Card, CardSet, card_set, members
from parlour.core.engine import Action
from parlour.games.rummy.bots.lays import Lay, fullest, lays, way_out
from parlour.games.rummy.bots.shapes import beside, outlook, same_rank
from parlour.games.rummy.bots.turn import (
    discardable,
    holding_after,
    move_to_go_out,
    next_seat,
    pile_draws,
    random_for_position,
    rest_of_turn,
    seat_of,
)
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_WHOLE_PILE = len(DECK) + len(JOKERS)
_SHORT_STOCK = 6
_RESTLESS_AFTER = 12
_WORKING_HAND = 3
"""The drawn card cannot be thrown, so it takes a third card to hold on to two that go together."""
_DIG_BREADTH = 8
"""How many ways to lay are tried for each dig, of which there can be dozens."""

# Where hands score, a hand is measured in outs: a live card that would complete a meld counts 1.
_PER_PARTNER = 0.1
_PER_POINT = 0.06
_PER_RISK = 0.2
_ROOM_TO_WORK = 0.7
_PER_JOKER = 20.0

# Where melds score, a hand is measured in points. A possible meld counts this share of its own:
_WITH_TWO_IN_HAND = 0.35
_WITH_ONE_IN_THE_PILE = 0.15
_WITH_ONE_ALONE = 0.08
_PER_GIFT = 13.0
_PER_DANGER = 1.5


class Attention(NamedTuple):
    """How much of the table a player takes in. `steady` misses nothing, unlike `casual`."""

    discards_remembered: int = _WHOLE_PILE
    deepest_noticed: int = _WHOLE_PILE
    """How far down the pile it looks for a card to take."""
    sees_lay_offs: bool = True
    watches_next_player: bool = True
    plans_the_endgame: bool = True


class _Play(NamedTuple):
    lay: Lay
    discard: Card

    @property
    def kept(self) -> CardSet:
        return self.lay.rest ^ 1 << self.discard


def choose(view: RummyView) -> Action:
    return play(view, Attention())


def play(view: RummyView, attention: Attention) -> Action:
    """The next action by rules of thumb. No lapse of attention misses a way out."""
    if view.phase == "draw":
        return move_to_go_out(view) or _draw(view, attention)
    held = view.holding
    options = lays(held)
    most = fullest(options, held)
    out = most if most.rest.bit_count() <= 1 else way_out(held)
    if out:
        return rest_of_turn(held.seat, out)[0]
    if view.drew_from_stock and not attention.sees_lay_offs:
        options = lays(held._replace(table=()))
    lay, discard = _best_play(view, options, attention)
    return rest_of_turn(held.seat, lay, discard)[0]


def _best_play(view: RummyView, options: list[Lay], attention: Attention) -> _Play:
    melding = view.rules.melding
    live = _live(view, attention)
    reluctance = _reluctance(view, attention)
    most = fullest(options, view.holding)
    plays = _plays(view, [most])

    if view.rules.scoring == "melds":
        if attention.watches_next_player:
            live &= ~remember(view).held[next_seat(view)]

        def worth(play: _Play) -> float:
            gift = _PER_GIFT * reluctance[play.discard] * melding.worth[play.discard]
            return _points_in_prospect(view, play.kept, live) - gift

    elif most.rest.bit_count() <= _WORKING_HAND and attention.plans_the_endgame:
        plays = _plays(view, options)

        def worth(play: _Play) -> float:
            return _endgame_promise(view, play, live) - reluctance[play.discard]

    else:

        def worth(play: _Play) -> float:
            return _promise(play.kept, live, melding) - reluctance[play.discard]

    return max(plays, key=worth)


def _plays(view: RummyView, options: list[Lay]) -> list[_Play]:
    allowed = discardable(view)
    return [_Play(lay, card) for lay in options for card in members(lay.rest & allowed)]


def _draw(view: RummyView, attention: Attention) -> Draw:
    stock = Draw(seat_of(view), "stock")
    if not attention.deepest_noticed:
        return stock
    loose = _left_loose(view.holding)
    take_top, *digs = pile_draws(view)
    gains = {dig: _gain(view, dig, loose) for dig in digs if dig.count <= attention.deepest_noticed}
    if _wants_top(view, loose, attention):
        gains[take_top] = max(_gain(view, take_top, loose), 0.1) if gains else 1
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0 else stock


def _left_loose(held: Holding) -> CardSet:
    return fullest(lays(held), held).rest


def _gain(view: RummyView, draw: Draw, loose: CardSet) -> float:
    """What a draw from the pile lets the hand lay, less what it adds to the loose cards."""
    taking = holding_after(view, draw)
    rest = fullest(lays(taking, _DIG_BREADTH), taking).rest
    if view.rules.scoring == "hands":
        return loose.bit_count() - rest.bit_count() + 0.5
    points = view.rules.melding.points
    burden = 2 * _danger(view) * (points(rest) - points(loose))
    return points(taking.hand ^ view.hand) - burden


def _danger(view: RummyView) -> float:
    """From 0 to 1: how likely the round is to end before a card in hand can be used."""
    if view.stock_size <= 2 and view.rules.empty_stock == "end":
        return 1.0
    return 1 / min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)


def _is_restless(view: RummyView) -> bool:
    """Whether to play differently, because an unshuffled pile makes a stalled round repeat."""
    return view.idle_turns >= min(_RESTLESS_AFTER, view.rules.blocked_after // 2)


def _wants_top(view: RummyView, loose: CardSet, attention: Attention) -> bool:
    """Whether the top discard can be laid, or makes a pair for a hand that has few outs."""
    top = 1 << view.discards[-1]
    if top & ANY_JOKER:
        return True
    left = _left_loose(view.holding.after_taking(view.discards[-1:]))
    if left.bit_count() <= max(loose.bit_count(), 1):
        return True
    live = _live(view, attention) & ~top
    completions = view.rules.melding.completions
    outs = completions(loose) & live
    new_outs = completions(loose | top) & live & ~outs
    is_worth_it = new_outs.bit_count() >= (1 if _is_restless(view) else 2)
    return is_worth_it and loose.bit_count() >= _WORKING_HAND and outs.bit_count() <= 2


def _live(view: RummyView, attention: Attention) -> CardSet:
    """The cards that may yet come. The pile counts if it can be dug, or will soon be the stock."""
    gone = view.hand | view.on_table
    is_turned_soon = view.stock_size <= _SHORT_STOCK and view.rules.empty_stock == "turn"
    if not (view.rules.deep_draw or is_turned_soon):
        gone |= card_set(view.discards[-attention.discards_remembered :])
    return ALL_CARDS & ~gone


def _reluctance(view: RummyView, attention: Attention) -> list[float]:
    """By card, how much it is likely to help the next player. In a stalled round it is random."""
    if _is_restless(view):
        chance = random_for_position(view)
        real_cards = [0.6 * chance.random() for _ in DECK]
    elif attention.watches_next_player:
        real_cards = _risks(view, attention)
    else:
        real_cards = [0.0 for _ in DECK]
    return real_cards + [_PER_JOKER for _ in JOKERS]


def _risks(view: RummyView, attention: Attention) -> list[float]:
    within_reach = card_set(remember(view).taken[next_seat(view)]) & _live(view, attention)
    if view.rules.deep_draw:
        within_reach |= card_set(view.discards) & ALL_CARDS
    melding = view.rules.melding
    wanted = melding.completions(within_reach) | melding.fits_any(view.melds)
    near = beside(within_reach) | same_rank(within_reach)
    risks = [0] * len(DECK)
    for card in members(wanted & ALL_CARDS):
        risks[card] += 2
    for card in members(near):
        risks[card] += 1
    return [_PER_RISK * risk for risk in risks]


def _promise(loose: CardSet, live: CardSet, melding: MeldRules) -> float:
    """What loose cards are worth where hands score."""
    outs = (melding.completions(loose) & live).bit_count()
    partners = (melding.partners(loose) & live).bit_count()
    return outs + _PER_PARTNER * partners - _PER_POINT * melding.points(loose)


def _points_in_prospect(view: RummyView, loose: CardSet, live: CardSet) -> float:
    """What loose cards are worth where melds score: high ones are kept until the end is near."""
    melding = view.rules.melding
    pile = card_set(view.discards)
    possible = [trio for trio in melding.trios if trio & loose and not trio & ~(live | loose)]
    hopes = sum(melding.points(trio) * _share(trio, loose, pile) for trio in possible)
    return hopes - _PER_DANGER * _danger(view) * melding.points(loose)


def _share(trio: CardSet, loose: CardSet, pile: CardSet) -> float:
    if (trio & loose).bit_count() > 1:
        return _WITH_TWO_IN_HAND
    return _WITH_ONE_IN_THE_PILE if trio & pile else _WITH_ONE_ALONE


def _endgame_promise(view: RummyView, play: _Play, live: CardSet) -> float:
    """What a small hand is worth. Laying everything can leave it too few cards to make a meld."""
    table = [meld.faces for meld in play.lay.played(view.holding).table]
    sight = outlook(play.kept & ALL_CARDS, table, view.rules.long_runs)
    promise: float = (sight.winning & live).bit_count()
    if sight.loose.bit_count() == 2:
        promise /= 2
    if play.kept.bit_count() >= _WORKING_HAND:
        promise += _ROOM_TO_WORK
    return promise - _PER_POINT * view.rules.melding.points(play.kept)
