"""What to do when a log cannot be written, or is damaged."""

import sys
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.plain.console import Console, Leave
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere
from parlour.store.log.reader import salvage
from parlour.store.saves import Saves


def recover(console: Console, table: Ledger, trouble: NotSaved) -> bool:
    """Whether to try the action again. If not, the table has caught up and the action is dropped."""
    first = {"catch up": "go on from what the file holds now"} if isinstance(trouble, WentOnElsewhere) else {}
    choices = {**first, "retry": "try to save it again", "another file": "go on from here in a new file"}
    console.say(f"{trouble} That move has not been made.")
    while True:
        try:
            choice = console.choose("What now?", choices)
            if choice == "catch up":
                table.catch_up()
            elif choice == "another file":
                name = console.ask("Name the new file, or press Enter for your saved matches:")
                table.move_to(Path(name).expanduser() if name else None)
                console.say_exactly(f"The match goes on in {table.path}")
            return choice != "catch up"
        except Leave:
            raise ParlourError(f"The last move was not saved. {trouble}") from None
        except (NotSaved, BadLog, RuntimeError, ValueError) as error:  # The last two are for odd names, such as ~x.
            console.say(str(error))


def offer_salvage(console: Console, damage: BadLog, saves: Saves) -> Ledger | None:
    match = salvage(damage)
    print(damage, file=sys.stderr, flush=True)
    sound = f"The {counted(match.step, 'action')} before that can be kept. The damaged file will not be changed."
    try:
        choice = console.choose(sound, {"yes": "go on from there in a new file", "no": "leave it"})
    except Leave:
        return None
    return Ledger.start(match, saves) if choice == "yes" else None
