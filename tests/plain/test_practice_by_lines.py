"""Puzzles in line mode."""

from datetime import date

from parlour.core.cards import code
from parlour.play.account import Account
from parlour.play.practice import next_puzzle, themes, topic_scores
from parlour.play.progress import Pupil
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.play.test_progress import played
from tests.sample_logs import write_log


def test_a_puzzle_is_solved_and_the_next_is_given_up():
    pupil = Pupil.of(Account())
    (best,) = next_puzzle(pupil, themes()[0], date.today()).judgement.best
    typed = ["puzzles", "throw", "nonsense", "hand", f"discard {code(best.card)}", "", "answer"]
    told = parlour("--plain", typed=[*typed, "back", "back"]).out
    assert "Yes! That is the best move." in told
    assert told.count("rather than") == 2
    assert "What to throw, 1 of 6 solved" in told
    assert topic_scores(pupil, date.today())[1].later == 1


def test_a_players_own_puzzle_says_what_they_played():
    write_log(Saves.of_user().folder / "one.jsonl", played("one"))
    told = parlour("--plain", typed=["puzzles", "mistakes", "answer"]).out
    assert " chose to " in told
    assert "(played)" in told
