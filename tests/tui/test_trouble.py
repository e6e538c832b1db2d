import errno
import os

import pytest

from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.positions import find, mid_match, my_turn, taking
from tests.tui.driving import playing, running


@pytest.fixture
def match():
    return find(lambda m: my_turn(m, "draw"))


async def test_a_full_disk_plays_nothing_until_a_retry_works(match, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    async with running(playing(match)) as player:
        before = player.app.table.path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await player.press("s")
            await player.sees("the disk is full")
            await player.press("enter", "escape")
            await player.sees("Try again")
            assert (match.state.phase, player.app.table.path.read_bytes()) == ("draw", before)
        await player.press("enter")
        await player.sees("You drew")
        assert player.last_line["do"] == "draw"


async def test_a_deleted_file_is_replaced_by_one_of_the_players_choosing(match, tmp_path):
    async with running(playing(match)) as player:
        player.app.table.path.unlink()
        await player.press("s")
        await player.sees("deleted or moved")
        await player.press(
            "down", "down", "enter", "ctrl+u", *str(tmp_path / "here.jsonl"), "enter"
        )
        assert read_log(tmp_path / "here.jsonl").match.state.phase == "play"


async def test_a_match_that_went_on_elsewhere_is_caught_up_with(match):
    async with running(playing(match)) as player:
        other = Ledger.resume(player.app.table.path, Saves.of_user())
        other.play(other.match.engine.legal(other.match.state)[1])
        theirs = other.path.read_bytes()
        await player.press("s")
        await player.sees("went on elsewhere")
        await player.press("enter")
        await player.sees("from the discard pile")
        assert other.path.read_bytes() == theirs


async def test_a_bots_move_that_is_not_saved_stops_the_table(match):
    match = find(lambda m: m.state.to_act == 1 and m.step > 1)
    table = Ledger.start(match, Saves.of_user())
    table.path.unlink()
    async with running(lambda app: app.play(table)) as player:
        await player.sees("deleted or moved")
        await player.press("down", "enter")
        await player.until(lambda: my_turn(match))
        assert player.match.step == match.step


async def test_a_damaged_match_goes_on_in_a_new_file_and_is_never_changed():
    path = Ledger.start(mid_match(), Saves.of_user()).path
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(damaged := b"".join([*lines[:30], b"oops\n", *lines[31:]]))
    async with running(lambda app: (app.go_home(), app.resume(path))) as player:
        await player.sees("line 31")
        await player.press("enter")
        assert player.app.table.path != path
        assert player.app.table.path.read_bytes().startswith(b"".join(lines[:30]))
    assert path.read_bytes() == damaged


async def test_catching_up_with_a_file_that_now_holds_another_game(match):
    other = Ledger.start(taking(), Saves.of_user()).path
    async with running(playing(match)) as player:
        other.replace(player.app.table.path)
        await player.press("s", "enter")
        await player.sees("Pick one of")
