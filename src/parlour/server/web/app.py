"""A guest's app, whose frames go to a page and not to a terminal."""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

from parlour.core.engine import Json
from parlour.plain.console import spelt_out
from parlour.play.account import Account
from parlour.play.shared_table import SharedTable
from parlour.play.visitor import Visitor
from parlour.server.session import RemoteApp
from parlour.server.web.downloads import Downloads
from parlour.server.web.frames import FrameWriter, rows_to_enlarge, visible_pages
from parlour.server.web.messages import Hello
from parlour.tui.app import ParlourApp
from parlour.tui.kit.form import Form
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Page
from parlour.tui.kit.window import SMALLEST
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal

_ROWS_IN_A_SHORT_LIST = 8


class BrowserApp(RemoteApp):
    def __init__(
        self, account: Account, hello: Hello, send: Callable[[Json], object], downloads: Downloads
    ) -> None:
        super().__init__(Profile(account, Terminal()), partial(_reopen, hello.match))
        self.list_rows = hello.size.list_rows
        self.reads_aloud = hello.aloud
        self._send = send
        self._downloads = downloads
        self._frames = FrameWriter()
        self._spoken: list[str] = []
        self._long_lists: WeakSet[Page] = WeakSet()

    @property
    def top_page(self) -> Page | None:
        return self.screen if self.screen_stack and isinstance(self.screen, Page) else None

    @property
    def stretches_lists(self) -> bool:
        return self.list_rows < self.size.height

    def send_frame(self) -> None:
        """Sends what has changed, once the top page has been painted."""
        pages = visible_pages(self.pages)
        if not pages or pages[-1] is not self.top_page or not self._has_its_height(pages[-1]):
            return
        facts: Json = {
            "is_my_turn": any(page.is_my_turn for page in self.pages),
            "is_locked": self.is_locked,
            "match": self._match_at_hand(),
        }
        frame = self._frames.frame(pages, facts)
        if frame is not None:
            if sentences := self._new_sentences(pages[-1]):
                frame["spoken"] = sentences
            self._send(frame)

    def _has_its_height(self, page: Page) -> bool:
        """Gives a long list few enough rows for each to be as high as a thumb.

        Returns False until the list has been painted at that height.
        """
        widget = page.canvas_widget
        is_a_list = isinstance(page, Form | Listing)
        if is_a_list and len(rows_to_enlarge(widget.canvas)) > _ROWS_IN_A_SHORT_LIST:
            self._long_lists.add(page)
        if page not in self._long_lists:
            return True
        rows = min(max(self.list_rows, SMALLEST.height), self.size.height)
        widget.styles.height = rows
        return widget.canvas.height == rows

    def _new_sentences(self, page: Page) -> list[str]:
        before = self._spoken
        self._spoken = page.spoken() if self.reads_aloud else []
        return [spelt_out(sentence) for sentence in self._spoken if sentence not in before]

    def _match_at_hand(self) -> str | None:
        """The name of the open match's log, which the page gives back when it reconnects."""
        assert self.account.presence is not None
        visitor = self.account.presence.visitor
        if visitor.is_busy and self.table:
            return self.table.path.name
        return shared_match_at(visitor)

    def bell(self) -> None:
        self._send({"type": "bell"})

    def offer_download(self, name: str, content: bytes) -> None:
        """Has the page show a link to a file."""
        address = self._downloads.offer(name, content)
        self._send({"type": "download", "name": name, "address": address})


def shared_match_at(visitor: Visitor) -> str | None:
    """The name of the log of the shared table that a guest is at."""
    return visitor.place.path.name if isinstance(visitor.place, SharedTable) else None


def _reopen(log_name: str | None, app: ParlourApp) -> None:
    """Goes to the lobby, and on to the guest's own match if the page was at one."""
    app.go_home()
    if log_name is not None:
        for file in app.account.saves.files():
            if file.path.name == log_name:
                app.resume(file.path)
