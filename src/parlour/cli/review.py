"""`review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.arguments import AsJson
from parlour.cli.output import in_ascii, say, say_json, say_table
from parlour.cli.playing import log_or_example, read_match

if TYPE_CHECKING:
    from parlour.core.engine import Json
    from parlour.core.findings import Judgement, RoundReview, SeatSummary
    from parlour.core.match import Match


def review(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")],
    as_json: AsJson = False,
) -> None:
    """Judge each Rummy decision, and tell skill from luck."""
    from dataclasses import asdict

    from parlour.core.findings import seat_summaries
    from parlour.play.coaching import check_reviewable, review_round
    from parlour.store.folders import bundled_replays

    match = read_match(log_or_example(file) if file in bundled_replays() else Path(file))
    check_reviewable(match)
    reviews = []
    for number in range(1, len(match.deals) + 1):
        reviews.append(review_round(match, number))
        if not as_json:
            for line in _marked_moves(match, number, reviews[-1]):
                say(in_ascii(line) if context.obj.ascii_only else line)
    seats = seat_summaries(match, reviews)
    if as_json:
        rounded = [{key: _rounded(value) for key, value in asdict(seat).items()} for seat in seats]
        say_json({"seats": rounded, "moves": [_move(one) for each in reviews for one in each.judgements]})
        return
    headings = ["Player", "Decisions", "Mean loss", "Lost", "Luck", "Inaccuracies", "Mistakes", "Blunders"]
    say_table([headings, *map(_row, seats)], "<>>>>>>>")
    say("", "The figures are points, as the expert bot estimates them from what each player could know.")


def _rounded(value: object) -> object:
    return round(value, 3) if isinstance(value, float) else value


def _move(judgement: "Judgement") -> "Json":
    return {
        "step": judgement.step,
        "seat": judgement.seat,
        "loss": judgement.loss,
        "grade": judgement.grade,
        "best": judgement.instead.line(),
        "start": judgement.start,
        "best_line": [action.line() for action in judgement.best],
        "reason": judgement.reason,
        "by": judgement.by,
    }


def _marked_moves(match: "Match", number: int, review: "RoundReview") -> list[str]:
    from parlour.core.voice import Voice

    voice, lines = Voice(match.header.names), []
    for one in review.judgements:
        if one.grade and one.by is None:
            played = match.engine.narrate(match.events[one.step - 1], voice)
            lines += [f"  Step {one.step}, {one.grade}, {one.loss:.1f} points: {played}", f"    {one.reason}"]
    return [f"Round {number}", *(lines or ["  No mistakes."]), ""]


def _row(seat: "SeatSummary") -> list[str]:
    figures = [f"{seat.mean_loss:.2f}", f"{seat.loss:.0f}", f"{round(seat.luck):+}"]
    return [seat.name, f"{seat.decisions:,}", *figures, *map(str, (seat.inaccuracies, seat.mistakes, seat.blunders))]
