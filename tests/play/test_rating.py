import json
import pickle
from functools import cache
from random import Random

import pytest

from parlour.core.engine import Deal
from parlour.core.header import Origin, Seat
from parlour.core.manifest import LEVELS
from parlour.core.match import Remark, new_match
from parlour.games import GAMES
from parlour.play import rating_study
from parlour.play.coaching import review_round
from parlour.play.progress import Pupil
from parlour.play.rating import WINDOW, RatedRound, estimate_of, rating_of, scale_for
from parlour.play.rating_study import latest_rating, rate_more
from parlour.store.ruleset import ruleset_of
from parlour.store.saves import Saves
from tests.sample_logs import write_log

RUMMY = GAMES["rummy"]
SCALE = {"2": [4.0, 3.0, 2.0, 1.0, 0.0], "4": [8.0, 6.0, 4.0, 2.0, 0.0]}


def rounds(loss, count, spread=0.0, players=2, day="2026-12-01", seed=0):
    """Rounds of twenty moves, which lose about so much a move."""
    chance = Random(seed)
    losses = [max(chance.gauss(loss, spread), 0) for _ in range(count)]
    return [RatedRound(day, players, 20, 20 * each) for each in losses]


@pytest.mark.parametrize(
    ("loss", "words", "opponent"),
    [
        (9.0, "on the way to easy", "easy"),
        (4.0, "level with easy", "casual"),
        (2.1, "level with steady", "sharp"),
        (1.5, "between steady and sharp", "sharp"),
        (0.5, "between sharp and expert", "expert"),
        (0.0, "level with expert", "expert"),
    ],
)
def test_a_loss_becomes_a_place_and_an_opponent_to_try(loss, words, opponent):
    rating = rating_of(rounds(loss, 20), SCALE)
    assert (rating.headline, rating.now.next_opponent) == (words, opponent)


def test_each_round_is_judged_by_the_bots_at_its_own_size_of_table():
    played = rounds(2.0, 10) + rounds(4.0, 10, players=4)
    assert estimate_of(played, SCALE).place == pytest.approx(2)


def test_it_is_too_early_to_tell_from_few_rounds_or_from_erratic_ones():
    for played in ([], rounds(2.0, 9), rounds(3.0, 12, spread=4)):
        rating = rating_of(played, SCALE)
        assert rating.now is None
        assert rating.as_json()["place"] is None
        assert rating.sentences()[0] == "Too early to tell."
    assert rating_of(rounds(3.0, 40, spread=4), SCALE).now


def test_the_range_from_chance_holds_the_true_place_at_least_nineteen_times_in_twenty():
    estimates = [estimate_of(rounds(2.5, 15, 0.9, seed=seed), SCALE) for seed in range(400)]
    right = [one for one in estimates if abs(one.place - 1.5) <= one.chance_width / 2]
    assert 380 <= len(right) < 400


def test_no_number_of_rounds_removes_the_allowance_for_style():
    estimate = estimate_of(rounds(2.0, 5000), SCALE)
    assert estimate.low < 1.25 and estimate.high > 2.75
    assert estimate.doubt == "give or take 0.8 of a level"


def test_the_place_follows_a_player_who_improves_and_says_so_only_when_that_is_clear():
    before = rounds(3.0, WINDOW + 10, spread=0.8)
    rating = rating_of(before + rounds(1.0, WINDOW, 0.4, day="2026-12-20"), SCALE)
    assert rating.headline == "level with sharp"
    assert rating.trend() == "It has risen since 2026-12-01, when it was level with casual."
    assert "no clear change" in rating_of(before * 2, SCALE).trend()
    assert rating_of(before[:30], SCALE).trend() == ""


def test_every_preset_has_a_scale_for_every_table_with_the_levels_in_order():
    for preset in RUMMY.presets:
        for players in RUMMY.players:
            losses = scale_for("rummy", preset)[str(players)]
            assert len(losses) == len(LEVELS)
            assert losses == sorted(set(losses), reverse=True)
    assert scale_for("rummy", None) is None
    assert scale_for("go-fish", "little") is None


@cache
def played(level, count, by=None, origin=None, jokers=0):
    """So many rounds in which Ada plays as that level does."""
    seats = [Seat(name="Ada", guest="ada"), Seat(name="Otto", bot="steady")]
    rules = {"target": 5000, "jokers": jokers}
    match = new_match(RUMMY, seats, rules, f"{level} {by} {origin}", origin and Origin(kind=origin))
    while len(match.results) < count:
        seat = match.state.to_act
        if seat is None:
            match.play(Deal())
        else:
            action = RUMMY.bot("steady" if seat else level)(match.view(seat))
            match.play(action, Remark(by=None if seat else by))
    return match


@pytest.fixture
def pupil(tmp_path):
    return Pupil([Saves(tmp_path / "matches", tmp_path / "cache")], tmp_path / "puzzles.json")


def rated(pupil, *matches, name="Ada"):
    for number, match in enumerate(matches):
        write_log(pupil.folders[0].folder / f"{number}.jsonl", match)
    return latest_rating(pupil, name, ruleset_of(matches[0]))


def test_someone_who_plays_as_steady_does_is_placed_there(pupil):
    """This fails if the coach's figures change and the scale is not measured again."""
    rating = rated(pupil, played("steady", 40))
    assert abs(rating.now.place - LEVELS.index("steady")) < 0.75
    assert json.loads(json.dumps(rating.as_json()))["rounds"] == 40


def test_only_the_persons_own_moves_in_real_rounds_at_that_preset_count(pupil):
    match = played("easy", 2)
    left_out = [
        match,
        played("easy", 1, by="hint"),
        played("easy", 1, by="steady"),
        played("easy", 1, origin="branch"),
        played("casual", 1, jokers=1),
    ]
    assert rated(pupil, match, *left_out, name="ADA").rounds == 2
    assert rated(pupil, match, name="Ben").rounds == 0
    assert rated(pupil._replace(guest="ben"), match).rounds == 0


def test_a_round_under_way_does_not_count_and_a_mix_has_no_rating(pupil):
    match = played("easy", 2)
    assert rated(pupil, match.cut_short(match.step - 1)).rounds == 1
    assert rated(pupil, played("casual", 1, jokers=1)) is None


def test_the_work_comes_in_pieces_is_kept_and_agrees_with_the_review(pupil, monkeypatch):
    match = played("steady", 40)
    match = match.cut_short(match.deals[10] - 1)
    write_log(pupil.folders[0].folder / "one.jsonl", match)
    monkeypatch.setattr(rating_study, "_SECONDS_A_PIECE", 0)
    monkeypatch.setattr("parlour.play.rating._ALWAYS_ENOUGH", 10)
    pieces = [
        rate_more(pickle.loads(pickle.dumps(pupil)), "Ada", ruleset_of(match)) for _ in range(10)
    ]
    assert [piece.rounds_left for piece in pieces] == list(range(9, -1, -1))
    assert pieces[-2].rating is None
    moves = [move for number in range(1, 11) for move in review_round(match, number).own(0)]
    assert max(move.loss for move in moves) > 12
    capped = [min(move.loss, 12) for move in moves]
    assert pieces[-1].rating.now.loss == pytest.approx(sum(capped) / len(capped))
    monkeypatch.delattr(rating_study, "own_moves")
    assert latest_rating(pupil, "Ada", ruleset_of(match)) == pieces[-1].rating
