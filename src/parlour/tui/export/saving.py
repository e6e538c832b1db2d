"""Exports a match from inside the app: to a file here, or as a download for a guest's browser."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Protocol, runtime_checkable

import platformdirs
from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.store.notes import Notes
from parlour.tui.export.document import check_exportable, deck_for, document, file_stem
from parlour.tui.export.film import film_round, rounds_to_film
from parlour.tui.export.writing import check_free, write_page
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask, Dialog
from parlour.tui.kit.page import Page
from parlour.tui.match.description import Controls
from parlour.tui.match.screen import Mode
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas

_HEADING = "Save as a web page"


@runtime_checkable
class Downloader(Protocol):
    """An app that can hand its guest a file."""

    def offer_download(self, name: str, content: bytes) -> None: ...


class Exporting(Mode):
    """Gives a replay the key that exports its match."""

    def bind(self, controls: Controls) -> None:
        controls.commands["export"] = partial(offer_export, self.screen, self.screen.match)


def offer_export(page: Page, match: Match) -> None:
    """Asks where the page should go, and makes it. Raises a Refusal."""
    check_exportable(match)
    if page.parlour.account.is_guest:
        _offer_download(page, match)
    else:
        _ask_for_a_file(page, match)


def _offer_download(page: Page, match: Match) -> None:
    app = page.app
    guests = {seat.guest for seat in match.header.seats if seat.guest}
    if not isinstance(app, Downloader):
        raise Refusal("To keep a match, open your link in a browser, or add log to your ssh line.")
    if guests and page.parlour.account.guest not in guests:
        raise Refusal("Only those who played in a match can download it.")
    if not match.is_over:
        raise Refusal("A match can be downloaded once it is over.")
    app.push_screen(_Filming(match, partial(app.offer_download, f"{file_stem(match)}.html")))


def _ask_for_a_file(page: Page, match: Match) -> None:
    def read(text: str) -> Callable[[], object]:
        if not text:
            raise Refusal("Type a name for the file, such as match.html.")
        path = Path(os.path.expanduser(text)).absolute()
        check_free(path)
        return lambda: page.app.push_screen(_Filming(match, partial(save, path)))

    def save(path: Path, content: bytes) -> None:
        write_page(path, content)
        message = f"The match is in {path}\nOpen it in any browser, or send it to someone."
        page.parlour.ask("Saved", message, [Offer("Done")])

    message = "One file, which opens in any browser."
    if not match.is_over:
        message += " The match is not over, so it shows no hands."
    page.app.push_screen(Ask(_HEADING, f"{message} Save it as:", read, str(_free_path(match))))


def _free_path(match: Match) -> Path:
    """A name that no file has yet, in Downloads if there is such a folder."""
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else Path.home()
    stem = file_stem(match)
    names = (f"{stem}.html" if number == 1 else f"{stem}-{number}.html" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


class _Filming(Dialog):
    """A progress bar, while the rounds are painted in the background. Closing it stops that."""

    hints = ()

    def __init__(self, match: Match, deliver: Callable[[bytes], object]) -> None:
        super().__init__(_HEADING)
        # A copy, since bots may play on underneath.
        self._match = match.cut_short(match.step)
        self._deliver = deliver
        self._films: list[str] = []
        self._content: bytes | None = None

    def opened(self) -> None:
        super().opened()
        self.in_background(self._film)

    async def _film(self) -> None:
        match = self._match
        account = self.parlour.account
        theme = self.parlour.look.theme
        for job in rounds_to_film(match, theme, deck_for(match, self.parlour.profile)):
            self._films.append(await account.coached(film_round, job))
            self.redraw()

        def assemble() -> bytes:
            return document(match, self._films, theme, Notes(account.saves, match).bookmarks)

        self._content = await account.run_blocking(assemble)
        self.call_later(self._deliver_when_on_top)

    def on_screen_resume(self) -> None:
        self._deliver_when_on_top()

    def _deliver_when_on_top(self) -> None:
        if self._content is not None:
            self.close(partial(self._deliver, self._content))

    def rows_wanted(self, width: int) -> int:
        return 2

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        done = len(self._films)
        rounds = len(self._match.deals)
        canvas.write(area.x, area.y, f"Painting round {min(done + 1, rounds)} of {rounds}…")
        paint_meter(canvas, area.x, area.y + 1, area.width, done / rounds, leading=True)
