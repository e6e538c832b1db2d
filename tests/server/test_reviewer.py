"""Guests' reviews run in another process, and no failure of it ends a connection."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from parlour.core.errors import Refusal
from parlour.server.reviewer import run_in_reviewer
from tests.server.hosting import dealt
from tests.server.playing import played_by_bots, round_is_over
from tests.server.processes import hosting_in_a_terminal


def finished_match():
    return played_by_bots(dealt("rummy", ["Ada", "Ben"], hand_size=4, rounds=1), round_is_over)


async def asking_for_a_review(host):
    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    await ada.choose("saved")
    await ada.sees("1 match")
    ada.press("r")
    await ada.sees("replay")
    ada.press("r")
    return ada


@pytest.fixture
def broken_reviewer(monkeypatch):
    def fail(*_):
        raise ValueError("bad value(s) in fds_to_keep")

    monkeypatch.setattr(ProcessPoolExecutor, "submit", fail)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_a_guest_gets_a_review_from_a_real_parlour_host(host):
    host.save(finished_match())
    async with hosting_in_a_terminal(host):
        ada = await asking_for_a_review(host)
        await ada.sees("Review")


async def test_a_reviewer_that_cannot_start_is_reported_and_the_guest_stays(host, broken_reviewer):
    await host.open(finished_match())
    ada = await asking_for_a_review(host)
    await ada.sees("could not work that out")
    ada.press("quit")
    assert "Goodbye" in await ada.last_words()


@pytest.mark.parametrize("entry", ["puzzles", "records"])
async def test_a_broken_reviewer_leaves_puzzles_and_records_open(host, broken_reviewer, entry):
    await host.open(finished_match())
    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    await ada.choose(entry)
    ada.press("enter")
    await ada.sees("could not work that out")
    ada.press("quit")
    assert "Goodbye" in await ada.last_words()


async def test_a_reviewer_that_dies_is_replaced(caplog):
    caplog.set_level("INFO", "parlour.server")
    with pytest.raises(Refusal):
        await run_in_reviewer(partial(os._exit, 1))
    assert "The reviewer stopped on a fault" in caplog.text
    assert await run_in_reviewer(os.getpid) != os.getpid()
