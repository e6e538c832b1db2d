import os
from datetime import date, timedelta
from threading import Semaphore

import pytest

from parlour.play.account import Account
from parlour.play.progress import Pupil
from parlour.store.puzzles import Puzzle, PuzzleBook
from parlour.store.saves import Saves
from parlour.store.summary import summarise
from tests.positions import my_turn, new_match, play_until
from tests.sample_logs import example, write_log
from tests.tui.driving import running


@pytest.fixture
def allowed(monkeypatch):
    """Ten logs, of which only the oldest is unfinished. Five can be read until it is released."""
    allowed = Semaphore(5)
    folder = Saves.of_user().folder
    match = new_match()
    monkeypatch.setattr(
        "parlour.store.summary.summarise",
        lambda path: allowed.acquire(timeout=20) and summarise(path),
    )
    play_until(match, lambda m: my_turn(m, "draw"))
    for number, each in enumerate([match, *[example("going-rummy")] * 9]):
        write_log(folder / f"{number}.jsonl", each)
        os.utime(folder / f"{number}.jsonl", (10**9 + number,) * 2)
    return allowed


@pytest.mark.parametrize("size", [(80, 24), (40, 18)])
async def test_a_first_start_counts_the_saves_and_continues_once_it_can(allowed, size):
    async with running(size=size) as player:
        await player.sees("Reading saved matches: 5 of 10")
        await player.press("enter")
        await player.sees("one moment")
        allowed.release(5)
        await player.until(lambda: player.app.table)
        assert player.app.table.path.name == "0.jsonl"


async def test_leaving_home_waits_for_nothing_and_stops_the_reading(allowed):
    async with running() as player:
        await player.sees("5 of 10")
        await player.press("enter", "down", "enter")
        await player.until(lambda: "Saved matches" not in player.text)
        allowed.release(5)
        await player.until(lambda: (Saves.of_user().cache / "summaries.json").exists())
    assert player.app.table is None
    assert (
        sum(Saves.of_user().index.known(file) is not None for file in Saves.of_user().files()) == 6
    )


@pytest.mark.parametrize("size", [(80, 24), (40, 18)])
async def test_puzzles_that_are_due_are_offered(size):
    days = (date.today() - timedelta(1), date.today(), date.today() + timedelta(2), None)
    write_log(Saves.of_user().folder / "a.jsonl", example("going-rummy"))
    book = PuzzleBook(Pupil.of(Account()).puzzles)
    book.add(
        Puzzle(file="a.jsonl", seed="holly", start=start, due=due, misses=1)
        for start, due in enumerate(days, 1)
    )
    async with running(size=size) as player:
        await player.sees("2 for today")


async def test_a_narrow_home_tells_all_of_the_chosen_entry():
    async with running(size=(40, 18)) as player:
        await player.sees("With bots, or together at this keyboard")
