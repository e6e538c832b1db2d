"""An upright phone: 40×18, taps, and no Esc, Tab, Ctrl or arrows."""

import pytest

from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Choose, Palette
from parlour.tui.match.screen import MatchScreen
from parlour.tui.screens.home import Home
from tests import positions as at
from tests.tui.driving import playing, replaying, running

PHONE = (40, 18)


async def tap(player, words):
    """On the last place that shows them."""
    await player.sees(words)
    y, line = [(y, line) for y, line in enumerate(player.text.splitlines()) if words in line][-1]
    await player.pilot.click(offset=(line.index(words), y))
    await player.pilot.pause(0)


async def test_punctuation_stands_in_for_the_keys_that_a_phone_lacks():
    async with running(playing(at.mid_match()), PHONE) as player:
        table, cursor = player.app.screen, player.hand.cursor
        await player.press(".", ".", ",")
        assert player.hand.cursor == (cursor + 1) % len(player.hand.cards)
        await player.press(";")
        assert table.page == "Hand"
        await player.press(":", *"track", "enter")
        await player.sees("unseen")
        await player.press("x", "backspace", "(", "(")
        await player.sees("▶ Home")
        await player.press("enter")
        await player.press(")", ")", ")", ")", "(", "enter")
        await player.sees("‹ Saved matches")
        await player.press("backspace")
        assert isinstance(player.app.screen, Home)


async def test_a_stand_in_gives_way_to_the_players_own_binding():
    async with running(playing(at.mid_match()), PHONE, keys={"history": "."}) as player:
        await player.press(".")
        await player.sees("By player")


@pytest.mark.parametrize("keys", [{}, {"back": "f5", "palette": "f6"}])
async def test_taps_reach_the_pages_the_menu_and_every_command(keys):
    async with running(playing(at.mid_match()), PHONE, keys=keys) as player:
        await tap(player, "Table ›")
        await tap(player, "Hand ›")
        await player.sees("Rounds")
        await tap(player, "Scores ›")
        await tap(player, "≡")
        assert isinstance(player.app.screen, Choose)
        await tap(player, "esc back")
        await tap(player, "…")
        assert isinstance(player.app.screen, Palette)
        await tap(player, "esc back")
        await tap(player, "?")
        await tap(player, "Rules")
        await player.sees("The aim")
        await tap(player, "esc back")
        assert isinstance(player.app.screen, MatchScreen)


async def test_a_tap_outside_a_question_leaves_it_unanswered():
    async with running(playing(at.mid_match()), PHONE) as player:
        await player.press("backspace", "(")
        await player.sees("▶ Quit")
        await player.pilot.click(offset=(20, 17))
        assert isinstance(player.app.screen, MatchScreen) and player.app.is_running


async def test_each_arrow_of_a_pair_can_be_tapped():
    async with running(replaying(at.mid_match()), PHONE) as player:
        start = player.app.screen.step
        for arrow in "→→←":
            await tap(player, arrow)
        assert player.app.screen.step == start + 1


async def test_a_long_question_keeps_its_answers_in_sight():
    async with running(None, PHONE) as player:
        player.app.ask("Long", "word " * 200, [Offer("First"), Offer("Last of all")])
        await player.sees("Last of all")


async def test_a_line_that_is_cut_short_can_be_read_in_full():
    async with running(playing(at.mid_match()), PHONE) as player:
        player.app.screen.refuse("Because " + "of many things " * 9 + "and so on.")
        await tap(player, "Because")
        await player.sees("and so on.")


@pytest.mark.parametrize("size", [(39, 18), (20, 6)])
async def test_a_window_that_is_too_small_says_how_to_leave(size):
    async with running(playing(at.mid_match()), size) as player:
        await player.sees("Press q to leave.")
        await player.press("q")
        await player.until(lambda: player.app.return_code == 0)
