"""`list`, `show`, `verify` and `stats`, which read logs and never change them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from glob import glob
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from parlour.cli.arguments import AsJson, WrongArgument, user_path
from parlour.cli.output import counting_saves, in_ascii, say, say_json, say_table, warn
from parlour.cli.playing import named_log, read_match
from parlour.core.engine import Json
from parlour.core.match import Match
from parlour.core.text import listed, person
from parlour.core.voice import Voice
from parlour.plain.position import position
from parlour.plain.transcript import length, transcript
from parlour.play import standings
from parlour.play.account import Account
from parlour.play.waiting import awaited_names
from parlour.server.folder import ServerFolder
from parlour.store import records
from parlour.store.log.errors import BadLog
from parlour.store.notes import Notes
from parlour.store.preferences.mixes import Mixes
from parlour.store.records import Figure, PresetRecord, Record
from parlour.store.saves import SavedMatch, Saves
from parlour.store.summary import when

if TYPE_CHECKING:
    from parlour.play.rating import Rating

_LIST_ROW = "{:11}  {:20}  {:{state_width}}  {:24}  {}"
_TREND_SHOWN = 10

Family = Annotated[
    bool, typer.Option("--family", help="Those of the shared tables that this computer has hosted.")
]
Coach = Annotated[
    bool, typer.Option("--coach", help="Habits, and the points lost a move in the latest matches.")
]
LogOrExample = Annotated[
    str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")
]
LastStep = Annotated[
    int | None, typer.Option(metavar="N", help="Stop after N actions. Default: all.")
]
AllHands = Annotated[
    bool, typer.Option("--all-hands", help="Show the hidden cards of an unfinished match.")
]
Logs = Annotated[list[str], typer.Argument(metavar="FILE...", help="Give one log or several.")]


def list_saves(family: Family = False) -> None:
    """List saved matches, newest first."""
    account = Account()
    saves = ServerFolder().saves() if family else account.saves
    if not saves.files():
        say(f"There are no saved matches in {saves.folder}")
        return
    you = None if family else account.name
    state_width = 36 if family else 18
    faults = []
    # Row by row, because without its index a long list takes a while to read.
    say(_LIST_ROW.format("Played", "Game", "State", "Players", "File", state_width=state_width))
    for saved in saves.summaries():
        file, summary = saved
        state = _shared_state(saves, saved) if family else summary.progress(you)
        if summary.damage:
            state = "does not open"
            faults.append(f"{file.location}:{summary.damage.line}: {summary.damage.reason}")
        title = summary.title_among(account.mixes)
        cells = when(file.modified_ns), title, state, summary.standings(you), file.location
        say(_LIST_ROW.format(*cells, state_width=state_width))
    warn(*faults)


def _shared_state(saves: Saves, saved: SavedMatch) -> str:
    """How far a shared match has got, and whom it waits for."""
    summary = saved.summary
    if not summary.is_unfinished:
        return summary.progress()
    notes = Notes.of_summary(saves, summary)
    notes.read_given_up(saved.file.path)
    awaited = listed(awaited_names(summary, notes))
    return f"{summary.progress()}, waiting for {awaited}" if awaited else summary.progress()


def show(
    context: typer.Context,
    file: LogOrExample,
    as_json: AsJson = False,
    step: LastStep = None,
    all_hands: AllHands = False,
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
    """The transcript and then, in the middle of a round, the position."""
    yield from transcript(match, step, all_hands=all_hands)
    view = match.view(None, step, all_hands=all_hands)
    voice = Voice(match.header.names)
    if view.to_act is not None:
        yield ""
        yield from position(match.game, view, voice)
        yield f"{voice.who(view.to_act)} is to play."


def verify(files: Logs) -> int:
    """Check every line of each log against the rules."""
    if os.name == "nt":  # Its shells leave *.jsonl to the program.
        files = [file for pattern in files for file in _expanded(pattern)]
    exit_code = 0
    for file in files:
        try:
            say(f"{file}: {_verdict(read_match(user_path(file)))}")
        except BadLog as damage:
            warn(f"{file}:{damage.line}: {damage.reason}")
            exit_code = 1
    return exit_code


def _expanded(pattern: str) -> list[str]:
    """The files that a pattern matches. One that matches none is kept, so that it is reported."""
    found = glob(str(user_path(pattern))) if "*" in pattern else []
    return found or [pattern]


def _verdict(match: Match) -> str:
    state = "finished" if match.is_over else "unfinished"
    if match.is_finished_early:
        state = "finished early"
    return f"sound; {match.game.title}, {length(match)}, {state}"


class _Section(NamedTuple):
    heading: str
    figures: list[Figure]


class _RatedRecord(NamedTuple):
    at_a_preset: PresetRecord
    rating: "Rating | None"
    """None where the bots have not been measured."""


def stats(as_json: AsJson = False, family: Family = False, coach: Coach = False) -> None:
    """Show each person's record, from the saved matches."""
    if family:
        _family_stats(as_json)
        return
    account = Account()
    with counting_saves() as progress:
        played = records.appearances(account.saves, progress=progress)
    if coach:
        from parlour.cli.review import tell_progress

        tell_progress(records.by_game(played), as_json=as_json)
        return
    rated = _with_ratings(account, records.by_preset(played))
    if as_json:
        by_game = records.by_game(played)
        say_json({"records": [_record_json(one, rated, account.mixes) for one in by_game]})
        return
    sections = [_record_section(one, account.mixes) for one in rated]
    _say_sections(sections, "There are no records yet. Finish a round, and they begin.")


def _with_ratings(account: Account, by_preset: list[PresetRecord]) -> list[_RatedRecord]:
    # The coach is slow to import, and the other commands here do without it.
    from parlour.play.progress import Pupil
    from parlour.play.rating_study import latest_rating

    pupil = Pupil.of(account)
    with _passing_message("Working out the ratings..."):
        return [
            _RatedRecord(one, latest_rating(pupil, one.record.name, one.ruleset))
            for one in by_preset
        ]


@contextmanager
def _passing_message(words: str) -> Iterator[None]:
    """Tells a person at a terminal what they are waiting for, and wipes it away afterwards."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    print(words, end="", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(f"\r{' ' * len(words)}\r", end="", file=sys.stderr, flush=True)


def _record_json(record: Record, rated: list[_RatedRecord], mixes: Mixes) -> Json:
    """A person's record at a game, with the part of it that was played at each preset."""
    parts = []
    for at_a_preset, rating in rated:
        part = at_a_preset.record
        if part.game == record.game and person(part.name) == person(record.name):
            rating_json = rating.as_json() if rating else None
            parts.append({**at_a_preset.as_json(mixes), "rating": rating_json})
    return {**asdict(record), "presets": parts}


def _record_section(rated: _RatedRecord, mixes: Mixes) -> _Section:
    ruleset = rated.at_a_preset.ruleset
    record = rated.at_a_preset.record
    figures = records.figures(record)
    if record.trend:
        latest = ", ".join(f"{figure:.0f}" for figure in record.trend[-_TREND_SHOWN:])
        meaning = f"{record.trend_label.lower()}; oldest first"
        figures.append(Figure("Latest matches", f"{latest} ({meaning})"))
    if rated.rating is not None:
        figures.append(Figure("Rating", rated.rating.in_brief()))
    if ruleset.preset is None:
        figures.append(Figure("House rules", "; ".join(ruleset.differences())))
    return _Section(f"{record.name} at {ruleset.title(mixes)}", figures)


def _family_stats(as_json: bool) -> None:
    with counting_saves() as progress:
        found = standings.standings(list(ServerFolder().saves().summaries(progress)))
    if as_json:
        say_json({"family": [asdict(one) for one in found]})
        return
    sections = []
    for one in found:
        wins = [Figure("Won tonight", str(one.tonight)), Figure("Won in all", str(one.all_time))]
        sections.append(_Section(one.name, [*wins, *standings.figures(one)]))
    when_none = "There are no family records yet. Finish a match at a shared table, and they begin."
    _say_sections(sections, when_none)


def _say_sections(sections: list[_Section], when_none: str) -> None:
    if not sections:
        say(when_none)
    for section in sections:
        if section is not sections[0]:
            say("")
        say(section.heading)
        say_table([["", figure.label, figure.value] for figure in section.figures], "<<<")
