"""The specialist's opponents in training, who play by habit. It is written to be compiled."""

from typing import NamedTuple

import numpy as np

from parlour.core.cards import ALL_CARDS, Card, CardSet
from parlour.games.rummy.bots.shapes import (
    Lay,
    beside,
    cards_in,
    completing,
    fullest,
    helping,
    lays,
    near,
    outlook,
    pips,
    same_rank,
    union,
)
from parlour.games.rummy.bots.specialist.position import Position
from parlour.games.rummy.bots.specialist.prospects import company
from parlour.games.rummy.bots.specialist.search import Play

LEARNER, PROMPT, HOLDER, VARIED = range(4)
"""The kinds of player. PROMPT and HOLDER imitate the yardstick, and VARIED has random habits."""


class Habits(NamedTuple):
    kind: int
    counts_cards: bool
    holds_for_laps: int
    """For how many turns it holds melds back, to go rummy."""
    panics_at: int
    """A rival's hand size at which it stops holding melds back."""
    takes_for_a_pair: float
    """How often it takes a discard that only makes a pair."""
    keeps_three: bool
    """Whether it lays nothing that would leave it too few cards for a meld."""
    fear_of_points: float
    fear_of_feeding: float
    carelessness: float


def habits_of(kind: int) -> Habits:
    if kind == VARIED:
        return _random_habits()
    is_holder = kind == HOLDER
    return Habits(
        kind=kind,
        counts_cards=is_holder,
        holds_for_laps=12 if is_holder else 0,
        panics_at=4,
        takes_for_a_pair=0.0,
        keeps_three=False,
        fear_of_points=0.08,
        fear_of_feeding=0.5,
        carelessness=0.0,
    )


def _random_habits() -> Habits:
    chance = np.random.random
    return Habits(
        kind=int(VARIED),
        counts_cards=chance() < 0.85,
        holds_for_laps=np.random.randint(4, 25) if chance() < 0.55 else 0,
        panics_at=np.random.randint(0, 6),
        takes_for_a_pair=0.6 * chance() if chance() < 0.25 else 0.0,
        keeps_three=chance() < 0.5,
        fear_of_points=0.25 * chance(),
        fear_of_feeding=2 * chance(),
        carelessness=0.3 * chance() if chance() < 0.2 else 0.0,
    )


def wants_top(position: Position, habits: Habits) -> bool:
    sight = outlook(position.hand, position.table, position.setting.long_runs)
    top = 1 << position.pile[-1]
    if helping(sight) & top:
        return True
    makes_a_pair = (beside(top) | same_rank(top)) & sight.loose != 0
    return makes_a_pair and np.random.random() < habits.takes_for_a_pair


def play_by_habit(position: Position, habits: Habits) -> Play:
    lay = fullest(lays(position.hand, position.table, position.setting.long_runs))
    loose = lay.rest
    if loose.bit_count() <= 1:
        return Play(lay, cards_in(loose)[0] if loose else -1)
    if _holds_for_rummy(position, habits) or (habits.keeps_three and loose.bit_count() <= 3):
        lay = Lay(position.hand, position.table)
    cards = cards_in(loose & position.discardable)
    if np.random.random() < habits.carelessness:
        return Play(lay, cards[np.random.randint(len(cards))])
    gone = union(position.table)
    if position.stock_size > 8:
        for card in position.pile:
            gone |= 1 << card
    collected = 0
    for rival in position.setting.rivals:
        collected |= rival.taken & rival.held
    worths = np.array([_worth_without(card, loose, gone, collected, habits) for card in cards])
    return Play(lay, cards[worths.argmax()])


def _holds_for_rummy(position: Position, habits: Habits) -> bool:
    setting = position.setting
    is_safe = min([rival.size for rival in setting.rivals]) > habits.panics_at
    is_early = setting.turns < habits.holds_for_laps * (len(setting.rivals) + 1)
    return is_safe and is_early and not setting.has_laid


def _worth_without(
    card: Card, loose: CardSet, gone: CardSet, collected: CardSet, habits: Habits
) -> float:
    """What the player thinks of its loose cards once that one is thrown."""
    kept = loose ^ 1 << card
    if not habits.counts_cards:
        return pips(1 << card) + (0.0 if near(1 << card) & kept else 20.0)
    live = ALL_CARDS & ~gone & ~loose
    free = [float(live >> other & 1) for other in range(52)]
    unwanted = [float((live & ~collected) >> other & 1) for other in range(52)]
    outs = completing(kept) & live
    chances = 0.0
    for other in cards_in(kept):
        chances += company(other, free)
    danger = company(card, free) - company(card, unwanted)
    fears = habits.fear_of_points * pips(kept) + habits.fear_of_feeding * danger
    return 3 * outs.bit_count() + 0.25 * chances - fears
