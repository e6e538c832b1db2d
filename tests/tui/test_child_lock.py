"""With the child lock on, no key or tap leaves the game until a grown-up has read the screen."""

import re
from random import Random

import pytest
from textual import events

from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from parlour.tui.kit.unlock import UnlockQuestion
from parlour.tui.match.screen import MatchScreen
from tests.positions import finished, new_match, taking
from tests.tui.driving import playing, running, settings_path

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
KEYS = [
    *map(chr, range(33, 127)),
    *(f"ctrl+{letter}" for letter in "abcdefgklnopqrstuvwxyz"),
    *(f"f{number}" for number in range(1, 13)),
    *["tab", "shift+tab", "home", "end", "pageup", "pagedown", "delete", "backspace"],
    *["left", "right", "up", "down", "enter", "enter", "space", "escape"] * 5,
]


def locked(match):
    def opening(app):
        playing(match)(app)
        app.lock()

    return opening


def code_on(text):
    """The digits that the question asks for."""
    number = "|".join(NUMBERS)
    words = re.search(f"(({number})  ){{4}}({number})", text)[0].split()
    return [str(NUMBERS.index(word)) for word in words]


def tap(app, x, y):
    for kind in (events.MouseDown, events.MouseUp):
        app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))


@pytest.mark.parametrize(
    ("game", "people", "deck", "size"),
    [
        ("old-maid", 1, "animals", (40, 18)),
        ("go-fish", 2, "animals", (45, 20)),
        ("rummy", 1, "standard", (40, 18)),
    ],
)
async def test_thousands_of_random_keys_and_taps_never_leave_the_game(game, people, deck, size):
    random = Random(game)
    match = new_match(game, 3, people=people)
    async with running(locked(match), size=size, deck=deck) as player:
        app = player.app
        settings = settings_path().read_bytes()
        opened = []
        push_screen = app.push_screen
        app.push_screen = lambda page: opened.append(page) or push_screen(page)
        for _ in range(45):
            for _ in range(4):
                tap(app, random.randrange(size[0]), random.randrange(size[1]))
            await player.press(*random.choices(KEYS, k=12), apart=1)
            assert app.is_running and app.is_locked and app.failure is None
        assert all(page.works_under_lock for page in opened)
        assert any(isinstance(page, UnlockQuestion) for page in opened)
        assert isinstance(app.screen_stack[1], MatchScreen)
        assert settings_path().read_bytes() == settings
    logs = [read_log(file.path) for file in Saves.of_user().files()]
    assert max(log.match.step for log in logs) > 3
    assert all(log.warning is None for log in logs)


@pytest.mark.parametrize("key", ["escape", "ctrl+c", "ctrl+q"])
async def test_a_grown_up_unlocks_by_typing_the_numbers_that_are_written_as_words(key):
    async with running(locked(taking())) as player:
        await player.sees("grown-ups")
        await player.press(key)
        await player.sees("For grown-ups")
        *right, last = code_on(player.text)
        await player.press(*right, "0" if last != "0" else "1")
        assert player.app.is_locked and isinstance(player.app.screen, MatchScreen)

        await player.press(key)
        await player.sees("For grown-ups")
        await player.press(*code_on(player.text))
        await player.sees("The child lock is off.")
        await player.press("escape")
        await player.sees("Settings")


async def test_it_unlocks_by_taps_alone():
    async with running(locked(taking()), size=(40, 18)) as player:
        await player.click("command", "back")
        await player.sees("For grown-ups")
        for digit in code_on(player.text):
            await player.click("key", digit)
        await player.until(lambda: not player.app.is_locked)


async def test_a_window_that_is_too_small_is_no_way_out():
    async with running(locked(taking()), size=(30, 10)) as player:
        await player.press("q", "q", "ctrl+c")
        assert player.app.is_running and "Press q" not in player.text


async def test_the_end_of_a_match_offers_only_to_play_again():
    async with running(locked(finished(target=30))) as player:
        await player.sees("Rematch")
        assert "Home" not in player.text and "Replay" not in player.text
        await player.press("left", "enter")
        await player.until(lambda: not player.app.table.match.is_over)
        assert player.app.is_locked
