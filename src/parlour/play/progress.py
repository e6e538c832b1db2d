"""What the coach makes of a player's latest matches: the loss a move, habits, and puzzles to come back to.

This is work for the coach's own thread or process, so it comes in short pieces that start from the files alone.
"""

import time
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pydantic import Field

from parlour.core.engine import Json
from parlour.core.findings import HabitTally, Judgement, added_up, habits_in
from parlour.core.header import Seat
from parlour.core.manifest import LEVELS
from parlour.core.match import Match
from parlour.core.text import person
from parlour.core.validation import Strict
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.coaching import can_review, is_rough, review_round
from parlour.store.index import Index, SavedFile
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.puzzles import Puzzle, PuzzleBook
from parlour.store.records import PRACTICE
from parlour.store.saves import Saves

LATEST = 20
"""How many matches are studied."""
_SECONDS_A_PIECE = 0.25
_PUZZLES_A_MATCH = 3
_BOT_ROUNDS = 6
_FEWEST_MOVES = 5
_FEWEST_TO_COMPARE = 4


class Pupil(NamedTuple):
    folders: Sequence[Saves]
    """Their own is first."""
    puzzles: Path
    guest: str | None = None
    """Without one, everyone who has played at this keyboard."""

    @classmethod
    def of(cls, account: Account) -> "Pupil":
        folders = [account.saves, *([account.presence.venue.saves] if account.presence else [])]
        return cls(
            [Saves(it.folder, it.cache) for it in folders],
            account.folder / "puzzles.json",
            account.guest,
        )

    def owns(self, seat: Seat) -> bool:
        return seat.bot is None and (self.guest is None or seat.guest in (None, self.guest))

    def files(self) -> list[SavedFile]:
        """Of the matches that can be reviewed, newest first."""
        found = [
            file
            for saves in self.folders
            for file, summary in saves.summaries()
            if summary.game in GAMES
            and can_review(GAMES[summary.game])
            and any(map(self.owns, summary.seats))
        ]
        return sorted(found, reverse=True)


class _Play(Strict):
    """What one player's moves add up to."""

    moves: int = 0
    loss: float = 0.0
    habits: list[HabitTally] = Field(default_factory=list)
    worst: dict[str, tuple[float, int]] = Field(default_factory=dict)
    """By habit, the loss and the step of the position."""

    def plus(self, moves: Sequence[Judgement]) -> "_Play":
        worst = dict(self.worst)
        for one in moves:
            if one.habit:
                worst[one.habit.id] = max(worst.get(one.habit.id, (0.0, 0)), (one.loss, one.start))
        loss, habits = (
            self.loss + sum(one.loss for one in moves),
            added_up([*self.habits, *habits_in(moves)]),
        )
        return _Play(moves=self.moves + len(moves), loss=loss, habits=habits, worst=worst)


class Study(Strict):
    """The finished rounds of one log. One that is damaged, or is only practice, has none."""

    game: str = ""
    file: str = ""
    seed: str = ""
    created: str = ""
    table: str = ""
    """The same for matches of the same size and rules."""
    is_rough: bool = False
    rounds: int = 0
    rounds_done: int = 0
    seats: list[tuple[Seat, _Play]] = Field(default_factory=list)
    bots: dict[str, _Play] = Field(default_factory=dict)
    """By level, on the same deals. The best is left out, since it is the judge."""


class Showing(NamedTuple):
    """The points lost a move in one match."""

    day: str
    own: float
    bots: dict[str, float]


class Progress(NamedTuple):
    matches: list[Showing]
    """Oldest first."""
    habits: list[HabitTally]
    is_rough: bool

    def as_json(self) -> Json:
        habits = [tally.as_json() for tally in self.habits]
        return {
            "matches": [one._asdict() for one in self.matches],
            "habits": habits,
            "rough": self.is_rough,
        }

    def trend(self) -> str:
        if len(self.matches) < _FEWEST_TO_COMPARE:
            return f"A trend needs {_FEWEST_TO_COMPARE} matches."
        half, own = len(self.matches) // 2, [one.own for one in self.matches]
        before, lately = fmean(own[-2 * half : -half]), fmean(own[-half:])
        return f"{lately:.1f} points lost a move in the last {half} matches, and {before:.1f} in the {half} before."


def study_more(pupil: Pupil) -> tuple[list[Study], int]:
    """The studies that are complete, newest first, and how many matches are left. Ask again until none is."""
    index, files = Index(pupil.folders[0].cache / "studies.json", Study), pupil.files()[:LATEST]
    done, until = [], None
    for file in files:
        study = index.known(file)
        while study is None or study.rounds_done < study.rounds:
            if until and time.monotonic() > until:
                break
            until = until or time.monotonic() + _SECONDS_A_PIECE
            study = _begin(file) if study is None else _one_more_round(study, _read(file))
            index.put(file, study)
        else:
            done.append(study)
    index.save(files)
    return done, len(files) - len(done)


@lru_cache(maxsize=1)
def _read(file: SavedFile) -> Match | None:
    try:
        return read_log(file.path).match
    except BadLog:
        return None


def _begin(file: SavedFile) -> Study:
    match = _read(file)
    if match is None or (match.header.origin is not None and match.header.origin.kind in PRACTICE):
        return Study()
    header = match.header
    return Study(
        game=header.game,
        file=file.path.name,
        seed=header.seed,
        created=header.created or "",
        table=repr((len(header.seats), header.rules)),
        is_rough=is_rough(match),
        rounds=len(match.results),
        seats=[
            (Seat(name=seat.name, bot=seat.bot, guest=seat.guest), _Play()) for seat in header.seats
        ],
        bots=dict.fromkeys(LEVELS[:-1], _Play()),
    )


def _one_more_round(study: Study, match: Match | None) -> Study:
    if match is None:
        return Study()
    number, bots = study.rounds_done + 1, study.bots
    review = review_round(match, number)
    if number <= _BOT_ROUNDS:
        bots = {level: play.plus(_played_by(level, match, number)) for level, play in bots.items()}
    seats = [(seat, play.plus(review.own(at))) for at, (seat, play) in enumerate(study.seats)]
    return study.model_copy(update={"rounds_done": number, "seats": seats, "bots": bots})


def _played_by(level: str, match: Match, number: int) -> list[Judgement]:
    """The round again, with that bot in every seat."""
    rerun, bot = match.cut_short(match.deals[number - 1]), match.game.bot(level)
    while (seat := rerun.state.to_act) is not None:
        rerun.play(bot(rerun.view(seat)))
    return review_round(rerun, number).judgements


def progress_of(pupil: Pupil, name: str, game: str, done: Sequence[Study]) -> Progress:
    """A copy of a match counts once. A bot's figure is pooled over the matches at the same kind of table."""
    fullest = sorted(
        (study for study in done if study.game == game), key=lambda study: study.rounds
    )
    distinct = sorted(
        {(study.seed, study.created): study for study in fullest}.values(),
        key=lambda it: it.created,
    )
    own = [
        (study, play)
        for study in distinct
        for seat, play in study.seats
        if pupil.owns(seat)
        and (pupil.guest or person(seat.name) == person(name))
        and play.moves >= _FEWEST_MOVES
    ]
    matches = []
    for study, play in own:
        alike = [other.bots for other in distinct if other.table == study.table]
        bots = {level: _mean([each.get(level, _Play()) for each in alike]) for level in LEVELS}
        matches.append(Showing(study.created[:10], _mean([play]), bots))
    habits = added_up(tally for _, play in own for tally in play.habits)
    return Progress(matches, habits, any(study.is_rough for study, _ in own))


def _mean(plays: Sequence[_Play]) -> float:
    return sum(play.loss for play in plays) / max(sum(play.moves for play in plays), 1)


class PuzzleCounts(NamedTuple):
    due: int
    later: int
    solved: int


def set_puzzles(pupil: Pupil, done: Sequence[Study], today: date) -> PuzzleCounts:
    """From each match, the worst move of each of its worst habits."""
    book = PuzzleBook(pupil.puzzles)
    book.add(
        Puzzle(file=study.file, seed=study.seed, start=start, due=today)
        for study in reversed(done)
        for seat, play in study.seats
        if pupil.owns(seat)
        for _, start in sorted(play.worst.values())[-_PUZZLES_A_MATCH:]
    )
    days = [puzzle.due for puzzle in book.read()]
    due = sum(day <= today for day in days if day)
    return PuzzleCounts(due, len(days) - due - days.count(None), days.count(None))


class Posed(NamedTuple):
    puzzle: Puzzle
    match: Match
    judgement: Judgement


def next_puzzle(pupil: Pupil, today: date) -> Posed | None:
    """Drops any on the way whose match has gone, or whose move the coach no longer marks."""
    book, files = PuzzleBook(pupil.puzzles), pupil.files()
    for puzzle in book.due(today):
        for match in filter(None, (_read(file) for file in files if file.path.name == puzzle.file)):
            if match.header.seed == puzzle.seed and puzzle.start < match.step:
                for one in review_round(match, match.states[puzzle.start].round).judgements:
                    if one.start == puzzle.start and one.grade:
                        return Posed(puzzle, match.cut_short(one.start), one)
        book.drop(puzzle)
    return None
