"""`review`, and the coach's part of `stats`."""

from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.arguments import AsJson
from parlour.cli.output import in_ascii, say, say_json, say_table
from parlour.cli.playing import named_log, read_match
from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.findings import (
    ROUGH,
    Judgement,
    PlayOuts,
    RoundReview,
    Row,
    SeatSummary,
    habits_in,
    marked,
    seat_summary,
)
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.plain.coaching import habit_lines, report, whole_choice
from parlour.play.account import Account
from parlour.play.coaching import (
    check_reviewable,
    coached_seats,
    is_rough,
    play_outs,
    review_round,
    shown,
)

if TYPE_CHECKING:  # A review does not wait for these.
    from parlour.play.progress import Progress
    from parlour.store.records import Record

_HEADINGS = ["Player", "Decisions", "Mean loss", "Lost", "Luck", "Mistakes", "Blunders"]
_ABOUT_THE_FIGURES = (
    "The figures are points in finished rounds, as the expert bot estimates them from what each "
    "player could know."
)


def review(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")
    ],
    as_json: AsJson = False,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="Show only the choice made at this step.")
    ] = None,
    every_play_out: Annotated[
        bool,
        typer.Option("--play-outs", help="Play out each marked move that no fact explains. Slow."),
    ] = False,
) -> None:
    """Judge each decision, and tell skill from luck."""
    match = read_match(named_log(file))
    check_reviewable(match)
    voice = Voice(match.header.names)

    def tell(lines: list[str]) -> None:
        say(*(map(in_ascii, lines) if context.obj.ascii_only else lines))

    if step is not None:
        judgement = _decision_at(match, step)
        played_out = play_outs(judgement)
        if as_json:
            say_json(move_as_json(judgement, voice, played_out))
        else:
            tell(whole_choice(match, judgement, voice, played_out))
        return

    rounds = [review_round(match, number) for number in range(1, len(match.deals) + 1)]
    if as_json:
        seats = [_seat_as_json(name, seat, rounds) for seat, name in enumerate(voice.names)]
        moves = [
            move_as_json(move, voice, play_outs(move) if every_play_out else None)
            for review in rounds
            for move in review.judgements
        ]
        say_json({"seats": seats, "moves": moves, "rough": is_rough(match)})
        return

    # Luck and choices give a hand away, so a round in play is only shown to one who plays alone.
    finished = rounds[: len(match.results)]
    coached = coached_seats(match)
    open_rounds = rounds if len(coached) == 1 else finished
    for move in marked(open_rounds, coached) if every_play_out else ():
        if move.needs_play_outs:
            tell([*whole_choice(match, move, voice, play_outs(move)), ""])
    tell([*report(match, open_rounds, coached, voice), ""])
    rows = [_row(seat_summary(name, seat, finished)) for seat, name in enumerate(voice.names)]
    say_table([_HEADINGS, *rows], "<>>>>>>")
    say("", _ABOUT_THE_FIGURES, "To see any one move explained, add --step and its number.")


def _decision_at(match: Match, step: int) -> Judgement:
    """Returns the decision that this step is part of, or raises a ParlourError."""
    if not 1 <= step <= match.step:
        raise ParlourError(f"there is no step {step}: this match has {match.step}")
    number = match.states[step].round
    seat = match.events[step - 1].seat
    if number > len(match.results) and coached_seats(match) != [seat]:
        raise ParlourError(
            f"step {step} is in a round that is still being played, so its cards stay hidden"
        )
    begun = [move for move in review_round(match, number).judgements if move.start < step]
    if begun:
        latest = begun[-1]
        if all(state.to_act == latest.seat for state in match.states[latest.start : step]):
            return latest
    raise ParlourError(f"nobody had a choice to make at step {step}")


def _seat_as_json(name: str, seat: int, rounds: list[RoundReview]) -> Json:
    summary = seat_summary(name, seat, rounds)
    return {
        "name": summary.name,
        "decisions": summary.decisions,
        "mean_loss": round(summary.mean_loss, 3),
        "loss": round(summary.loss, 3),
        "luck": round(summary.luck, 3),
        "mistakes": summary.mistakes,
        "blunders": summary.blunders,
        "inaccuracies": 0,  # A grade of 1.0, which programs may still ask for.
        "loss_by_round": [round(review.loss(seat), 2) for review in rounds],
        "habits": [tally.as_json() for tally in habits_in(marked(rounds, [seat]))],
    }


def move_as_json(judgement: Judgement, voice: Voice, played_out: PlayOuts | None) -> Json:
    comparison = shown(judgement, voice, played_out)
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
        "habit": judgement.habit.id if judgement.habit else None,
        "fact": comparison.named.id if comparison.named else None,
        "options": [_option_as_json(row) for row in comparison.rows],
        "play_outs": played_out.as_json() if played_out else None,
    }


def _option_as_json(row: Row) -> Json:
    return {
        "move": row.in_full,
        "line": [action.line() for action in row.actions],
        "then": [action.line() for action in row.then],
        "cost": row.cost,
        "played": row.was_played,
        "facts": {fact.id: figure for fact, figure in row.figures.items()},
    }


def _row(seat: SeatSummary) -> list[str]:
    figures = [f"{seat.mean_loss:.2f}", f"{seat.loss:.0f}", f"{round(seat.luck):+}"]
    return [seat.name, f"{seat.decisions:,}", *figures, str(seat.mistakes), str(seat.blunders)]


def tell_progress(records: "list[Record]", *, as_json: bool) -> None:
    """Prints each player's habits, and the points that they lost a move in each match."""
    from parlour.play.progress import Pupil, progress_of, study_all

    pupil = Pupil.of(Account())
    studies = study_all(pupil)
    printed = []
    for record in records:
        progress = progress_of(pupil, record.name, record.game, studies)
        if not progress.matches:
            continue
        printed.append({"name": record.name, "game": record.game, **progress.as_json()})
        if not as_json:
            _say_progress(record.name, progress)
    if as_json:
        say_json({"progress": printed})
    elif not printed:
        say("The coach has too few moves to judge yet.")


def _say_progress(name: str, progress: "Progress") -> None:
    say(f"Points that {name} lost a move, beside each bot on the same deals:")
    rows = [["Match", name, *progress.matches[0].bots]]
    for match in progress.matches:
        rows.append([match.day, *(f"{loss:.1f}" for loss in (match.own, *match.bots.values()))])
    say_table(rows, "<>>>>")
    say(progress.trend(), *habit_lines(progress.habits))
    if progress.is_rough:
        say(ROUGH)
    say("")
