from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from parlour.core.errors import ParlourError
from parlour.core.voice import Voice
from parlour.play import practice
from parlour.play.coaching import review_round, shown
from parlour.play.practice import (
    OWN_MISTAKES,
    last_decision,
    logs_of,
    next_puzzle,
    puzzles_due,
    record_first_try,
    set_puzzles,
    themes,
    topic_scores,
)
from parlour.play.progress import study_all
from parlour.store.log.reader import read_log
from parlour.store.puzzles import Puzzle, PuzzleBook
from tests.play.test_progress import played, pupil_with

TODAY = date(2026, 12, 25)
YESTERDAY = TODAY - timedelta(1)
TOMORROW = TODAY + timedelta(1)


@pytest.fixture
def pupil(tmp_path):
    return pupil_with(tmp_path, played("one"))


def own_score(pupil, day):
    return set_puzzles(pupil, study_all(pupil), day)[0]


def counts(score):
    return {"due": score.due, "later": score.later, "solved": score.solved}


def test_a_missed_puzzle_returns_on_later_days_until_it_is_solved(pupil):
    total = own_score(pupil, TODAY).due
    missed = next_puzzle(pupil, OWN_MISTAKES, TODAY)
    assert missed.match.step == missed.judgement.start
    record_first_try(pupil, missed.puzzle, False, TODAY)
    while posed := next_puzzle(pupil, OWN_MISTAKES, TODAY):
        record_first_try(pupil, posed.puzzle, True, TODAY)
    assert counts(own_score(pupil, TODAY)) == {"due": 0, "later": 1, "solved": total - 1}
    again = next_puzzle(pupil, OWN_MISTAKES, TOMORROW)
    assert again.judgement == missed.judgement
    record_first_try(pupil, again.puzzle, True, TOMORROW)
    assert counts(own_score(pupil, TOMORROW)) == {"due": 0, "later": 0, "solved": total}


def test_a_clock_that_goes_back_a_day_locks_no_untried_puzzle(pupil):
    score = own_score(pupil, TODAY)
    assert own_score(pupil, YESTERDAY) == score
    assert puzzles_due(pupil, YESTERDAY) == score.due > 0
    assert next_puzzle(pupil, OWN_MISTAKES, YESTERDAY)


def test_only_a_clear_best_move_with_a_reason_makes_a_puzzle(pupil):
    marks = [move for move in review_round(played("one"), 1).judgements if move.grade]
    unclear = [move.start for move in marks if not move.makes_a_puzzle]
    assert unclear
    book = PuzzleBook(pupil.puzzles)
    book.add(Puzzle(file="one.jsonl", seed="one", start=start, due=TODAY) for start in unclear)
    own_score(pupil, TODAY)
    assert book.read()
    for puzzle in book.read():
        (move,) = [move for move in marks if move.start == puzzle.start]
        comparison = shown(move, Voice(played("one").header.names))
        assert comparison.named and comparison.rows[1].cost >= 2.5


def test_a_guest_gets_only_their_own_puzzles(pupil):
    everyones = own_score(pupil, TODAY).due
    found = 0
    for seat, login in enumerate(("ada", "ben")):
        guest = pupil._replace(guest=login, puzzles=pupil.puzzles.with_name(f"{login}.json"))
        found += own_score(guest, TODAY).due
        starts = [puzzle.start for puzzle in PuzzleBook(guest.puzzles).read()]
        assert all(played("one").states[start].to_act == seat for start in starts)
    assert found == everyones > 0


def test_a_puzzle_follows_a_renamed_match(pupil):
    folder = pupil.folders[0].folder
    own_score(pupil, TODAY)
    record_first_try(pupil, next_puzzle(pupil, OWN_MISTAKES, TODAY).puzzle, True, TODAY)
    before = own_score(pupil, TODAY)
    (folder / "one.jsonl").rename(folder / "best.jsonl")
    assert own_score(pupil, TODAY) == before


def test_puzzles_of_deleted_matches_are_neither_counted_nor_read(pupil, monkeypatch):
    own_score(pupil, TODAY)
    gone = (Puzzle(file=f"{n}.jsonl", seed=f"s{n}", start=1, due=TODAY) for n in range(300))
    PuzzleBook(pupil.puzzles).add(gone)
    (pupil.folders[0].folder / "one.jsonl").unlink()
    monkeypatch.setattr(practice, "match_in", None)
    written = pupil.puzzles.stat().st_mtime_ns
    assert puzzles_due(pupil, TODAY) == topic_scores(pupil, TODAY)[0].total == 0
    assert next_puzzle(pupil, OWN_MISTAKES, TODAY) is None
    assert pupil.puzzles.stat().st_mtime_ns == written


def test_two_windows_do_not_lose_each_others_puzzles(tmp_path):
    path = tmp_path / "puzzles.json"
    puzzles = [Puzzle(file="a.jsonl", seed="a", start=n, due=TODAY) for n in range(1, 9)]
    with ThreadPoolExecutor(2) as windows:
        list(windows.map(lambda puzzle: PuzzleBook(path).solve(puzzle), puzzles))
    assert [puzzle.is_solved for puzzle in PuzzleBook(path).read()] == [True] * 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ('{"version": 2}', "another release"),
        ('{"version": 1, "puzzles": [{}]}', "is missing"),
    ],
)
def test_a_book_that_cannot_be_read_is_left_alone(pupil, text, cause):
    pupil.puzzles.write_text(text)
    with pytest.raises(ParlourError, match=cause):
        set_puzzles(pupil, [], TODAY)
    assert pupil.puzzles.read_text() == text


@pytest.mark.parametrize("theme", themes(), ids=[theme.id for theme in themes()])
def test_each_bundled_puzzle_has_a_clear_answer_and_a_reason(theme):
    """If the expert changes its mind about one, find another with `benchmarks.puzzles`."""
    logs = logs_of(theme)
    assert len(logs) == 6
    for name, path in logs.items():
        assert last_decision(read_log(path).match).makes_a_puzzle, name


def test_a_theme_is_worked_through_and_a_miss_comes_back(pupil):
    theme = themes()[0]
    assert puzzles_due(pupil, TODAY) == 0
    missed = next_puzzle(pupil, theme, TODAY)
    record_first_try(pupil, missed.puzzle, False, TODAY)
    while posed := next_puzzle(pupil, theme, TODAY):
        record_first_try(pupil, posed.puzzle, True, TODAY)
    assert counts(topic_scores(pupil, TODAY)[1]) == {"due": 0, "later": 1, "solved": 5}
    assert puzzles_due(pupil, TOMORROW) == 1
    assert next_puzzle(pupil, theme, TOMORROW).judgement == missed.judgement
