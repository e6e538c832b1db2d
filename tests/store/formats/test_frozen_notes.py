"""These samples stand for the notes on people's disks. Never edit or regenerate them."""

import shutil
from pathlib import Path

from parlour.core.cards import code
from parlour.store.log.reader import read_log
from parlour.store.notes import Notes, PlayerNotes, TableKind
from parlour.store.saves import Saves

HERE = Path(__file__).parent


def opened(sample):
    """Puts the sample where release 1.1 kept the notes of the frozen log, and reads it."""
    saves = Saves.of_user()
    path = saves.folder / ".notes" / "9f9f5111f7b27a781f1f1ddd.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    if sample:
        shutil.copy(HERE / sample, path)
    return Notes(saves, read_log(HERE / "version-1-rummy.jsonl").match)


def test_the_notes_of_release_1_1_open_as_a_table_for_tonight_and_survive_a_save():
    first = opened("version-1-notes.json")
    first.set_bookmark(2)
    first.save()
    for notes in (first, opened(None)):
        assert (notes.problem, notes.kind) == (None, TableKind.TONIGHT)
        assert (notes.has_looked, notes.left_by) == (True, {"cy"})
        assert list(map(code, notes.orders[0])) == ["Kd", "2c", "Th"]


def test_version_2_notes_open_whole():
    notes = opened("version-2-notes.json")
    assert (notes.problem, notes.kind, notes.left_by) == (None, TableKind.BY_TURNS, {"cy"})
    assert notes.of("ada") == PlayerNotes(
        note="Ben wants sevens",
        seen_step=12,
        read_remark=1,
        allows_stand_in=True,
        wants_to_finish=True,
        notified_turn=9,
    )
    assert notes.of("ben") == PlayerNotes(invited_by="Ada", missed_the_end=True)
    assert list(map(str, notes.talk)) == [
        "Ada: Your move, Zoë",
        "Cy gave up their seat, so a stand-in plays it.",
    ]
    assert notes.bookmarks == {7: "The turning point", 11: ""}
    assert list(map(code, notes.orders[0])) == ["Kd", "2c"]
