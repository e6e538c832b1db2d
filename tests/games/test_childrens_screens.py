"""The children's tables at their most crowded, at every size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pytest

from tests.games.children import find_little, find_picture_pairs, steadily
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


def little_round(reached, game, players=2, **options):
    return partial(find_little, reached, game, players, **options)


def is_over(match):
    return match.is_over


class Shot(NamedTuple):
    position: Callable
    size: tuple[int, int]
    keys: Sequence[str] = ()
    deck: str = "animals"


PHONE = (40, 18)
USUAL = (80, 24)
SCREENS = {
    "twenty-six-pictures": Shot(twenty_six_cards, PHONE),
    "eight-players": Shot(eight_old_maids, PHONE),
    "whom-to-ask": Shot(six_anglers, PHONE, ["enter"]),
    "a-handful": Shot(a_handful_of_fish, (45, 30), deck="standard"),
    "secret-card": Shot(
        little_round(is_over, "old-maid", 8, odd_card="secret"), (45, 30), deck="picnic"
    ),
    "wrong-colour": Shot(
        little_round(partial(my_turn, phase="pair"), "old-maid", 3, pairs="colour"),
        USUAL,
        ["enter", "left", "enter"],
    ),
    "card-taken": Shot(after_a_loss, USUAL),
    "go-fish": Shot(little_round(partial(my_turn, phase="fish"), "go-fish"), USUAL),
    "go-fish-won": Shot(little_round(is_over, "go-fish", 6), USUAL),
    "round-the-table": Shot(six_anglers, (170, 48)),
    "party-on-a-phone": Shot(partial(find_picture_pairs, is_over, "old-maid"), PHONE),
    "album-on-a-phone": Shot(
        partial(find_picture_pairs, is_over, "go-fish"), PHONE, ["left", "enter"]
    ),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(shot, name):
    screen = SCREENS[name]
    assert shot(playing(screen.position()), list(screen.keys), screen.size, deck=screen.deck)
