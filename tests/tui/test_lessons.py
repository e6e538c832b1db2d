"""The lessons on the full screen, taken by the keys that they name."""

import pytest

from parlour.store.saves import Saves
from tests.sample_logs import example
from tests.tui.driving import replaying, running, settings_path

KEYS = {
    "lesson-rummy": "s k enter enter d m 5 enter d m 7 enter s l q enter d m enter",
    "lesson-going-rummy": "d 4 enter enter s k m t m a m 5 l enter",
    "lesson-five-hundred": "s q enter enter up enter m 6 l q enter enter s 9 enter s m 4 enter"
    " up enter m",
}


@pytest.mark.parametrize("size", [(40, 18), (80, 24)])
@pytest.mark.parametrize("name", KEYS)
async def test_a_lesson_is_won_by_the_real_keys_and_leaves_no_save(name, size):
    async with running(replaying(example(name)), size=size) as player:
        await player.sees("Press enter to deal")
        for key in ["enter", *KEYS[name].split()]:
            await player.press(key, apart=1)
            assert not player.app.screen.refusal, key
        assert player.app.screen.match.state.winners == (0,)
        await player.press("enter")
        await player.sees("Play a real match")
        await player.press("enter")
    assert Saves.of_user().files() == []


@pytest.mark.parametrize(
    "name", [*KEYS, "lesson-old-maid", "lesson-go-fish"], ids=lambda name: name[7:]
)
async def test_the_hint_key_alone_gets_through_any_lesson(name):
    script = example(name)
    async with running(replaying(script), size=(40, 18)) as player:
        screen = player.app.screen
        while screen.match.step < script.step:
            await player.press(*["h", "h"] if "hint" in screen.commands() else ["enter"])
            assert not screen.refusal
        await player.press("enter")
        await player.sees("Well done")
        assert "Press enter to go on" not in player.text


async def test_a_wrong_move_is_explained_and_undo_and_the_tracker_work():
    async with running(replaying(example("lesson-going-rummy"))) as player:
        screen = player.app.screen
        await player.press("enter", "d", "m", apart=1)
        await player.sees("Taken back. You cannot go out this turn.")
        assert screen.match.step == 2
        await player.press("u")
        await player.sees("Press d to take the K♠")
        await player.press("c")
        await player.sees("Card tracker")


async def test_pairs_may_be_put_down_all_at_once():
    async with running(replaying(example("lesson-old-maid"))) as player:
        await player.press("enter", "p")
        await player.sees("Take any one")


async def test_a_lesson_names_the_players_own_keys():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('pace = "instant"\n[keys]\ndraw_stock = "z"\n')
    async with running(replaying(example("lesson-rummy"))) as player:
        await player.press("enter")
        await player.sees("Press z to draw")
        await player.press("z")
        await player.sees("You drew the Q♠")


async def test_one_lesson_leads_to_the_next_and_then_to_a_real_match():
    async with running(replaying(example("lesson-rummy"))) as player:
        await player.press("enter", *KEYS["lesson-rummy"].split(), "enter", "enter", apart=1)
        await player.sees("Lesson: Going rummy")
        await player.press("enter", *KEYS["lesson-going-rummy"].split(), "enter", apart=1)
        await player.press("down", "enter")
        await player.until(lambda: player.app.table)
        header = player.match.header
        assert (header.origin, header.seats[1].bot) == (None, "easy")
