"""`stats`."""

from typing import TYPE_CHECKING

from parlour.cli.arguments import AsJson
from parlour.cli.output import say, say_json, say_table

if TYPE_CHECKING:
    from parlour.store.records import Record

_TREND_SHOWN = 10


def stats(as_json: AsJson = False) -> None:
    """Show each person's record, from the saved matches."""
    from dataclasses import asdict

    from parlour.games import GAMES
    from parlour.store.records import records
    from parlour.store.saves import Saves

    found = records(Saves.of_user())
    if as_json:
        say_json({"records": [asdict(record) for record in found]})
    elif not found:
        say("There are no records yet. Finish a round, and they begin.")
    else:
        for record in found:
            say(f"{record.name} at {GAMES[record.game].title}")
            say_table([["", *row] for row in _rows(record)], "<<<")
            if record is not found[-1]:
                say("")


def _rows(record: "Record") -> list[tuple[str, str]]:
    from parlour.store.records import figures

    rows = figures(record)
    if record.trend:
        latest = ", ".join(f"{figure:.0f}" for figure in record.trend[-_TREND_SHOWN:])
        rows.append(("Latest matches", f"{latest} ({record.trend_label.lower()}; oldest first)"))
    return rows
