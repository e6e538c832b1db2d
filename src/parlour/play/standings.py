"""The family's records, from the matches that were played to their end at shared tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from parlour.games import GAMES
from parlour.store.index import SavedFile
from parlour.store.records import Figure
from parlour.store.summary import Summary

_DAY_STARTS = timedelta(hours=6)
"""So that an evening that goes past midnight is still one evening."""
_MOST_IN_AN_EVENING = 100

Finished = Sequence[tuple[SavedFile, Summary]]
"""The latest first."""


@dataclass
class Score:
    won: int = 0
    played: int = 0

    def add(self, *, won: bool) -> None:
        self.played += 1
        if won:
            self.won += 1

    def __str__(self) -> str:
        return f"{self.won:,} of {self.played:,}" if self.played else "–"


@dataclass
class Standing:
    """One guest's matches. The fields are the keys of `parlour stats --family --json`."""

    name: str
    """As they were called in their latest match."""
    tonight: Score = field(default_factory=Score)
    all_time: Score = field(default_factory=Score)
    games: dict[str, Score] = field(default_factory=dict)
    """By the game's title."""
    against: dict[str, Score] = field(default_factory=dict)
    """By the other's name: the matches that just one of the two won."""
    presets: dict[str, Score] = field(default_factory=dict)
    """By the title of the game and its preset."""


def standings(finished: Finished, now: datetime | None = None) -> list[Standing]:
    """Everyone's standing, with tonight's leaders first.

    A match counts if at least two people sat at it, unless they agreed to finish it early.
    """
    evening_began = _start_of_the_evening(now or datetime.now())
    by_login: dict[str, Standing] = {}
    for file, summary in finished:
        guests = {at: seat for at, seat in enumerate(summary.seats) if seat.guest}
        if len(guests) < 2 or not summary.is_decided:
            continue
        by_seat = {
            at: by_login.setdefault(str(seat.guest), Standing(seat.name))
            for at, seat in guests.items()
        }
        is_tonight = file.modified_ns / 1e9 >= evening_began.timestamp()
        _count_match(summary, by_seat, is_tonight=is_tonight)
    return sorted(
        by_login.values(),
        key=lambda one: (-one.tonight.won, -one.tonight.played, -one.all_time.won, one.name),
    )


def _start_of_the_evening(now: datetime) -> datetime:
    midnight = (now - _DAY_STARTS).replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight + _DAY_STARTS


def _count_match(summary: Summary, by_seat: dict[int, Standing], *, is_tonight: bool) -> None:
    for seat, standing in by_seat.items():
        won = seat in summary.winners
        standing.all_time.add(won=won)
        standing.games.setdefault(GAMES[summary.game].title, Score()).add(won=won)
        standing.presets.setdefault(summary.title, Score()).add(won=won)
        if is_tonight:
            standing.tonight.add(won=won)
        for other_seat, other in by_seat.items():
            if (other_seat in summary.winners) != won:
                standing.against.setdefault(other.name, Score()).add(won=won)


def tally(finished: Finished) -> str:
    """Such as "Wins tonight: Ada 2, Ben 1", or nothing."""
    everyone = standings(finished[:_MOST_IN_AN_EVENING])
    wins = [f"{one.name} {one.tonight.won}" for one in everyone if one.tonight.won]
    return f"Wins tonight: {', '.join(wins)}" if wins else ""


def figures(standing: Standing) -> list[Figure]:
    """Labels and values, for every place that shows a standing."""
    shown = []
    for name in sorted(standing.against, key=lambda name: -standing.against[name].played):
        score = standing.against[name]
        shown.append(Figure(f"Against {name}", f"{score.won}–{score.played - score.won}"))
    for title, score in sorted(standing.presets.items()):
        shown.append(Figure(title, f"won {score}"))
    return shown
