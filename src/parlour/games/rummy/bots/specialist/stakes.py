"""What the outcome of a round is worth, given the match score."""

from collections.abc import Sequence
from math import exp

from parlour.games.rummy.bots.specialist.search import Stakes

_BLOCK_COST = 10.0
"""For each player, the points that it would give to avoid a blocked round, which nobody enjoys."""
_USUAL_WIN = 35.0
_SIZES = (0.3, 0.6, 0.9, 1.3, 1.9)
"""Equally likely sizes of a win, against the usual."""


def plain_stakes(players: int) -> Stakes:
    """The seat's own points, less the average of the others'."""
    blocked = -_BLOCK_COST * players
    return Stakes(gained=1.0, conceded=-1 / (players - 1), won=0.0, blocked=blocked, base=0.0)


def stakes_for(seat: int, scores: Sequence[int], target: int) -> Stakes:
    """Points past the target are wasted, so near it a win's size counts less and the win more."""
    rivals = [score for other, score in enumerate(scores) if other != seat]
    own = _size_counts(target - scores[seat])
    theirs = sum(_size_counts(target - score) for score in rivals) / len(rivals)
    return _stakes(
        gained=own,
        conceded=-theirs / len(rivals),
        for_winning=_USUAL_WIN * (1 - own),
        for_losing=-_USUAL_WIN * (1 - theirs) / len(rivals),
        players=len(scores),
    )


def closing_stakes(seat: int, scores: Sequence[int], later_rounds: int) -> Stakes:
    """In the last rounds of a match of fixed length, what counts is the chance of finishing ahead.

    That chance is taken as straight in the size of a win, and scaled to a round's usual worth.
    """
    rivals = [score for other, score in enumerate(scores) if other != seat]
    lead = max(-120, min(scores[seat] - max(rivals), 120))
    doubt = 12 + 25 * later_rounds

    def chance(usual: float) -> float:
        """Of finishing ahead, after a round that moves the lead by about so much."""
        return sum(1 / (1 + exp(-(lead + size * usual) / doubt)) for size in _SIZES) / len(_SIZES)

    # A round that is lost goes to the nearest rival only so often.
    share = 1 / len(rivals)
    won = chance(_USUAL_WIN) - chance(0)
    lost = share * (chance(-_USUAL_WIN) - chance(0))
    scale = _USUAL_WIN * (1 + share) / (won - lost)
    gained = scale * (chance(_USUAL_WIN + 1) - chance(_USUAL_WIN))
    conceded = scale * share * (chance(-_USUAL_WIN - 1) - chance(-_USUAL_WIN))
    return _stakes(
        gained=gained,
        conceded=conceded,
        for_winning=scale * won - gained * _USUAL_WIN,
        for_losing=scale * lost - conceded * _USUAL_WIN,
        players=len(scores),
    )


def _stakes(
    gained: float, conceded: float, for_winning: float, for_losing: float, players: int
) -> Stakes:
    """The network forecasts wins and blocks, so a loss is the base that they are measured from."""
    blocked = -_BLOCK_COST * players - for_losing
    return Stakes(gained, conceded, won=for_winning - for_losing, blocked=blocked, base=for_losing)


def impatience(players: int, stalled: float) -> float:
    """What a block costs on top, once that share of the allowed idle turns has passed."""
    return 6 * _BLOCK_COST * players * stalled**2


def _size_counts(needed: int) -> float:
    """From 0 to 1: how much of each extra point of a win is of use, to a seat that needs so many.

    The sizes of wins are taken to fall off exponentially.
    """
    wins = max(needed, 1) / _USUAL_WIN
    return 1 - wins * exp(-wins) / (1 - exp(-wins))
