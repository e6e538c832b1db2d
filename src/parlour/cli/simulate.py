"""`simulate`."""

import os
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from parlour.arena.bout import Outcome
from parlour.arena.plan import Plan, read_entrants
from parlour.arena.results import Interval, Results, results
from parlour.arena.runner import outcomes
from parlour.cli.arguments import (
    AsJson,
    GameName,
    PresetName,
    RuleSettings,
    WrongArgument,
    checking_arguments,
    user_path,
)
from parlour.cli.output import say, say_json, say_table
from parlour.cli.playing import chosen_game, chosen_rules
from parlour.core.text import counted
from parlour.games import GAMES
from parlour.store.files import cause, make_folder

_USUAL_SETS = 10
_MOST_MATCHES, _MOST_JOBS = 1_000_000, 256


def simulate(
    context: typer.Context,
    game_name: GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B,...", help="Each is easy, steady, expert or exec:COMMAND.")
    ],
    matches: Annotated[
        int | None, typer.Option(metavar="N", help="Default: ten for each bot.")
    ] = None,
    seed: Annotated[
        str, typer.Option(metavar="TEXT", help="The same arguments give the same matches.")
    ] = "arena",
    preset: PresetName = None,
    rule: RuleSettings = None,
    jobs: Annotated[int, typer.Option(metavar="N", help="Processes to play in.")] = 1,
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Keep the logs in this folder.")
    ] = None,
    as_json: AsJson = False,
) -> int:
    """Play bots against each other on paired deals."""
    with checking_arguments():
        game, entrants = chosen_game(game_name), tuple(read_entrants(bots))
        game.rules_for({}, len(entrants))
        matches = _USUAL_SETS * len(entrants) if matches is None else matches
        for option, number, most in (
            ("--matches", matches, _MOST_MATCHES),
            ("--jobs", jobs, _MOST_JOBS),
        ):
            if not 1 <= number <= most:
                raise WrongArgument(f"{option} should be a number from 1 to {most:,}")
        plan = Plan(
            game.name,
            entrants,
            chosen_rules(game, preset, rule, len(entrants)),
            seed,
            matches,
            user_path(out) if out else None,
        )
        plan.header(matches - 1)
    _prepare_folder(plan)
    found = results(plan, _play(plan, jobs, with_bar=not context.obj.plain))
    if as_json:
        say_json(asdict(found))
    else:
        _report(plan, found)
    return 130 if found.interrupted else 0


def _prepare_folder(plan: Plan) -> None:
    if plan.out is None:
        return
    try:
        make_folder(plan.out)
    except OSError as error:
        raise WrongArgument(f"cannot keep logs in {plan.out}: {cause(error)}") from None
    for path in map(plan.log_path, range(plan.matches)):
        if path and os.path.lexists(path):
            raise WrongArgument(
                f"{path} already exists, and Parlour never overwrites a file; choose another --out"
            )


def _play(plan: Plan, jobs: int, *, with_bar: bool) -> list[Outcome]:
    """Everything that was finished before any Ctrl+C."""
    console = Console(stderr=True)
    with_bar = (
        with_bar and sys.stderr is not None and sys.stderr.isatty() and not console.is_dumb_terminal
    )
    columns = ("Matches", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not with_bar
    )
    task = bar.add_task("", total=plan.matches)
    played = []
    with suppress(KeyboardInterrupt), bar, closing(outcomes(plan, jobs)) as finishing:
        for outcome in finishing:
            played.append(outcome)
            bar.advance(task)
    return played


def _report(plan: Plan, found: Results) -> None:
    if found.interrupted:
        say(f"Stopped after {found.matches:,} of {counted(plan.matches, 'match', 'matches')}.")
    say(
        f"{GAMES[plan.game].title}: {counted(found.matches, 'match', 'matches')}, {counted(found.rounds, 'round')} "
        f"({found.blocked:,} blocked), {counted(found.actions, 'action')}.",
        "",
    )
    rows = [["Matches", "won (95%)", "Rounds", "Points", "share (95%)", "Bot"]]
    for bot in found.bots:
        wins, share = (
            _share(bot.matches_share, bot.matches_interval),
            _share(bot.points_share, bot.points_interval),
        )
        rows.append(
            [
                f"{bot.matches_won:,}",
                wins,
                f"{bot.rounds_won:,}",
                f"{bot.points:,}",
                share,
                bot.name,
            ]
        )
    say_table(rows, "><>><<")
    if not GAMES[plan.game].engine.scorekeeping.points_are_good:
        say("", "A point is a round lost, so fewer is better.")
    if found.matches % len(plan.entrants):
        say("", f"Luck cancels best when the matches are a multiple of {len(plan.entrants)}.")


def _share(share: float | None, interval: Interval | None) -> str:
    if share is None:
        return "-"
    return f"{share:.1%}" + (
        f" ({100 * interval[0]:.1f}-{100 * interval[1]:.1f})" if interval else ""
    )
