import pickle
from functools import cache

import pytest

from parlour.core.findings import seat_summary
from parlour.core.header import Origin, Seat
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play import progress
from parlour.play.coaching import review_round
from parlour.play.progress import Pupil, progress_of, study_more
from parlour.store.saves import Saves
from tests.games.rummy.bots.positions import muddler, play_on
from tests.sample_logs import write_log


@cache
def played(seed, origin=None):
    seats = [
        Seat(name="Ada", guest="ada"),
        Seat(name="Ben", guest="ben"),
        Seat(name="Otto", bot="steady"),
    ]
    match = new_match(GAMES["rummy"], seats, {"hand_size": 5}, seed, origin and Origin(kind=origin))
    return play_on(match, muddler(seed), 1)


def pupil_with(folder, match):
    write_log(folder / "matches" / "one.jsonl", match)
    return Pupil([Saves(folder / "matches", folder / "cache")], folder / "puzzles.json")


def studied(pupil):
    """In pieces, each sent as it would be to another process."""
    while True:
        so_far = study_more(pickle.loads(pickle.dumps(pupil)))
        if not so_far.matches_left:
            return so_far.complete


def test_the_loss_a_move_is_the_reviews_and_copies_and_practice_do_not_count(tmp_path, monkeypatch):
    pupil = pupil_with(tmp_path, played("one"))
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
