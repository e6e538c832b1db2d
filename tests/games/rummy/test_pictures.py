"""The worst cases under house rules, from a phone to a large window."""

import pytest

from tests.games.rummy.tables import (
    dug_to_the_bottom,
    jokers_on_the_table,
    thirty_in_the_pile,
    to_the_end,
)
from tests.tui.driving import playing

PHONE, TALL_PHONE, USUAL, LARGE = (40, 18), (45, 30), (80, 24), (170, 48)
CASES = {
    "digging": (thirty_in_the_pile, ["up", "left"], (PHONE, TALL_PHONE, USUAL, LARGE)),
    "dug": (dug_to_the_bottom, [], (PHONE,)),
    "jokers": (jokers_on_the_table, [], (PHONE, USUAL, LARGE)),
    "sums": (lambda: to_the_end(jokers_on_the_table()), [], (PHONE, USUAL)),
}


@pytest.mark.parametrize(
    ("position", "keys", "size"),
    [
        pytest.param(position, keys, size, id=f"{name}-{size[0]}x{size[1]}")
        for name, (position, keys, sizes) in CASES.items()
        for size in sizes
    ],
)
def test_table(shot, position, keys, size):
    assert shot(playing(position()), keys, size, "in hand")
