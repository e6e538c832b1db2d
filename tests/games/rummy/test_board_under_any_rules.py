"""Random mixes of house rules, played by random keys on a board that is painted at every size."""

import random
from contextlib import suppress

import pytest
from textual.geometry import Region

from parlour.core.engine import Deal
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.board.controls import RummyBoard
from parlour.games.rummy.plain import DIALECT
from parlour.store.preferences.keys import Keymap
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.scene import Scene
from tests.positions import NAMES, new_match
from tests.tui.driving import make_app

SIZES = [(40, 14), (45, 26), (80, 20), (132, 42)]
KEYS = ("left", "right", "up", "down", "mark", "meld", "lay_off", "order", "shift_left", "confirm")


def any_rules(chance):
    described = GAMES["rummy"].engine.house_rules.described()
    rules = {name: chance.choice(rule.choices) for name, rule in described.items() if rule.choices}
    return rules | {
        "jokers": chance.randrange(3),
        "hand_size": chance.randint(4, 7),
        "blocked_after": 20,
    }


def check_painting(board, scene, look, size):
    view, canvas, area = scene.view, Canvas(*size, look), Region(0, 0, *size)
    if view.result:
        board.paint_summary(canvas, area.shrink((2, 0, 0, 0)), scene, 0)
        DIALECT.inspection(view, scene.voice)
        return
    board.paint_hand(Canvas(*size, look), area, scene)
    board.paint_table(canvas, area, scene)
    wanted = [("card", card) for card in board.hand.cards] + [
        ("meld", at) for at in range(len(view.melds))
    ]
    assert [
        spot
        for spot in wanted
        if spot not in canvas.spots or not area.contains_region(canvas.spots[spot])
    ] == []
    assert (
        board.prompt(scene)
        and DIALECT.prompt(view, scene.voice)
        and DIALECT.groups(view, scene.voice)
    )


@pytest.mark.parametrize("seed", range(6))
def test_all_that_can_be_played_is_in_sight_and_a_dig_is_always_one_key_from_its_meld(seed):
    chance, app = random.Random(seed), make_app()
    match = new_match(players=chance.randint(2, 6), seed=f"mix-{seed}", **any_rules(chance))
    match.play(Deal())
    boards = {}
    while not match.results:
        seat = match.state.to_act
        view = match.view(seat)
        board = boards.setdefault(
            seat, RummyBoard(view, app.profile.settings, Keymap({}), playable=True)
        )
        board.show(view)
        if view.must_lay is not None:
            assert (board.do_confirm() or board.do_confirm()) in view.legal
        with suppress(Refusal):
            getattr(board, f"do_{chance.choice(KEYS)}")()
        check_painting(board, Scene(view, Voice(NAMES, seat), ()), app.look, chance.choice(SIZES))
        watched = match.view(chance.choice((seat, None)), all_hands=True)
        watcher = RummyBoard(watched, app.profile.settings, Keymap({}), playable=False)
        watcher.show(watched)
        watcher.paint_table(
            Canvas(40, 12, app.look), Region(0, 0, 40, 12), Scene(watched, Voice(NAMES), ())
        )
        match.play(chance.choice(view.legal[: chance.choice((1, 99))]))
    for size in SIZES:
        check_painting(
            board, Scene(match.view(seat), Voice(NAMES, seat), match.results), app.look, size
        )
