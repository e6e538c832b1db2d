"""Finds the fact that does most to explain why one move is better than another."""

from parlour.core.findings import Fact
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.outcome import Outcome

CLOSE = 1.0
"""A gap of fewer points than this is too small to give a reason for."""
_LEAST_SHARE = 0.1
"""How much of the gap a fact must account for, by its rough worth, to be called the reason."""
_WIDEST_GAP = 15.0
"""A wider gap comes from higher stakes, and not from a larger difference in the cards."""


def merit(fact: Fact, one: Outcome, other: Outcome, known: Knowledge) -> float:
    """Returns roughly how many points this fact makes the first move better than the second."""
    if fact not in one.figures or fact not in other.figures:
        return 0.0
    worth = facts.WORTH[fact]
    each = worth.melds if known.view.rules.scoring == "melds" else worth.hands
    if fact in (facts.HELD, facts.LOOSE_POINTS):
        each *= _urgency(known)
    return each * (one.figures[fact] - other.figures[fact])


def _urgency(known: Knowledge) -> float:
    """Points in hand matter more as another player comes nearer to going out."""
    return 4 / (known.view.hand_sizes[known.nearest_to_out] + 1)


def best_reason(better: Outcome, worse: Outcome, gap: float, known: Knowledge) -> Fact | None:
    """Returns the fact that favours the better move most, unless it is too slight for the gap."""
    merits = {
        fact: merit(fact, better, worse, known)
        for fact in facts.WORTH
        if _is_to_the_point(fact, better, worse)
    }
    fact = max(merits, key=merits.__getitem__)
    if gap < CLOSE and fact != facts.OUT:
        return None
    return fact if merits[fact] > _LEAST_SHARE * min(gap, _WIDEST_GAP) else None


def _is_to_the_point(fact: Fact, better: Outcome, worse: Outcome) -> bool:
    """Whether the fact bears on these two moves, beyond what its figures say."""
    if fact in (facts.THROWN, facts.USES):
        # These argue for keeping the other move's discard, so it must be kept and be of some use.
        is_kept = worse.discard is not None and bool(better.after.hand >> worse.discard & 1)
        return is_kept and worse.figures.get(facts.USES) != 0
    if fact in (facts.WANTED, facts.BAIT):
        return better.discard != worse.discard
    return True
