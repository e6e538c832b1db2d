"""What the player can do when a move was not saved, or a saved match is damaged."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.text import counted, printable
from parlour.play.table import Table
from parlour.store.log.errors import BadLog, WentOnElsewhere
from parlour.store.log.reader import salvage
from parlour.tui.kit.app_protocol import Offer, Parlour
from parlour.tui.kit.dialogs import Ask, Choose


class TroubleQuestion:
    """Asks what to do about an unsaved move, until the match can go on or the player leaves it."""

    def __init__(self, parlour: Parlour, table: Table, settled: Callable[[], None]) -> None:
        """`settled` is called after each new attempt to save the move."""
        self._parlour = parlour
        self._table = table
        self._settled = settled

    def ask(self, setback: str = "") -> None:
        """Puts the question. `setback` says why the last answer did not help."""
        trouble = self._table.trouble
        if isinstance(trouble, WentOnElsewhere):
            heading = "It went on elsewhere"
            first = Offer("Catch up with it", self._catch_up)
        else:
            heading = "Not saved"
            first = Offer("Try again", self._retry)
        offers = [
            first,
            Offer("Go on from here in a new file", self._move_to),
            Offer("Go on in a file of my choosing", self._ask_where, leads_to_typing=True),
            Offer("Leave the match", self._parlour.go_home),
        ]
        message = f"{trouble} The move was not played, and nothing earlier is lost.\n\n{setback}"
        self._parlour.push_screen(Choose(heading, message.strip(), offers, on_back=self.ask))

    def _retry(self) -> None:
        self._table.retry()
        self._settled()

    def _catch_up(self) -> None:
        try:
            self._table.catch_up()
        except ParlourError as error:
            self.ask(str(error))
        else:
            # A fresh screen is needed, since the file may now hold another match altogether.
            self._parlour.play(self._table.ledger)

    def _move_to(self, path: Path | None = None) -> None:
        try:
            self._table.ledger.move_to(path)
        except ParlourError as error:
            self.ask(str(error))
        else:
            self._retry()

    def _ask_where(self) -> None:
        suggestion = printable(str(Path("~", self._table.path.name)))
        message = "Where should the match go on?"
        question = Ask("Another file", message, self._read_path, suggestion, on_back=self.ask)
        self._parlour.push_screen(question)

    def _read_path(self, text: str) -> Callable[[], None]:
        try:
            path = Path(text).expanduser()
        except RuntimeError:
            raise ParlourError("That home folder is not known.") from None
        if not path.name:
            raise ParlourError("Give a file name too.")
        return partial(self._move_to, path)


def salvage_question(
    parlour: Parlour, damage: BadLog, declined: Callable[[], object]
) -> Callable[[], Choose]:
    """Reads the damaged file, and returns a function that makes the dialog about it.

    The reading may happen in a thread, where a dialog cannot be made.
    """
    match = salvage(damage)
    message = (
        f"{printable(damage.path.name)}, line {damage.line}: {damage.reason}\n\n"
        f"Before that line it holds {counted(match.step, 'sound action')}."
        " The file will not be changed."
    )
    offers = [
        Offer("Go on from there in a new file", partial(parlour.start, match)),
        Offer("Leave it", declined),
    ]
    return partial(Choose, "This match is damaged", message, offers, on_back=declined)
