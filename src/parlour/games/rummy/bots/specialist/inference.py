"""Where the unseen cards probably are, from what each player has taken, passed and thrown. Compiled in training."""

from math import exp

from parlour.core.cards import ALL_CARDS, OF_RANK, CardSet
from parlour.games.rummy.bots.shapes import (
    beside,
    cards_in,
    completing,
    run_middles,
    same_rank,
    two_away,
    union,
)
from parlour.games.rummy.bots.specialist.position import Position, Rival

CLUES = 23
_LOW, _HIGH = sum(OF_RANK[:4]), sum(OF_RANK[9:])
_BALANCING_ROUNDS = 3


def hidden_count(rival: Rival) -> int:
    return rival.size - rival.held.bit_count()


def lateness(rival: Rival) -> float:
    """From 0 to 1. A hand says more about its owner's choices the longer they have shaped it."""
    return min(rival.thrown.bit_count(), 8) / 8


def clues(at: Position, rival: Rival) -> list[CardSet]:
    """Kinds of card that the rival is more or less likely to hold. Training fits how much each kind counts."""
    collected = rival.taken & rival.held
    possible = at.unseen | rival.held
    elsewhere = ALL_CARDS ^ possible
    clubs, diamonds, hearts, spades = elsewhere, elsewhere >> 13, elsewhere >> 26, elsewhere >> 39
    twice = (clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)) & 0x1FFF
    in_a_run = run_middles(possible) | beside(run_middles(possible))
    found = [beside(collected), two_away(collected), same_rank(collected)]
    for cards in (rival.thrown, rival.lately_thrown, rival.passed):
        found += [beside(cards), two_away(cards), same_rank(cards)]
    found += [
        completing(rival.held),
        rival.passed,
        _LOW,
        _HIGH,
        same_rank(twice),
        ~same_rank(elsewhere),
    ]
    found += [~in_a_run, ~beside(possible), beside(union(at.table))]
    found += [rival.left_open if rival.has_laid else 0, 0 if rival.has_laid else rival.left_open]
    return [cards & at.unseen for cards in found]


def whereabouts(at: Position, clue_weights: list[float]) -> list[list[float]]:
    """The chance of each card being in each rival's hand, and lastly in the part of the stock that is unknown."""
    rivals, unseen = at.setting.rivals, cards_in(at.unseen)
    counts = [hidden_count(rival) for rival in rivals]
    counts.append(len(unseen) - sum(counts))
    chances = [[0.0] * 52 for _ in counts]
    for holder in range(len(counts)):
        if counts[holder]:
            row = chances[holder]
            if holder < len(rivals):
                late = lateness(rivals[holder])
                for kind, cards in enumerate(clues(at, rivals[holder])):
                    weight = clue_weights[kind] + late * clue_weights[CLUES + kind]
                    while cards:
                        row[((cards & -cards) - 1).bit_count()] += weight
                        cards &= cards - 1
            for card in unseen:
                row[card] = exp(row[card])
    # Each hand has its size and each card is in one place: scale to meet the two in turn.
    for _ in range(_BALANCING_ROUNDS):
        totals = [0.0] * 52
        for holder in range(len(counts)):
            if counts[holder]:
                row = chances[holder]
                scale = counts[holder] / sum(row)
                for card in unseen:
                    row[card] *= scale
                    totals[card] += row[card]
        for row in chances:
            for card in unseen:
                row[card] /= totals[card]
    for holder in range(len(rivals)):
        for card in cards_in(rivals[holder].held):
            chances[holder][card] = 1.0
    return chances
