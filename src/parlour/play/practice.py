"""Puzzles: those that ship with Parlour, in themes, and those made from a player's own mistakes.

A puzzle that ships is an ordinary log that ends with a tempting mistake. Both kinds are therefore
a marked move, and both are judged by the coach as it is today.
"""

import json
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from parlour.core.findings import Judgement
from parlour.core.match import Match
from parlour.core.text import listed
from parlour.games import GAMES
from parlour.play.coaching import can_review, judge_attempt, review_round
from parlour.play.progress import Performance, Pupil, Study, match_in
from parlour.store.folders import bundled
from parlour.store.index import SavedFile
from parlour.store.log.reader import read_log
from parlour.store.puzzles import Puzzle, PuzzleBook

_PUZZLES_A_MATCH = 3


class Topic(NamedTuple):
    """A set of puzzles."""

    id: str
    title: str
    about: str


OWN_MISTAKES = Topic(
    "mistakes",
    "Your own mistakes",
    "Positions from your latest matches in which you missed a clearly better move.",
)


class TopicScore(NamedTuple):
    """How far a player has got with one topic."""

    topic: Topic
    due: int
    later: int
    """Missed today, and so put off until tomorrow."""
    solved: int

    @property
    def total(self) -> int:
        return self.due + self.later + self.solved

    @property
    def in_brief(self) -> str:
        return f"{self.solved} of {self.total} solved" if self.total else "none yet"

    @property
    def why_none_is_due(self) -> str:
        if self.later:
            return "That is all for today. Those that you missed come back tomorrow."
        if self.solved:
            return "You have solved all of these."
        games = listed((game.title for game in GAMES.values() if can_review(game)), "or")
        return (
            "There are none yet. A mistake of yours becomes a puzzle if one move was clearly best. "
            f"Play a few rounds of {games}, and look again."
        )


class Posed(NamedTuple):
    """A puzzle that is ready to be tried."""

    topic: Topic
    puzzle: Puzzle
    match: Match
    """Cut short at the position, so that nothing later can be seen."""
    judgement: Judgement


@cache
def themes() -> list[Topic]:
    """Returns the topics of the puzzles that ship with Parlour. Each has a folder of logs."""
    listing = bundled("replays") / "puzzles" / "themes.json"
    return [Topic(**theme) for theme in json.loads(listing.read_bytes())]


def theme_folder(theme: Topic) -> Path:
    return bundled("replays") / "puzzles" / theme.id


def logs_of(theme: Topic) -> dict[str, Path]:
    """Returns a theme's logs, each by the name under which the puzzle book knows it."""
    paths = sorted(theme_folder(theme).glob("*.jsonl"))
    return {f"{theme.id}/{path.name}": path for path in paths}


def last_decision(match: Match) -> Judgement:
    """Judges the decision with which the log of a bundled puzzle ends."""
    start = match.step - 1
    deciding = match.states[start]
    while match.states[start - 1].phase == deciding.phase:
        start -= 1
    judgement = judge_attempt(match, start)
    assert judgement is not None
    return judgement


def topic_scores(pupil: Pupil, today: date) -> list[TopicScore]:
    """Returns the player's own mistakes first, and then each theme. It reads no log."""
    book = PuzzleBook(pupil.puzzles).read()
    saved = _saved_files(pupil)
    found = [_score(OWN_MISTAKES, [it for it in book if it.file in saved], 0, today)]
    for theme in themes():
        logs = logs_of(theme)
        tried = [puzzle for puzzle in book if puzzle.file in logs]
        found.append(_score(theme, tried, len(logs) - len(tried), today))
    return found


def _score(topic: Topic, puzzles: Sequence[Puzzle], untried: int, today: date) -> TopicScore:
    due = sum(puzzle.is_due(today) for puzzle in puzzles)
    solved = sum(puzzle.is_solved for puzzle in puzzles)
    return TopicScore(topic, due=due + untried, later=len(puzzles) - due - solved, solved=solved)


def puzzles_due(pupil: Pupil, today: date) -> int:
    """Counts the player's own mistakes that are due, and the missed puzzles that have come back."""
    due = PuzzleBook(pupil.puzzles).due(today)
    if not due:
        return 0
    existing = {*_saved_files(pupil), *(name for theme in themes() for name in logs_of(theme))}
    return sum(puzzle.file in existing for puzzle in due)


def _saved_files(pupil: Pupil) -> dict[str, list[SavedFile]]:
    """Returns the logs that exist now, by name. A puzzle whose log has gone is ignored."""
    by_name: dict[str, list[SavedFile]] = {}
    for saves in pupil.folders:
        for file in saves.files():
            by_name.setdefault(file.path.name, []).append(file)
    return by_name


def set_puzzles(pupil: Pupil, studies: Sequence[Study], today: date) -> list[TopicScore]:
    """Adds puzzles from these matches to the book, and returns the score in each topic.

    An unsolved puzzle is dropped if its position no longer has a clear best move and a reason.
    """
    book = PuzzleBook(pupil.puzzles)
    found = []
    clear_starts: dict[str, set[int]] = {}
    for study in reversed(studies):
        own = [player.performance for player in study.players if pupil.owns(player.seat)]
        for performance in own:
            starts = clear_starts.setdefault(study.file, set())
            starts.update(mistake.start for mistake in performance.clear_mistakes)
            for start in _worst_of_each_habit(performance):
                found.append(Puzzle(file=study.file, seed=study.seed, start=start, due=today))
    book.add(found)
    studied = [it for it in book.read() if it.file in clear_starts and not it.is_solved]
    book.drop(puzzle for puzzle in studied if puzzle.start not in clear_starts[puzzle.file])
    return topic_scores(pupil, today)


def _worst_of_each_habit(performance: Performance) -> list[int]:
    """Returns the steps of the worst move of each of the worst few habits, the very worst last."""
    least_first = sorted(performance.clear_mistakes, key=lambda mistake: mistake.loss)
    worst = {mistake.habit: mistake for mistake in least_first}
    ranked = sorted(worst.values(), key=lambda mistake: mistake.loss)
    return [mistake.start for mistake in ranked[-_PUZZLES_A_MATCH:]]


def next_puzzle(pupil: Pupil, topic: Topic, today: date) -> Posed | None:
    """Returns the topic's next puzzle that is due, if there is one."""
    if topic == OWN_MISTAKES:
        return _next_own_mistake(pupil, today)
    tried = {puzzle.file: puzzle for puzzle in PuzzleBook(pupil.puzzles).read()}
    for name, path in logs_of(topic).items():
        if name not in tried or tried[name].is_due(today):
            match = read_log(path).match
            judgement = last_decision(match)
            untried = Puzzle(file=name, seed=match.header.seed, start=judgement.start, due=today)
            position = match.cut_short(judgement.start)
            return Posed(topic, tried.get(name, untried), position, judgement)
    return None


def _next_own_mistake(pupil: Pupil, today: date) -> Posed | None:
    book = PuzzleBook(pupil.puzzles)
    saved = _saved_files(pupil)
    stale = []
    posed = None
    for puzzle in book.due(today):
        if puzzle.file in saved:
            posed = _pose(puzzle, saved[puzzle.file])
            if posed:
                break
            stale.append(puzzle)
    book.drop(stale)
    return posed


def _pose(puzzle: Puzzle, files: Sequence[SavedFile]) -> Posed | None:
    for file in files:
        match = match_in(file)
        if match is None or match.header.seed != puzzle.seed or puzzle.start >= match.step:
            continue
        for move in review_round(match, match.states[puzzle.start].round).judgements:
            if move.start == puzzle.start and move.makes_a_puzzle:
                return Posed(OWN_MISTAKES, puzzle, match.cut_short(move.start), move)
    return None


def record_first_try(pupil: Pupil, puzzle: Puzzle, is_right: bool, today: date) -> None:
    book = PuzzleBook(pupil.puzzles)
    if is_right:
        book.solve(puzzle)
    else:
        book.miss(puzzle, today)
