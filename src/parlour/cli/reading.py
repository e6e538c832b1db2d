"""`list`, `show`, `verify` and `stats`, which read logs and never change them."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from glob import glob
from typing import Annotated

import typer

from parlour.cli.arguments import AsJson, WrongArgument, user_path
from parlour.cli.output import counting_saves, in_ascii, say, say_json, say_table, warn
from parlour.cli.playing import named_log, read_match
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.plain.position import position
from parlour.plain.transcript import length, transcript
from parlour.play import standings
from parlour.play.account import Account
from parlour.server.folder import ServerFolder
from parlour.store.log.errors import BadLog
from parlour.store.records import Record, figures, records
from parlour.store.saves import Saves
from parlour.store.summary import when

_LIST_ROW = "{:11}  {:8}  {:14}  {:24}  {}"
_TREND_SHOWN = 10

Family = Annotated[
    bool, typer.Option("--family", help="Those of the shared tables that this computer has hosted.")
]
Coach = Annotated[
    bool, typer.Option("--coach", help="Habits, and the points lost a move in the latest matches.")
]


def list_saves(family: Family = False) -> None:
    """List saved matches, newest first."""
    saves, faults = ServerFolder().saves() if family else Saves.of_user(), []
    you = None if family else Account().name
    if not saves.files():
        say(f"There are no saved matches in {saves.folder}")
        return
    # Row by row, because without its index a long list takes a while to read.
    say(_LIST_ROW.format("Played", "Game", "State", "Players", "File"))
    for file, summary in saves.summaries():
        progress = "does not open" if summary.fault else summary.progress(you)
        say(
            _LIST_ROW.format(
                when(file.modified_ns),
                summary.title,
                progress,
                summary.standings(you),
                file.location,
            )
        )
        if summary.damage:
            faults.append(f"{file.location}:{summary.damage.line}: {summary.damage.reason}")
    warn(*faults)


def show(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")
    ],
    as_json: AsJson = False,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after N actions. Default: all.")
    ] = None,
    all_hands: Annotated[
        bool, typer.Option("--all-hands", help="Show the hidden cards of an unfinished match.")
    ] = False,
) -> None:
    """Print a transcript, or with --json the position."""
    match = read_match(named_log(file))
    step = match.step if step is None else step
    if not 0 <= step <= match.step:
        raise WrongArgument(f"there is no step {step}; choose from 0 to {match.step}")
    if as_json:
        say_json(match.position(step))
        return
    for line in _story(match, step, all_hands=all_hands or match.is_over):
        say(in_ascii(line) if context.obj.ascii_only else line)


def _story(match: Match, step: int, *, all_hands: bool) -> Iterator[str]:
    yield from transcript(match, step, all_hands=all_hands)
    view, voice = match.view(None, step, all_hands=all_hands), Voice(match.header.names)
    if view.to_act is not None:
        yield from ("", *position(match.game, view, voice), f"{voice.who(view.to_act)} is to play.")


def verify(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Give one log or several.")],
) -> int:
    """Check every line of each log against the rules."""
    code = 0
    if os.name == "nt":  # Its shells leave *.jsonl to the program.
        files = [
            file
            for pattern in files
            for file in ("*" in pattern and glob(str(user_path(pattern)))) or [pattern]
        ]
    for file in files:
        try:
            say(f"{file}: {_verdict(read_match(user_path(file)))}")
        except BadLog as damage:
            warn(f"{file}:{damage.line}: {damage.reason}")
            code = 1
    return code


def _verdict(match: Match) -> str:
    return f"sound; {match.game.title}, {length(match)}, {'finished' if match.is_over else 'unfinished'}"


def stats(as_json: AsJson = False, family: Family = False, coach: Coach = False) -> None:
    """Show each person's record, from the saved matches."""
    if family:
        return _family_stats(as_json)
    with counting_saves() as progress:
        found = records(Saves.of_user(), progress=progress)
    if coach:
        from parlour.cli.review import tell_progress

        return tell_progress(found, as_json=as_json)
    if as_json:
        return say_json({"records": [asdict(record) for record in found]})
    sheets = [
        (f"{one.name} at {GAMES[one.game].title}", [*figures(one), *_trend(one)]) for one in found
    ]
    return _say_figures(sheets, "There are no records yet. Finish a round, and they begin.")


def _trend(record: Record) -> list[tuple[str, str]]:
    latest = ", ".join(f"{figure:.0f}" for figure in record.trend[-_TREND_SHOWN:])
    return [("Latest matches", f"{latest} ({record.trend_label.lower()}; oldest first)")] * bool(
        latest
    )


def _family_stats(as_json: bool) -> None:
    with counting_saves() as progress:
        found = standings.standings(list(ServerFolder().saves().summaries(progress)))
    if as_json:
        return say_json({"family": [asdict(one) for one in found]})
    sheets = [
        (
            one.name,
            [
                ("Won tonight", str(one.tonight)),
                ("Won in all", str(one.all_time)),
                *standings.figures(one),
            ],
        )
        for one in found
    ]
    return _say_figures(
        sheets, "There are no family records yet. Finish a match at a shared table, and they begin."
    )


def _say_figures(sheets: list[tuple[str, list[tuple[str, str]]]], when_none: str) -> None:
    say(*[when_none] * (not sheets))
    for at, (heading, rows) in enumerate(sheets):
        say(*[""] * bool(at), heading)
        say_table([["", *row] for row in rows], "<<<")
