"""A game is its folder and its line in the list: nothing else has to know of it."""

import json
import re
from pathlib import Path

import pytest

import parlour as package
from parlour.games import GAMES
from tests.command_line import parlour
from tests.games.high_card import GAME
from tests.server.conftest import host  # noqa: F401
from tests.tui.driving import running


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(GAMES, GAME.name, GAME)


async def test_it_is_chosen_played_replayed_and_counted_on_screen():
    async with running() as player:
        await player.press("ctrl+p", *"new", "enter")
        await player.go_to_row("Game")
        await player.press("left", "enter")
        await player.sees("Show your card.")
        await player.press("enter")
        await player.sees("The highest card takes it.")
        await player.press("ctrl+p", *"replay", "enter", "home", "right", "right")
        await player.sees("Ada showed a card.")
    assert "Ada at High Card" in parlour("stats").out


def test_it_is_played_in_line_mode(tmp_path):
    ran = parlour(
        "play", "high-card", "--plain", "--save", tmp_path / "a.jsonl", typed=["hint", "show"]
    )
    assert "You showed a card." in ran.out and "the match!" in ran.out
    assert "sound; High Card" in parlour("verify", tmp_path / "a.jsonl").out


def test_it_is_played_in_the_arena():
    found = json.loads(
        parlour("simulate", "high-card", "--bots", "easy,expert", "--matches", "6", "--json").out
    )
    assert (found["matches"], found["actions"]) == (6, 18)


async def test_it_is_played_over_ssh(host):  # noqa: F811
    await host.open()
    ada, ben = await host.in_lines("Ada"), await host.log_in("Ben")
    ada.type("open", "high card", "", "")
    await ben.sees("High Card with Ada")
    ben.press("enter")
    await ada.hears("Everyone is here")
    ada.type("deal")
    await ada.hears("Type show.")
    ada.type("show")
    await ben.sees("Show your card.")
    ben.press("enter")
    await ada.hears("Ben showed a card.", "the match!")


def test_no_file_outside_the_games_names_one():
    top = Path(package.__file__).parent
    titles = "|".join(game.title.replace(" ", "[ _-]?") for game in GAMES.values())
    lines = (
        line.strip()
        for path in top.rglob("*.py")
        if path.relative_to(top).parts[0] != "games"
        for line in path.read_text("utf-8").splitlines()
    )
    # Examples of what to type, and the deck file's key for the odd card, which is a stored format.
    allowed = r'help=|such as|["[]old_maid[]"]|the shell split'
    assert [
        line for line in lines if re.search(titles, line, re.I) and not re.search(allowed, line)
    ] == []
