"""The coach's findings as lines of text, for line mode and for `parlour review`."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.core.findings import (
    ROUGH,
    Comparison,
    HabitTally,
    Judgement,
    PlayOuts,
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

_MOST_FACTS = 3
"""More than these are too many to take in by ear."""


def options(comparison: Comparison) -> list[str]:
    """Returns a line for each option, since a screen reader would make little of a table."""
    lines = []
    for row in comparison.rows:
        is_best = row is comparison.rows[0]
        parts = ["best" if is_best else f"costs {row.cost:.1f} points on average"]
        for fact in comparison.facts[:_MOST_FACTS]:
            if fact in row.figures:
                parts.append(f"{fact.heading}: {row.figure(fact)}")
        lines.append(f"  {row.in_full}: {'; '.join(parts)}.")
    if comparison.is_rough:
        lines.append(ROUGH)
    return lines


def _headline(judgement: Judgement, voice: Voice) -> str:
    where = f"Round {judgement.round}, step {judgement.step}"
    verdict = f"{judgement.grade or 'not marked'}, {judgement.loss:.1f} points"
    did = judgement.habit.words if judgement.habit else "played"
    return f"{where}, {verdict}: {voice.who(judgement.seat)} {did}."


def whole_choice(
    match: Match, judgement: Judgement, voice: Voice, played_out: PlayOuts | None = None
) -> list[str]:
    """Returns the position as its player saw it, the reason, and the options."""
    view = match.view(judgement.seat, judgement.start)
    before = position(match.game, view, replace(voice, you=judgement.seat))
    comparison = shown(judgement, voice, played_out)
    return [_headline(judgement, voice), *before, comparison.sentence, *options(comparison)]


def habit_lines(tallies: Sequence[HabitTally]) -> list[str]:
    if not tallies:
        return ["  No mistakes."]
    return [f"  {capitalised(str(tally))}. {tally.habit.advice}" for tally in tallies]


def report(
    match: Match, rounds: Sequence[RoundReview], seats: Sequence[int], voice: Voice
) -> list[str]:
    """Returns the whole review. The habits come last, as the end is what stays in sight."""
    moves = marked(rounds, seats)
    lines = []
    if moves:
        lines.append("Marked moves, worst first:")
        lines += [f"  {_headline(move, voice)}" for move in moves]
    examples = worst_of_each_habit([move for move in moves if move.has_reason])
    if examples:
        lines += ["", "An example of each kind:"]
    for move in examples:
        lines += ["", *whole_choice(match, move, voice)]
    for seat in seats if rounds else ():
        losses = ", ".join(f"{review.loss(seat):.0f}" for review in rounds)
        lines += ["", f"Points that {voice.whom(seat)} lost in each round: {losses}."]
        lines += habit_lines(habits_in(marked(rounds, [seat])))
    if is_rough(match):
        lines.append(ROUGH)
    return lines
