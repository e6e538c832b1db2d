"""What the player can do when a move was not saved, or a saved match is damaged."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.text import counted, printable
from parlour.play.table import Table
from parlour.store.log.errors import BadLog, WentOnElsewhere
from parlour.store.log.reader import salvage
from parlour.tui.kit.dialogs import Ask, Choose
from parlour.tui.kit.page import Offer, Page, Parlour


def ask_about_trouble(
    page: Page, live: Table, settled: Callable[[], None], setback: str = ""
) -> None:
    """Keeps asking until the match can go on, or the player leaves it."""

    def again(setback: str = "") -> None:
        ask_about_trouble(page, live, settled, setback)

    def retry() -> None:
        live.retry()
        settled()

    def mend(how: Callable[[], object], then: Callable[[], None] = retry) -> None:
        try:
            how()
        except ParlourError as error:
            again(str(error))
        else:
            then()

    def read_path(text: str) -> Callable[[], None]:
        try:
            path = Path(text).expanduser()
        except RuntimeError:
            raise ParlourError("That home folder is not known.") from None
        if not path.name:
            raise ParlourError("Give a file name too.")
        return partial(mend, partial(live.ledger.move_to, path))

    def ask_where() -> None:
        suggestion = printable(str(Path("~", live.ledger.path.name)))
        page.app.push_screen(
            Ask(
                "Another file",
                "Where should the match go on?",
                read_path,
                suggestion,
                on_back=again,
            )
        )

    elsewhere = isinstance(live.trouble, WentOnElsewhere)
    first: Offer = (
        # On a fresh screen, since the file may now hold another match altogether.
        ("Catch up with it", partial(mend, live.catch_up, partial(page.parlour.play, live.ledger)))
        if elsewhere
        else ("Try again", retry)
    )
    offers: list[Offer] = [
        first,
        ("Go on from here in a new file", partial(mend, live.ledger.move_to)),
        ("Go on in a file of my choosing", ask_where),
        ("Leave the match", page.parlour.go_home),
    ]
    message = (
        f"{live.trouble} The move was not played, and nothing earlier is lost.\n\n{setback}".strip()
    )
    page.app.push_screen(
        Choose("It went on elsewhere" if elsewhere else "Not saved", message, offers, on_back=again)
    )


def salvage_question(
    parlour: Parlour, damage: BadLog, declined: Callable[[], object]
) -> Callable[[], Choose]:
    """Reads the file, and returns what makes the dialog."""
    match = salvage(damage)
    message = (
        f"{printable(damage.path.name)}, line {damage.line}: {damage.reason}\n\n"
        f"Before that line it holds {counted(match.step, 'sound action')}. The file will not be changed."
    )
    offers: list[Offer] = [
        ("Go on from there in a new file", lambda: parlour.start(match)),
        ("Leave it", declined),
    ]
    return partial(Choose, "This match is damaged", message, offers, on_back=declined)
