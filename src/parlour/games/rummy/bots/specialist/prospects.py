"""How soon each card may come, and to whom. Worked out once for all the plays of a turn; compiled in training."""

from math import exp
from typing import NamedTuple

from parlour.core.cards import ALL_CARDS, DECK, Card, CardSet
from parlour.games.rummy.bots.shapes import (
    POINTS,
    beside,
    cards_in,
    completing,
    extending,
    same_rank,
    two_away,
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
    near = cards_in((beside(1 << card) | two_away(1 << card) | same_rank(1 << card)) & ~(1 << card))
    pairs = [
        (a, b) for a in near for b in near if a < b and completing(1 << a | 1 << b) >> card & 1
    ]
    return sum(pairs + [(card, card)] * (6 - len(pairs)), ())


_PARTNERS = tuple(_partners_of(card) for card in DECK)
"""For each card, six pairs that meld with it, end to end. Short lists are padded with the card itself."""


class Arrival(NamedTuple):
    next_draw: float
    own_draws: float
    feeders_draws: float
    """The feeder is the player to the right, whose discards can be picked up."""
    any_draws: float
    feeder_holds: float


class Pair(NamedTuple):
    promise: float
    growth: float
    """The promise of a fourth card as well."""
    cards: CardSet


class Prospects(NamedTuple):
    holds: list[list[float]]
    """By rival, then by card."""
    hand_points: list[float]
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
    """Over the melds of three that contain the card, the sum of the product of the other two cards' weights."""
    others, total = _PARTNERS[card], 0.0
    for at in range(0, 12, 2):
        if others[at] != card:
            total += weights[others[at]] * weights[others[at + 1]]
    return total


def mass(cards: CardSet, weights: list[float]) -> float:
    total = 0.0
    while cards:
        total += weights[((cards & -cards) - 1).bit_count()]
        cards &= cards - 1
    return total


def draw_weight(place: int, drawer: int, players: int) -> float:
    """How much a card at that place in the queue is worth to the player who draws `drawer` turns from now."""
    sure = _ORDER_HOLDING[place]
    return float(
        _FADES ** (place / players) * (sure * (place % players == drawer) + (1 - sure) / players)
    )


def prospects(at: Position, clue_weights: list[float]) -> Prospects:
    players = len(at.setting.rivals) + 1
    me, feeder = players - 1, players - 2
    holds = whereabouts(at, clue_weights)
    share = [chance / max(at.stock_size, 1) for chance in holds.pop()]
    # An unshuffled pile is the next stock, so its cards queue up behind this one.
    queue = at.stock + (at.pile[:0] if at.setting.reshuffle else at.pile)
    first = at.stock_size - len(at.stock)
    place = [-1] * 52
    for index, card in enumerate(queue):
        place[card] = first + index
    unknown = (1 - _FADES ** (at.stock_size / players)) / (1 - _FADES)
    shuffled = [0.0] * 52
    if at.setting.reshuffle:
        for card in at.pile:
            shuffled[card] = (
                _FADES ** (at.stock_size / players) / (len(at.pile) + at.stock_size) / (1 - _FADES)
            )
    arrivals = [Arrival(0.0, 0.0, 0.0, 0.0, 0.0)] * 52
    for card in cards_in(ALL_CARDS & ~at.hand & ~union(at.table)):
        # The feeder lets go of a card only if it is of no use to them.
        let_go = exp(-1.5 * company(card, holds[feeder]))
        if place[card] >= 0:
            own, fed = (
                draw_weight(place[card], me, players),
                draw_weight(place[card], feeder, players),
            )
            anyones = _SLOW_FADING[place[card] // players]
            arrivals[card] = Arrival(1.0 * (place[card] == me), own, fed * let_go, anyones, 0.0)
        else:
            own, now = share[card] * unknown + shuffled[card], share[card] * (at.stock_size > me)
            arrivals[card] = Arrival(now, own, own * let_go, own, holds[feeder][card] * let_go)
    reach = [
        min(
            5 * way.own_draws
            + 4 * way.feeders_draws
            + 1.0 * way.any_draws
            + 0.8 * way.feeder_holds,
            3.0,
        )
        for way in arrivals
    ]
    alone = [company(card, reach) if at.hand >> card & 1 else 0.0 for card in range(52)]
    points = [sum([row[card] * POINTS[card] for card in range(52)]) for row in holds]
    coming = [
        queue[index - first] for index in range(me, first + len(queue), players) if index >= first
    ]
    return Prospects(
        holds,
        points,
        share,
        place,
        arrivals,
        reach,
        _pairs(at, reach),
        alone,
        coming[: 3 * (first <= me)],
    )


def _pairs(at: Position, reach: list[float]) -> list[Pair]:
    found = []
    for card in cards_in(at.hand):
        one = 1 << card
        for other in cards_in((beside(one) | two_away(one) | same_rank(one)) & at.hand & (one - 1)):
            pair = one | 1 << other
            promise = growth = 0.0
            for third in cards_in(completing(pair)):
                promise += reach[third]
                growth += reach[third] * mass(
                    extending(pair | 1 << third, at.setting.long_runs), reach
                )
            if promise > 0:
                found.append(Pair(promise, growth, pair))
    found.sort(reverse=True)
    return found
