import re

import pytest

from parlour.core.cards import label, members
from parlour.games.rummy.rules.actions import Discard
from tests.positions import find, my_turn
from tests.tui.driving import playing, running


def two_people(game="rummy"):
    return find(lambda m: my_turn(m) and m.step > 3 and m.state.phase != "draw", game, 3, people=2)


def private_cards(match):
    """What is in a hand and has never been face up."""
    public = {event.card for event in match.view(None).history}
    return {
        label(card) for hand in match.state.hands for card in members(hand) if card not in public
    }


def cards_on(player):
    return set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", player.text))


@pytest.mark.parametrize("game", ["rummy", "old-maid"])
@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
async def test_no_hand_is_on_screen_while_the_curtain_is_down(game, size):
    match = two_people(game)
    async with running(playing(match), size=size, tracker=True) as player:
        await player.sees("Ada, it is your turn")
        for key in (
            "tab",
            "tab",
            "tab",
            "c",
            "x",
            "i",
            "tab",
            "escape",
            "h",
            "k",
            "space",
            "?",
            "escape",
        ):
            await player.press(key)
            await player.pilot.pause()
            assert not cards_on(player) & private_cards(match), key
            assert not any(
                kind == "card" and match.state.hands[0] >> card & 1 for kind, card in spots(player)
            )
        await player.press("enter", apart=5)
        await player.until(lambda: cards_on(player) & private_cards(match))


def spots(player):
    return player.app.screen_stack[1].canvas_widget.canvas.spots


async def test_keys_typed_ahead_do_not_lift_it_and_the_next_player_is_told_the_news():
    match = two_people()
    async with running(playing(match)) as player:
        await player.press("enter", apart=5)
        card = next(
            action.card for action in match.engine.legal(match.state) if isinstance(action, Discard)
        )
        await player.point_at(card)
        player.wait(-5)
        await player.press("enter", "enter", "enter", "s")
        await player.sees("Otto, it is your turn")
        await player.sees(f"Ada discarded the {label(card)}")
        assert player.last_line["do"] == "discard"
        await player.sees("Otto: press enter")
        await player.press("enter", "s")
        assert (player.last_line["do"], player.last_line["seat"]) == ("draw", 1)


async def test_an_old_maid_player_is_told_which_card_was_taken_from_them():
    def robbed(match):
        return my_turn(match, "take") and any(event.giver == 0 for event in match.events)

    match = find(robbed, "old-maid", 4, people=4)
    lost = next(event for event in reversed(match.events) if event.giver == 0)
    async with running(playing(match)) as player:
        await player.press("enter", apart=5)
        await player.sees(f"took the {label(lost.card)} from Ada")
