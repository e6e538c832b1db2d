"""What the outcome of a round is worth, given the match score."""

from collections.abc import Sequence
from math import exp

from parlour.games.rummy.bots.specialist.search import Stakes

_BLOCK_COST = 10.0
"""Points for each player that the expert would give to avoid a blocked round, since nobody enjoys one."""
_USUAL_WIN = 35.0
_SIZES = (0.3, 0.6, 0.9, 1.3, 1.9)
"""Equally likely sizes of a win, against the usual."""


def plain_stakes(players: int) -> Stakes:
    """The seat's own points, less the average of the others'."""
    return Stakes(1.0, -1 / (players - 1), 0.0, -_BLOCK_COST * players, 0.0)


def stakes_for(seat: int, scores: Sequence[int], target: int) -> Stakes:
    """Points past the target are worth nothing, so near it the size of a win counts less and the win itself more."""
    rivals = [score for other, score in enumerate(scores) if other != seat]
    own = _size_counts(target - scores[seat])
    theirs = sum(_size_counts(target - score) for score in rivals) / len(rivals)
    for_winning, for_losing = _USUAL_WIN * (1 - own), -_USUAL_WIN * (1 - theirs) / len(rivals)
    # The round is lost when it is neither won nor blocked.
    for_a_block = -_BLOCK_COST * len(scores)
    return Stakes(
        own, -theirs / len(rivals), for_winning - for_losing, for_a_block - for_losing, for_losing
    )


def closing_stakes(seat: int, scores: Sequence[int], later_rounds: int) -> Stakes:
    """In the last rounds of a match of fixed length, what counts is the chance of finishing ahead.

    That chance is taken as straight in the size of a win, and scaled so that the round has its usual worth.
    """
    rivals = [score for other, score in enumerate(scores) if other != seat]
    lead, doubt = max(-120, min(scores[seat] - max(rivals), 120)), 12 + 25 * later_rounds

    def chance(usual: float) -> float:
        return sum(1 / (1 + exp(-(lead + size * usual) / doubt)) for size in _SIZES) / len(_SIZES)

    # A round that is lost goes to the nearest rival only so often.
    level, share = chance(0), 1 / len(rivals)
    won, lost = chance(_USUAL_WIN) - level, share * (chance(-_USUAL_WIN) - level)
    scale = _USUAL_WIN * (1 + share) / (won - lost)
    gained = scale * (chance(_USUAL_WIN + 1) - chance(_USUAL_WIN))
    conceded = scale * share * (chance(-_USUAL_WIN - 1) - chance(-_USUAL_WIN))
    for_winning, for_losing = (
        scale * won - gained * _USUAL_WIN,
        scale * lost - conceded * _USUAL_WIN,
    )
    return Stakes(
        gained,
        conceded,
        for_winning - for_losing,
        -_BLOCK_COST * len(scores) - for_losing,
        for_losing,
    )


def impatience(players: int, stalled: float) -> float:
    """What is added to the cost of a block as the share of the allowed idle turns that have passed nears 1."""
    return 6 * _BLOCK_COST * players * stalled**2


def _size_counts(needed: int) -> float:
    """From 0 to 1: the slope of the useful part of a win against its size, if sizes fall off exponentially."""
    wins = max(needed, 1) / _USUAL_WIN
    return 1 - wins * exp(-wins) / (1 - exp(-wins))
