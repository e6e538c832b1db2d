"""`review`, and the coach's part of `stats`."""

from dataclasses import asdict
from typing import Annotated

import typer

from parlour.cli.arguments import AsJson
from parlour.cli.output import in_ascii, say, say_json, say_table
from parlour.cli.playing import named_log, read_match
from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.findings import (
    ROUGH,
    Judgement,
    RoundReview,
    SeatSummary,
    habits_in,
    marked,
    seat_summary,
)
from parlour.core.manifest import LEVELS
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.plain.coaching import habit_lines, report, whole_choice
from parlour.play.account import Account
from parlour.play.coaching import check_reviewable, coached_seats, is_rough, review_round, shown
from parlour.play.progress import Pupil, progress_of, study_more
from parlour.store.records import Record


def review(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")
    ],
    as_json: AsJson = False,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="Show only the choice made at this step.")
    ] = None,
) -> None:
    """Judge each decision, and tell skill from luck."""
    match = read_match(named_log(file))
    check_reviewable(match)
    voice, seats = Voice(match.header.names), coached_seats(match)

    def tell(lines: list[str]) -> None:
        say(*(map(in_ascii, lines) if context.obj.ascii_only else lines))

    if step is not None:
        judgement = _decision_at(match, step)
        say_json(_move(judgement, voice)) if as_json else tell(
            whole_choice(match, judgement, voice)
        )
        return
    rounds = [review_round(match, number) for number in range(1, len(match.deals) + 1)]
    if as_json:
        moves = [_move(one, voice) for each in rounds for one in each.judgements]
        summaries = [_seat(name, seat, rounds) for seat, name in enumerate(voice.names)]
        say_json({"seats": summaries, "moves": moves, "rough": is_rough(match)})
        return
    # Luck and a choice both give a hand away, so a round in play is only for somebody who plays alone.
    finished = rounds[: len(match.results)]
    tell([*report(match, rounds if len(seats) == 1 else finished, seats, voice), ""])
    rows = [_row(seat_summary(name, seat, finished)) for seat, name in enumerate(voice.names)]
    say_table(
        [["Player", "Decisions", "Mean loss", "Lost", "Luck", "Mistakes", "Blunders"], *rows],
        "<>>>>>>",
    )
    say(
        "",
        "The figures are points in finished rounds, as the expert bot estimates them from what each could know.",
    )


def _decision_at(match: Match, step: int) -> Judgement:
    if not 1 <= step <= match.step:
        raise ParlourError(f"there is no step {step}: this match has {match.step}")
    number, seat = match.states[step].round, match.events[step - 1].seat
    if number > len(match.results) and coached_seats(match) != [seat]:
        raise ParlourError(
            f"step {step} is in a round that is still being played, so its cards stay hidden"
        )
    turn = [one for one in review_round(match, number).judgements if one.start < step]
    if not turn or any(
        state.to_act != turn[-1].seat for state in match.states[turn[-1].start : step]
    ):
        raise ParlourError(f"nobody had a choice to make at step {step}")
    return turn[-1]


def _seat(name: str, seat: int, rounds: list[RoundReview]) -> Json:
    summary = asdict(seat_summary(name, seat, rounds))
    return {
        **{
            key: round(value, 3) if isinstance(value, float) else value
            for key, value in summary.items()
        },
        "inaccuracies": 0,
        "loss_by_round": [round(each.loss(seat), 2) for each in rounds],
        "habits": [tally.as_json() for tally in habits_in(marked(rounds, [seat]))],
    }


def _move(judgement: Judgement, voice: Voice) -> Json:
    comparison = shown(judgement, voice)
    options = [
        {
            "line": [action.line() for action in row.actions],
            "cost": row.cost,
            "played": row.was_played,
            "facts": {fact.id: figure for fact, figure in row.figures.items()},
        }
        for row in comparison.rows
    ]
    return {
        "step": judgement.step,
        "seat": judgement.seat,
        "loss": judgement.loss,
        "grade": judgement.grade,
        "best": judgement.instead.line(),
        "start": judgement.start,
        "best_line": [action.line() for action in judgement.best],
        "reason": comparison.sentence,
        "by": judgement.by,
        "round": judgement.round,
        "habit": judgement.habit and judgement.habit.id,
        "fact": comparison.named and comparison.named.id,
        "options": options,
    }


def _row(seat: SeatSummary) -> list[str]:
    figures = [f"{seat.mean_loss:.2f}", f"{seat.loss:.0f}", f"{round(seat.luck):+}"]
    return [seat.name, f"{seat.decisions:,}", *figures, str(seat.mistakes), str(seat.blunders)]


def tell_progress(records: list[Record], *, as_json: bool) -> None:
    pupil = Pupil.of(Account())
    while (studied := study_more(pupil))[1]:
        pass
    found = [
        (one, progress)
        for one in records
        if (progress := progress_of(pupil, one.name, one.game, studied[0])).matches
    ]
    if as_json:
        say_json(
            {
                "progress": [
                    {"name": one.name, "game": one.game, **progress.as_json()}
                    for one, progress in found
                ]
            }
        )
        return
    if not found:
        say("The coach has too few moves to judge yet.")
    for record, progress in found:
        say(f"Points that {record.name} lost a move, beside each bot on the same deals:")
        rows = [
            [one.day, *(f"{loss:.1f}" for loss in (one.own, *one.bots.values()))]
            for one in progress.matches
        ]
        say_table([["Match", record.name, *LEVELS], *rows], "<>>>>")
        say(progress.trend(), *habit_lines(progress.habits), *[ROUGH] * progress.is_rough, "")
