"""What each person did in one match, as totals that the records can add up."""

from collections import Counter

from parlour.core.engine import Deal, RoundResult, Scorekeeping
from parlour.core.highlights import highlighter_of, round_events
from parlour.core.match import Match
from parlour.core.validation import Strict
from parlour.store.stickers import Sticker, stickers_of


class Share(Strict):
    """One person's part in a match. A round that was mostly played for them is left out."""

    seat: int
    helped_moves: int
    """The moves that a hint or a stand-in made for them."""
    is_own_match: bool
    """False if more than half of their moves were helped."""
    points: tuple[int, ...]
    """What they scored in each round."""
    rounds_won: int
    counts: dict[str, int]
    """The game's own totals, by heading."""
    trend: float | None
    """The match's figure on the chart, or None if no round was their own."""
    stickers: tuple[Sticker, ...]
    """For a child's album. These count in every round, helped or not."""


def shares_of(match: Match) -> tuple[Share, ...]:
    return tuple(_share(match, seat) for seat in match.people)


def round_winners(result: RoundResult, keeping: Scorekeeping) -> tuple[int, ...]:
    """The seats that did best in a round.

    Where everyone scores, the player who goes out may well have fewer points than another.
    """
    is_level = len(set(result.points)) == 1
    if is_level or not keeping.points_are_good:
        return result.winners
    most = max(result.points)
    return tuple(seat for seat, points in enumerate(result.points) if points == most)


def _share(match: Match, seat: int) -> Share:
    moves_in_round: Counter[int] = Counter()
    helped_in_round: Counter[int] = Counter()
    for step, event in enumerate(match.events[: match.last_step_of_play], 1):
        if event.seat != seat or type(event.action) is Deal:
            continue
        number = match.states[step].round
        moves_in_round[number] += 1
        if match.remark(step).by is not None:
            helped_in_round[number] += 1

    keeping = match.engine.scorekeeping
    own_rounds = {
        number: result._replace(winners=round_winners(result, keeping))
        for number, result in enumerate(match.results, 1)
        if 2 * helped_in_round[number] <= moves_in_round[number]
    }
    results = list(own_rounds.values())
    trend = [keeping.trend(result, seat) for result in results]
    return Share(
        seat=seat,
        helped_moves=helped_in_round.total(),
        is_own_match=2 * helped_in_round.total() <= moves_in_round.total(),
        points=tuple(result.points[seat] for result in results),
        rounds_won=len([result for result in results if seat in result.winners]),
        counts=_counts(match, seat, own_rounds),
        trend=sum(trend) / len(trend) if trend else None,
        stickers=stickers_of(match, seat),
    )


def _counts(match: Match, seat: int, rounds: dict[int, RoundResult]) -> dict[str, int]:
    """The game's own totals over these rounds, which are given by their numbers."""
    totals: Counter[str] = Counter()
    highlighter = highlighter_of(match.game)
    measures = match.engine.scorekeeping.counts
    for number, result in rounds.items():
        totals.update({heading: measure(result, seat) for heading, measure in measures.items()})
        totals.update(highlighter.tally(round_events(match, number), seat, match.rules))
    return {heading: int(total) for heading, total in totals.items()}
