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
    """Tries the move again, or drops it and catches up with the file."""
    trouble = table.trouble
    first = (
        {"catch up": "go on from what the file holds now"}
        if isinstance(trouble, WentOnElsewhere)
        else {}
    )
    choices = {
        **first,
        "retry": "try to save it again",
        "another file": "go on from here in a new file",
    }
    console.say(f"{trouble} That move has not been made.")
    while True:
        try:
            choice = await console.choose("What now?", choices)
            if choice == "catch up":
                table.catch_up()
            elif choice == "another file":
                name = await console.ask(
                    "Name the new file, or press Enter for your saved matches:"
                )
                table.ledger.move_to(Path(name).expanduser() if name else None)
                console.say_exactly(f"The match goes on in {table.path}")
            return table.retry()
        except Leave:
            raise ParlourError(f"The last move was not saved. {trouble}") from None
        except (
            NotSaved,
            BadLog,
            RuntimeError,
            ValueError,
        ) as error:  # The last two are for odd names, such as ~x.
            console.say(str(error))


async def offer_salvage(console: Console, account: Account, damage: BadLog) -> Match | None:
    match = await account.run_blocking(partial(salvage, damage))
    console.warn(account.explain(damage))
    sound = f"The {counted(match.step, 'action')} before that can be kept. The damaged file will not be changed."
    try:
        choice = await console.choose(
            sound, {"yes": "go on from there in a new file", "no": "leave it"}
        )
    except Leave:
        return None
    return match if choice == "yes" else None
