"""Guests meeting, playing, dropping out and coming back."""

import asyncio
import errno
import re
import threading
from hashlib import sha256

import pytest

from parlour.play import new_tables
from parlour.play.shared_table import SharedTable
from parlour.store.log.reader import read_log
from parlour.store.log.writer import LogFile
from tests.server.hosting import QUICK_FINGERS, dealt, until
from tests.server.playing import play_on, play_one_move, played_by_bots, round_is_over, turn_of


def hand_rows(client):
    return [row for row in client.rows[12:19] if re.search("[♣♦♥♠]", row)]


@pytest.mark.parametrize(
    ("game", "choices"),
    [("rummy", ["down"] * 3 + ["enter", "1", "enter"]), ("old-maid", ["right"])],
)
async def test_two_guests_meet_in_the_lobby_and_play_a_match_that_they_can_check(
    host, game, choices, monkeypatch
):
    monkeypatch.setattr("parlour.play.gathering.new_seed", lambda: "5eed" * 8)
    await host.open()
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.sees("Welcome, Ada", "Ben")
    ada.press("enter", *choices, "enter")
    await ben.sees("Sit down", "with Ada", "Ada (seated)")
    ben.press("enter")
    await ben.sees("Ben (you)", "when Ada says")
    assert not re.search("[0-9a-f]{32}", ben.text)
    ben.press("f")
    await ben.sees("SHA-256")
    promised = "".join(re.findall("[0-9a-f]{32}", ben.text))
    ben.press("enter", "enter")
    await ben.sees("Ada chooses the bots and starts the match.")
    ada.press("enter")
    if game == "old-maid":
        await ada.sees("A seat is still free.")
        ada.press("down", "enter")
    await ada.sees("Scores")
    await ben.sees("Scores")
    [table] = host.venue.tables
    await play_on(host, table, [ada, ben])

    await ben.sees("Wins tonight", "Rematch")
    await ben.choose("fair")
    await ben.sees("sha256sum")
    assert sha256(re.search(r"(\w+) . sha256sum", ben.text)[1].encode()).hexdigest() == promised
    ben.press("enter")
    saved = read_log(table.path).match
    assert (saved.game.name, saved.is_over, saved.step) == (game, True, table.match.step)
    assert [seat.guest for seat in saved.header.seats[:2]] == ["ada", "ben"]
    ada.press("right", "enter")
    await ada.sees("Ada (you)")
    await ben.sees("Join Ada")
    ben.press("right", "enter")
    await ada.sees("Seat 2   Ben")


async def test_each_table_gets_a_seed_of_its_own_and_the_bots_that_were_chosen(host):
    await host.open()
    ada = await host.log_in("Ada")
    ada.press("enter", "down", "right", "enter", "up", "left", "down", "enter", "down", "enter")
    await ada.sees("Scores")
    await ada.choose("another day")
    ada.press("down", "enter", "enter", "enter", "down", "enter")
    await until(lambda: len(host.venue.tables) == 2)
    second, first = (table.match.header for table in host.venue.tables)
    assert [seat.bot for seat in first.seats] == [None, "steady", "expert"]
    assert first.seed != second.seed and len(first.seed) == 32


async def test_a_table_that_is_filling_passes_to_the_next_guest_and_goes_with_the_last(host):
    await host.open()
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    ada.press("enter", "enter")
    await ben.sees("Sit down")
    ben.press("enter")
    await ben.sees("when Ada says")
    ada.drop()
    await ben.sees("now, with 1 steady bot")
    ben.press("esc")
    await ben.sees("Welcome, Ben")
    assert not host.venue.gatherings and not host.venue.tables


async def test_a_dropped_guest_is_away_and_returns_to_the_same_hand(host):
    await host.open(turn_of("Ben"))
    ada, ben = await host.at_table("Ada"), await host.at_table("Ben")
    await ada.no_longer_sees("away")
    held = hand_rows(ben)
    ben.drop()
    await ada.sees("Ben is away.")
    ben = await host.log_in("bEN")
    await ben.sees("Scores")
    assert hand_rows(ben) == held != []
    await ada.no_longer_sees("away")
    ben.press("s")
    await ada.sees("Ben drew a card")


async def test_logging_in_again_replaces_a_stale_connection(host):
    await host.open(turn_of("Ben"))
    ada, stale = await host.at_table("Ada"), await host.at_table("Ben")
    await ada.no_longer_sees("away")
    seen = len(ada.received)
    ben = await host.log_in("Ben")
    assert "logged in somewhere else" in await stale.last_words()
    ben.press("s")
    await ada.sees("Ben drew a card")
    assert "away" not in ada.received[seen:]


async def test_a_bot_stands_in_when_asked_and_until_the_guest_returns(host):
    await host.open(turn_of("Ben"))
    [table], ada = host.venue.tables, await host.at_table("Ada")
    first = table.match.step + 1
    await ada.sees("Ben is away.")
    ada.press("enter")
    await ada.sees("Wait", "Let a bot stand in for Ben", "Leave it for another day")
    ada.press("down", "enter")
    await ada.sees("Ben's stand-in discarded")
    assert read_log(table.path).match.remark(first).by == "steady"
    ben = await host.at_table("Ben")
    await until(lambda: not table.stand_ins)
    await play_on(host, table, [ada], stop=lambda: table.match.state.to_act == 1)
    await play_one_move(host, table, ben)
    assert table.match.remark(table.match.step).by is None


async def test_nothing_is_played_while_only_a_watcher_is_there(host):
    host.invite("Ada", 'pace = "slow"')
    await host.open(turn_of("Bot1", "Ada", "bot:steady"))
    cy, ada = await host.log_in("Cy"), await host.at_table("Ada")
    await cy.sees("Watch")
    cy.press("enter")
    await cy.sees("Scores", "watching")
    ada.drop()
    await cy.sees("The players have all left")
    await until(lambda: not any(task.get_name() == "A table" for task in asyncio.all_tasks()))
    cy.press("s")
    await cy.sees("You are watching")


async def test_the_next_round_waits_for_everyone_present_and_for_nobody_else(host):
    await host.open(
        played_by_bots(dealt("old-maid", ["Ada", "Ben", "Cy", "Di"], rounds=2), round_is_over)
    )
    [table] = host.venue.tables
    ada, ben, cy = [await host.at_table(name) for name in ("Ada", "Ben", "Cy")]
    ada.press("enter")
    await ada.sees("Waiting for Ben and Cy")
    ben.press("enter")
    await ada.sees("Waiting for Cy")
    assert table.match.state.round == 1
    cy.drop()
    await ben.sees("round 2")


async def test_the_bell_rings_only_for_the_guest_who_asked_and_on_their_turn(host):
    host.invite("Ben", 'pace = "instant"\nbell = true')
    await host.open(turn_of("Ada"))
    [table], ada, ben = host.venue.tables, await host.at_table("Ada"), await host.at_table("Ben")
    await play_one_move(host, table, ada)
    await ben.sees("Ada ")
    assert ben.bells == 0
    await play_on(host, table, [ada], stop=lambda: table.match.state.to_act == 1)
    await play_on(host, table, [ben], stop=lambda: table.match.state.to_act == 0)
    await ada.sees("Ben discarded")
    assert (ada.bells, ben.bells) == (0, 1)


async def test_automatic_pairing_is_for_the_guest_who_chose_it(host):
    host.invite("Ada", 'pace = "instant"\nauto_pair = true')
    await host.open(dealt("old-maid", ["Ada", "Ben"]))
    [table], _, ben = host.venue.tables, await host.at_table("Ada"), await host.at_table("Ben")
    await play_on(host, table, [ben], stop=lambda: table.match.state.phase == "take")
    assert table.automatic_phases == {0: ("pair",), 1: ()}
    assert {event.seat for event in table.match.events[1:]} == {0, 1}


async def test_a_guest_replays_and_reviews_their_own_finished_matches_only(host):
    theirs = played_by_bots(
        dealt("rummy", ["Ada", "bot:easy"], target=1, hand_size=4), round_is_over
    )
    others = played_by_bots(dealt("old-maid", ["Ben", "Cy"]), round_is_over)
    await host.open(theirs, others, dealt("old-maid", ["Ada", "Cy"]))
    ada = await host.log_in("Ada")
    await ada.choose("saved")
    await ada.sees("2 matches", "Bot1 wins")
    assert "Ben" not in ada.text
    ada.press("down", "f")
    await ada.sees(theirs.header.seed, "sha256sum")
    ada.press("enter", "enter", "right")
    await ada.sees("all hands", f"1/{theirs.step}")
    ada.press("r")
    await ada.sees("lost in each round")


async def test_giving_up_a_seat_makes_room_lasts_over_a_restart_and_at_last_deletes_the_match(host):
    await host.open(turn_of("Ada"), limits=QUICK_FINGERS._replace(tables_a_guest=1))
    ada = await host.log_in("Ada")
    ada.press("down", "enter")
    await ada.sees("You have 1 unfinished match, which is the limit.")
    ada.press("up", "enter")
    await ada.choose("give up")
    ada.press("down", "enter", "enter")
    await ada.sees("Players")
    await until(lambda: list(host.folder.matches.glob(".notes/*.json")))
    await host.close()

    await host.open()
    ben = await host.at_table("Ben")
    await ben.sees("Ada's stand-in discarded")
    await ben.choose("give up")
    await ben.sees("the match is deleted")
    ben.press("down", "enter")
    await until(lambda: not list(host.folder.matches.glob("*.jsonl")))


async def test_a_move_that_cannot_be_saved_is_not_shown_until_it_is(host, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("parlour.play.table._RETRY_SECONDS", 0.01)
    await host.open(turn_of("Ada"))
    [table], ada = host.venue.tables, await host.at_table("Ada")
    step = table.match.step
    with monkeypatch.context() as disk:
        disk.setattr("parlour.store.log.writer.write_all", full)
        ada.press("s")
        await ada.sees("not saved", "could not save the last move")
        assert table.match.step == step
    await ada.sees("You drew")
    assert read_log(table.path).match.step == step + 1
    assert "the disk is full" in caplog.text


@pytest.mark.parametrize("mishap", ["deleted", "played on elsewhere"])
async def test_a_table_outlives_a_mishap_to_its_log(host, monkeypatch, mishap):
    monkeypatch.setattr("parlour.play.table._RETRY_SECONDS", 0.01)
    await host.open(turn_of("Ada"))
    [table], ada = host.venue.tables, await host.at_table("Ada")
    if mishap == "deleted":
        table.path.unlink()
    else:
        LogFile.open(table.path)[0].append({"do": "draw", "seat": 0, "from": "discard"})
    ada.press("s")
    await ada.sees("You drew" if mishap == "deleted" else "You took")
    assert read_log(table.path).match.state == table.match.state
    assert host.folder.path.name + "/" not in ada.received


async def test_a_stalled_disk_holds_up_only_its_own_table(host, monkeypatch):
    await host.open(turn_of("Ada", "Ada", "Di"), turn_of("Ben", "Ben", "Di"))
    ada, ben = await host.at_table("Ada"), await host.at_table("Ben")
    stalled, freed, append = threading.Event(), threading.Event(), LogFile.append

    def slow_for_ada(log, line):
        if "ada" in log.path.name:
            stalled.set()
            assert freed.wait(60)
        append(log, line)

    monkeypatch.setattr(LogFile, "append", slow_for_ada)
    ada.press("s")
    await until(stalled.is_set)
    ben.press("s")
    await ben.sees("You drew")
    assert "You drew" not in ada.text
    freed.set()
    await ada.sees("You drew")


async def test_a_bot_that_fails_is_reported_and_tried_again_on_return(host, monkeypatch, caplog):
    await host.open(turn_of("Bot1", "Ada", "bot:steady"))
    with monkeypatch.context() as broken:
        broken.setattr(SharedTable, "think", lambda *_: 1 / 0)
        ada = await host.at_table("Ada")
        await ada.sees("The bots stopped on a fault.")
    await ada.choose("another day")
    ada.press("enter")
    await ada.sees("Bot1 discarded")
    await until(lambda: "ZeroDivisionError" in caplog.text)


async def test_a_damaged_log_is_reported_and_left_alone(host, caplog):
    path = host.save(turn_of("Ada"))
    damaged = path.read_bytes() + b'{"do":"juggle"}\n'
    path.write_bytes(damaged)
    await host.open(dealt("old-maid", ["Ada", "Ben"]))
    assert [table.match.game.name for table in host.venue.tables] == ["old-maid"]
    assert f"Not resumed: {path}" in caplog.text and path.read_bytes() == damaged


async def test_the_invited_sit_where_their_seats_were_kept_in_whatever_order_they_come(host):
    await host.open(
        played_by_bots(dealt("old-maid", ["Ada", "Ben", "Cy"], rounds=2), round_is_over)
    )
    ada, _, _ = [await host.at_table(name) for name in ("Ada", "Ben", "Cy")]
    venue = host.venue
    new_tables.open_rematch(venue, venue.visitors["ada"], venue.tables[0])
    await ada.sees("Seat 3   kept for Cy")
    for login in ("cy", "ben"):
        new_tables.answer_gathering(venue, venue.visitors[login], agreed=True)
    await ada.sees("Seat 2   Ben", "Seat 3   Cy")
