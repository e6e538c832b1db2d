import os
from datetime import date, datetime

import pytest

from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.store import summary
from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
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
