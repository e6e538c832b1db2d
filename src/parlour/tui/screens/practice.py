"""Two screens that wait for the coach's studies: progress from match to match, and puzzles."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from functools import partial

from textual.geometry import Region

from parlour.core.errors import ParlourError, Refusal
from parlour.core.findings import ROUGH
from parlour.core.text import counted
from parlour.play.practice import (
    OWN_MISTAKES,
    Posed,
    Topic,
    TopicScore,
    next_puzzle,
    record_first_try,
    set_puzzles,
)
from parlour.play.progress import (
    LEVELS_SHOWN,
    MatchLoss,
    Pupil,
    Study,
    progress_of,
    study_more,
)
from parlour.play.trial import Trial
from parlour.store.records import Record
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.paint.bars import CHOOSE, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, KeyHint, Spot, centred, wrapped
from parlour.tui.paint.menu import Cursor
from parlour.tui.paint.skill import (
    SkillEntry,
    columns,
    habit_entry,
    line_width,
    paint_entries,
    stops_in,
)

_ABOUT_BOTS = (
    "The bots played the first deals of your matches at this kind of table. "
    "The expert is the judge."
)
_HOW_TO_SOLVE = "Find the best move at the first try. A puzzle that you miss comes back tomorrow."
_LOSS_WIDTHS = (5, 6, 7, 7)
_DATE_WIDTH = len("2026-12-25   ")
_MOST_PIPS = 8


class _Studying(Page):
    """A page that has the coach study the player's latest matches while it is open."""

    def __init__(self) -> None:
        super().__init__()
        self.studies: list[Study] = []
        self.matches_left: int | None = None
        """None until the coach has first looked."""
        self.fault = ""
        """Why the work stopped, if it could not be finished."""

    @property
    def pupil(self) -> Pupil:
        return Pupil.of(self.parlour.account)

    def opened(self) -> None:
        self.in_background(self._study)

    async def _study(self) -> None:
        while self.matches_left != 0:
            try:
                studied = await self.parlour.account.coached(study_more, self.pupil)
            except ParlourError as error:
                self.fault = self.parlour.account.explain(error)
                self.redraw()
                return
            self.studies = studied.complete
            await self.studied()
            self.matches_left = studied.matches_left
            self.redraw()

    async def studied(self) -> None:
        """Called after each piece of the work."""

    def status(self) -> str:
        if not self.matches_left or self.fault:
            return ""
        return f"{counted(self.matches_left, 'match', 'matches')} to study…"


class ProgressScreen(_Studying):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._cursor = Cursor()
        self._entries: list[SkillEntry] = []

    def press(self, key: str) -> None:
        if not self._cursor.press(key, len(stops_in(self._entries))):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if isinstance(spot.value, int):
            self._cursor.at = spot.value

    def scrolled(self, rows: int) -> None:
        self._cursor.at += rows

    def _lay_out(self, width: int) -> list[SkillEntry]:
        progress = progress_of(self.pupil, self._record.name, self._record.game, self.studies)
        if not progress.matches:
            words = "Too few moves to judge yet." if self.matches_left == 0 else "Studying…"
            return [SkillEntry(line, ink=QUIET) for line in wrapped(self.fault or words, width)]
        habits = [habit_entry(tally, width) for tally in progress.habits]
        matches = counted(len(progress.matches), "match", "matches")
        about = ROUGH if progress.is_rough else _ABOUT_BOTS
        return [
            *(SkillEntry(line, ink=STRONG) for line in wrapped(progress.trend(), width)),
            SkillEntry(),
            SkillEntry(f"Habits in {matches}", ink=ACCENT),
            *(habits or [SkillEntry("No mistakes.")]),
            SkillEntry(),
            SkillEntry("Points lost a move", ink=ACCENT),
            SkillEntry("match", columns(("you", *LEVELS_SHOWN), _LOSS_WIDTHS), QUIET),
            *_loss_bars(progress.matches, width, about),
        ]

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, "Progress", self._record.name, self.status())
        self._entries = self._lay_out(line_width(canvas.area))
        stops = stops_in(self._entries)
        self._cursor.go_to(self._cursor.at, len(stops))
        area = canvas.area.shrink((1, 0, 3, 0))
        paint_entries(canvas, area, self._record.name, self._entries, self._cursor.at)
        about = self._entries[stops[self._cursor.at]].about if stops else ""
        self.paint_words(canvas, 2, self.fault if about and self.fault else about)
        paint_keys(canvas, [CHOOSE, self.key_hint("back", "back"), self.key_hint("help", "help")])


def _loss_bars(matches: Sequence[MatchLoss], width: int, about: str) -> list[SkillEntry]:
    """Returns a line for each match, newest first. A narrow window has no bars, and no year."""
    room = width - _DATE_WIDTH - sum(_LOSS_WIDTHS)
    most = max(match.own for match in matches) or 1
    entries = []
    for match in reversed(matches):
        day = match.day if room > 0 else match.day[5:]
        bar = "━" * round(room * match.own / most)
        figures = [f"{loss:.1f}" for loss in (match.own, *match.bots.values())]
        entries.append(SkillEntry(f"{day}  {bar}", columns(figures, _LOSS_WIDTHS), about=about))
    return entries


class PuzzlesScreen(_Studying, Listing):
    """The topics, each with how many of its puzzles have been solved."""

    heading = "Puzzles"

    def __init__(self) -> None:
        super().__init__()
        self._scores: list[TopicScore] = []
        self.when_empty = "One moment…"

    def opened(self) -> None:
        self.parlour.wait_for(self._open)

    async def _open(self) -> None:
        """Lists the topics before any match is studied, with the cursor on one that has work."""
        await self.studied()
        with_work = (row for row, score in enumerate(self._scores) if score.due)
        self.cursor.at = next(with_work, 0)
        self.redraw()
        super().opened()

    async def studied(self) -> None:
        account = self.parlour.account
        today = date.today()
        try:
            self._scores = await account.coached(set_puzzles, self.pupil, self.studies, today)
        except ParlourError as error:
            self.when_empty = account.explain(error)
            if self._scores:
                self.refuse(self.when_empty)

    def on_screen_resume(self) -> None:
        if self._scores:
            self.in_background(self._count_again)

    async def _count_again(self) -> None:
        await self.studied()
        self.redraw()

    def length(self) -> int:
        return len(self._scores)

    def cells(self, row: int) -> Sequence[str]:
        score = self._scores[row]
        return [score.topic.title, score.in_brief]

    def about(self, row: int) -> str:
        score = self._scores[row]
        if score.due:
            return score.topic.about
        if score.topic == OWN_MISTAKES and self.matches_left != 0:
            return self.fault or "Looking through your matches…"
        return score.why_none_is_due

    def hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "start", "enter")]

    def choose(self, row: int) -> None:
        if not self._scores[row].due:
            raise Refusal(self.about(row))
        self.parlour.wait_for(partial(self._pose, self._scores[row].topic))

    async def _pose(self, topic: Topic) -> None:
        """Opens the topic's next puzzle in place of the last one, or comes back to the list."""
        posed = await self.parlour.account.coached(next_puzzle, self.pupil, topic, date.today())
        if not self.is_active:
            self.app.pop_screen()
        if posed:
            self.app.push_screen(_Puzzle(posed, partial(self._pose, topic)).on_a_screen())
        else:
            await self._count_again()

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        if not self._scores:
            super().paint_list(canvas, area)
            return
        width = min(area.width, 60)
        note = wrapped(_HOW_TO_SOLVE, width - 4)
        rows_each = 2 if area.height >= 2 * self.length() + len(note) + 3 else 1
        height = rows_each * self.length() + len(note) + 3
        inside = canvas.panel(centred(area, width, height), "Practice")
        listed = inside.shrink((rows_each - 1, 0, 0, 0))
        listed = Region(listed.x, listed.y, listed.width, rows_each * self.length())
        for at, row in self.cursor.rows(canvas, listed, self.length(), rows_each):
            _paint_topic(canvas, row, self._scores[at], is_chosen=at == self.cursor.at)
        note_area = inside.shrink((inside.height - len(note), 0, 0, 0))
        canvas.paragraph(note_area, _HOW_TO_SOLVE, QUIET, centred=True)


def _paint_topic(canvas: Canvas, row: Region, score: TopicScore, *, is_chosen: bool) -> None:
    """Paints a topic's title, and a pip for each puzzle if there are few enough."""
    if is_chosen:
        canvas.write(row.x - 1, row.y, " ▶".ljust(row.width + 2), CURSOR)
    canvas.write(row.x + 2, row.y, score.topic.title, CURSOR if is_chosen else STRONG)
    is_wide = row.width >= 50
    count = score.in_brief if is_wide else score.in_brief.removesuffix(" solved")
    canvas.right(row.right, row.y, count, CURSOR if is_chosen else TEXT)
    if is_wide and score.total <= _MOST_PIPS:
        pips = "●" * score.solved + "○" * (score.total - score.solved)
        ink = GOOD if score.solved else QUIET
        canvas.write(row.x + 29, row.y, pips, CURSOR if is_chosen else ink)


class _Puzzle(TryAgain):
    title = "puzzle"
    onwards = "the next puzzle"

    def __init__(self, posed: Posed, pose_next: Callable[[], Awaitable[None]]) -> None:
        was_played = posed.topic == OWN_MISTAKES
        super().__init__(Trial(posed.match, posed.judgement, was_played=was_played))
        self._puzzle = posed.puzzle
        self._pose_next = pose_next
        self._has_counted = False

    def tried(self, *, is_right: bool) -> None:
        """Records the first try. Later ones do not count."""
        if self._has_counted:
            return
        self._has_counted = True
        self.title = "solved" if is_right else "back tomorrow"
        account = self.screen.parlour.account
        record = partial(record_first_try, Pupil.of(account), self._puzzle, is_right, date.today())
        self.screen.parlour.wait_for(partial(account.coached, record))

    def go_on(self) -> None:
        self.screen.parlour.wait_for(self._pose_next)
