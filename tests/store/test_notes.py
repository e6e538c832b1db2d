"""The file beside a log."""

import errno
import json

import pytest

from parlour.core.errors import Refusal
from parlour.play.visitor import add_remark
from parlour.store.log.errors import NotSaved
from parlour.store.notes import MOST_BOOKMARKS, REMARKS_KEPT, Notes, TableKind
from parlour.store.saves import Saves


def notes():
    return Notes(Saves.of_user(), "some-match")


def planted(content):
    path = notes().path
    path.parent.mkdir(parents=True)
    path.write_text(content)
    return path


def test_a_match_with_nothing_to_keep_has_no_file():
    kept = notes()
    kept.of("ada")
    kept.save()
    assert not kept.path.parent.exists()
    kept.set_bookmark(3)
    kept.save()
    assert notes().bookmarks == {3: ""}
    kept.remove_bookmark(3)
    kept.save()
    assert not kept.path.exists()


def test_two_copies_keep_each_others_changes_and_keys_from_a_later_release():
    path = planted('{"version": 2, "bookmarks": {"1": "old", "2": "older"}, "later": [1]}')
    first = notes()
    second = notes()
    first.set_bookmark(5, "a fine  meld")
    first.remove_bookmark(1)
    second.set_bookmark(9)
    second.of("ada").note = "sevens"
    first.save()
    second.save()
    assert notes().bookmarks == {2: "older", 5: "a fine meld", 9: ""}
    assert notes().of("ada").note == "sevens"
    assert json.loads(path.read_text())["later"] == [1]


def test_only_the_latest_talk_is_kept_and_what_is_unread_follows_it():
    kept = notes()
    for number in range(1, REMARKS_KEPT + 11):
        add_remark(kept.talk, f"remark {number}")
    kept.of("ada").read_remark = REMARKS_KEPT + 8
    kept.save()
    again = notes()
    assert (len(again.talk), again.talk[0].text) == (REMARKS_KEPT, "remark 11")
    assert [said.number for said in again.unread_by("ada")] == [REMARKS_KEPT + 9, REMARKS_KEPT + 10]


def test_a_comment_is_harmless_text_and_bookmarks_have_limits():
    kept = notes()
    kept.set_bookmark(0, "\x1b[2Jhello")
    assert "\x1b" not in kept.bookmarks[0]
    with pytest.raises(Refusal, match="too long"):
        kept.set_bookmark(1, "x" * 301)
    for step in range(MOST_BOOKMARKS):
        kept.set_bookmark(step)
    with pytest.raises(Refusal, match="at most"):
        kept.set_bookmark(MOST_BOOKMARKS)


@pytest.mark.parametrize(
    "damage",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"kind": "other"}',
        '{"orders": {"0": ["zz"]}}',
        '{"players": {"ada": {"allows_stand_in": "yes"}}}',
        '{"talk": [{"number": 1, "at": 0, "login": "a", "name": "A", "text": "\\u001b[2J"}]}',
        '{"talk": [{"number": 1, "at": NaN, "login": "a", "name": "A", "text": "hi"}]}',
    ],
    ids=lambda damage: damage[:30],
)
def test_a_damaged_file_is_reported_lets_no_stand_in_play_and_is_set_aside(damage):
    path = planted(damage)
    kept = notes()
    assert "damaged" in kept.problem
    assert kept.kind is TableKind.BY_TURNS
    kept.save()
    assert path.with_suffix(".damaged").read_text() == damage
    assert (notes().problem, notes().kind) == (None, TableKind.BY_TURNS)


def test_a_file_from_a_newer_release_is_never_overwritten():
    path = planted('{"version": 3, "kind": "by-post"}')
    kept = notes()
    assert "newer Parlour" in kept.problem
    with pytest.raises(NotSaved, match="newer Parlour"):
        kept.save()
    assert path.read_text() == '{"version": 3, "kind": "by-post"}'


def test_a_full_disk_is_an_error_and_the_change_is_saved_later(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    kept = notes()
    kept.set_bookmark(4)
    with monkeypatch.context() as disk:
        disk.setattr("parlour.store.files.write_all", full)
        with pytest.raises(NotSaved, match="the disk is full"):
            kept.save()
    kept.save()
    assert notes().bookmarks == {4: ""}
