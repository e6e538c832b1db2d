import tomllib

import pytest

from parlour.tui.screens.little_ones import LittleOnes
from tests.games.children import find_little
from tests.positions import my_turn, taking
from tests.tui.driving import playing, running, settings_path


def little_ones(app):
    app.push_screen(LittleOnes(app.account))


async def name_the_players(player, names):
    await player.go_to_row("Who plays?")
    await player.press(*["space" if letter == " " else letter for letter in names])


async def test_a_child_chooses_a_picture_once_and_plays_picture_pairs_with_easy_bots():
    async with running(little_ones) as player:
        await player.press("enter")
        await player.sees("which picture is yours?")
        await player.press("right", "right", "enter")
        await player.sees("pairs to go")
        header = player.match.header
        assert (header.game, header.rules["copies"]) == ("old-maid", 2)
        assert [seat.bot for seat in header.seats] == [None, "easy", "easy"]
        assert player.app.screen.scene.deck.name == "animals"
    async with running(little_ones) as player:
        await player.press("enter")
        await player.sees("pairs to go")
        emblems = player.app.screen.scene.emblems
        assert emblems[0] == 2 and len(set(emblems)) == 3


async def test_siblings_get_a_picture_each_and_open_hands_and_are_remembered():
    async with running(little_ones) as player:
        await player.press("right")
        await name_the_players(player, "Bo and Cy, bot")
        await player.press("down", "down", "right", "enter")
        await player.sees("Bo, which picture")
        await player.click("picture", 1)
        await player.sees("Cy, which picture")
        await player.click("picture", 1)
        await player.sees("in the pond")
        seats = [(seat.name, seat.bot) for seat in player.match.header.seats]
        assert seats == [("Bo", None), ("Cy", None), ("Otto", "easy")]
        scene = player.app.screen.scene
        assert list(scene.emblems[:2]) == [1, 2] and scene.view.open_hands
        memory = player.app.account.folder / "last-childrens-game.json"
        await player.until(memory.exists)
    async with running(little_ones) as player:
        await player.sees("Bo, Cy, bot")
        await player.sees("Go Fish")


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (",", "Type a child's name"),
        ("bot", "Type a child's name"),
        ("Bo, bo", "players are called"),
        ("a,b,c,d,e,f,g,h,i", "for 2 to 8 players"),
    ],
)
async def test_names_that_will_not_do_are_explained(names, reason):
    async with running(little_ones) as player:
        await name_the_players(player, names)
        await player.press("enter")
        await player.sees(reason)


async def test_the_child_lock_is_turned_on_here_and_remembered():
    async with running(little_ones) as player:
        await player.go_to_row("Child lock")
        await player.press("right", "enter")
        await player.click("picture", 0)
        await player.sees("pairs to go")
        assert player.app.is_locked
        await player.until((player.app.account.folder / "last-childrens-game.json").exists)
    async with running(little_ones) as player:
        await player.sees("Child lock on")


async def test_a_childs_deck_changes_neither_an_adults_cards_nor_their_rules():
    async with running(little_ones) as player:
        await player.press("down", "down", "right")
        chosen = tomllib.loads(settings_path().read_text())
        assert chosen["childrens_deck"] != "animals" and "deck" not in chosen
    async with running(playing(taking())) as player:
        await player.sees("Pick a card")
        assert player.app.screen.scene.deck is None
        assert player.app.profile.settings.proposed_rules(player.match.game) == {}


async def test_a_family_that_already_has_a_picture_deck_keeps_it_for_the_children():
    async with running(playing(find_little(my_turn, "go-fish")), deck="picnic") as player:
        await player.sees("in the pond")
        assert player.app.screen.scene.deck.name == "picnic"


async def test_help_tells_the_rules_of_the_picture_game():
    async with running(little_ones, size=(100, 60)) as player:
        await player.press("?")
        await player.sees("two of each")
        assert "queen" not in player.text
