"""Coming back to a match of one's own: the list on Home, the recap, the note, and finishing."""

import os
import re
import time

import pytest

from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from tests.positions import find, my_turn, new_match, round_over
from tests.tui.driving import playing, running

A_WEEK = 7 * 86_400


def saved(match, seconds_ago=0):
    path = Ledger.start(match, Saves.of_user()).path
    os.utime(path, (time.time() - seconds_ago,) * 2)
    return path


def to_draw(**options):
    return find(lambda match: my_turn(match, "draw") and match.step > 8, **options)


async def test_after_a_week_the_recap_tells_what_the_others_did_and_a_key_steps_through_it():
    match = to_draw(players=3)
    saved(match, A_WEEK)
    async with running(pace="slow") as player:
        await player.press("enter")
        await player.sees("Since your last turn")
        await player.press("w", apart=1)
        await player.sees("recap 1/")
        first = player.app.screen.step
        assert match.events[first - 2].seat == 0 and match.events[first - 1].seat == 1
        assert player.app.screen.scene.view == match.view(0, first)
        await player.press(*["w"] * (match.step - first + 1), apart=1)
        await player.sees("Draw from the stock")
        assert player.match.step == match.step


async def test_enter_only_closes_the_recap_but_a_move_is_played_at_once():
    match = find(lambda m: my_turn(m, "play") and m.step > 8 and m.state.turn.from_stock)
    saved(match, A_WEEK)
    async with running(pace="slow") as player:
        await player.press("enter")
        await player.sees("Since your last turn")
        await player.press("enter", apart=1)
        assert "Since your last turn" not in player.text and player.match.step == match.step
    saved(to_draw(target=200), A_WEEK - 60)
    async with running() as player:
        await player.press("enter", "s")
        assert player.last_line["do"] == "draw"


async def test_a_note_comes_back_with_the_match_and_is_not_in_its_log():
    path = saved(to_draw())
    async with running() as player:
        await player.press("enter")
        assert "Since your last turn" not in player.text
        await player.press("e", *"Mina", "space", *"sevens", "enter")
    async with running() as player:
        await player.press("enter")
        await player.sees("Your note: Mina sevens")
    assert "sevens" not in path.read_text("utf-8")


async def test_a_note_is_never_shown_at_the_curtain():
    saved(to_draw(players=2, people=2))
    async with running(size=(170, 48)) as player:
        await player.press("enter")
        await player.sees("press enter to see your cards")
        await player.press("enter", "e", *"secret", "enter", apart=1)
        await player.sees("secret")
    async with running(size=(170, 48)) as player:
        await player.press("enter")
        await player.sees("press enter to see your cards")
        await player.press("e", "w", "i", "tab", "tab")
        assert "secret" not in player.text


async def test_a_match_can_be_finished_after_a_round_and_nobody_wins_it():
    async with running(playing(round_over())) as player:
        await player.press("ctrl+p", *"finish", "enter", "enter")
        assert not player.match.is_over
        await player.press("ctrl+p", *"finish", "enter", "down", "enter")
        await player.sees("Finished here")
        assert player.last_line["do"] == "finish"
        assert "the match" not in player.text and not re.search(r"★ +\d+ /", player.text)


async def test_in_mid_round_the_menu_says_when_a_match_can_be_finished():
    async with running(playing(to_draw()), size=(40, 18)) as player:
        await player.press("escape")
        await player.sees("finish early between rounds")
        assert "Quit" in player.text


@pytest.mark.parametrize("size", [(40, 18), (80, 24)])
async def test_home_lists_every_unfinished_match_and_no_two_look_alike(size):
    paths = [saved(to_draw(), 60 * age) for age in range(5)]
    async with running(size=size) as player:
        await player.sees("3 more")
        await player.press("down", "down", "enter", "down", "down")
        await player.until(lambda: all(f"#{number}" in player.text for number in range(1, 6)))
        await player.press("enter")
        await player.until(lambda: player.app.table)
        assert player.app.table.path == paths[-1]


async def test_a_match_that_nobody_has_moved_in_does_not_take_over_continue():
    real = saved(to_draw(), 60)
    saved(new_match(seed="untouched"))
    async with running() as player:
        await player.press("enter")
        await player.until(lambda: player.app.table)
        assert player.app.table.path == real


async def test_on_a_phone_each_step_of_the_recap_says_its_move():
    match = to_draw()
    saved(match, A_WEEK)
    async with running(size=(40, 18)) as player:
        await player.press("enter", "w")
        await player.sees("recap 1/")
        screen = player.app.screen
        await player.sees(screen.sentences([screen.scene.view.history[-1]])[0])


@pytest.mark.parametrize(("rounds", "is_promised"), [(1, False), (2, True)])
async def test_the_menu_speaks_of_finishing_early_only_if_a_round_is_to_come(rounds, is_promised):
    async with running(playing(to_draw(rounds=rounds))) as player:
        await player.press("escape")
        await player.sees("Back to the table")
        assert ("finish early" in player.text) == is_promised
