import errno
import os
from contextlib import contextmanager, suppress
from itertools import count
from threading import Thread

import pytest

from parlour.core.engine import Deal
from parlour.core.errors import Refusal
from parlour.store.ledger import Ledger
from parlour.store.log import lines, lock
from parlour.store.log.errors import NotSaved, WentOnElsewhere
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.sample_logs import log_bytes, new_match, play_randomly

DISK_CALLS = ("open", "write", "fsync", "ftruncate", "link", "replace", "close")


@pytest.fixture
def table(tmp_path):
    return Ledger.start(play_randomly(new_match(), 5), Saves.of_user(), tmp_path / "match.jsonl")


def move(table):
    table.play(table.match.engine.legal(table.match.state)[0])


def is_on_disk(table):
    reading = read_log(table.path)
    return reading.match.states == table.match.states and not reading.warning


@contextmanager
def failing_disk(first, times=1, code=errno.ENOSPC):
    """Makes `times` calls fail, from the `first` on, and yields those that did.

    A write that fails gets half way.
    """
    failed, calls = [], count()

    def failing(name, real):
        def call(*arguments, **options):
            if not first <= next(calls) < first + times:
                return real(*arguments, **options)
            failed.append(name)
            if name == "write":
                real(arguments[0], arguments[1][: len(arguments[1]) // 2])
            if name == "close":
                real(*arguments)
            raise OSError(code, os.strerror(code))

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in DISK_CALLS:
            patch.setattr(os, name, failing(name, getattr(os, name)))
        yield failed


def test_each_call_of_an_append_fails_in_turn_and_nothing_is_half_done(table):
    seen = []
    for call in count():
        before, step = table.path.read_bytes(), table.match.step
        with failing_disk(call) as failed, suppress(NotSaved):
            move(table)
        if not failed:
            break
        seen += failed
        if failed != ["close"]:
            assert (table.path.read_bytes(), table.match.step) == (before, step)
        move(table)
        assert is_on_disk(table)
    assert seen == ["open", "write", "fsync", "close"]


@pytest.mark.parametrize("call", [1, 2], ids=["write", "sync"])
def test_a_disk_that_also_fails_to_take_the_line_back_ends_in_step_with_the_table(table, call):
    with failing_disk(call, times=99), pytest.raises(NotSaved, match="the disk is full"):
        move(table)
    assert table.match.step == 5
    try:
        move(table)
    except WentOnElsewhere:
        table.catch_up()
    assert table.match.step == 6
    assert is_on_disk(table)


def test_each_call_of_a_new_log_fails_in_turn_and_it_appears_whole_or_not_at_all(tmp_path):
    match, seen = play_randomly(new_match(), 5), []
    for call in count():
        (folder := tmp_path / str(call)).mkdir()
        started = None
        with failing_disk(call) as failed, suppress(NotSaved):
            started = Ledger.start(match, Saves(folder, tmp_path))
        assert [path.read_bytes() for path in folder.iterdir()] == (
            [log_bytes(match)] if started else []
        )
        if not failed:
            break
        seen += failed
    assert seen == [
        "open",
        "write",
        "fsync",
        "close",
        "link",
        *["open", "fsync", "close"] * (os.name != "nt"),
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data + b'{"do',
        lambda data: data[:-1],
        lambda data: data.decode().encode("utf-16"),
    ],
    ids=["torn", "no newline", "UTF-16"],
)
def test_each_call_of_a_mend_fails_in_turn_and_no_action_is_lost(spoil, tmp_path):
    match, saves = play_randomly(new_match(), 5), Saves(tmp_path, tmp_path)
    for call in count(2):  # The first two read the file.
        (path := tmp_path / f"{call}.jsonl").write_bytes(spoil(log_bytes(match)))
        with failing_disk(call) as failed:
            table = Ledger.resume(path, saves)
        assert read_log(path).match.states == match.states
        move(table)
        assert is_on_disk(table)
        if not failed:
            break
    assert call > 5


def test_an_action_is_synced_before_the_table_shows_it(table, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda _: synced.append((read_log(table.path).match.step, table.match.step))
    )
    move(table)
    assert synced == [(6, 5)]


def test_a_write_that_takes_a_few_bytes_at_a_time_is_finished(table, monkeypatch):
    real = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: real(descriptor, data[:3]))
    move(table)
    assert is_on_disk(table)


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.EACCES, "permission"), (errno.EROFS, "read-only")]
)
def test_a_place_that_cannot_be_written_is_named(table, tmp_path, code, cause):
    with failing_disk(0, 99, code):
        with pytest.raises(NotSaved, match=cause):
            move(table)
        with pytest.raises(NotSaved, match=cause):
            table.move_to(tmp_path / "other.jsonl")
    move(table)
    assert is_on_disk(table)


def test_a_deleted_file_is_not_made_again_and_the_match_can_go_on_in_another(table):
    old = table.path
    old.unlink()
    with pytest.raises(NotSaved, match="deleted"):
        move(table)
    table.move_to()
    move(table)
    assert is_on_disk(table)
    assert not old.exists()


def test_a_file_replaced_by_another_of_the_same_size_is_not_written_to(table, tmp_path):
    other = table.path.read_bytes().replace(b"Ada", b"Eve")
    move(table)
    other += table.path.read_bytes()[len(other) :]
    (tmp_path / "new").write_bytes(other)
    os.replace(tmp_path / "new", table.path)
    with pytest.raises(WentOnElsewhere):
        move(table)
    assert table.path.read_bytes() == other


def test_a_file_replaced_by_its_own_copy_is_still_ours(table, tmp_path):
    move(table)
    (tmp_path / "copy").write_bytes(table.path.read_bytes())
    os.replace(tmp_path / "copy", table.path)
    move(table)
    assert is_on_disk(table)


def test_a_second_table_takes_over_and_the_first_catches_up(table):
    second = Ledger.resume(table.path, Saves.of_user())
    move(second)
    with pytest.raises(WentOnElsewhere):
        move(table)
    assert is_on_disk(second)
    table.catch_up()
    move(table)
    assert table.match.step == 7
    assert is_on_disk(table)


def test_racing_tables_never_interleave_or_lose_a_move(table):
    saved = []

    def race(racer):
        for _ in range(40):
            try:
                move(racer)
                saved.append(racer.match.step)
            except WentOnElsewhere:
                racer.catch_up()
            except NotSaved:
                pass

    racers = [
        Thread(target=race, args=(Ledger.resume(table.path, Saves.of_user()),)) for _ in range(3)
    ]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert len(saved) >= 20
    assert sorted(saved) == list(range(6, read_log(table.path).match.step + 1))


def test_a_process_frozen_with_the_lock_stops_neither_readers_nor_a_move_to_another_file(
    table, monkeypatch
):
    monkeypatch.setattr(lock, "PATIENCE", 0.02)
    with lock.locked(table.path):
        assert is_on_disk(Ledger.resume(table.path, Saves.of_user()))
        with pytest.raises(NotSaved, match="frozen"):
            move(table)
        table.move_to()
        move(table)
    assert is_on_disk(table)


@pytest.mark.parametrize("limit", ["MAX_ACTIONS", "MAX_BYTES"])
def test_a_log_is_never_written_past_a_limit(table, monkeypatch, limit):
    monkeypatch.setattr(
        lines, limit, {"MAX_ACTIONS": 5, "MAX_BYTES": table.path.stat().st_size + 9}[limit]
    )
    with pytest.raises(NotSaved, match="limit"):
        move(table)
    assert is_on_disk(table)


def test_a_refusal_writes_nothing_and_a_new_log_overwrites_nothing(table):
    before = table.path.read_bytes()
    with pytest.raises(Refusal):
        table.play(Deal())
    with pytest.raises(NotSaved, match="never overwrites"):
        Ledger.start(new_match(), Saves.of_user(), table.path)
    assert table.path.read_bytes() == before
