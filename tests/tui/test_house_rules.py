import pytest

from parlour.games import GAMES
from parlour.play.account import Account
from tests.command_line import parlour
from tests.tui.driving import running

RUMMY = GAMES["rummy"]


def new_game(app):
    app.new_game()


async def change_rules(player):
    await player.go_to_row("Change rules")
    await player.press("enter")


async def test_every_preset_is_offered_with_its_length_and_a_tap_chooses_one():
    async with running(new_game) as player:
        for words in (
            "Family 2.5 hours",
            "Classic 2 hours",
            "Quick 7 minutes",
            "500 Rum 15 minutes",
        ):
            await player.sees(words)
        await player.click("preset", "five-hundred")
        await player.press("enter")
        assert player.match.rules.changes(2) == RUMMY.presets["five-hundred"].sets(2)


async def test_a_familys_mix_is_saved_offered_again_and_taken_by_the_command_line():
    async with running(new_game) as player:
        await change_rules(player)
        await player.go_to_row("Can an ace follow a king?")
        await player.press("right")
        await player.go_to_row("Save these rules")
        await player.press("enter", *"Quick", "enter")
        await player.sees("belongs to a preset")
        await player.press(*["backspace"] * 5, *"Gran's", "enter", "enter")
        await player.sees("● Gran's")
    async with running(new_game) as player:
        await player.go_to_row("House rules")
        await player.press("left", "enter")
        assert player.match.rules.differences(2) == ["Aces are high or low"]
    assert (
        parlour(
            "simulate", "rummy", "--preset", "grans", "--rule", "rounds=1", "--bots", "easy,easy"
        ).code
        == 0
    )


async def test_a_mix_can_be_forgotten_and_rules_that_clash_keep_the_questions_open():
    Account().mixes.save(RUMMY, "Ours", {"hand_size": 13})
    async with running(new_game) as player:
        await player.press("down", "left")
        await player.click("preset", "Ours")
        await change_rules(player)
        await player.press("enter")
        await player.sees("too small a stock for 6 players")
        await player.go_to_row("Forget Ours")
        await player.press("enter")
    assert Account().mixes.presets(RUMMY) == RUMMY.presets


async def test_on_a_phone_the_rules_are_changed_by_taps_alone():
    async with running(new_game, size=(40, 18)) as player:
        await player.click("row", 5)
        await player.sees("What do you play to?")
        await player.click("less", 0)
        await player.sees("First to 450 points")
        await player.click("key", "enter")
        await player.sees("Change rules")
        await player.click("key", "enter")
        assert player.match.rules.target == 450


async def test_new_game_leads_to_little_ones_and_their_deck_is_not_the_adults():
    async with running(new_game) as player:
        await player.press("right")
        await player.go_to_row("House rules")
        await player.press("right")
        await player.go_to_row("deck")
        await player.press("right")
        assert player.app.profile.settings.deck == "standard"
    async with running(new_game) as player:
        await player.press("up", "enter", "enter")
        await player.click("picture", 0)
        await player.sees("pairs to go")
        assert player.match.game.is_for_children(player.match.rules)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_answer_is_worded_and_fits_a_phone(game):
    for rule in game.engine.house_rules.described().values():
        values = rule.choices or (rule.allowed[0], rule.allowed[-1])
        assert max(len(words) for words in (rule.title, *map(rule.answer, values))) <= 34


@pytest.mark.parametrize("size", [(40, 18), (80, 24)], ids=["40x18", "80x24"])
def test_the_questions(shot, size):
    assert shot(new_game, [*["down"] * 4, "left", "down", "enter"], size, "Aces are high or low")
