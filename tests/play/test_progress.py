import pickle
from datetime import date, timedelta
from functools import cache

import pytest

from parlour.core.errors import ParlourError
from parlour.core.findings import seat_summary
from parlour.core.header import Origin, Seat
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play import progress
from parlour.play.coaching import review_round
from parlour.play.progress import Pupil, next_puzzle, progress_of, set_puzzles, study_more
from parlour.store.puzzles import PuzzleBook
from parlour.store.saves import Saves
from tests.games.rummy.bots.positions import muddler, play_on
from tests.sample_logs import write_log

TODAY = date(2026, 12, 25)
TOMORROW = TODAY + timedelta(1)


@cache
def played(seed, origin=None):
    seats = [
        Seat(name="Ada", guest="ada"),
        Seat(name="Ben", guest="ben"),
        Seat(name="Otto", bot="steady"),
    ]
    match = new_match(GAMES["rummy"], seats, {"hand_size": 5}, seed, origin and Origin(kind=origin))
    return play_on(match, muddler(seed), 1)


@pytest.fixture
def pupil(tmp_path):
    write_log(tmp_path / "matches" / "one.jsonl", played("one"))
    return Pupil([Saves(tmp_path / "matches", tmp_path / "cache")], tmp_path / "puzzles.json")


def studied(pupil):
    while True:
        done, left = study_more(pickle.loads(pickle.dumps(pupil)))
        if not left:
            return done


def test_the_loss_a_move_is_the_reviews_and_copies_and_practice_do_not_count(pupil, monkeypatch):
    folder = pupil.folders[0].folder
    write_log(folder / "copy.jsonl", played("one"))
    write_log(folder / "branch.jsonl", played("two", "branch"))
    (folder / "damaged.jsonl").write_text("oops")
    monkeypatch.setattr(progress, "_SECONDS_A_PIECE", 0)
    (showing,) = progress_of(pupil, "ADA", "rummy", studied(pupil)).matches
    assert showing.own == pytest.approx(
        seat_summary("Ada", 0, [review_round(played("one"), 1)]).mean_loss
    )
    assert showing.bots["easy"] > showing.bots["expert"] == 0


def test_a_missed_puzzle_returns_on_later_days_until_it_is_solved(pupil):
    done, book = studied(pupil), PuzzleBook(pupil.puzzles)
    count = set_puzzles(pupil, done, TODAY).due
    missed = next_puzzle(pupil, TODAY)
    assert missed.judgement.grade and missed.match.step == missed.judgement.start
    book.miss(missed.puzzle, TODAY)
    while posed := next_puzzle(pupil, TODAY):
        book.solve(posed.puzzle)
    assert set_puzzles(pupil, done, TODAY) == (0, 1, count - 1)
    assert next_puzzle(pupil, TOMORROW).judgement == missed.judgement
    book.solve(next_puzzle(pupil, TOMORROW + timedelta(30)).puzzle)
    assert set_puzzles(pupil, done, TOMORROW) == (0, 0, count)


def test_a_guest_gets_only_their_own_puzzles(pupil):
    ben = pupil._replace(guest="ben")
    assert set_puzzles(ben, studied(ben), TODAY).due
    assert {played("one").states[one.start].to_act for one in PuzzleBook(ben.puzzles).read()} == {1}


def test_a_puzzle_follows_a_renamed_match_and_goes_with_a_deleted_one(pupil):
    folder = pupil.folders[0].folder
    counts = set_puzzles(pupil, studied(pupil), TODAY)
    (folder / "one.jsonl").rename(folder / "best.jsonl")
    assert set_puzzles(pupil, studied(pupil), TODAY) == counts
    assert next_puzzle(pupil, TODAY)
    (folder / "best.jsonl").unlink()
    assert next_puzzle(pupil, TODAY) is None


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
