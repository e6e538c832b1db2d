"""The children's tables at their most crowded, at every size."""

import pytest

from tests.games.children import find_little, steadily
from tests.positions import eight_old_maids, find, my_turn, twenty_six_cards
from tests.tui.driving import playing


def after_a_loss():
    return find_little(
        lambda m: my_turn(m, "take") and any(event.giver == 0 for event in m.events), "old-maid", 3
    )


def six_anglers():
    return find(
        lambda m: my_turn(m, "ask") and m.step > 30 and all(m.state.hands), "go-fish", 6, steadily
    )


def a_handful_of_fish():
    return find(
        lambda m: my_turn(m, "ask") and m.state.hands[0].bit_count() > 17, "go-fish", 2, steadily
    )


SCREENS = {
    "twenty-six-pictures": (twenty_six_cards, (40, 18), "animals", []),
    "eight-players": (eight_old_maids, (40, 18), "animals", []),
    "whom-to-ask": (six_anglers, (40, 18), "animals", ["enter"]),
    "a-handful": (a_handful_of_fish, (45, 30), "standard", []),
    "secret-card": (
        lambda: find_little(lambda m: m.is_over, "old-maid", 8, odd_card="secret"),
        (45, 30),
        "picnic",
        [],
    ),
    "wrong-colour": (
        lambda: find_little(lambda m: my_turn(m, "pair"), "old-maid", 3, pairs="colour"),
        (80, 24),
        "animals",
        ["enter", "left", "enter"],
    ),
    "card-taken": (after_a_loss, (80, 24), "animals", []),
    "go-fish": (
        lambda: find_little(lambda m: my_turn(m, "fish"), "go-fish"),
        (80, 24),
        "animals",
        [],
    ),
    "go-fish-won": (
        lambda: find_little(lambda m: m.is_over, "go-fish", 6),
        (80, 24),
        "animals",
        [],
    ),
    "round-the-table": (six_anglers, (170, 48), "animals", []),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(shot, name):
    position, size, deck, keys = SCREENS[name]
    assert shot(playing(position()), keys, size, deck=deck)
