"""The family's records, from the matches that were finished at shared tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from parlour.store.index import SavedFile
from parlour.store.summary import Summary

_DAY_STARTS = timedelta(hours=6)
"""So that an evening that goes past midnight is still one evening."""

Finished = Sequence[tuple[SavedFile, Summary]]
"""The latest first."""


@dataclass
class Score:
    won: int = 0
    played: int = 0

    def add(self, *, won: bool) -> None:
        self.won += won
        self.played += 1

    def __str__(self) -> str:
        return f"{self.won:,} of {self.played:,}" if self.played else "–"


@dataclass
class Standing:
    name: str
    """As they were called in their latest match."""
    tonight: Score = field(default_factory=Score)
    all_time: Score = field(default_factory=Score)
    games: dict[str, Score] = field(default_factory=dict)
    """By the game's title."""
    against: dict[str, Score] = field(default_factory=dict)
    """By the other's name: the matches that just one of the two won."""


def standings(finished: Finished, now: datetime | None = None) -> list[Standing]:
    """Tonight's leaders first. A match counts if at least two people sat at it."""
    evening = ((now or datetime.now()) - _DAY_STARTS).replace(
        hour=0, minute=0, second=0, microsecond=0
    ) + _DAY_STARTS
    found: dict[str, Standing] = {}
    for file, summary in finished:
        seats = {at: seat for at, seat in enumerate(summary.seats) if seat.guest}
        if len(seats) < 2 or not summary.winners:
            continue
        people = {
            at: found.setdefault(str(seat.guest), Standing(seat.name)) for at, seat in seats.items()
        }
        for at, one in people.items():
            won = at in summary.winners
            scores = [one.all_time, one.games.setdefault(summary.title, Score())]
            scores += [one.tonight] * (file.modified_ns / 1e9 >= evening.timestamp())
            rivals = [other for seat, other in people.items() if (seat in summary.winners) != won]
            for score in [
                *scores,
                *(one.against.setdefault(other.name, Score()) for other in rivals),
            ]:
                score.add(won=won)
    return sorted(
        found.values(),
        key=lambda one: (-one.tonight.won, -one.tonight.played, -one.all_time.won, one.name),
    )


def tally(finished: Finished) -> str:
    """Such as "Wins tonight: Ada 2, Ben 1", or nothing."""
    wins = [f"{one.name} {one.tonight.won}" for one in standings(finished[:100]) if one.tonight.won]
    return f"Wins tonight: {', '.join(wins)}" if wins else ""


def figures(one: Standing) -> list[tuple[str, str]]:
    """Labels and values, for every place that shows a standing."""
    rivals = sorted(one.against.items(), key=lambda rival: -rival[1].played)
    return [
        *((f"Against {name}", f"{score.won}–{score.played - score.won}") for name, score in rivals),
        *((title, f"won {score}") for title, score in sorted(one.games.items())),
    ]
