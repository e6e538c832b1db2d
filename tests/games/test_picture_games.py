"""Whole rounds with pictures, as a child who cannot read plays them."""

import re

import pytest

from parlour.core.cards import RANK_WORDS, members
from parlour.play.open_hands import with_open_hands
from parlour.play.table import Table
from parlour.store.preferences.choices import PAUSES
from parlour.tui.paint.cards import BARE_PICTURE
from tests.games.children import find_picture_pairs, picture_pairs
from tests.positions import my_turn, new_match
from tests.tui.driving import playing, replaying, running, settings_path

GAMES = ["old-maid", "go-fish"]
RANK_TALK = re.compile(rf"\b(cut|rank|suit|joker|{'|'.join(RANK_WORDS[10:])}|ace)s?\b")


def spots(player, kind):
    found = player.app.screen.canvas_widget.canvas.spots
    return {value: area for (of, value), area in found.items() if of == kind}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("people", [1, 3])
async def test_enter_alone_plays_a_round_and_the_next_and_is_never_scolded(game, people):
    match = picture_pairs(game, people=people)
    async with running(playing(match), size=(40, 18), open_hands=True) as player:
        while player.app.table.match is match:
            await player.press("enter")
            assert not player.app.screen.refusal
            assert not RANK_TALK.search(player.text)
        assert match.is_over and match.results[0].how in ("last card", "all down")
        assert player.match.header.rules == match.header.rules


@pytest.mark.parametrize("game", GAMES)
async def test_the_replay_of_a_picture_game_opens_on_the_players_and_not_on_the_cut(game):
    match = find_picture_pairs(my_turn, game)
    async with running(replaying(match)) as player:
        await player.press("home")
        assert "The cards have not been dealt yet." in player.text
        assert all(name in player.text for name in match.header.names)
        assert not RANK_TALK.search(player.text)


@pytest.mark.parametrize("game", GAMES)
async def test_no_key_makes_a_picture_game_speak_of_ranks(game):
    async with running(playing(find_picture_pairs(my_turn, game))) as player:
        for key in "akqj279toc":
            await player.press(key)
            assert not RANK_TALK.search(player.text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("preset", ["picture-pairs", "the whole pack"])
async def test_help_in_a_picture_game_does_not_speak_of_ranks(game, preset):
    match = picture_pairs(game) if preset == "picture-pairs" else new_match(game, 3)
    async with running(playing(match), size=(100, 90), deck="animals") as player:
        await player.press("?")
        keys = player.text
        await player.press("tab")
        rules = player.text
    assert "On a phone" in keys and "The aim" in rules
    assert not RANK_TALK.search(keys + rules)


async def test_on_a_phone_the_hand_shows_a_few_whole_pictures_and_arrows_reach_the_rest():
    match = find_picture_pairs(lambda m: my_turn(m, "take"), "old-maid")
    held = members(match.state.hands[0])
    assert len(held) > 3
    async with running(playing(match), size=(40, 18)) as player:
        seen = spots(player, "card")
        while 1 in spots(player, "more"):
            await player.click("more", 1)
            seen |= spots(player, "card")
        assert sorted(seen) == held
        assert {area.size for area in seen.values()} == {BARE_PICTURE}


async def test_enter_out_of_turn_is_not_scolded_at_a_table_that_waits_for_a_person(monkeypatch):
    monkeypatch.setattr(Table, "moves_by_itself", False)
    match = find_picture_pairs(lambda m: m.state.to_act == 1, "old-maid")
    async with running(playing(match)) as player:
        await player.press("enter", "enter")
        assert match.state.to_act == 1 and not player.app.screen.refusal


def test_open_hands_are_the_childrens_and_not_the_bots():
    def bots_have_picked(match):
        return any(getattr(event, "giver", None) == 2 for event in match.events)

    match = find_picture_pairs(bots_have_picked, "old-maid", 4, people=2)
    view = with_open_hands(match, 0, [0, 1])
    assert view.open_hands == (*match.state.hands[:2], 0, 0)
    for event in view.history:
        if event.giver is not None:
            assert (event.card is None) == ({event.seat, event.giver} == {2, 3})


async def test_the_table_shows_a_siblings_open_cards_as_pictures():
    match = find_picture_pairs(lambda m: my_turn(m, "take"), "old-maid", people=2)
    async with running(playing(match), open_hands=True) as player:
        await player.sees("Pick a card")
        assert player.app.screen.scene.view.open_hands == (*match.state.hands[:2], 0)
        assert spots(player, "seat")[1].height > BARE_PICTURE.height


@pytest.mark.parametrize("game", GAMES)
async def test_one_tap_plays_again_with_another_deck_and_changes_no_setting(game):
    match = find_picture_pairs(lambda m: m.is_over, game)
    async with running(playing(match)) as player:
        settings = settings_path().read_text()
        await player.click("picture button", 1)
        await player.until(lambda: player.app.table.match is not match)
        assert player.app.screen.scene.deck.name not in ("animals", None)
        assert settings_path().read_text() == settings


async def test_the_next_round_of_a_longer_match_can_bring_another_deck_too():
    match = find_picture_pairs(lambda m: bool(m.results), "old-maid", rounds=2)
    async with running(playing(match)) as player:
        await player.click("picture button", 1)
        assert (match.state.round, player.app.screen.scene.deck.name) == (2, "picnic")


async def test_an_enter_that_was_meant_for_the_cards_starts_no_round(monkeypatch):
    monkeypatch.setitem(PAUSES, "normal", 0.01)
    match = find_picture_pairs(lambda m: m.is_over, "old-maid")
    async with running(playing(match), pace="normal") as player:
        player.wait(-60)
        await player.press("enter")
        assert player.app.table.match is match
        player.wait(62)
        await player.press("enter")
        await player.until(lambda: player.app.table.match is not match)


async def test_under_the_lock_the_party_has_no_door_and_the_album_opens():
    async with running(playing(find_picture_pairs(lambda m: m.is_over, "go-fish"))) as player:
        assert len(spots(player, "picture button")) == 4
        player.app.lock()
        await player.press("left", "right")
        assert len(spots(player, "picture button")) == 3
        await player.click("picture button", 2)
        await player.sees("Sticker album")
        await player.click("door", 0)
        await player.sees("Play again")
