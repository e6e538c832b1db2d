"""Finds the fact that does most to explain why one move is better than another."""

from parlour.core.findings import Fact
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.counting import lets_the_next_player_out
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.outcome import Outcome

CLOSE = 1.0
"""A gap of fewer points than this is too small to give a reason for."""
_LEAST_SHARE = 0.1
"""How much of the gap a fact must account for, by its rough worth, to be called the reason."""
_WIDEST_GAP = 15.0
"""No difference in the cards is expected to account for more points than this."""
_CARDS_AT_STAKE = 10
"""The facts' worths are for a round in which the winner would score this many cards."""
_HANDING_OVER_THE_ROUND = 10
"""How many times worse it is to feed the next player when they can then go out."""
_OF_THE_DISCARD = {facts.FEEDS, facts.WANTED, facts.BAIT, facts.THROWN, facts.USES}
_OF_THE_LAY = {facts.RUMMY, facts.OPENINGS, facts.ROOM, facts.SCORED}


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


def best_reason(
    better: Outcome,
    worse: Outcome,
    gap: float,
    known: Knowledge,
    discard_share: float | None = None,
) -> Fact | None:
    """Returns the fact that favours the better move most, unless it is too slight for the gap.

    Two moves may differ both in what they lay and in what they throw. `discard_share` is then the
    part of the gap that the discard alone costs, so that the reason is about what costs more.
    """
    merits = {
        fact: merit(fact, better, worse, known)
        for fact in facts.WORTH
        if _is_to_the_point(fact, better, worse)
    }
    if merits.get(facts.FEEDS, 0) > 0 and lets_the_next_player_out(worse, known):
        merits[facts.FEEDS] *= _HANDING_OVER_THE_ROUND
    if discard_share is not None:
        for fact in merits.keys() & _OF_THE_DISCARD:
            merits[fact] *= min(2 * discard_share, 1)
        for fact in merits.keys() & _OF_THE_LAY:
            merits[fact] *= min(2 * (1 - discard_share), 1)
    fact = max(merits, key=merits.__getitem__)
    if gap < CLOSE and fact != facts.OUT:
        return None
    to_explain = min(gap / _stakes(known), _WIDEST_GAP)
    return fact if merits[fact] > _LEAST_SHARE * to_explain else None


def _stakes(known: Knowledge) -> float:
    """Returns how many times over any advantage counts, as more cards are there to be won."""
    view = known.view
    if view.rules.scoring == "melds":
        return 1.0
    cards = sum(view.hand_sizes) - view.hand.bit_count()
    if known.seat not in view.laid_before:
        cards *= 2
    return max(cards / _CARDS_AT_STAKE, 1.0)


def _is_to_the_point(fact: Fact, better: Outcome, worse: Outcome) -> bool:
    """Whether the fact bears on these two moves, beyond what its figures say."""
    if fact not in better.figures or fact not in worse.figures:
        return True
    if better.draw:
        return _bears_on_the_draw(fact, better, worse)
    if fact in (facts.THROWN, facts.USES):
        # These argue for keeping the other discard, so it must be kept, and be the better placed.
        is_kept = worse.discard is not None and bool(better.after.hand >> worse.discard & 1)
        loses_draws = better.figures[facts.HELPING] < worse.figures[facts.HELPING]
        is_worth_double = fact == facts.THROWN and worse.figures[fact] >= 2 * better.figures[fact]
        has_a_use = worse.figures.get(facts.USES) != 0
        return is_kept and has_a_use and (is_worth_double or not loses_draws)
    if fact == facts.ROOM:
        # A finished meld and one spare card have no more room than the spare card alone.
        return better.loose.bit_count() >= 2
    if fact in (facts.WANTED, facts.BAIT):
        # A risk is no reason to prefer a discard that the next player is sure to be able to lay.
        return better.discard != worse.discard and not better.figures[facts.FEEDS]
    return True


def _bears_on_the_draw(fact: Fact, better: Outcome, worse: Outcome) -> bool:
    if fact in (facts.FINISHING, facts.HELPING):
        if better.figures.get(facts.ODDS) == 100 and worse.figures.get(facts.ODDS) != 100:
            return False  # This draw makes a meld. That is the reason, and the rest follows.
        if fact == facts.HELPING and worse.is_hand_as_it_stands:
            # A card from the stock would often bring one new useful draw too.
            return (better.cards[fact] & ~worse.cards[fact]).bit_count() >= 2
    if fact == facts.LOOSE_POINTS and worse.is_hand_as_it_stands:
        return bool(better.loose)  # With nothing loose, the meld is the reason.
    return True
