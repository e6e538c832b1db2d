"""How soon each card may come, and to whom. It is worked out once for all the plays of a turn."""

from itertools import combinations
from math import exp
from typing import NamedTuple

from parlour.core.cards import ALL_CARDS, DECK, Card, CardSet
from parlour.games.rummy.bots.shapes import (
    POINTS,
    cards_in,
    completing,
    extending,
    near,
    union,
)
from parlour.games.rummy.bots.specialist.inference import whereabouts
from parlour.games.rummy.bots.specialist.position import Position

_FADES = 0.75
"""What a card is worth for coming one turn later."""
_ORDER_HOLDS = 0.88
"""The chance that a turn passes without a pick-up, which would change who draws what."""
_SLOW_FADING = tuple(_FADES ** (turn / 2) / 4 for turn in range(53))
_ORDER_HOLDING = tuple(_ORDER_HOLDS**place for place in range(53))


def _partners_of(card: Card) -> tuple[Card, ...]:
    partners: list[Card] = []
    for first, second in combinations(cards_in(near(1 << card) ^ 1 << card), 2):
        if completing(1 << first | 1 << second) & 1 << card:
            partners += [first, second]
    padding = [card] * (12 - len(partners))
    return (*partners, *padding)


_PARTNERS = tuple(_partners_of(card) for card in DECK)
"""For each card, six pairs that meld with it, end to end and padded with the card itself."""


class Arrival(NamedTuple):
    """How likely a card is to reach the seat in each way. Later turns count for less.

    The feeder is the previous player, whose discards can be picked up.
    """

    next_draw: float
    own_draws: float
    feeders_draws: float
    """The feeder draws it and lets it go."""
    any_draws: float
    """It is drawn by anyone, which still counts if the order of the draws should change."""
    feeder_holds: float
    """The feeder has it already, and lets it go."""


class Pair(NamedTuple):
    """Two cards of the hand that want a third."""

    promise: float
    """How likely a third is to come."""
    growth: float
    """The promise of a fourth card as well."""
    cards: CardSet


class Prospects(NamedTuple):
    holds: list[list[float]]
    """By rival and then by card, the chance that it is in that hand."""
    hand_points: list[float]
    """By rival, what the hand is expected to count."""
    share: list[float]
    """The chance that a card is at any one place in the unknown stock."""
    place: list[int]
    """How many draws come before a card whose turn is known, or -1."""
    arrivals: list[Arrival]
    reach: list[float]
    """One figure for how likely a card is to come, about 1 for an unseen card early in a round."""
    pairs: list[Pair]
    """The pairs in the hand that want one card, most promising first."""
    alone: list[float]
    """For a card in the hand, its promise of a meld with two cards still to come."""
    coming: list[Card]
    """The seat's next draws, as far as they are known, if nobody picks up."""


def company(card: Card, weights: list[float]) -> float:
    """Over the card's melds of three, the sum of the products of the other two cards' weights."""
    others = _PARTNERS[card]
    total = 0.0
    for at in range(0, 12, 2):
        if others[at] != card:
            total += weights[others[at]] * weights[others[at + 1]]
    return total


def mass(cards: CardSet, weights: list[float]) -> float:
    """The sum of the cards' weights."""
    total = 0.0
    while cards:
        total += weights[((cards & -cards) - 1).bit_count()]
        cards &= cards - 1
    return total


def draw_weight(place: int, drawer: int, players: int) -> float:
    """What a card at that place in the queue is worth to whoever draws `drawer` turns from now."""
    order_holds = _ORDER_HOLDING[place]
    chance = (1 - order_holds) / players
    if place % players == drawer:
        chance += order_holds
    return float(_FADES ** (place / players) * chance)


def prospects(position: Position, clue_weights: list[float]) -> Prospects:
    holds = whereabouts(position, clue_weights)
    share = [chance / max(position.stock_size, 1) for chance in holds.pop()]
    place = _places(position)
    arrivals = _arrivals(position, holds[-1], share, place)
    reach = [_reach(arrival) for arrival in arrivals]
    alone = [0.0] * 52
    for card in cards_in(position.hand):
        alone[card] = company(card, reach)
    return Prospects(
        holds=holds,
        hand_points=[sum([row[card] * POINTS[card] for card in range(52)]) for row in holds],
        share=share,
        place=place,
        arrivals=arrivals,
        reach=reach,
        pairs=_pairs(position, reach),
        alone=alone,
        coming=_coming(position),
    )


def _queue(position: Position) -> list[Card]:
    """The cards whose order is known. An unshuffled pile is the next stock, so it comes last."""
    return position.stock if position.setting.reshuffle else position.stock + position.pile


def _places(position: Position) -> list[int]:
    unknown_draws = position.stock_size - len(position.stock)
    places = [-1] * 52
    for index, card in enumerate(_queue(position)):
        places[card] = unknown_draws + index
    return places


def _coming(position: Position) -> list[Card]:
    rivals = len(position.setting.rivals)
    queue = _queue(position)
    unknown_draws = position.stock_size - len(position.stock)
    if unknown_draws > rivals:
        return queue[:0]
    return queue[rivals - unknown_draws :: rivals + 1][:3]


def _arrivals(
    position: Position, feeder_holds: list[float], share: list[float], places: list[int]
) -> list[Arrival]:
    players = len(position.setting.rivals) + 1
    # How many turns from now each of them draws.
    me = players - 1
    feeder = players - 2
    fading_by_the_turn_over = _FADES ** (position.stock_size / players)
    draws_before_it = (1 - fading_by_the_turn_over) / (1 - _FADES)
    after_a_shuffle = [0.0] * 52
    if position.setting.reshuffle:
        cards_shuffled = len(position.pile) + position.stock_size
        for card in position.pile:
            after_a_shuffle[card] = fading_by_the_turn_over / cards_shuffled / (1 - _FADES)

    arrivals = [Arrival(0.0, 0.0, 0.0, 0.0, 0.0)] * 52
    for card in cards_in(ALL_CARDS & ~position.hand & ~union(position.table)):
        # The feeder lets go of a card only if it is of no use to them.
        let_go = exp(-1.5 * company(card, feeder_holds))
        place = places[card]
        if place >= 0:
            arrivals[card] = Arrival(
                next_draw=float(place == me),
                own_draws=draw_weight(place, me, players),
                feeders_draws=draw_weight(place, feeder, players) * let_go,
                any_draws=_SLOW_FADING[place // players],
                feeder_holds=0.0,
            )
        else:
            draws = share[card] * draws_before_it + after_a_shuffle[card]
            arrivals[card] = Arrival(
                next_draw=share[card] if position.stock_size > me else 0.0,
                own_draws=draws,
                feeders_draws=draws * let_go,
                any_draws=draws,
                feeder_holds=feeder_holds[card] * let_go,
            )
    return arrivals


def _reach(arrival: Arrival) -> float:
    by_draws = 5 * arrival.own_draws + 4 * arrival.feeders_draws + arrival.any_draws
    return min(by_draws + 0.8 * arrival.feeder_holds, 3.0)


def _pairs(position: Position, reach: list[float]) -> list[Pair]:
    found = []
    for card in cards_in(position.hand):
        lower_cards = position.hand & ((1 << card) - 1)
        for other in cards_in(near(1 << card) & lower_cards):
            pair = 1 << card | 1 << other
            promise = growth = 0.0
            for third in cards_in(completing(pair)):
                fourths = extending(pair | 1 << third, position.setting.long_runs)
                promise += reach[third]
                growth += reach[third] * mass(fourths, reach)
            if promise > 0:
                found.append(Pair(promise, growth, pair))
    found.sort(reverse=True)
    return found
