"""`ssh … status` and `ssh … log`."""

import os

import pytest

from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.server.hosting import dealt
from tests.server.playing import played_by_bots, round_is_over, turn_of

UNDER_BOTH_COMMANDS = True


def finished(*players, seed="holly-and-ivy"):
    return played_by_bots(dealt("rummy", players, seed, hand_size=4, rounds=1), round_is_over)


async def test_status_lists_unfinished_matches_and_leaves_the_other_connection_open(host):
    others = [turn_of("Ben", "Ben", "Cy"), finished("Ada", "Ben")]
    await host.open(turn_of("Ada"), turn_of("Cy", "Ada", "Cy"), *others)
    playing = await host.at_table("Ada")
    ran = await host.run("Ada", "status")
    mine, theirs = ran.stdout.splitlines()
    assert ran.exit_status == 0
    assert mine.startswith("Rummy with Ben: your turn")
    assert theirs.startswith("Rummy with Cy: Cy's turn") and "your turn" not in theirs
    playing.press("?")
    await playing.sees("Help")


async def test_with_no_matches_the_output_is_empty_and_the_commands_succeed(host):
    host.invite("Ada")
    await host.open()
    for command in ("status", "log"):
        ran = await host.run("Ada", command)
        assert ran.exit_status == 0 and ran.stdout == "" and "You have no" in ran.stderr


async def test_a_guests_own_match_is_in_their_status(host):
    host.invite("Ada")
    seats = [Seat(name="Ada"), Seat(name="Otto", bot="steady")]
    match = Match(GAMES["rummy"], new_header(GAMES["rummy"], seats, {}, "own"))
    match.play(Deal())
    home = host.folder.home_of("ada")
    Saves(home / "matches", home).create(match)
    await host.open()
    assert "Rummy with Otto: your turn" in (await host.run("Ada", "status")).stdout


@pytest.mark.parametrize("terminal", [{}, {"term_type": "xterm"}], ids=["pipe", "terminal"])
async def test_log_lists_the_newest_first_and_prints_one_that_opens(host, tmp_path, terminal):
    host.invite("Ada")
    older = host.save(finished("Ada", "Ben"))
    os.utime(older, (1e9, 1e9))
    await host.open(finished("Ada", "Cy"), finished("Ben", "Cy"), turn_of("Ada"))
    first, second = (await host.run("Ada", "log")).stdout.splitlines()
    assert first.startswith("1. ") and "Cy" in first
    assert second.startswith("2. ") and "Ben" in second

    ran = await host.run("Ada", "log 2", encoding=None, **terminal)
    assert ran.stdout.splitlines() == older.read_bytes().splitlines()
    (tmp_path / "copy.jsonl").write_bytes(ran.stdout)
    assert parlour("verify", tmp_path / "copy.jsonl").code == 0


async def test_a_log_larger_than_the_limit_on_unread_output_arrives_whole(host):
    host.invite("Ada")
    path = host.save(finished("Ada", "Ben"))
    lines = path.read_text("utf-8").splitlines()
    path.write_text("".join(f"{line}{' ' * 60_000}\n" for line in lines), "utf-8")
    assert path.stat().st_size > 2 << 20
    await host.open()
    assert (await host.run("Ada", "log 1")).stdout == path.read_text("utf-8")


async def test_any_other_log_or_command_is_refused(host):
    host.invite("Ada")
    await host.open(finished("Ada", "Ben"), finished("Ben", "Cy"), turn_of("Ada"))
    for command in ("log 0", "log 2", "log -1", "log ../guests.json", "log 1 2", "status; ls"):
        ran = await host.run("Ada", command)
        assert ran.exit_status == 1 and ran.stdout == "" and ran.stderr


async def test_a_finished_log_that_has_been_cut_back_is_not_given_out(host):
    host.invite("Ada")
    path = host.save(finished("Ada", "Ben"))
    await host.open()
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    ran = await host.run("Ada", "log 1")
    assert ran.stdout == "" and "not over" in ran.stderr
