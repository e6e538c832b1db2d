"""What the coach makes of a player's latest matches: the points lost a move, and their habits.

This is work for the coach's own thread or process. So it comes in short pieces, and each piece
starts from the files alone.
"""

import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pydantic import Field

from parlour.core.engine import Json
from parlour.core.findings import HabitTally, Judgement, added_up, habits_in
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.core.text import person
from parlour.core.validation import Strict
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.coaching import can_review, is_rough, review_round
from parlour.store.index import Index, SavedFile
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.ruleset import Ruleset, ruleset_of
from parlour.store.saves import Saves
from parlour.store.summary import PRACTICE

LATEST = 20
"""How many matches are studied."""
LEVELS_SHOWN = ("easy", "steady", "expert")
"""The bots whose loss is shown beside the player's."""
_LEVELS_REPLAYED = ("easy", "steady")
"""The expert need not play, since it is the judge and loses nothing."""
_ROUNDS_REPLAYED = 6
_SECONDS_A_PIECE = 0.25
_FEWEST_MOVES = 5
_FEWEST_TO_COMPARE = 4


class Pupil(NamedTuple):
    """Whose matches are studied, and where their files are."""

    folders: Sequence[Saves]
    """Their own is first."""
    puzzles: Path
    guest: str | None = None
    """Without one, everyone who has played at this keyboard."""

    @classmethod
    def of(cls, account: Account) -> "Pupil":
        folders = [account.saves]
        if account.presence:
            folders.append(account.presence.venue.saves)
        # Fresh copies have no index loaded, so they are small to send to another process.
        copies = [Saves(saves.folder, saves.cache) for saves in folders]
        return cls(copies, account.folder / "puzzles.json", account.guest)

    def owns(self, seat: Seat) -> bool:
        return seat.bot is None and (self.guest is None or seat.guest in (None, self.guest))

    def files(self) -> list[SavedFile]:
        """Returns their matches that can be reviewed, newest first."""
        found = [
            file
            for saves in self.folders
            for file, summary in saves.summaries()
            if summary.game in GAMES
            and can_review(GAMES[summary.game])
            and any(map(self.owns, summary.seats))
        ]
        return sorted(found, reverse=True)


class RoundLoss(Strict):
    """A player's own moves in one round. Hints, stand-ins and undone moves are left out."""

    moves: int
    loss: float


class ClearMistake(Strict):
    """A marked move that would make a puzzle."""

    habit: str
    loss: float
    start: int


class Performance(Strict):
    """What one player's moves in a match add up to."""

    rounds: list[RoundLoss] = Field(default_factory=list)
    habits: list[HabitTally] = Field(default_factory=list)
    clear_mistakes: list[ClearMistake] = Field(default_factory=list)

    @property
    def moves(self) -> int:
        return sum(played.moves for played in self.rounds)

    @property
    def loss(self) -> float:
        return sum(played.loss for played in self.rounds)

    def with_round(self, moves: Sequence[Judgement]) -> "Performance":
        latest = RoundLoss(moves=len(moves), loss=sum((move.loss for move in moves), 0.0))
        clear = [
            ClearMistake(habit=move.habit.id, loss=move.loss, start=move.start)
            for move in moves
            if move.habit and move.makes_a_puzzle
        ]
        return Performance(
            rounds=[*self.rounds, latest],
            habits=added_up([*self.habits, *habits_in(moves)]),
            clear_mistakes=[*self.clear_mistakes, *clear],
        )


class StudiedSeat(Strict):
    seat: Seat
    performance: Performance = Field(default_factory=Performance)


class Study(Strict):
    """The finished rounds of one log. A log that is damaged, or is only practice, has none."""

    game: str = ""
    file: str = ""
    seed: str = ""
    created: str = ""
    ruleset: Ruleset = Field(default_factory=Ruleset)
    is_rough: bool = False
    rounds: int = 0
    rounds_done: int = 0
    players: list[StudiedSeat] = Field(default_factory=list)
    bots: dict[str, Performance] = Field(default_factory=dict)
    """By level, how each bot played the first of the same deals."""

    @property
    def is_complete(self) -> bool:
        return self.rounds_done == self.rounds


class Studied(NamedTuple):
    """How far the study of a pupil's matches has got."""

    complete: list[Study]
    """Newest first."""
    matches_left: int


class MatchLoss(NamedTuple):
    """The points lost a move in one match."""

    day: str
    own: float
    bots: dict[str, float]


class Progress(NamedTuple):
    matches: list[MatchLoss]
    """Oldest first."""
    habits: list[HabitTally]
    is_rough: bool

    def as_json(self) -> Json:
        return {
            "matches": [match._asdict() for match in self.matches],
            "habits": [tally.as_json() for tally in self.habits],
            "rough": self.is_rough,
        }

    def trend(self) -> str:
        """Compares the later half of the matches with the earlier half, in a sentence."""
        if len(self.matches) < _FEWEST_TO_COMPARE:
            return f"A trend needs {_FEWEST_TO_COMPARE} matches."
        half = len(self.matches) // 2
        losses = [match.own for match in self.matches]
        lately = fmean(losses[-half:])
        before = fmean(losses[-2 * half : -half])
        return (
            f"{lately:.1f} points lost a move in the last {half} matches, "
            f"and {before:.1f} in the {half} before."
        )


def study_more(pupil: Pupil) -> Studied:
    """Does one short piece of the work. Call it again until no matches are left."""
    index = Index(pupil.folders[0].cache / "studies.json", Study)
    files = pupil.files()[:LATEST]
    studies = {file: index.known(file) for file in files}
    unfinished = [file for file, study in studies.items() if not study or not study.is_complete]
    deadline = time.monotonic() + _SECONDS_A_PIECE
    while unfinished:
        file = unfinished[0]
        study = _one_step_further(studies[file], file)
        studies[file] = study
        index.put(file, study)
        if study.is_complete:
            unfinished.remove(file)
        if time.monotonic() >= deadline:
            break
    index.save(files)
    complete = [study for study in studies.values() if study and study.is_complete]
    return Studied(complete, len(unfinished))


def study_all(pupil: Pupil) -> list[Study]:
    """Does all of the work at once, for a command that has nothing else to do."""
    studied = study_more(pupil)
    while studied.matches_left:
        studied = study_more(pupil)
    return studied.complete


@lru_cache(maxsize=1)
def match_in(file: SavedFile) -> Match | None:
    """Returns the match in a log, or None if the log is damaged or has gone."""
    try:
        return read_log(file.path).match
    except BadLog:
        return None


def _one_step_further(study: Study | None, file: SavedFile) -> Study:
    match = match_in(file)
    if match is None or (match.header.origin and match.header.origin.kind in PRACTICE):
        return Study()
    return _begin(match, file) if study is None else _with_next_round(study, match)


def _begin(match: Match, file: SavedFile) -> Study:
    header = match.header
    seats = [Seat(name=seat.name, bot=seat.bot, guest=seat.guest) for seat in header.seats]
    return Study(
        game=header.game,
        file=file.path.name,
        seed=header.seed,
        created=header.created or "",
        ruleset=ruleset_of(match),
        is_rough=is_rough(match),
        rounds=len(match.results),
        players=[StudiedSeat(seat=seat) for seat in seats],
        bots={level: Performance() for level in _LEVELS_REPLAYED},
    )


def _with_next_round(study: Study, match: Match) -> Study:
    number = study.rounds_done + 1
    review = review_round(match, number)
    players = [
        StudiedSeat(seat=player.seat, performance=player.performance.with_round(review.own(seat)))
        for seat, player in enumerate(study.players)
    ]
    bots = study.bots
    if number <= _ROUNDS_REPLAYED:
        bots = {level: bots[level].with_round(_replayed(level, match, number)) for level in bots}
    return study.model_copy(update={"rounds_done": number, "players": players, "bots": bots})


def _replayed(level: str, match: Match, number: int) -> list[Judgement]:
    """Plays the round again with that bot in every seat, and judges its moves."""
    rerun = match.cut_short(match.deals[number - 1])
    bot = match.game.bot(level)
    while rerun.state.to_act is not None:
        rerun.play(bot(rerun.view(rerun.state.to_act)))
    return review_round(rerun, number).judgements


def without_copies(studies: Sequence[Study]) -> list[Study]:
    """Returns the studies oldest first. Of several copies of a match, only the longest is kept."""
    shortest_first = sorted(studies, key=lambda study: study.rounds)
    longest = {(study.seed, study.created): study for study in shortest_first}
    return sorted(longest.values(), key=lambda study: study.created)


def performance_of(pupil: Pupil, name: str, study: Study) -> Performance | None:
    """Returns how the person of that name played in a match, if they were in it."""
    for player in study.players:
        is_named = pupil.guest is not None or person(player.seat.name) == person(name)
        if pupil.owns(player.seat) and is_named:
            return player.performance
    return None


def progress_of(pupil: Pupil, name: str, game: str, done: Sequence[Study]) -> Progress:
    """Adds up one person's matches. A bot's figure is pooled over tables of the same kind."""
    studies = without_copies([study for study in done if study.game == game])
    matches = []
    habits = []
    is_any_rough = False
    for study in studies:
        own = performance_of(pupil, name, study)
        if own is None or own.moves < _FEWEST_MOVES:
            continue
        alike = [other.bots for other in studies if other.ruleset == study.ruleset]
        bots = {
            level: _loss_a_move([played[level] for played in alike if level in played])
            for level in LEVELS_SHOWN
        }
        matches.append(MatchLoss(study.created[:10], _loss_a_move([own]), bots))
        habits += own.habits
        is_any_rough = is_any_rough or study.is_rough
    return Progress(matches, added_up(habits), is_any_rough)


def _loss_a_move(performances: Sequence[Performance]) -> float:
    moves = sum(performance.moves for performance in performances)
    return sum(performance.loss for performance in performances) / max(moves, 1)
