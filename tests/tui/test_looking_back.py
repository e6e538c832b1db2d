"""What a replay of a match in play may show, and what looking costs."""

import pytest

from parlour.core.cards import members
from parlour.store.records import records
from parlour.store.saves import Saves
from tests.positions import find, mid_match, my_turn, play_until, round_over
from tests.tui.driving import playing, running, settings_path

LOOK_BACK = ("ctrl+p", *"replay", "enter")


def shown_cards(player):
    return {card for kind, card in player.app.screen.canvas_widget.canvas.spots if kind == "card"}


def hidden(match):
    return set(members(match.state.hands[1]))


async def finish_after_resuming(path):
    async with running(lambda app: app.resume(path)) as player:
        ledger = player.app.table.ledger
    for event in play_until(ledger.match.cut_short(ledger.match.step), lambda m: m.is_over).events[
        ledger.match.step :
    ]:
        ledger.play(event.action)
    [record] = records(Saves.of_user())
    return record


@pytest.mark.parametrize(
    ("keys", "is_helped"),
    [
        (["v", "enter"], False),
        (["v", "down", "enter"], True),
        (["s", "enter"], True),
        (["p", "down", "enter"], True),
    ],
    ids=["declined", "looked", "same-deals", "other-seat"],
)
async def test_looking_at_the_bots_cards_is_asked_first_and_counts_as_help_even_after_quitting(
    keys, is_helped
):
    match = find(lambda m: my_turn(m, "draw"), target=1)
    async with running(playing(match)) as player:
        path = player.app.table.path
        await player.press(*LOOK_BACK, keys[0])
        await player.sees("counts as helped")
        assert match.header.seed not in player.text
        await player.press(*keys[1:])
        assert bool(shown_cards(player) & hidden(match)) == (is_helped and keys[0] != "s")
        await player.until(lambda: bool(list(path.parent.glob(".notes/*.json"))) == is_helped)
    record = await finish_after_resuming(path)
    assert (record.matches, record.helped_matches) == (not is_helped, is_helped)


async def test_from_behind_the_curtain_no_key_of_the_replay_shows_a_hand():
    match = find(lambda m: my_turn(m, "draw") and m.step > 3, people=2)
    async with running(playing(match)) as player:
        await player.press(*LOOK_BACK)
        for key, refusal in (("v", "stay hidden"), ("s", "must wait"), ("n", "once it is over")):
            await player.press(key)
            await player.sees(refusal)
            assert not shown_cards(player) & set(members(sum(match.state.hands)))
        await player.press("p")
        await player.sees("Everyone in the same seat")
        assert "Otto's seat" not in player.text


async def test_finished_rounds_are_open_and_the_one_in_play_closes_again():
    match = mid_match()
    async with running(playing(match)) as player:
        await player.press(*LOOK_BACK, "home", "right", "v")
        await player.sees("all hands")
        await player.press("end")
        assert (
            not shown_cards(player) & hidden(match) and not player.app.table.ledger.notes.has_looked
        )


async def test_the_take_back_tip_leaves_the_timeline_alone_and_goes_with_its_reason():
    match = mid_match()
    async with running(playing(match)) as player:
        await player.press(*LOOK_BACK)
        await player.sees("To take back a move")
        await player.sees(f"{match.step}/{match.step}")
        await player.press("escape")
        assert "take back" not in player.text


async def test_a_notice_covers_nothing_and_goes_with_a_later_key():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('pace = "instant"\nbell = "loud"\n')
    async with running(playing(mid_match()), size=(80, 30)) as player:
        await player.sees("loud")
        assert all(words in player.text for words in ("Scores", "? help", "in hand"))
        await player.press("right", apart=5)
        assert "loud" not in player.text


async def test_a_rounds_review_is_one_key_from_its_summary():
    async with running(playing(round_over())) as player:
        await player.press("r")
        await player.sees("round 2/2")
        await player.press("escape")
        await player.sees("deal round 3")


async def test_a_hand_arranged_by_hand_comes_back_that_way():
    async with running(playing(mid_match())) as player:
        path = player.app.table.path
        await player.press("<", "<", "left", ">")
        arranged = list(player.hand.cards)
        await player.until(
            lambda: (
                type(player.app.table.ledger.notes)(Saves.of_user(), player.match).orders
                == {0: arranged}
            )
        )
    async with running(lambda app: app.resume(path)) as player:
        assert (player.hand.cards, player.hand.order) == (arranged, "hand")
