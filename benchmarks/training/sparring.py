"""Rule-of-thumb opponents for training, with habits drawn at random. They include the yardstick's two styles."""

from typing import NamedTuple

import numpy as np

from parlour.core.cards import ALL_CARDS, Card, CardSet
from parlour.games.rummy.bots.shapes import (
    Lay,
    beside,
    cards_in,
    completing,
    fullest,
    lays,
    outlook,
    pips,
    same_rank,
    two_away,
    union,
)
from parlour.games.rummy.bots.specialist.position import Position
from parlour.games.rummy.bots.specialist.prospects import company
from parlour.games.rummy.bots.specialist.search import Play

LEARNER, PROMPT, HOLDER, VARIED = range(4)


class Habits(NamedTuple):
    kind: int
    counts_cards: bool
    holds_for_laps: int
    panics_at: int
    """A rival's hand size at which it stops holding melds back."""
    takes_for_a_pair: float
    keeps_three: bool
    fear_of_points: float
    fear_of_feeding: float
    carelessness: float


def habits_of(kind: int) -> Habits:
    if kind == HOLDER:
        return Habits(kind, True, 12, 4, 0.0, False, 0.08, 0.5, 0.0)
    if kind != VARIED:
        return Habits(kind, False, 0, 0, 0.0, False, 0.0, 0.0, 0.0)
    chance = np.random.random
    return Habits(
        kind,
        chance() < 0.85,
        np.random.randint(4, 25) if chance() < 0.55 else 0,
        np.random.randint(0, 6),
        0.6 * chance() if chance() < 0.25 else 0.0,
        chance() < 0.5,
        0.25 * chance(),
        2 * chance(),
        0.3 * chance() if chance() < 0.2 else 0.0,
    )


def wants_top(at: Position, habits: Habits) -> bool:
    sight, top = outlook(at.hand, at.table, at.setting.long_runs), 1 << at.pile[-1]
    if (sight.lays_one | sight.lays_two | sight.lays_more) & top:
        return True
    return (
        beside(top) | same_rank(top)
    ) & sight.loose != 0 and np.random.random() < habits.takes_for_a_pair


def play_by_habit(at: Position, habits: Habits) -> Play:
    rivals = at.setting.rivals
    lay = fullest(lays(at.hand, at.table, at.setting.long_runs))
    loose = lay.rest
    if loose.bit_count() <= 1:
        return Play(lay, cards_in(loose)[0] if loose else -1)
    safe = min([rival.size for rival in rivals]) > habits.panics_at
    early = at.setting.turns < habits.holds_for_laps * (len(rivals) + 1)
    if (safe and early and not at.setting.has_laid) or (
        habits.keeps_three and loose.bit_count() <= 3
    ):
        lay = Lay(at.hand, at.table)
    cards = cards_in(loose & at.discardable)
    if np.random.random() < habits.carelessness:
        return Play(lay, cards[np.random.randint(len(cards))])
    gone, collected = union(at.table), 0
    for card in at.pile[: len(at.pile) * (at.stock_size > 8)]:
        gone |= 1 << card
    for rival in rivals:
        collected |= rival.taken & rival.held
    worths = np.array([_worth_without(card, loose, gone, collected, habits) for card in cards])
    return Play(lay, cards[worths.argmax()])


def _worth_without(
    card: Card, loose: CardSet, gone: CardSet, collected: CardSet, habits: Habits
) -> float:
    one = 1 << card
    kept = loose ^ one
    if not habits.counts_cards:
        return pips(one) + 20.0 * ((beside(one) | two_away(one) | same_rank(one)) & kept == 0)
    live = ALL_CARDS & ~gone & ~loose
    free = [1.0 * (live >> other & 1) for other in range(52)]
    unwanted = [1.0 * ((live & ~collected) >> other & 1) for other in range(52)]
    outs = completing(kept) & live
    chances = 0.0
    for other in cards_in(kept):
        chances += company(other, free)
    danger = company(card, free) - company(card, unwanted)
    return (
        3 * outs.bit_count()
        + 0.25 * chances
        - habits.fear_of_points * pips(kept)
        - habits.fear_of_feeding * danger
    )
