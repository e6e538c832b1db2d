import tomllib

from parlour.tui.screens.little_ones import LittleOnes
from tests.games.children import find_little
from tests.positions import my_turn, taking
from tests.tui.driving import playing, running, settings_path


def little_ones(app):
    app.push_screen(LittleOnes(app.account))


async def test_one_key_starts_a_short_game_with_pictures_and_easy_bots():
    async with running(little_ones) as player:
        await player.press("enter")
        await player.sees("pairs to go")
        header = player.match.header
        assert (header.game, header.rules["ranks"], header.rules["misplays"]) == (
            "old-maid",
            6,
            "refuse",
        )
        assert [seat.bot for seat in header.seats] == [None, "easy", "easy"]
        assert player.app.screen.scene.deck.name == "animals"


async def test_siblings_get_open_hands_and_are_remembered():
    async with running(little_ones) as player:
        await player.press("right", "down", *"Bo,Cy", "down", "down", "right", "enter")
        await player.sees("in the pond")
        assert (player.match.game.name, player.match.header.names) == ("go-fish", ["Bo", "Cy"])
        assert player.app.screen.scene.view.open_hands and "peeking" not in player.text
        await player.until(
            lambda: (player.app.account.folder / "last-childrens-game.json").exists()
        )
    async with running(little_ones) as player:
        await player.sees("Bo, Cy")
        await player.sees("Go Fish")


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
