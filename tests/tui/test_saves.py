from threading import Semaphore

import pytest

from parlour.core.text import listed
from parlour.store.saves import Saves
from parlour.store.summary import summarise
from parlour.tui.screens.records import RecordsScreen
from parlour.tui.screens.saves import SavesScreen
from tests.positions import finished
from tests.sample_logs import example, write_log
from tests.tui.driving import running


async def test_the_list_shows_before_any_log_is_read_and_fills_in_from_the_cursor(monkeypatch):
    allowed = Semaphore(0)
    monkeypatch.setattr(
        "parlour.store.summary.summarise",
        lambda path: allowed.acquire(timeout=20) and summarise(path),
    )
    for number in range(45):
        write_log(Saves.of_user().folder / f"{number}.jsonl", example("going-rummy"))
    async with running(lambda app: app.push_screen(SavesScreen(app.account))) as player:
        await player.sees("reading: 0 of 45")
        await player.press("end")
        assert ".jsonl" in player.text and "You win" not in player.text
        allowed.release(20)
        await player.sees("reading: 20 of 45")
        assert player.text.count("You win") == 10
        allowed.release(25)
        await player.sees("45 matches")


@pytest.mark.parametrize("size", [(40, 18), (80, 24)])
@pytest.mark.parametrize("players", [3, 6])
async def test_joint_winners_are_all_named(size, players):
    match = finished("old-maid", players, rounds=1)
    write_log(Saves.of_user().folder / "a.jsonl", match)
    winners = [match.header.names[seat] if seat else "You" for seat in match.state.winners]
    async with running(lambda app: app.push_screen(SavesScreen(app.account)), size) as player:
        await player.sees(f"{listed(winners)} win")


async def test_the_records_lead_to_a_rating_where_the_rules_have_one():
    write_log(Saves.of_user().folder / "a.jsonl", example("going-rummy"))
    write_log(Saves.of_user().folder / "b.jsonl", example("five-hundred"))
    async with running(lambda app: app.push_screen(RecordsScreen(app.account)), (40, 18)) as player:
        await player.sees("Custom 500 Rum")
        assert "Digs" not in player.text
        await player.press("end", "right")
        await player.sees("Digs")
        await player.press("r")
        await player.sees("A rating comes from")
        await player.press("home", "r")
        await player.sees("oo early to tell")
