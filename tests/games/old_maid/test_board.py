import re

import pytest

from parlour.core.cards import OF_RANK, members
from parlour.core.voice import Voice
from parlour.games.old_maid.board.controls import OldMaidBoard
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.pack import split_into_pairs
from parlour.store.log.reader import read_log
from parlour.store.preferences.choices import PAUSES
from parlour.store.preferences.keys import Keymap
from parlour.store.preferences.settings import Settings
from parlour.tui.match.childrens_board import Loss
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.scene import Scene
from tests.command_line import parlour
from tests.games.children import find_little, little
from tests.positions import NAMES, find, my_turn, new_match, taking, twenty_six_cards
from tests.tui.driving import playing, running, settings_path


async def mark(player, cards):
    for card in cards:
        await player.point_at(card)
        await player.press("space")


def unlike(match):
    first, *rest = members(match.state.hands[0])
    return first, next(card for card in rest if card % 13 != first % 13)


async def test_a_game_is_played_with_arrows_space_and_enter():
    async with running(playing(new_match("old-maid", 3)), deck="animals") as player:
        live = player.app.table.match
        while True:
            await player.until(lambda: my_turn(live) or live.is_over)
            if live.is_over:
                break
            if live.state.phase == "pair":
                await mark(player, live.game.engine.legal(live.state)[0].cards)
            else:
                await player.press("right")
            await player.press("enter")
        await player.sees("It is the Old Maid!")
        assert player.match.results[0].how == "odd queen"


async def test_the_cursor_starts_on_the_fan_and_can_visit_the_hand():
    match = taking()
    async with running(playing(match)) as player:
        start = match.step
        await player.press("down", "right", "enter")
        await player.sees("your own cards")
        await player.press("up", "right", "right", "space")
        assert player.match.events[start].action == Take(0, 2)


async def test_one_marked_card_asks_for_its_partner_and_is_no_misplay():
    async with running(playing(twenty_six_cards())) as player:
        await player.press("space", "enter")
        await player.sees("find its partner")
        assert not player.match.results


async def test_a_pair_is_cheered():
    match = find_little(
        lambda m: my_turn(m, "pair") and m.view(0).hand_sizes[0] == 6, "old-maid", 4
    )
    async with running(playing(match), deck="animals") as player:
        await mark(player, match.engine.legal(match.state)[0].cards)
        await player.press("enter")
        await player.sees("★ Two ")


async def test_a_misplay_is_inspected_pair_by_pair(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    match = taking()
    async with running(playing(match), pace="slow", motion=True) as player:
        await player.press("down")
        await mark(player, unlike(match))
        await player.press("enter")
        await player.sees("made a good pair")
        assert "Oops" not in player.text
        await player.press("enter")
        await player.sees("Oops! These do not match.")
        assert (
            player.text.count("✓")
            == sum(isinstance(event.action, Pair) for event in match.events) - 1
        )


async def test_p_pairs_everything_and_automatic_pairing_needs_no_key(home):
    match = twenty_six_cards()
    async with running(playing(match)) as player:
        await player.press("p")
        assert len(player.match.events[1].action.cards) > 2
    (home / "config/parlour/settings.toml").unlink()
    match = twenty_six_cards()
    async with running(playing(match), auto_pair=True) as player:
        await player.until(lambda: my_turn(match, "take"))


async def test_bots_pairs_appear_one_at_a_time(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    match = find(lambda m: m.state.to_act == 1, "old-maid")
    async with running(playing(match), pace="slow") as player:
        await player.sees("Any key skips")
        await player.press("x")
        await player.sees("Otto paired two")
        assert len(player.last_line["cards"]) == 2


QUEENS = OF_RANK[11]


async def test_a_queen_is_drawn_as_the_old_maid_only_once_the_other_two_are_down():
    for is_odd in (False, True):
        match = find_little(
            lambda m, odd=is_odd: (
                my_turn(m, "take")
                and m.state.hands[0] & QUEENS
                and bool(m.view(0).put_down & QUEENS) == odd
            ),
            "old-maid",
            3,
        )
        async with running(playing(match), deck="animals") as player:
            await player.sees("Pick a card")
            assert ("Old Maid" in "".join(player.text.splitlines()[12:21])) == is_odd


def stage_of(match, seat):
    view = match.view(seat)
    board = OldMaidBoard(view, Settings(), Keymap({}), playable=True)
    board.show(view)
    scene = Scene(view, Voice(NAMES, seat), [])
    return board.stage(scene).pieces, board.lost(scene)


def test_only_her_taker_gets_the_uh_oh_and_only_the_giver_sees_what_she_lost():
    match = find_little(
        lambda m: m.events[-1].is_old_maid and m.events[-1].seat == 0, "old-maid", 3
    )
    event = match.events[-1]
    assert [Sign.UH_OH in stage_of(match, seat)[0] for seat in (0, 1, 2, None)] == [
        True,
        False,
        False,
        False,
    ]
    assert stage_of(match, event.giver)[1] == Loss(event.card, taker=0)


@pytest.mark.parametrize(
    "rules", [{"misplays": "forfeit"}, {"pairs": "colour", "odd_card": "joker"}], ids=str
)
async def test_a_game_is_played_with_enter_alone(rules):
    match = new_match("old-maid", 3, **little("old-maid", 3) | rules)
    async with running(playing(match), deck="animals") as player:
        while not match.is_over:
            await player.until(lambda: my_turn(match) or match.is_over)
            await player.press(*["enter"] * my_turn(match))
        assert match.results[0].how != "misplay"


async def by_marks(player, cards):
    await mark(player, cards)
    await player.press("enter")


async def by_enter(player, cards):
    for card in cards:
        await player.point_at(card)
        await player.press("enter")


async def by_taps(player, cards):
    for card in cards:
        await player.click("card", card)


async def by_dragging(player, cards):
    await player.drag(*(("card", card) for card in cards))


@pytest.mark.parametrize(
    ("choose", "misplays"),
    [(by_marks, "refuse"), (by_enter, "forfeit"), (by_taps, "forfeit"), (by_dragging, "forfeit")],
)
async def test_a_wrong_pair_is_turned_down_and_leaves_nothing_to_spoil_the_right_one(
    choose, misplays
):
    match = find_little(lambda m: my_turn(m, "pair"), "old-maid", 3, misplays=misplays)
    start = match.step
    right = match.engine.legal(match.state)[0]
    async with running(playing(match), deck="animals") as player:
        await choose(player, unlike(match))
        await player.sees("do not match")
        assert (match.step, "✓" in player.text, player.text.count("✗")) == (start, False, 2)
        await choose(player, right.cards)
        assert match.events[start].action == right


async def test_a_card_is_taken_by_dragging_it_to_the_hand_and_by_no_other_drop():
    match = find_little(
        lambda m: my_turn(m, "take") and len(m.engine.legal(m.state)) > 1, "old-maid", 3
    )
    start = match.step
    async with running(playing(match), deck="animals") as player:
        for onto in (("fan", 0), ("seat", 2), ("tab", "Hand")):
            await player.drag(("fan", 1), onto)
        assert match.step == start
        await player.drag(("fan", 1), ("seat", 0))
        assert match.events[start].action == Take(0, 1)


async def test_the_tracker_does_not_give_a_secret_card_away():
    match = find(lambda m: my_turn(m), "old-maid", odd_card="secret")
    async with running(playing(match)) as player:
        await player.press("c")
        await player.sees("unseen")
        assert match.state.secret not in player.app.screen.board.tracked(player.app.screen.scene)


def test_the_play_command_proposes_the_gentle_rule_with_a_deck(tmp_path):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('deck = "animals"')
    for rule, options in (("refuse", []), ("forfeit", ["--rule", "misplays=forfeit"])):
        parlour("play", "old-maid", "--plain", "--save", tmp_path / rule, *options)
        assert read_log(tmp_path / rule).match.rules.misplays == rule


@pytest.mark.parametrize("size", [(40, 18), (80, 24), (160, 50)])
async def test_the_cursor_leaves_the_pair_brackets_whole(size):
    match = find(lambda m: my_turn(m, "pair"), "old-maid", 5)
    async with running(playing(match), size=size) as player:
        await player.press("tab")
        for _ in player.hand.cards:
            await player.press("right")
            assert player.text.count("▲") == 1
            brackets = re.findall("╰─* ?pair ?─*╯", player.text)
            assert len(brackets) == len(split_into_pairs(match.state.hands[0], match.rules)[0])
