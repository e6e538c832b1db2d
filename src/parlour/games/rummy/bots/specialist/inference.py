"""Where the unseen cards probably are, from what each player has taken, passed and thrown."""

from math import exp

from parlour.core.cards import ALL_CARDS, OF_RANK, CardSet
from parlour.games.rummy.bots.shapes import (
    beside,
    cards_in,
    completing,
    ranks_held_twice,
    run_middles,
    same_rank,
    two_away,
    union,
)
from parlour.games.rummy.bots.specialist.position import Position, Rival

CLUES = 23
_LOW = sum(OF_RANK[:4])
_HIGH = sum(OF_RANK[9:])
_BALANCING_ROUNDS = 3


def hidden_count(rival: Rival) -> int:
    return rival.size - rival.held.bit_count()


def lateness(rival: Rival) -> float:
    """From 0 to 1. A hand says more about its owner's choices the longer they have shaped it."""
    return min(rival.thrown.bit_count(), 8) / 8


def clues(position: Position, rival: Rival) -> list[CardSet]:
    """Kinds of card that the rival is more or less likely to hold. Training fits their weights."""
    possible = position.unseen | rival.held
    elsewhere = ALL_CARDS ^ possible
    in_a_run = run_middles(possible) | beside(run_middles(possible))
    collected = rival.taken & rival.held
    # Players keep what goes with their pick-ups, and not what goes with the cards that they refuse.
    found = [beside(collected), two_away(collected), same_rank(collected)]
    for cards in (rival.thrown, rival.lately_thrown, rival.passed):
        found += [beside(cards), two_away(cards), same_rank(cards)]
    found += [
        completing(rival.held),
        rival.passed,
        # Low cards are cheaper to be caught with.
        _LOW,
        _HIGH,
        # Players let go of cards that can no longer make a set or a run.
        ranks_held_twice(elsewhere),
        ~same_rank(elsewhere),
        ~in_a_run,
        ~beside(possible),
        beside(union(position.table)),
        # A card that could have been laid off would have been, unless it is being kept for rummy.
        rival.left_open if rival.has_laid else 0,
        0 if rival.has_laid else rival.left_open,
    ]
    return [cards & position.unseen for cards in found]


def whereabouts(position: Position, clue_weights: list[float]) -> list[list[float]]:
    """The chance of each card being in each rival's hand, and lastly in the unknown stock."""
    rivals = position.setting.rivals
    unseen = cards_in(position.unseen)
    counts = [hidden_count(rival) for rival in rivals]
    counts.append(len(unseen) - sum(counts))
    chances = [[0.0] * 52 for _ in counts]
    for holder, row in enumerate(chances):
        if counts[holder]:
            if holder < len(rivals):
                _add_clues(row, position, rivals[holder], clue_weights)
            for card in unseen:
                row[card] = exp(row[card])
    for _ in range(_BALANCING_ROUNDS):
        _balance(chances, counts, unseen)
    for holder, rival in enumerate(rivals):
        for card in cards_in(rival.held):
            chances[holder][card] = 1.0
    return chances


def _add_clues(row: list[float], position: Position, rival: Rival, weights: list[float]) -> None:
    """Each clue has two weights: one for the start of a round, and what it gains by the end."""
    late = lateness(rival)
    for kind, cards in enumerate(clues(position, rival)):
        if cards:
            weight = weights[kind] + late * weights[CLUES + kind]
            for card in cards_in(cards):
                row[card] += weight


def _balance(chances: list[list[float]], counts: list[int], unseen: list[int]) -> None:
    """Scales the chances so that each hand has its size, and then each card has one place."""
    totals = [0.0] * 52
    for holder, row in enumerate(chances):
        if counts[holder]:
            scale = counts[holder] / sum(row)
            for card in unseen:
                row[card] *= scale
                totals[card] += row[card]
    for row in chances:
        for card in unseen:
            row[card] /= totals[card]
