"""Dragging, overlapping melds, digging, jokers and the round's end, by keys and mouse."""

import pytest

from parlour.core.cards import label, members, parse_card
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap
from tests.games.rummy.tables import (
    FIVE_HUNDRED,
    JOKERS,
    cards,
    dealt,
    dug_to_the_bottom,
    shared_win,
    thirty_in_the_pile,
    turn,
)
from tests.sample_logs import example
from tests.tui.driving import playing, running

OTTO = "2c 4d 6s 8c Ts Qd Ah"
PHONE = (40, 18)


def card(text):
    return ("card", parse_card(text))


def done(player, since):
    return [event.action for event in player.match.events[since:] if event.seat == 0]


def shown(player):
    return [
        (group.kind, " ".join(map(label, group.cards)))
        for group in player.hand.groups
        if group.kind
    ]


@pytest.fixture
def after_a_meld(monkeypatch):
    return turn(dealt(monkeypatch, "4h 5h 6h 7h 9s Kd 2d", OTTO, "3s Jc"), "4h 5h 6h")


async def test_the_dragged_card_is_the_one_laid_off_or_discarded(after_a_meld):
    start = after_a_meld.step
    async with running(playing(after_a_meld)) as player:
        await player.point_at(parse_card("9s"))
        await player.drag(card("7h"), card("5h"))
        await player.drag(card("Kd"), ("pile", 0))
        assert done(player, start) == [LayOff(0, parse_card("7h"), 0), Discard(0, parse_card("Kd"))]


async def test_a_drag_reorders_the_hand_and_a_drop_anywhere_else_does_nothing(after_a_meld):
    start = after_a_meld.step
    async with running(playing(after_a_meld)) as player:
        before, cursor = list(player.hand.cards), player.hand.card
        for elsewhere in (("stock", 0), ("seat", 1), (1, 5), ("key", "enter")):
            await player.drag(card("Kd"), elsewhere)
        await player.drag(card("5h"), ("pile", 0))
        assert (done(player, start), player.hand.cards, player.hand.card) == ([], before, cursor)
        await player.drag(("card", before[-1]), ("card", before[0]))
        assert player.hand.cards == [before[-1], *before[:-1]]


async def test_overlapping_melds_tell_one_story(monkeypatch):
    match = turn(dealt(monkeypatch, "Jc Jd Jh Qc 2d 5s 8h", OTTO, "3s Kc"))
    async with running(playing(match)) as player:
        assert shown(player) == [("set", "J♣ J♦ J♥"), ("near", "Q♣ K♣")]
        await player.press("tab")
        await player.sees("Q♣ K♣ your J♣ is in another meld")
        await player.sees("The K♣ melds only by taking J♣ from another meld")
        await player.press("m")
        await player.sees("breaks up J♣ J♦ J♥")
        assert not player.match.state.melds
        await player.press("m")
        assert player.last_line["cards"] == ["Jc", "Qc", "Kc"]


async def test_brackets_follow_a_hand_that_is_arranged_and_so_does_m(monkeypatch):
    match = turn(dealt(monkeypatch, "Jc Jd Jh Qc 2d 5s 8h", OTTO, "3s Kc"))
    async with running(playing(match)) as player:
        await player.point_at(parse_card("Jc"))
        await player.press(">")
        assert shown(player) == [("set", "J♦ J♣ J♥"), ("near", "Q♣ K♣")]
        await player.press(">", ">")
        assert shown(player) == [("pair", "J♦ J♥"), ("run", "Q♣ J♣ K♣")]
        await player.sees("─ run ─")
        await player.press("m")
        assert player.last_line["cards"] == ["Jc", "Qc", "Kc"]


@pytest.fixture
def a_buried_seven(monkeypatch):
    match = dealt(monkeypatch, "5h 6h 9s Kd 2d 3c Jc", OTTO, "7h 9c 9d", **FIVE_HUNDRED)
    return turn(turn(match, discard="Kd"), discard="Qd")


async def test_a_dig_is_shown_first_and_its_meld_is_one_key_away(a_buried_seven):
    start = a_buried_seven.step
    async with running(playing(a_buried_seven)) as player:
        await player.press("up")
        await player.sees("Take 3 cards, worth 27, and meld 5♥ 6♥ 7♥?")
        await player.press("enter", "right", "right", "m")
        assert done(player, start) == [Draw(0, "discard", 3), Meld(0, tuple(cards("5h 6h 7h")))]
        await player.sees("+18 laid")
        await player.press("u", "u", "up", "d")
        assert done(player, start)[-1] == Draw(0, "discard")


async def test_a_tap_shows_a_dig_and_a_second_makes_it(a_buried_seven):
    start = a_buried_seven.step
    async with running(playing(a_buried_seven), size=PHONE) as player:
        await player.click(*card("Kd"))
        await player.sees("cannot lay")
        await player.click(*card("7h"))
        assert not done(player, start)
        await player.click(*card("7h"))
        await player.click("key", "enter")
        assert [type(action) for action in done(player, start)] == [Draw, Meld]


async def test_the_felt_beside_a_spread_pile_and_its_buried_cards_take_no_tapped_discard(
    a_buried_seven,
):
    start = turn(a_buried_seven).step
    async with running(playing(a_buried_seven)) as player:
        await player.click(*card("7h"))
        top = player.app.screen.canvas_widget.canvas.spots[card("Qd")]
        await player.drag(card("Jc"), (top.right + 2, top.y))
        assert not done(player, start)
        await player.drag(card("Jc"), card("7h"))
        assert done(player, start) == [Discard(0, parse_card("Jc"))]


@pytest.mark.parametrize("size", [PHONE, (80, 24)])
async def test_every_card_of_a_long_pile_or_hand_can_be_tapped(size):
    for match in (thirty_in_the_pile(), dug_to_the_bottom()):
        async with running(playing(match), size=size) as player:
            await player.sees("in hand")
            canvas = player.app.screen.canvas_widget.canvas
            for each in (*match.state.discards, *members(match.state.hands[0])):
                corner = canvas.spots["card", each]
                assert canvas.spot_at(corner.x + 1, corner.y) == ("card", each)


@pytest.mark.parametrize(
    ("hand", "keys", "rules", "meaning"),
    [
        ("5h 7h Xr 9s Kd 2c 4s", [], {}, {"Xr": "6h"}),
        ("5h 6h Xr 9s Kd 2c 4s", ["enter"], {}, {"Xr": "4h"}),
        ("5h 6h Xr 9s Kd 2c 4s", ["right", "m"], {}, {"Xr": "7h"}),
        ("5h 6h 7h Xr Kd 2c 4s", [], {}, {"Xr": "4h"}),
        ("5h 6h 7h Xr Kd 2c 4s", ["right", "enter"], {"joker_swap": True}, {"Xr": "8h"}),
    ],
)
async def test_a_joker_is_asked_about_only_when_it_matters(monkeypatch, hand, keys, rules, meaning):
    async with running(
        playing(turn(dealt(monkeypatch, hand, OTTO, "3s Jc", jokers=1, **rules)))
    ) as player:
        await player.press("5", "m")
        assert player.last_line["do"] == ("draw" if keys else "meld")
        await player.press(*keys)
        assert player.last_line["as"] == meaning


async def test_l_swaps_a_card_for_its_joker_and_the_tracker_has_the_jokers(monkeypatch):
    match = dealt(monkeypatch, "5h 7h Xr 9s Kd 2d 4s", OTTO, "3s Jc 9d 6h", **JOKERS)
    turn(turn(turn(match, "5h 7h Xr", discard="Kd"), discard="Qd"))
    async with running(playing(match)) as player:
        await player.sees("The 6♥ wins the joker in meld 1")
        await player.press("l")
        assert done(player, -1) == [Swap(0, parse_card("6h"), 0, parse_card("Xr"))]
        await player.press("c")
        await player.sees("★")


@pytest.mark.parametrize("size", [PHONE, (80, 24)])
async def test_a_rounds_end_shows_the_winners_melds_and_what_was_left(monkeypatch, size):
    match = dealt(monkeypatch, "9s Kd 2d 4s", "7c 7d 7h 7s", "3s Jc 9d")
    turn(turn(match, discard="Kd"), "7c 7d 7h 7s", discard="9d")
    async with running(playing(match), size=size) as player:
        await player.sees("25 × 2")
        spots = player.app.screen.canvas_widget.canvas.spots
        assert "Otto" in player.text.splitlines()[spots["meld", 0].y + spots["meld", 0].height // 2]
        assert "7" in player.text.splitlines()[spots["meld", 0].y]


async def test_the_summary_gives_each_players_sum_and_a_shared_win():
    match = shared_win()
    view = match.view(0)
    async with running(playing(match)) as player:
        await player.sees("South and East win the match")
        for seat, hand in enumerate(view.open_hands):
            held = view.rules.melding.points(hand)
            await player.sees(
                f"{view.result.points[seat] + held} - {held} = {view.result.points[seat]:+}"
            )


async def test_the_lesson_ends_on_three_keys_that_win_and_the_example_ends_as_its_note_says():
    lesson = example("lesson-five-hundred").cut_short(22)
    async with running(playing(lesson)) as player:
        await player.press("up", "enter", "m")
        assert player.match.state.winners == (0,)
    ending = example("five-hundred")
    assert (ending.results[-1].winners, ending.state.winners, ending.state.scores) == (
        (0,),
        (1,),
        (30, 104),
    )
