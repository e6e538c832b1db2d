"""The saved matches. The list shows at once, and logs that have changed are read behind it."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import capitalised, counted, printable
from parlour.play.account import Account
from parlour.play.background import BLOCKING_WORK, COACH, off_the_loop
from parlour.play.fair_play import account_of_the_shuffle
from parlour.play.shared_table import SharedTable
from parlour.store.index import SavedFile
from parlour.store.log.reader import read_log
from parlour.store.summary import Summary, when
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.listing import Listing
from parlour.tui.paint.canvas import Canvas, KeyHint, width_of

_BATCH = 10
"""How many logs are read between one frame and the next."""
_DATE_WIDTH = 13
_LEAST_TITLE_WIDTH = 10
_LEAST_STATE_WIDTH = 13
_MOST_STATE_WIDTH = 24
_USUAL_PLAYERS_WIDTH = 22
_PHONE_WIDTH = 60


class SavesScreen(Listing):
    heading = "Saved matches"
    when_empty = "No saved matches yet. Every match is saved as you play it."

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._account = account
        presence = account.presence
        self._shared = dict(presence.venue.matches_of(presence.visitor)) if presence else {}
        self._own = account.saves.files()
        self._files = sorted([*self._own, *self._shared], reverse=True)
        self._summaries: dict[SavedFile, Summary] = dict(self._shared)
        self._titles: dict[SavedFile, str] = {}
        self._unread = 0
        self._is_narrow = False

    # Reading the logs

    def opened(self) -> None:
        self.in_background(self._read_the_rest)

    async def _read_the_rest(self) -> None:
        """Reads those nearest the cursor first, wherever it goes."""
        self._summaries.update(await off_the_loop(BLOCKING_WORK, self._already_indexed))
        while unread := self._unread_rows():
            self._unread = len(unread)
            self.redraw()
            unread.sort(key=lambda row: abs(row - self.cursor.at))
            nearest = [self._files[row] for row in unread[:_BATCH]]
            self._summaries.update(await off_the_loop(COACH, partial(self._read, nearest)))
        self._unread = 0
        self.redraw()

    def _unread_rows(self) -> list[int]:
        return [row for row, file in enumerate(self._files) if file not in self._summaries]

    def _already_indexed(self) -> dict[SavedFile, Summary]:
        index = self._account.saves.index
        return {file: summary for file in self._own if (summary := index.known(file))}

    def _read(self, files: list[SavedFile]) -> dict[SavedFile, Summary]:
        index = self._account.saves.index
        found: dict[SavedFile, Summary] = {file: index.get(file) for file in files}
        index.save(self._own)
        return found

    def _summary(self, row: int) -> Summary | None:
        """None until the log has been read."""
        file = self._files[row]
        return self._summaries.get(file) or self._account.saves.index.known(file)

    # What the list shows

    def length(self) -> int:
        return len(self._files)

    def status(self) -> str:
        if self._unread:
            return f"reading: {self.length() - self._unread:,} of {self.length():,}"
        return counted(self.length(), "match", "matches")

    def _title(self, row: int) -> str:
        file = self._files[row]
        if file not in self._titles and (summary := self._summary(row)):
            self._titles[file] = summary.title_among(self._account.mixes)
        return self._titles.get(file, "…")

    def _state(self, row: int) -> str:
        """Such as "round 3". Winners who would not fit are named under the list, and not cut."""
        summary = self._summary(row)
        if summary is None or summary.damage:
            return ""
        state = summary.progress(self._account.you_in(summary))
        if width_of(state) < _MOST_STATE_WIDTH:
            return state
        return "finished" if len(summary.winners) == 1 else f"{len(summary.winners)} winners"

    def cells(self, row: int) -> Sequence[str]:
        file = self._files[row]
        summary = self._summary(row)
        date = when(file.modified_ns)
        if summary is None or summary.damage:
            return date, self._title(row), "", printable(file.path.name)
        players = summary.standings(self._account.you_in(summary))
        if self._is_narrow and summary.is_over:
            # The first of a row's two lines has no room for the winners.
            return date, self._title(row), "", f"{self._state(row)} · {players}"
        return date, self._title(row), self._state(row), players

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        """Makes the columns as wide as the rows that may be in sight need."""
        self._is_narrow = area.width < _PHONE_WIDTH
        first = max(self.cursor.at - area.height, 0)
        nearby = range(first, min(self.cursor.at + area.height, self.length()))
        title_widths = [width_of(self._title(row)) + 2 for row in nearby]
        state_widths = [width_of(self._state(row)) + 2 for row in nearby]
        self.widths = (
            _DATE_WIDTH,
            max([_LEAST_TITLE_WIDTH, *title_widths]),
            max([_LEAST_STATE_WIDTH, *state_widths]),
        )
        super().paint_list(canvas, area)

    def about(self, row: int) -> str:
        file = self._files[row]
        summary = self._summary(row)
        if summary and summary.fault:
            return summary.fault
        sentences = self._remarks_on(summary) if summary else []
        if file in self._shared:
            sentences.append("At a shared table.")
        elif not self._account.is_guest:
            sentences.append(printable(file.path.name))
        return " ".join(sentences)

    def _remarks_on(self, summary: Summary) -> list[str]:
        """What a match's row has no room for."""
        remarks = []
        you = self._account.you_in(summary)
        state = summary.progress(you)
        people = [seat for seat in summary.seats if seat.bot is None]
        if summary.is_finished_early:
            remarks.append("Finished early by agreement, so nobody won or lost.")
        elif width_of(state) >= _MOST_STATE_WIDTH:
            remarks.append(f"{state}.")
        elif summary.is_unfinished and len(people) > 1:
            remarks.append(f"{capitalised(summary.waiting(you))}.")
        if width_of(summary.standings(you)) > _USUAL_PLAYERS_WIDTH:
            remarks.append(f"{capitalised(summary.standings(you))}.")
        if summary.is_practice:
            remarks.append("Practice, so it is not in the records.")
        return remarks

    def hints(self) -> list[KeyHint]:
        if not self._files:
            return []
        summary = self._summary(self.cursor.at)
        if summary and summary.is_over:
            hints = [KeyHint("x", "export", "x"), KeyHint("enter", "replay", "enter")]
        else:
            hints = [KeyHint("enter", "resume", "enter"), KeyHint("r", "replay", "r")]
        if self._files[self.cursor.at] in self._shared:
            return [*hints, KeyHint("f", "fair play", "f")]
        return [*hints, KeyHint("d", "delete", "d")]

    # What the keys do

    def offers(self) -> list[Offer]:
        return [
            Offer("Replay this match", partial(self.press, "r")),
            Offer("Export this match as a web page", partial(self.press, "x")),
            Offer("Delete this match", partial(self.press, "d")),
        ]

    def press(self, key: str) -> None:
        on_a_match = {
            "r": self._replay,
            "d": self._ask_to_delete,
            "delete": self._ask_to_delete,
            "f": self._show_fair_play,
            "x": self._export,
        }
        if key in on_a_match and self._files:
            on_a_match[key](self._files[self.cursor.at])
        else:
            super().press(key)

    def choose(self, row: int) -> None:
        file = self._files[row]
        if table := self._table_of(file):
            self.parlour.go_to(table)
        elif file in self._shared:
            self._replay(file)
        else:
            read = partial(self._account.saves.index.get, file)
            self.parlour.run_blocking(read, partial(self._open, file))

    def _open(self, file: SavedFile, summary: Summary) -> None:
        if summary.is_over:
            self._replay(file)
        else:
            self.parlour.resume(file.path)

    def _table_of(self, file: SavedFile) -> SharedTable | None:
        """The shared table at which the match is being played, if there is one."""
        presence = self._account.presence
        tables = presence.venue.tables_of(presence.visitor) if presence else []
        return next((table for table in tables if table.path == file.path), None)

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

    def _export(self, file: SavedFile) -> None:
        from parlour.tui.export.saving import offer_export

        self._with_match(file, partial(offer_export, self))

    def _show_fair_play(self, file: SavedFile) -> None:
        def show(match: Match) -> None:
            self.parlour.ask("Fair play", account_of_the_shuffle(match), [Offer("Close")])

        if file not in self._shared:
            raise Refusal("Only a match at a shared table has a sealed shuffle to check.")
        self._with_match(file, show)

    def _ask_to_delete(self, file: SavedFile) -> None:
        def remove_its_row(_: None) -> None:
            self._files.remove(file)
            self.cursor.go_to(self.cursor.at, self.length())

        def delete() -> None:
            self.parlour.run_blocking(
                partial(self._account.saves.delete, file.path), remove_its_row
            )

        if file in self._shared:
            raise Refusal("That match is the others' too, so it cannot be deleted from here.")
        *what, who = self.cells(self.cursor.at)
        message = f"{', '.join(filter(None, what))}\n{who}\n\nThis cannot be undone."
        offers = [Offer("Keep it"), Offer("Delete it", delete)]
        self.parlour.ask("Delete this match?", message, offers)
