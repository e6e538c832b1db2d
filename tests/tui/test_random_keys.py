"""A cat on the keyboard."""

from random import Random

import pytest

from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.positions import eight_old_maids, finished, mid_match, new_match, twelve_melds
from tests.tui.driving import playing, replaying, running

KEYS = [
    *["left", "right", "up", "down", "enter", "space"] * 4,
    *"sdmluhhpo<>icvgrnbtwe+-a23456789jqk0?xé[",
    *(
        "escape",
        "tab",
        "shift+tab",
        "pageup",
        "pagedown",
        "home",
        "end",
        "backspace",
        "ctrl+p",
        "f1",
    ),
]
SIZES = [
    (80, 24),
    (40, 18),
    (45, 30),
    (61, 21),
    (170, 48),
    (120, 40),
    (200, 60),
    (118, 20),
    (60, 50),
    (30, 8),
    (1, 1),
]
STARTS = {
    "home": (lambda: None, []),
    **{f"menu-{row}": (lambda: None, ["home", *["down"] * row, "enter"]) for row in range(1, 8)},
    "rummy": (lambda: playing(new_match(target=40, long_runs=True, hand_size=13)), []),
    "six": (lambda: playing(twelve_melds()), []),
    "two-people": (lambda: playing(new_match(players=3, people=2)), []),
    "old-maid": (lambda: playing(eight_old_maids()), []),
    "old-maid-rounds": (lambda: playing(new_match("old-maid", rounds=3)), []),
    "replay": (lambda: replaying(finished(players=4, target=60)), []),
    "replay-old-maid": (lambda: replaying(finished("old-maid", 5, rounds=2)), []),
}


@pytest.mark.parametrize("start", STARTS)
async def test_random_keys_clicks_and_resizes_never_crash_or_spoil_a_log(start):
    random = Random(start)
    opening, keys = STARTS[start]
    Ledger.start(mid_match(), Saves.of_user())
    Ledger.start(finished(target=30), Saves.of_user())
    async with running(
        opening(), deck=random.choice(["standard", "animals", "counting"]), tracker=True
    ) as player:
        # The cat may find Quit, and must open no port.
        player.app.exit = lambda: None
        player.app.open_hosting = None
        await player.press(*keys)
        for _ in range(15):
            await player.press(*random.choices(KEYS, k=20), apart=1)
            width, height = random.choice(SIZES)
            await player.pilot.resize_terminal(width, height)
            await player.press(*random.choices(KEYS, k=2), apart=1)
            await player.pilot.click(offset=(random.randrange(width), random.randrange(height)))
            if player.app.is_too_small:
                await player.pilot.resize_terminal(80, 24)
            assert player.app.failure is None
        del player.app.exit
    files = Saves.of_user().files()
    assert files and all(read_log(file.path).warning is None for file in files)
