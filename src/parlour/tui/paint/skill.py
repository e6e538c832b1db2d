"""What the coach makes of a match, or of many: sheets of lines to scroll through, and the timeline's marks."""

from collections.abc import Sequence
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
from parlour.core.text import capitalised
from parlour.core.voice import Voice
from parlour.tui.look import ACCENT, BAD, CURSOR, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, width_of

SIGNS: dict[Grade | None, tuple[str, Ink]] = {"mistake": ("?", ACCENT), "blunder": ("??", BAD)}
_WIDEST = 76
_NARROW = 56


class SkillEntry(NamedTuple):
    left: str = ""
    right: str = ""
    ink: Ink = TEXT
    about: str = ""
    """The cursor stops only on a line that has something more to say."""
    move: Judgement | None = None


def stops_in(entries: Sequence[SkillEntry]) -> list[int]:
    return [at for at, entry in enumerate(entries) if entry.about]


def line_width(area: Region) -> int:
    return min(area.width, _WIDEST) - 4


def paint_entries(
    canvas: Canvas, area: Region, title: str, entries: Sequence[SkillEntry], stop: int
) -> None:
    """`stop` counts the lines that the cursor can be on."""
    inside, stops = canvas.panel(centred(area, _WIDEST, len(entries) + 2), title), stops_in(entries)
    chosen = stops[stop] if stops else -1
    top = max(min(chosen - inside.height + 2, len(entries) - inside.height), 0)
    for at, entry in enumerate(entries[top : top + inside.height], top):
        row, ink = band(inside, inside.y + at - top, 1), CURSOR if at == chosen else entry.ink
        canvas.write(row.x - 1, row.y, "▶".ljust(row.width + 2) * (at == chosen), CURSOR)
        end = canvas.right(row.right, row.y, entry.right, ink)
        canvas.write(row.x, row.y, entry.left, ink, end - row.x - bool(entry.right))
        if entry.about:
            canvas.spots["entry", stops.index(at)] = row
    canvas.write(inside.right + 1, inside.y, "↑" * (top > 0), ACCENT)
    canvas.write(
        inside.right + 1, inside.bottom - 1, "↓" * (top + inside.height < len(entries)), ACCENT
    )


def columns(cells: Sequence[object], widths: Sequence[int]) -> str:
    return "".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=False))


def habit_entry(
    tally: HabitTally, width: int, who: str = "", worst: Judgement | None = None
) -> SkillEntry:
    whole = capitalised(f"{who} {tally}".strip())
    if width_of(whole) <= width:
        return SkillEntry(whole, about=tally.habit.advice, move=worst)
    return SkillEntry(
        capitalised(tally.habit.words),
        f"×{tally.times}",
        about=f"{whole}. {tally.habit.advice}",
        move=worst,
    )


def review_entries(
    reviews: dict[int, RoundReview], finished: int, seats: Sequence[int], voice: Voice, width: int
) -> list[SkillEntry]:
    """Everyone's totals from the finished rounds, and the rest for those seats alone."""
    over = [review for number, review in reviews.items() if number <= finished]
    widths = (6, 6, 8, *(10, 10) * (width >= _NARROW))
    entries = [
        SkillEntry(
            "In points", columns(("luck", "lost", "a move", "mistakes", "blunders"), widths), QUIET
        )
    ]
    for seat, name in enumerate(voice.names):
        it = seat_summary(name, seat, over)
        figures = (
            f"{round(it.luck):+}",
            f"{it.loss:.0f}",
            f"{it.mean_loss:.1f}",
            it.mistakes,
            it.blunders,
        )
        entries.append(
            SkillEntry(name, columns(figures, widths), STRONG if seat in seats else TEXT)
        )
    moves = marked(reviews.values(), seats)
    who = {seat: voice.who(seat) * (len(seats) > 1) for seat in seats}
    entries += [SkillEntry(), SkillEntry("Habits" if moves else "No mistakes so far.", ink=ACCENT)]
    for seat in seats:
        own = [one for one in moves if one.seat == seat]
        for tally in habits_in(own):
            entries.append(
                habit_entry(
                    tally, width, who[seat], next(it for it in own if it.habit == tally.habit)
                )
            )
    entries += [SkillEntry(), *_loss_by_round(reviews, seats, voice, width)]
    entries += [SkillEntry(), SkillEntry("Marked moves, worst first", "points", ACCENT)] * bool(
        moves
    )
    for one in moves:
        (sign, ink), words = (
            SIGNS[one.grade],
            f"{who[one.seat]} {one.habit.words if one.habit else ''}".strip(),
        )
        where = f"{sign:<2} {'round ' * (width >= _NARROW)}{one.round:<2}"
        about = f"A {one.grade} by {voice.whom(one.seat)} in round {one.round}, of about {one.loss:.0f} points."
        entries.append(
            SkillEntry(f"{where} {words}", f"{one.loss:.0f}", Ink(ink.colour), about, one)
        )
    return entries


def _loss_by_round(
    reviews: dict[int, RoundReview], seats: Sequence[int], voice: Voice, width: int
) -> list[SkillEntry]:
    numbers, across, entries = (
        sorted(reviews),
        (width - 8) // 4,
        [SkillEntry("Points lost in each round", ink=ACCENT)],
    )
    for first in range(0, len(numbers), across):
        some = numbers[first : first + across]
        entries.append(SkillEntry("round".ljust(8) + columns(some, [4] * across), ink=QUIET))
        for seat in seats:
            name, losses = (
                clipped(voice.who(seat), 8),
                [round(reviews[number].loss(seat)) for number in some],
            )
            entries.append(
                SkillEntry(name + " " * (8 - width_of(name)) + columns(losses, [4] * across))
            )
    return entries


def paint_marks(canvas: Canvas, line: Region, marks: Sequence[tuple[int, str, Ink]]) -> None:
    """Each is at or near its column, with a gap between, so that two never read as one. Too many lose the last."""
    kept = list(marks)
    while sum(len(sign) + 1 for _, sign, _ in kept) > line.width + 1:
        kept.pop()
    needed, free = sum(len(sign) + 1 for _, sign, _ in kept) - 1, line.x
    for column, sign, ink in sorted(kept, key=lambda mark: mark[0]):
        free = canvas.write(min(max(column, free), line.right - needed), line.y, sign, ink) + 1
        needed -= len(sign) + 1
