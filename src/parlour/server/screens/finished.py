"""A guest's own finished matches."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.core.match import Match
from parlour.core.text import counted
from parlour.games import GAMES
from parlour.play.coaching import can_review, check_reviewable
from parlour.server.journal import note
from parlour.server.screens.fair_play import show_fair_play
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.summary import when
from parlour.tui.paint.bars import KeyHint
from parlour.tui.screens.listing import Listing
from parlour.tui.screens.page import Offer
from parlour.tui.screens.review import ReviewScreen

if TYPE_CHECKING:
    from parlour.server.app import GuestApp

_FAIR_PLAY_KEY = "f"


class FinishedScreen(Listing):
    heading = "Past matches"
    when_empty = "Each match that you finish is kept here."
    widths = (13, 10, 17)

    def __init__(self, guest: "GuestApp") -> None:
        super().__init__()
        self._login = guest.visit.login
        self._matches = guest.house.finished_by(guest.visit)
        self._has_read = asyncio.Event()
        self._has_read.set()

    def length(self) -> int:
        return len(self._matches)

    def status(self) -> str:
        return counted(self.length(), "match", "matches")

    def cells(self, row: int) -> Sequence[str]:
        _, modified_ns, summary = self._matches[row]
        return when(modified_ns), summary.title, summary.progress(self._login), summary.standings(self._login)

    def about(self, row: int) -> str:
        summary = self._matches[row].summary
        return (
            f"{summary.progress(self._login)} after {counted(summary.round, 'round')}: {summary.standings(self._login)}"
        )

    def hints(self) -> list[KeyHint]:
        if not self._matches:
            return []
        review = self.key_hint("review", "review")
        reviewable = can_review(GAMES[self._matches[self.cursor.at].summary.game])
        return [KeyHint("enter", "replay", "enter"), *[review] * reviewable, KeyHint("f", "fair play", _FAIR_PLAY_KEY)]

    def offers(self) -> list[Offer]:
        keys = {"Review this match": self.keymap.keys["review"][0], "Fair play": _FAIR_PLAY_KEY}
        return [(title, partial(self.press, key)) for title, key in keys.items() if self._matches]

    def press(self, key: str) -> None:
        if self._matches and key in self.keymap.keys["review"]:
            self._open(self._review)
        elif self._matches and key == _FAIR_PLAY_KEY:
            self._open(partial(show_fair_play, self.app))
        else:
            super().press(key)

    def choose(self, row: int) -> None:
        self._open(lambda match: self.app.push_screen(ReviewScreen(match)))

    def _review(self, match: Match) -> None:
        check_reviewable(match)
        self.app.push_screen(ReviewScreen(match, review=True))

    def _open(self, show: Callable[[Match], object]) -> None:
        self._has_read.clear()
        self.in_background(partial(self._read, self._matches[self.cursor.at].path, show))

    async def ready_for(self, key: str) -> None:
        await self._has_read.wait()

    async def _read(self, path: Path, show: Callable[[Match], object]) -> None:
        try:
            match = (await asyncio.to_thread(read_log, path)).match
            if not match.is_over:
                raise BadLog(path, 1, "this match was over, and its file no longer says so")
            self.attempt(partial(show, match))
        except BadLog as damage:
            note(str(damage))
            self.refuse("The server can no longer read that match.")
        finally:
            self._has_read.set()
