"""A child's own moments: who is shown them, for how long, and how they are skipped."""

import pytest

from parlour.core.cards import RED_JOKER
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.actions import Take
from parlour.store.preferences.choices import PAUSES
from parlour.store.preferences.shelf import bundled_theme, load_deck
from parlour.tui.look import Look
from parlour.tui.match.animations import Farewell, Reveal
from parlour.tui.match.board import board_of
from parlour.tui.match.finale import Celebration
from parlour.tui.match.modes import animating
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.scene import Scene
from tests.games.children import find_picture_pairs, picture_pairs, steadily
from tests.positions import NAMES, my_turn, play_until
from tests.tui.driving import playing, running

MOVING = {"pace": "normal", "motion": True}


class Clock:
    """The animations' clock, which stands still until it is moved on."""

    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setitem(PAUSES, "normal", 0.01)
    monkeypatch.setattr(animating, "_REST_SECONDS", 0)
    monkeypatch.setattr(animating, "monotonic", clock := Clock())
    return clock


def finished(game, seed="1"):
    return play_until(picture_pairs(game, seed=seed), lambda match: match.is_over, steadily)


def shown_to(match, seat, step):
    return board_of(match.game).animations(match.view(seat, step), Voice(NAMES, seat))


def test_a_pick_is_shown_to_its_two_players_alone_and_lasts_as_long_whatever_the_card():
    lengths = {Reveal: set(), Farewell: set()}
    old_maid_moved = False
    for match in (finished("old-maid", seed) for seed in "123"):
        for step, event in enumerate(match.events, 1):
            if event.giver is None:
                continue
            (reveal,) = shown_to(match, event.seat, step)
            (farewell,) = shown_to(match, event.giver, step)
            assert reveal.card == farewell.card == event.card
            assert farewell.is_good_riddance == (event.card == RED_JOKER)
            lengths[Reveal].add(reveal.seconds)
            lengths[Farewell].add(farewell.seconds)
            old_maid_moved |= event.card == RED_JOKER
            for other in {0, 1, 2, None} - {event.seat, event.giver}:
                assert shown_to(match, other, step) == []
    assert old_maid_moved and [len(found) for found in lengths.values()] == [1, 1]


@pytest.mark.parametrize("game", ["old-maid", "go-fish"])
@pytest.mark.parametrize("size", [(40, 13), (80, 20), (120, 40)])
def test_every_frame_keeps_to_the_table(game, size):
    match = finished(game)
    deck = load_deck("animals")
    look = Look(bundled_theme(), ascii_only=size[0] == 120)
    view = match.view(0)
    scene = Scene(view, look.voice(NAMES, 0, deck), match.results, deck)
    every = [one for step in range(1, match.step + 1) for one in shown_to(match, 0, step)]
    finale = board_of(match.game).finale(None, scene)
    one_of_each = {type(one): one for one in (*every, Celebration(finale, [0]))}
    assert len(one_of_each) >= 4
    for animation in one_of_each.values():
        for fifth in range(6):
            canvas = Canvas(size[0], size[1] + 2, look)
            table = canvas.area.shrink((1, 0, 1, 0))
            animation.paint(canvas, table, scene, animation.seconds * fifth / 5)
            blank = Canvas(size[0], 1, look)
            for y in (0, -1):
                assert canvas.characters[y] == blank.characters[0], animation
                assert canvas.inks[y] == blank.inks[0], animation


def about_to_pick_a_card_with_no_partner():
    def reached(match):
        if not my_turn(match, "take"):
            return False
        after, event = match.engine.apply(match.state, match.engine.legal(match.state)[0])
        return after.to_act == 1 and not event.is_old_maid

    return find_picture_pairs(reached, "old-maid")


async def test_the_card_is_not_named_until_it_has_turned_and_the_bots_wait_for_it(clock):
    match = about_to_pick_a_card_with_no_partner()
    picked_at = match.step + 1
    async with running(playing(match), **MOVING) as player:
        await player.press("enter")
        await player.sees("What will it be")
        name = load_deck("animals").picture(match.events[-1].card).name
        assert name not in player.text
        clock.now = 2
        await player.sees(f"It is the {name}.")
        assert match.step == picked_at
        clock.now = 4
        await player.until(lambda: match.step > picked_at)


@pytest.mark.parametrize(
    ("key", "apart", "skips"), [("enter", 0.2, False), ("enter", 1, True), ("x", 0.2, True)]
)
async def test_any_key_skips_but_for_a_stream_of_enters(clock, key, apart, skips):
    async with running(playing(about_to_pick_a_card_with_no_partner()), **MOVING) as player:
        await player.press("enter", key, apart=apart)
        assert ("What will it be" not in player.text) == skips


async def test_with_motion_off_nothing_is_animated_and_the_table_tells_of_the_old_maid(clock):
    match = find_picture_pairs(
        lambda m: my_turn(m, "take") and m.engine.apply(m.state, Take(0, 0))[1].is_old_maid,
        "old-maid",
        people=2,
    )
    async with running(playing(match), pace="slow", open_hands=True) as player:
        await player.press("left", "right", "enter")
        await player.sees("took the Old Maid")
        assert "What will it be" not in player.text


async def test_behind_a_curtain_a_child_learns_on_her_own_turn_that_the_old_maid_has_gone(clock):
    def reached(match):
        if not my_turn(match, "take") or match.state.offering != 1:
            return False
        return match.engine.apply(match.state, Take(0, 0))[1].is_old_maid

    match = find_picture_pairs(reached, "old-maid", 2, people=2)
    async with running(playing(match), **MOVING) as player:
        await player.press("enter", "enter", apart=1)
        clock.now = 2
        await player.sees("Uh-oh!")
        clock.now = 4
        await player.sees("Otto, it is your turn")
        assert "Old Maid" not in "".join(player.text.splitlines()[1:])
        player.wait(5)
        await player.press("enter")
        await player.sees("Bye-bye, Old Maid! She has gone to Ada.")
