import os
from datetime import date, datetime

import pytest

from parlour.core.engine import Finish
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.seating import branch
from parlour.server.folder import ServerFolder
from parlour.store import summary
from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from tests import positions
from tests.command_line import parlour
from tests.sample_logs import example, new_match, play_randomly, write_log


def dated(path, seconds):
    os.utime(path, (seconds, seconds))
    return path


def test_the_latest_unfinished_match_is_found_past_finished_and_bad_ones():
    saves = Saves.of_user()
    dated(write_log(saves.folder / "older.jsonl", new_match()), 1)
    wanted = dated(write_log(saves.folder / "open.jsonl", play_randomly(new_match(), 3)), 2)
    done = dated(write_log(saves.folder / "done.jsonl", example("old-maid")), 3)
    (saves.folder / "bad.jsonl").write_bytes(b"\xff")
    (saves.folder / "folder.jsonl").mkdir()
    assert saves.latest(unfinished=True)[0].path == wanted
    assert saves.latest(unfinished=False)[0].path == done


def test_a_log_is_read_again_only_when_it_has_changed(monkeypatch):
    table = Ledger.start(play_randomly(new_match(), 0), Saves.of_user())
    read, real = [], summary.read_log
    monkeypatch.setattr(summary, "read_log", lambda path: read.append(path) or real(path))
    for _ in range(2):
        assert [found.round for _, found in Saves.of_user().summaries()] == [0]
    table.play(table.match.engine.legal(table.match.state)[0])
    assert [found.round for _, found in Saves.of_user().summaries()] == [1]
    assert len(read) == 2


@pytest.mark.parametrize("junk", [b"", b"[]", b"null", b'{"other": 7}', b"[" * 100_000], ids=len)
def test_damaged_bookkeeping_hides_no_save(junk):
    saves = Saves.of_user()
    Ledger.start(new_match(), saves)
    saves.cache.mkdir(parents=True)
    for path in (saves.cache / "summaries.json", saves.folder / ".elsewhere.json"):
        path.write_bytes(junk)
    assert [found.game for _, found in Saves.of_user().summaries()] == ["rummy"]


def test_a_match_saved_elsewhere_is_listed_until_it_is_gone(tmp_path):
    table = Ledger.start(new_match(), Saves.of_user(), tmp_path / "mine.jsonl")
    assert [file.path for file in Saves.of_user().files()] == [table.path.resolve()]
    table.path.unlink()
    assert Saves.of_user().files() == []


def test_a_name_never_chooses_a_path_and_two_matches_never_share_one():
    saves, header = (
        Saves.of_user(),
        new_header(GAMES["rummy"], [Seat(name="../../etc/x"), Seat(name="C:\\ *?")]),
    )
    paths = {Ledger.start(Match(GAMES["rummy"], header), saves).path for _ in range(3)}
    assert len(paths) == 3
    assert {path.parent for path in paths} == {saves.folder}


@pytest.mark.parametrize(
    ("day", "told"),
    [(25, "today 19:05"), (24, "yesterday"), (21, "Monday"), (3, "3 Dec"), (26, "26 Dec")],
)
def test_when_a_match_was_played(day, told):
    assert (
        summary.when(int(datetime(2026, 12, day, 19, 5).timestamp()) * 10**9, date(2026, 12, 25))
        == told
    )


def test_progress_is_told_only_of_logs_that_had_to_be_read():
    for _ in range(3):
        Ledger.start(new_match(), Saves.of_user())
    told = []
    for _ in range(2):
        assert len(list(Saves.of_user().summaries(lambda *count: told.append(count)))) == 3
    assert told == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("game", ["rummy", "old-maid"])
def test_a_match_in_which_no_person_has_moved_displaces_no_real_one(game):
    saves = Saves.of_user()
    untouched = positions.find(lambda m: positions.my_turn(m) and m.state.phase != "pair", game)
    newest = dated(write_log(saves.folder / "untouched.jsonl", untouched), 2)
    assert saves.latest(unfinished=True).file.path == newest
    real = dated(write_log(saves.folder / "real.jsonl", positions.round_over()), 1)
    assert saves.latest(unfinished=True).file.path == real
    assert saves.latest(unfinished=False).file.path == real


@pytest.mark.parametrize(
    ("game", "preset", "more", "title"),
    [
        ("rummy", "family", {"target": 100}, "Rummy"),
        ("rummy", "quick", {}, "Quick Rummy"),
        ("rummy", "classic", {"rounds": 5}, "Classic Rummy"),
        ("rummy", "five-hundred", {"target": 200}, "500 Rum"),
        ("rummy", "five-hundred", {"jokers": 2}, "Custom 500 Rum"),
        ("rummy", "family", {"jokers": 2}, "Custom Rummy"),
        ("old-maid", "family", {"misplays": "refuse"}, "Old Maid"),
        ("old-maid", "little", {}, "Little Old Maid"),
    ],
)
def test_a_match_is_titled_by_its_preset_whatever_its_length(game, preset, more, title):
    rules = {**GAMES[game].presets[preset].sets(3), **more}
    assert summary.summary_of(new_match(game, 3, **rules)).title == title


def test_a_branch_is_untouched_until_a_person_moves_in_it():
    played = positions.mid_match()
    match = branch(played, played.step, played.header.seats)
    assert summary.summary_of(match).is_untouched
    match.play(positions.simple_move(match))
    assert not summary.summary_of(match).is_untouched


def test_no_two_presets_share_a_title():
    titles = [
        summary.summary_of(new_match(name, 3, **preset.sets(3))).title
        for name, game in GAMES.items()
        for preset in game.presets.values()
    ]
    assert len(set(titles)) == len(titles)


def test_a_match_is_titled_by_the_mix_that_has_its_rules():
    Account().mixes.save(GAMES["rummy"], "Gran's rules", {"jokers": 2})
    write_log(Saves.of_user().folder / "a.jsonl", new_match(jokers=2, target=50))
    assert "Gran's rules" in parlour("list").out


def test_the_family_list_names_whom_each_match_waits_for_and_counts_no_early_finish():
    seats = [Seat(name="Ada", guest="ada"), Seat(name="Ben", guest="ben")]
    folder = ServerFolder().saves().folder
    waiting = play_randomly(Match(GAMES["rummy"], new_header(GAMES["rummy"], seats)), 3)
    write_log(folder / "a.jsonl", waiting)
    ended = positions.round_over(players=2)
    ended.play(Finish())
    ended.header = ended.header.model_copy(update={"seats": seats})
    write_log(folder / "b.jsonl", ended)
    told = parlour("list", "--family").out
    assert told.count("waiting for") == 1
    assert f"waiting for {seats[waiting.state.to_act].name}" in told
    assert "no family records" in parlour("stats", "--family").out
