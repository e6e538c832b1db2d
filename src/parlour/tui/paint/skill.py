"""What the coach makes of a match, or of many: lines to scroll through, and a timeline's marks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.core.findings import (
    Grade,
    HabitTally,
    Judgement,
    RoundReview,
    habits_in,
    marked,
    seat_summary,
)
from parlour.core.text import capitalised, signed
from parlour.core.voice import Voice
from parlour.tui.look import ACCENT, BAD, CURSOR, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of

_WIDEST = 76
_NARROW = 56
_NAME_WIDTH = 8
_ROUND_WIDTH = 4


class GradeSign(NamedTuple):
    """How a marked move is shown."""

    text: str
    ink: Ink


SIGNS: dict[Grade | None, GradeSign] = {
    "mistake": GradeSign("?", ACCENT),
    "blunder": GradeSign("??", BAD),
}


class SkillEntry(NamedTuple):
    """One line of a summary."""

    left: str = ""
    right: str = ""
    ink: Ink = TEXT
    about: str = ""
    """The cursor stops only on a line that has something more to say."""
    move: Judgement | None = None


def stops_in(entries: Sequence[SkillEntry]) -> list[int]:
    """Returns the numbers of the lines that the cursor can be on."""
    return [line for line, entry in enumerate(entries) if entry.about]


def line_width(area: Region) -> int:
    return min(area.width, _WIDEST) - 4


def paint_entries(
    canvas: Canvas, area: Region, title: str, entries: Sequence[SkillEntry], stop: int
) -> None:
    """Paints the lines in a panel, scrolled to the cursor. `stop` counts only the stops."""
    inside = canvas.panel(centred(area, _WIDEST, len(entries) + 2), title)
    stops = stops_in(entries)
    chosen = stops[stop] if stops else -1
    top = max(min(chosen - inside.height + 2, len(entries) - inside.height), 0)
    for line, entry in enumerate(entries[top : top + inside.height], top):
        row = band(inside, inside.y + line - top, 1)
        ink = entry.ink
        if line == chosen:
            ink = CURSOR
            canvas.write(row.x - 1, row.y, "▶".ljust(row.width + 2), CURSOR)
        end = row.right
        if entry.right:
            end = canvas.right(row.right, row.y, entry.right, ink) - 1
        canvas.write(row.x, row.y, entry.left, ink, end - row.x)
        if entry.about:
            canvas.spots["entry", stops.index(line)] = row
    if top > 0:
        canvas.write(inside.right + 1, inside.y, "↑", ACCENT)
    if top + inside.height < len(entries):
        canvas.write(inside.right + 1, inside.bottom - 1, "↓", ACCENT)


def columns(cells: Sequence[object], widths: Sequence[int]) -> str:
    """Sets cells flush right in columns. Any that have no width are left out."""
    return "".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=False))


def habit_entry(
    tally: HabitTally, width: int, who: str = "", worst: Judgement | None = None
) -> SkillEntry:
    whole = capitalised(f"{who} {tally}".strip())
    if width_of(whole) <= width:
        return SkillEntry(whole, about=tally.habit.advice, move=worst)
    about = f"{whole}. {tally.habit.advice}"
    return SkillEntry(capitalised(tally.habit.words), f"×{tally.times}", about=about, move=worst)


def review_entries(
    reviews: Mapping[int, RoundReview],
    finished: int,
    seats: Sequence[int],
    voice: Voice,
    width: int,
) -> list[SkillEntry]:
    """Returns everyone's totals from the finished rounds, and the rest for those seats alone."""
    over = [review for number, review in reviews.items() if number <= finished]
    moves = marked(reviews.values(), seats)
    subjects = {seat: voice.who(seat) if len(seats) > 1 else "" for seat in seats}
    entries = [
        *_totals(over, seats, voice, width),
        SkillEntry(),
        *_habits(moves, subjects, width),
        SkillEntry(),
        *_loss_by_round(reviews, seats, voice, width),
    ]
    if moves:
        entries += [SkillEntry(), SkillEntry("Marked moves, worst first", "points", ACCENT)]
    return entries + [_marked_move(move, subjects[move.seat], voice, width) for move in moves]


def _totals(
    reviews: Sequence[RoundReview], seats: Sequence[int], voice: Voice, width: int
) -> list[SkillEntry]:
    widths = (6, 6, 8, 10, 10) if width >= _NARROW else (6, 6, 8)
    headings = ("luck", "lost", "a move", "mistakes", "blunders")
    entries = [SkillEntry("In points", columns(headings, widths), QUIET)]
    for seat, name in enumerate(voice.names):
        summary = seat_summary(name, seat, reviews)
        figures = (
            signed(round(summary.luck)),
            f"{summary.loss:.0f}",
            f"{summary.mean_loss:.1f}",
            summary.mistakes,
            summary.blunders,
        )
        ink = STRONG if seat in seats else TEXT
        entries.append(SkillEntry(name, columns(figures, widths), ink))
    return entries


def _habits(
    moves: Sequence[Judgement], subjects: Mapping[int, str], width: int
) -> list[SkillEntry]:
    entries = [SkillEntry("Habits" if moves else "No mistakes so far.", ink=ACCENT)]
    for seat, subject in subjects.items():
        own = [move for move in moves if move.seat == seat]
        for tally in habits_in(own):
            worst = next(move for move in own if move.habit == tally.habit)
            entries.append(habit_entry(tally, width, subject, worst))
    return entries


def _loss_by_round(
    reviews: Mapping[int, RoundReview], seats: Sequence[int], voice: Voice, width: int
) -> list[SkillEntry]:
    numbers = sorted(reviews)
    across = (width - _NAME_WIDTH) // _ROUND_WIDTH
    widths = [_ROUND_WIDTH] * across
    entries = [SkillEntry("Points lost in each round", ink=ACCENT)]
    for first in range(0, len(numbers), across):
        rounds = numbers[first : first + across]
        entries.append(SkillEntry("round".ljust(_NAME_WIDTH) + columns(rounds, widths), ink=QUIET))
        for seat in seats:
            name = clipped(voice.who(seat), _NAME_WIDTH)
            padding = " " * (_NAME_WIDTH - width_of(name))
            losses = [round(reviews[number].loss(seat)) for number in rounds]
            entries.append(SkillEntry(name + padding + columns(losses, widths)))
    return entries


def _marked_move(move: Judgement, subject: str, voice: Voice, width: int) -> SkillEntry:
    sign = SIGNS[move.grade]
    where = f"round {move.round:<2}" if width >= _NARROW else f"{move.round:<2}"
    did = f"{subject} {move.habit.words if move.habit else ''}".strip()
    loss = f"{move.loss:.0f}"
    about = (
        f"A {move.grade} by {voice.whom(move.seat)} in round {move.round}, of about {loss} points."
    )
    return SkillEntry(f"{sign.text:<2} {where} {did}", loss, Ink(sign.ink.colour), about, move)


def paint_marks(canvas: Canvas, line: Region, marks: Sequence[tuple[int, str, Ink]]) -> None:
    """Paints each sign at or near its column, with a gap between so that two never read as one.

    If there are too many to fit, the last are left out.
    """
    kept = list(marks)
    while sum(len(sign) + 1 for _, sign, _ in kept) > line.width + 1:
        kept.pop()
    needed = sum(len(sign) + 1 for _, sign, _ in kept) - 1
    free = line.x
    for column, sign, ink in sorted(kept, key=lambda mark: mark[0]):
        x = min(max(column, free), line.right - needed)
        free = canvas.write(x, line.y, sign, ink) + 1
        needed -= len(sign) + 1
