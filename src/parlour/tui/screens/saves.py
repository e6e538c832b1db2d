"""The saved matches. The list shows at once, and logs that have changed are read behind it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from parlour.core.text import counted, printable
from parlour.store.index import SavedFile
from parlour.store.log.reader import read_log
from parlour.store.summary import Summary, when
from parlour.tui.local_app import LocalApp
from parlour.tui.paint.bars import KeyHint
from parlour.tui.screens.dialogs import Choose
from parlour.tui.screens.listing import Listing
from parlour.tui.screens.page import Offer

_ACTIONS = {"r": "replay", "d": "delete", "delete": "delete"}
_BATCH = 20


class SavesScreen(Listing):
    heading = "Saved matches"
    when_empty = "No saved matches yet. Every match is saved as you play it."
    widths = (13, 10, 13)

    def __init__(self, local: LocalApp) -> None:
        super().__init__()
        self.local = local
        self._files = local.saves.files()
        self._summaries: dict[SavedFile, Summary] = {}

    def opened(self) -> None:
        self.in_background(self._read_the_rest)

    async def _read_the_rest(self) -> None:
        index = self.local.saves.index
        while unread := [row for row, file in enumerate(self._files) if file not in self._summaries]:
            nearest = [self._files[row] for row in sorted(unread, key=lambda row: abs(row - self.cursor.at))[:_BATCH]]
            self._summaries.update(await asyncio.to_thread(dict, ((file, index.get(file)) for file in nearest)))
            self.redraw()
            await asyncio.to_thread(index.save, list(self._files))

    def _summary(self, row: int) -> Summary | None:
        file = self._files[row]
        return self._summaries.get(file) or self.local.saves.index.known(file)

    def length(self) -> int:
        return len(self._files)

    def status(self) -> str:
        return counted(self.length(), "match", "matches")

    def cells(self, row: int) -> Sequence[str]:
        file, summary = self._files[row], self._summary(row)
        if summary is None or summary.fault:
            return when(file.modified_ns), summary.title if summary else "…", "", printable(file.path.name)
        return when(file.modified_ns), summary.title, summary.progress(), summary.standings()

    def about(self, row: int) -> str:
        summary = self._summary(row)
        return summary.fault if summary and summary.fault else printable(self._files[row].path.name)

    def hints(self) -> list[KeyHint]:
        summary = self._summary(self.cursor.at) if self._files else None
        if summary and summary.winners:
            return [KeyHint("enter", "replay", "enter"), KeyHint("d", "delete", "d")]
        return [KeyHint("enter", "resume", "enter"), KeyHint("r", "replay", "r"), KeyHint("d", "delete", "d")]

    def offers(self) -> list[Offer]:
        return [("Replay this match", partial(self.press, "r")), ("Delete this match", partial(self.press, "d"))]

    def choose(self, row: int) -> None:
        file = self._files[row]
        if self.local.saves.index.get(file).winners:
            self._replay(file)
        else:
            self.local.resume(file.path)

    def press(self, key: str) -> None:
        if key in _ACTIONS and self._files:
            (self._replay if _ACTIONS[key] == "replay" else self._ask_to_delete)(self._files[self.cursor.at])
        else:
            super().press(key)

    def _replay(self, file: SavedFile) -> None:
        self.local.replay(read_log(file.path).match)

    def _ask_to_delete(self, file: SavedFile) -> None:
        def delete() -> None:
            self.local.saves.delete(file.path)
            self._files.remove(file)
            self.cursor.go_to(self.cursor.at, self.length())

        *what, who = self.cells(self.cursor.at)
        message = f"{', '.join(filter(None, what))}\n{who}\n\nThis cannot be undone."
        self.app.push_screen(Choose("Delete this match?", message, [("Keep it", lambda: None), ("Delete it", delete)]))
