from pathlib import Path

from parlour.core.cards import RANKS, label, members, parse_card
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from parlour.store.log.reader import read_log
from parlour.store.preferences.choices import PAUSES
from tests.positions import (
    find,
    finished,
    fourteen_cards,
    mid_match,
    my_turn,
    new_match,
    play_until,
    simple_move,
)
from tests.tui.driving import playing, running

CASES = Path(__file__).parents[2] / "cases"


async def make_move(player, action):
    match action:
        case Draw(pile=pile):
            await player.press(pile[0])
        case Meld(cards=cards):
            for card in cards:
                await player.point_at(card)
                await player.press("space")
            await player.press("m")
        case LayOff(card=card):
            await player.point_at(card)
            await player.press("l")
            if "Arrows choose" in player.app.screen.describe().prompt.text:
                await player.press("enter")
        case Discard(card=card):
            await player.point_at(card)
            await player.press("enter")


def for_one_person(match):
    """The same position, with the seat to act as the only person."""
    seats = [
        seat.model_copy(update={"bot": None if at == match.state.to_act else "steady"})
        for at, seat in enumerate(match.header.seats)
    ]
    return match.cut_short(match.step, match.header.model_copy(update={"seats": seats}))


def holding_a_meld():
    return find(lambda m: my_turn(m, "play") and isinstance(m.game.engine.legal(m.state)[0], Meld))


async def test_a_round_is_played_by_keys_alone_and_enter_deals_the_next():
    async with running(playing(new_match(players=3))) as player:
        live = player.app.table.match
        while True:
            await player.until(lambda: my_turn(live) or live.results)
            if live.results:
                break
            await make_move(player, simple_move(live))
        await player.sees("to deal round 2")
        assert len(player.match.results) == 1
        await player.press("enter")
        assert player.match.state.round == 2


async def test_a_plain_turn_is_three_keys_and_none_is_dropped_when_typed_ahead():
    match = find(lambda m: my_turn(m, "draw"))
    rank = RANKS[members(match.state.hands[0])[0] % 13].lower()
    async with running(playing(match)) as player:
        start = match.step
        await player.press("s", rank, "enter", "s")
        mine = [line for line in list(player.match.lines())[start + 1 :] if line["seat"] == 0]
        assert [line["do"] for line in mine] == ["draw", "discard", "draw"]
        assert mine[1]["card"][0].lower() == rank


async def test_a_card_that_fits_a_set_and_a_run_can_go_on_either():
    case = read_log(CASES / "rummy-card-fits-set-and-run.jsonl").match
    card = case.events[-1].action.card
    chosen = set()
    for keys in (["l", "enter"], ["l", "right", "enter"]):
        async with running(playing(for_one_person(case.cut_short(case.step - 1)))) as player:
            await player.point_at(card)
            await player.press(*keys)
            chosen.add(player.last_line["meld"])
    assert len(chosen) == 2


async def test_the_drawn_card_is_marked_and_the_other_hands_are_counted():
    async with running(playing(fourteen_cards())) as player:
        await player.sees("▲ new")
        assert player.hand.card == player.match.events[-1].card
        await player.press("left")
        await player.until(lambda: "▲ new" not in player.text)
        assert " new" in player.text.splitlines()[18]
        assert "13" in player.text.splitlines()[3]


async def test_every_refused_key_says_why_and_changes_nothing():
    match = find(lambda m: my_turn(m, "draw"))
    absent = next(
        rank
        for rank in range(13)
        if all(card % 13 != rank for card in members(match.state.hands[0]))
    )
    async with running(playing(match)) as player:
        start = match.step
        for key, reason in (
            ("x", "The key x does nothing here"),
            ("enter", "Draw first"),
            ("u", "nothing to undo"),
            (RANKS[absent].lower(), "You have no"),
        ):
            await player.press(key)
            await player.sees(reason)
        assert player.match.step == start


async def test_m_lays_the_group_under_the_cursor_and_u_takes_it_back():
    match = holding_a_meld()
    before = match.state
    async with running(playing(match)) as player:
        group = next(group for group in player.hand.groups if group.ready)
        await player.point_at(group.cards[1])
        await player.press("m")
        assert sorted(map(parse_card, player.last_line["cards"])) == sorted(group.cards)
        await player.press("u")
        assert player.match.state.hands == before.hands


async def test_a_doubled_enter_melds_but_does_not_discard():
    async with running(playing(holding_a_meld()), pace="slow") as player:
        for card in next(group for group in player.hand.groups if group.ready).cards:
            await player.point_at(card)
            await player.press("space")
        await player.press("enter", "enter")
        assert player.last_line["do"] == "meld"
        await player.sees("double press")


async def test_the_guard_asks_before_discarding_a_card_that_could_be_laid():
    async with running(playing(holding_a_meld()), discard_guard=True) as player:
        meld = next(group for group in player.hand.groups if group.ready).cards
        card = next(card for card in meld if card != player.hand.new)
        await player.point_at(card)
        await player.press("enter")
        await player.sees("could be melded")
        await player.press("enter")
        assert player.last_line["do"] == "draw"
        await player.press("enter", "down", "enter")
        assert Discard(0, card) in [event.action for event in player.match.events]


async def test_the_hand_can_be_ordered_and_arranged():
    async with running(playing(fourteen_cards())) as player:
        await player.press("o")
        assert player.hand.cards == sorted(player.hand.cards)
        await player.press("o")
        assert [card % 13 for card in player.hand.cards] == sorted(
            card % 13 for card in player.hand.cards
        )
        first = player.hand.cards[0]
        await player.point_at(first)
        await player.press(">", ">", "<")
        assert player.hand.cards[1] == first == player.hand.card


async def test_a_hint_gives_a_reason_and_a_second_h_plays_it():
    match = find(lambda m: my_turn(m, "draw"))
    async with running(playing(match)) as player:
        start = match.step
        await player.press("h")
        await player.sees("play the hint")
        assert player.match.step == start
        await player.press("h")
        assert (player.last_line["do"], player.last_line["by"]) == ("draw", "hint")


async def test_a_key_skips_a_bots_pause_and_is_used_up(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    match = find(lambda m: m.state.to_act == 1 and m.state.phase == "draw" and m.step > 1)
    async with running(playing(match), pace="slow") as player:
        while not my_turn(match):
            step = match.step
            await player.sees("Any key skips")
            await player.press("s")
            await player.until(lambda step=step: match.step > step)
            assert match.step == step + 1
        assert match.state.phase == "draw"


async def test_a_stream_of_enters_does_not_dismiss_the_summary():
    ended = find(
        lambda m: m.results and m.events[-1].seat == 0 and isinstance(m.events[-1].action, Discard)
    )
    async with running(playing(ended.cut_short(ended.step - 1)), pace="slow") as player:
        await player.press("enter", "enter", "enter")
        assert player.match.state.phase == "deal"
        await player.press("enter", apart=5)
        assert player.match.state.round == 2


async def test_the_mouse_draws_and_discards():
    async with running(playing(find(lambda m: my_turn(m, "draw")))) as player:
        await player.click("stock", 0)
        card = next(card for card in player.hand.cards if card != player.hand.new)
        await player.click("card", card)
        await player.click("pile", 0)
        assert Discard(0, card) in [event.action for event in player.match.events]


async def test_the_last_ten_idle_turns_are_counted_down():
    match = find(lambda m: my_turn(m, "draw") and m.state.idle_turns == 2, blocked_after=10)
    async with running(playing(match)) as player:
        await player.sees("blocked in 8")


async def test_history_and_tracker_show_only_what_the_seat_has_seen():
    match = mid_match()
    hidden = [label(card) for card in match.state.stock]
    async with running(playing(match), size=(130, 44), tracker=True) as player:
        await player.sees("Card tracker")
        assert player.text.count("●") == match.state.hands[0].bit_count() + 1
        seen = player.text
        await player.press("i")
        await player.sees("Otto drew a card from the stock")
        assert not [card for card in hidden if card in seen + player.text]


async def test_a_table_of_bots_plays_to_the_end_by_itself():
    async with running(playing(new_match(people=0, target=30))) as player:
        await player.sees("the match!")
        assert player.match.is_over


async def test_a_finished_match_offers_a_rematch_with_new_deals():
    match = finished(target=20)
    async with running(playing(match)) as player:
        await player.sees("Rematch")
        await player.press("right", "enter")
        assert player.match.header.names == match.header.names
        assert player.match.header.seed != match.header.seed


async def test_continue_is_exactly_where_the_player_was():
    match = play_until(new_match(), lambda m: m.state.round == 7 and my_turn(m, "play"))
    async with running(playing(match)) as player:
        await player.sees("round 7")
        before = player.text
    async with running() as player:
        await player.press("enter")
        await player.until(lambda: player.text == before)
