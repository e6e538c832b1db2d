"""The coach's findings as lines of text, for line mode and for `parlour review`."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.core.findings import (
    ROUGH,
    Comparison,
    HabitTally,
    Judgement,
    RoundReview,
    habits_in,
    marked,
    worst_of_each_habit,
)
from parlour.core.match import Match
from parlour.core.text import capitalised
from parlour.core.voice import Voice
from parlour.plain.position import position
from parlour.play.coaching import is_rough, shown


def options(comparison: Comparison) -> list[str]:
    """A sentence for each, since a screen reader would make little of a table."""
    lines = []
    for row in comparison.rows:
        cost = "best" if row is comparison.rows[0] else f"costs {row.cost:.1f}"
        figures = [
            f"{fact.heading}: {row.figure(fact)}"
            for fact in comparison.facts
            if fact in row.figures
        ]
        lines.append(f"  {row.move}{' (played)' * row.was_played}: {'; '.join([cost, *figures])}.")
    return lines + [ROUGH] * comparison.is_rough


def _headline(judgement: Judgement, voice: Voice) -> str:
    verdict = f"{judgement.grade or 'not marked'}, {judgement.loss:.1f} points"
    did = judgement.habit.words if judgement.habit else "played"
    return f"Round {judgement.round}, step {judgement.step}, {verdict}: {voice.who(judgement.seat)} {did}."


def whole_choice(match: Match, judgement: Judgement, voice: Voice) -> list[str]:
    """The position as its player saw it, and the options."""
    before = position(
        match.game, match.view(judgement.seat, judgement.start), replace(voice, you=judgement.seat)
    )
    comparison = shown(judgement, voice)
    return [_headline(judgement, voice), *before, comparison.sentence, *options(comparison)]


def habit_lines(tallies: Sequence[HabitTally]) -> list[str]:
    return [f"  {capitalised(str(tally))}. {tally.habit.advice}" for tally in tallies] or [
        "  No mistakes."
    ]


def report(
    match: Match, rounds: Sequence[RoundReview], seats: Sequence[int], voice: Voice
) -> list[str]:
    """The habits come last, as the end is what stays in sight."""
    moves, lines = marked(rounds, seats), []
    if moves:
        lines += ["Marked moves, worst first:", *(f"  {_headline(one, voice)}" for one in moves)]
        lines += ["", "The worst of each kind:"]
    for one in worst_of_each_habit(moves):
        lines += ["", *whole_choice(match, one, voice)]
    for seat in seats if rounds else ():
        losses = ", ".join(f"{review.loss(seat):.0f}" for review in rounds)
        habits = habit_lines(habits_in(marked(rounds, [seat])))
        lines += ["", f"Points that {voice.whom(seat)} lost in each round: {losses}.", *habits]
    return lines + [ROUGH] * is_rough(match)
