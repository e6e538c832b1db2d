"""A player's progress from match to match, and their own mistakes as puzzles. Both wait for the coach's studies."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from parlour.core.errors import ParlourError
from parlour.core.findings import ROUGH
from parlour.core.manifest import LEVELS
from parlour.core.text import counted
from parlour.play.progress import (
    Posed,
    Pupil,
    PuzzleCounts,
    Study,
    next_puzzle,
    progress_of,
    set_puzzles,
    study_more,
)
from parlour.store.puzzles import PuzzleBook
from parlour.store.records import Record
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, TEXT
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.paint.bars import CHOOSE, paint_buttons, paint_keys, paint_meter, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped
from parlour.tui.paint.menu import Cursor
from parlour.tui.paint.skill import (
    SkillEntry,
    columns,
    habit_entry,
    line_width,
    paint_entries,
    stops_in,
)

_ABOUT_BOTS = "The bots played the first deals of your matches at this kind of table. The expert is the judge."
_ABOUT_PUZZLES = (
    "Each is a position in which the coach marked your move. Find a better one at the first try, and it is solved."
    " If not, it comes back tomorrow."
)


class _Studying(Page):
    def __init__(self) -> None:
        super().__init__()
        self.studies: list[Study] = []
        self.matches_left: int | None = None

    @property
    def pupil(self) -> Pupil:
        return Pupil.of(self.parlour.account)

    def opened(self) -> None:
        self.in_background(self._study)

    async def _study(self) -> None:
        while self.matches_left != 0:
            self.studies, self.matches_left = await self.parlour.account.coached(
                study_more, self.pupil
            )
            await self.studied()
            self.redraw()

    async def studied(self) -> None:
        """A piece of the work is done."""

    def status(self) -> str:
        return (
            f"{counted(self.matches_left, 'match', 'matches')} to study…"
            if self.matches_left
            else ""
        )


class ProgressScreen(_Studying):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self._cursor = record, Cursor()
        self._entries: list[SkillEntry] = []

    def press(self, key: str) -> None:
        if not self._cursor.press(key, len(stops_in(self._entries))):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        self._cursor.at = spot[1] if isinstance(spot[1], int) else self._cursor.at

    def scrolled(self, rows: int) -> None:
        self._cursor.at += rows

    def _lay_out(self, width: int) -> list[SkillEntry]:
        progress = progress_of(self.pupil, self._record.name, self._record.game, self.studies)
        if not progress.matches:
            return [
                SkillEntry(
                    "Too few moves to judge yet." if self.matches_left == 0 else "Studying…",
                    ink=QUIET,
                )
            ]
        entries = [SkillEntry(line, ink=STRONG) for line in wrapped(progress.trend(), width)]
        entries += [
            SkillEntry(),
            SkillEntry(
                f"Habits in {counted(len(progress.matches), 'match', 'matches')}", ink=ACCENT
            ),
        ]
        entries += [habit_entry(tally, width) for tally in progress.habits] or [
            SkillEntry("No mistakes.")
        ]
        widths, room = (5, 6, 7, 7), width - 38
        entries += [SkillEntry(), SkillEntry("Points lost a move", ink=ACCENT)]
        entries.append(SkillEntry("match", columns(("you", *LEVELS), widths), QUIET))
        most, about = (
            max(one.own for one in progress.matches) or 1,
            ROUGH if progress.is_rough else _ABOUT_BOTS,
        )
        for one in reversed(progress.matches):
            figures = [f"{loss:.1f}" for loss in (one.own, *one.bots.values())]
            day = one.day if room > 0 else one.day[5:]
            entries.append(
                SkillEntry(
                    f"{day}  {'━' * round(room * one.own / most)}",
                    columns(figures, widths),
                    about=about,
                )
            )
        return entries

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, "Progress", self._record.name, self.status())
        self._entries = self._lay_out(line_width(canvas.area))
        stops = stops_in(self._entries)
        self._cursor.go_to(self._cursor.at, len(stops))
        paint_entries(
            canvas,
            canvas.area.shrink((1, 0, 3, 0)),
            self._record.name,
            self._entries,
            self._cursor.at,
        )
        self.paint_words(canvas, 2, self._entries[stops[self._cursor.at]].about if stops else "")
        paint_keys(canvas, [CHOOSE, self.key_hint("back", "back"), self.key_hint("help", "help")])


class PuzzlesScreen(_Studying):
    def __init__(self) -> None:
        super().__init__()
        self._counts, self._fault = PuzzleCounts(0, 0, 0), ""

    async def studied(self) -> None:
        account = self.parlour.account
        try:
            self._counts = await account.coached(
                set_puzzles, self.pupil, self.studies, date.today()
            )
        except ParlourError as error:
            self._fault = account.explain(error)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.in_background(self.studied)

    def press(self, key: str) -> None:
        if key in self.keymap.keys["confirm"]:
            self.parlour.wait_for(self._pose)
        else:
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        self.parlour.wait_for(self._pose)

    async def _pose(self) -> None:
        posed = await self.parlour.account.coached(next_puzzle, self.pupil, date.today())
        if not self.is_active:
            self.app.pop_screen()
        if posed:
            self.app.push_screen(
                _Puzzle(posed, PuzzleBook(self.pupil.puzzles), self._pose).on_a_screen()
            )
        else:
            await self.studied()

    def _news(self) -> str:
        if self._counts.due:
            return f"{counted(self._counts.due, 'puzzle')} for today"
        if self.matches_left != 0:
            return "Looking through your matches…"
        return "That is all for today" if any(self._counts) else "Play a few rounds, and look again"

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, "Puzzles", status=self.status())
        words, ink = (
            (trouble, BAD) if (trouble := self.refusal or self._fault) else (_ABOUT_PUZZLES, TEXT)
        )
        width, counts = min(canvas.width, 56), self._counts
        box = centred(canvas.area.shrink((1, 0, 1, 0)), width, len(wrapped(words, width - 4)) + 10)
        inside = canvas.panel(box, "Your own mistakes")
        canvas.centre(inside, inside.y + 1, self._news(), ACCENT)
        paint_meter(
            canvas,
            inside.x + 4,
            inside.y + 2,
            inside.width - 8,
            counts.solved / max(sum(counts), 1),
        )
        canvas.centre(
            inside, inside.y + 3, f"{counts.solved} solved · {counts.later} for tomorrow", QUIET
        )
        y = canvas.paragraph(inside.shrink((5, 0, 0, 0)), words, ink, centred=True)
        paint_buttons(canvas, band(inside, y + 1, 1), ["Start"] * bool(counts.due), 0)
        starting = [self.key_hint("confirm", "start")] * bool(self._counts.due)
        paint_keys(
            canvas, [*starting, self.key_hint("back", "back"), self.key_hint("help", "help")]
        )


class _Puzzle(TryAgain):
    title, onwards = "puzzle", "the next puzzle"

    def __init__(
        self, posed: Posed, book: PuzzleBook, pose_next: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(posed.match, posed.judgement)
        self._puzzle, self._book, self._pose_next = posed.puzzle, book, pose_next
        self._has_counted = False

    def tried(self, *, is_right: bool) -> None:
        """Only the first try counts."""
        if not self._has_counted:
            self._has_counted, parlour = True, self.screen.parlour
            self.title = "solved" if is_right else "back tomorrow"
            note = self._book.solve if is_right else partial(self._book.miss, today=date.today())
            parlour.wait_for(partial(parlour.account.coached, note, self._puzzle))

    def go_on(self) -> None:
        self.screen.parlour.wait_for(self._pose_next)
