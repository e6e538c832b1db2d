"""The saved matches. The list shows at once, and logs that have changed are read behind it."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import counted, printable
from parlour.play.account import Account
from parlour.play.background import BLOCKING_WORK, COACH, off_the_loop
from parlour.play.fair_play import account_of_the_shuffle
from parlour.play.shared_table import SharedTable
from parlour.store.index import SavedFile
from parlour.store.log.reader import read_log
from parlour.store.summary import Summary, when
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Offer
from parlour.tui.paint.bars import KeyHint

_BATCH = 10


class SavesScreen(Listing):
    heading = "Saved matches"
    when_empty = "No saved matches yet. Every match is saved as you play it."
    widths = (13, 10, 13)

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account, presence = account, account.presence
        self._shared = dict(presence.venue.matches_of(presence.visitor)) if presence else {}
        self._own = account.saves.files()
        self._files = sorted([*self._own, *self._shared], reverse=True)
        self._summaries: dict[SavedFile, Summary] = dict(self._shared)
        self._unread = 0

    def opened(self) -> None:
        self.in_background(self._read_the_rest)

    async def _read_the_rest(self) -> None:
        """Those nearest the cursor first, wherever it goes."""
        index = self._account.saves.index
        known = ((file, summary) for file in self._own if (summary := index.known(file)))
        self._summaries.update(await off_the_loop(BLOCKING_WORK, partial(dict, known)))
        while unread := [
            row for row, file in enumerate(self._files) if file not in self._summaries
        ]:
            self._unread = len(unread)
            self.redraw()
            nearest = [
                self._files[row]
                for row in sorted(unread, key=lambda row: abs(row - self.cursor.at))[:_BATCH]
            ]
            self._summaries.update(await off_the_loop(COACH, partial(self._read, nearest)))
        self._unread = 0
        self.redraw()

    def _read(self, files: list[SavedFile]) -> dict[SavedFile, Summary]:
        index = self._account.saves.index
        found = {file: index.get(file) for file in files}
        index.save(self._own)
        return found

    def _summary(self, row: int) -> Summary | None:
        file = self._files[row]
        return self._summaries.get(file) or self._account.saves.index.known(file)

    def length(self) -> int:
        return len(self._files)

    def status(self) -> str:
        if self._unread:
            return f"reading: {self.length() - self._unread:,} of {self.length():,}"
        return counted(self.length(), "match", "matches")

    def cells(self, row: int) -> Sequence[str]:
        file, summary = self._files[row], self._summary(row)
        if summary is None or summary.fault:
            return (
                when(file.modified_ns),
                summary.title if summary else "…",
                "",
                printable(file.path.name),
            )
        you = self._account.you_in(summary)
        return when(file.modified_ns), summary.title, summary.progress(you), summary.standings(you)

    def about(self, row: int) -> str:
        summary = self._summary(row)
        if self._files[row] in self._shared:
            return "At a shared table."
        return (
            summary.fault
            if summary and summary.fault
            else printable(self._files[row].path.name) * (not self._account.is_guest)
        )

    def hints(self) -> list[KeyHint]:
        summary = self._summary(self.cursor.at) if self._files else None
        is_shared = bool(self._files) and self._files[self.cursor.at] in self._shared
        last = KeyHint("f", "fair play", "f") if is_shared else KeyHint("d", "delete", "d")
        if summary and summary.winners:
            return [KeyHint("enter", "replay", "enter"), last]
        return [KeyHint("enter", "resume", "enter"), KeyHint("r", "replay", "r"), last]

    def offers(self) -> list[Offer]:
        return [
            ("Replay this match", partial(self.press, "r")),
            ("Delete this match", partial(self.press, "d")),
        ]

    def _table_of(self, file: SavedFile) -> SharedTable | None:
        presence = self._account.presence
        return (
            next(
                (
                    one
                    for one in presence.venue.tables_of(presence.visitor)
                    if one.path == file.path
                ),
                None,
            )
            if presence
            else None
        )

    def choose(self, row: int) -> None:
        file = self._files[row]
        if table := self._table_of(file):
            self.parlour.go_to(table)
        elif file in self._shared:
            self._replay(file)
        else:
            self.parlour.run_blocking(
                partial(self._account.saves.index.get, file), partial(self._open, file)
            )

    def _open(self, file: SavedFile, summary: Summary) -> None:
        self._replay(file) if summary.winners else self.parlour.resume(file.path)

    def press(self, key: str) -> None:
        keys = {
            "r": self._replay,
            "d": self._ask_to_delete,
            "delete": self._ask_to_delete,
            "f": self._show_fair_play,
        }
        if key in keys and self._files:
            keys[key](self._files[self.cursor.at])
        else:
            super().press(key)

    def _with_match(self, file: SavedFile, then: Callable[[Match], object]) -> None:
        def read() -> Match:
            match = read_log(file.path).match
            if file in self._shared and not match.is_over:
                raise Refusal("That match has moved on. Go back, and look again.")
            return match

        if table := self._table_of(file):
            then(table.match)
        else:
            self.parlour.run_blocking(read, then)

    def _replay(self, file: SavedFile) -> None:
        self._with_match(file, lambda match: self.parlour.replay(match, self._table_of(file)))

    def _show_fair_play(self, file: SavedFile) -> None:
        if file not in self._shared:
            raise Refusal("Only a match at a shared table has a sealed shuffle to check.")
        close: list[Offer] = [("Close", lambda: None)]
        self._with_match(
            file, lambda match: self.parlour.ask("Fair play", account_of_the_shuffle(match), close)
        )

    def _ask_to_delete(self, file: SavedFile) -> None:
        def deleted(_: None) -> None:
            self._files.remove(file)
            self.cursor.go_to(self.cursor.at, self.length())

        if file in self._shared:
            raise Refusal("That match is the others' too, so it cannot be deleted from here.")
        *what, who = self.cells(self.cursor.at)
        message = f"{', '.join(filter(None, what))}\n{who}\n\nThis cannot be undone."
        delete = partial(
            self.parlour.run_blocking, partial(self._account.saves.delete, file.path), deleted
        )
        self.parlour.ask(
            "Delete this match?", message, [("Keep it", lambda: None), ("Delete it", delete)]
        )
