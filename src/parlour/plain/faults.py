"""What to do when a log cannot be written, or is damaged."""

from functools import partial
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.plain.console import Console, Leave
from parlour.play.account import Account
from parlour.play.table import Table
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere
from parlour.store.log.reader import salvage


async def recover(console: Console, table: Table) -> None:
    """Asks what to do about a move that was not saved, until something works."""
    trouble = table.trouble
    choices = {}
    if isinstance(trouble, WentOnElsewhere):
        choices["catch up"] = "go on from what the file holds now"
    choices["retry"] = "try to save it again"
    choices["another file"] = "go on from here in a new file"
    console.say(f"{trouble} That move has not been made.")
    while True:
        try:
            choice = await console.choose("What now?", choices)
            if choice == "catch up":
                table.catch_up()
            elif choice == "another file":
                await _move_to_another_file(console, table)
        except Leave:
            raise ParlourError(f"The last move was not saved. {trouble}") from None
        except (NotSaved, BadLog) as error:
            console.say(str(error))
        else:
            table.retry()
            return


async def _move_to_another_file(console: Console, table: Table) -> None:
    name = await console.ask("Name the new file, or press Enter for your saved matches:")
    try:
        table.ledger.move_to(Path(name).expanduser() if name else None)
    except (RuntimeError, ValueError) as error:  # For odd names, such as ~nobody.
        raise NotSaved(str(error)) from None
    console.say_exactly(f"The match goes on in {table.path}")


async def offer_salvage(console: Console, account: Account, damage: BadLog) -> Match | None:
    """Returns the sound part of a damaged log, if the player wants to go on from there."""
    match = await account.run_blocking(partial(salvage, damage))
    console.warn(account.explain(damage))
    question = (
        f"The {counted(match.step, 'action')} before that can be kept. "
        "The damaged file will not be changed."
    )
    choices = {"yes": "go on from there in a new file", "no": "leave it"}
    try:
        choice = await console.choose(question, choices)
    except Leave:
        return None
    return match if choice == "yes" else None
