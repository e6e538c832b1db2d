"""Both children's boards, under a child's hands: any key, tap or drag, in any window."""

from contextlib import suppress
from random import Random

import pytest

from parlour.core.errors import Refusal
from parlour.store.preferences.keys import HAND, Keymap, commands_in
from parlour.store.preferences.settings import Settings
from parlour.store.preferences.shelf import bundled_theme, load_deck
from parlour.tui.look import Look
from parlour.tui.match.board import board_of
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.scene import Scene
from tests.games.children import played_out

TABLES = [
    ("old-maid", 2, {"pairs": "colour", "odd_card": "joker"}),
    ("old-maid", 8, {"odd_card": "secret", "rounds": 2}),
    ("old-maid", 3, {"ranks": 6}),
    ("go-fish", 2, {}),
    ("go-fish", 6, {"book": 2, "rounds": 2}),
]
BODIES = [(40, 13), (40, 14), (45, 26), (60, 16), (80, 20), (104, 38), (170, 42)]
DECKS = ["standard", "animals", "counting"]
STEPS = 30


@pytest.mark.parametrize(("game", "players", "rules"), TABLES, ids=str)
def test_every_card_stays_in_reach_and_nothing_but_marking_offers_a_misplay(game, players, rules):
    match = played_out(game, players, "mashing", **rules)
    chance = Random(players)
    keys = [
        name
        for name in commands_in(HAND)
        if name != "mark" and hasattr(board_of(match.game), f"do_{name}")
    ]
    for step in [1, match.step, *chance.choices(range(1, match.step), k=STEPS)]:
        seat = chance.choice([None, 0, *[match.states[step].to_act] * 4])
        view = match.view(seat, step, all_hands=chance.random() < 0.2)
        deck = load_deck(chance.choice(DECKS))
        look = Look(bundled_theme(), ascii_only=chance.random() < 0.2)
        scene = Scene(
            view, look.voice(match.header.names, seat, deck), match.results_at(step), deck
        )
        board = board_of(match.game)(view, Settings(), Keymap({}), playable=True)
        size = chance.choice(BODIES)
        board.show(view)
        if view.result:
            board.paint_summary(
                canvas := Canvas(*size, look), canvas.area.shrink((2, 0, 0, 0)), scene, 1
            )
            continue
        for paint in (
            board.paint_table,
            board.paint_hand if seat is not None else board.paint_table,
        ):
            paint(canvas := Canvas(*size, look), canvas.area, scene)
            for (kind, which), area in canvas.spots.items():
                if kind in ("card", "fan", "pond", "player"):
                    assert canvas.area.contains_region(area), (size, step, kind)
                    assert kind != "card" or view.hand >> which & 1
            for _ in range(6):
                spots = chance.choices([Spot(*spot) for spot in canvas.spots], k=2)
                do, *arguments = chance.choice(
                    [
                        (board.click, spots[0]),
                        (board.drop, *spots),
                        (getattr(board, f"do_{chance.choice(keys)}"),),
                    ]
                )
                with suppress(Refusal):
                    action = do(*arguments)
                    assert (
                        action is None
                        or not board.my_turn
                        or action in view.legal
                        or game == "go-fish"
                    )
