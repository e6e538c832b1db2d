from parlour.core.cards import members
from parlour.tui.paint.canvas import Canvas
from tests.positions import finished, mid_match
from tests.tui.driving import replaying, running


def shown_cards(player):
    return {card for kind, card in player.app.screen.canvas_widget.canvas.spots if kind == "card"}


async def test_it_moves_by_action_turn_and_round_and_to_the_ends():
    match = finished(target=100)
    async with running(replaying(match)) as player:
        screen = player.app.screen
        await player.sees("The highest card deals")
        first_discard = next(
            step for step, line in enumerate(match.lines()) if line.get("do") == "discard"
        )
        for keys, step in (
            (["right", "right", "left"], 1),
            (["down"], first_discard),
            (["up"], 1),
            (["pagedown", "pagedown"], match.deals[2]),
            (["right", "pageup", "pageup"], match.deals[1]),
            (["end"], match.step),
            (["g", "3", "enter"], match.deals[2]),
            (["tab", "tab", "right"], match.deals[2] + 1),
            (["home"], 0),
        ):
            await player.press(*keys)
            assert screen.step == step, keys


async def test_autoplay_runs_and_pauses():
    async with running(replaying(finished(target=20))) as player:
        screen = player.app.screen
        await player.press("+", "+", "+")
        await player.until(lambda: screen.step > 5)
        await player.sees("8×")
        await player.press("space")
        await player.sees(f"{screen.step}/{screen.match.step}")


async def test_an_unfinished_match_hides_other_hands_until_asked():
    match = mid_match()
    theirs = set(members(match.state.hands[2]))
    async with running(replaying(match)) as player:
        await player.press("end")
        assert not shown_cards(player) & theirs
        await player.press("v", "enter")
        assert not shown_cards(player) & theirs
        await player.press("v", "down", "enter")
        assert theirs <= shown_cards(player)


async def test_a_note_is_shown_as_text():
    match = finished(target=20)
    noted = match.cut_short(0)
    noted.play(match.events[0].action, match.remark(1)._replace(note="[red]mind[/] the\x1b[2J gap"))
    async with running(replaying(noted)) as player:
        await player.press("right")
        await player.sees(r"[red]mind[/] the\x1b[2J gap")


async def test_play_from_here_makes_a_new_log_that_names_its_origin():
    match = mid_match()
    async with running(replaying(match)) as player:
        await player.press("pagedown", "pagedown", "right", "p", "down", "enter")
        origin, seats = player.match.header.origin, player.match.header.seats
        assert (origin.kind, origin.id, origin.step) == (
            "branch",
            match.header.id,
            match.deals[1] + 1,
        )
        assert player.match.events[: origin.step] == match.events[: origin.step]
        assert [seat.bot is None for seat in seats] == [False, True, False]


async def test_same_deals_start_again_with_the_same_seed():
    match = finished(target=20)
    async with running(replaying(match)) as player:
        await player.press("s")
        await player.sees("seed holly")
        await player.press("enter")
        assert player.match.header.origin.kind == "same-deals"
        assert player.match.states[1].hands == match.states[1].hands


async def test_old_maid_has_nothing_to_review():
    async with running(replaying(finished("old-maid"))) as player:
        await player.press("r")
        await player.sees("pure chance")


async def test_changing_the_speed_at_the_end_stays_there():
    match = finished(target=20)
    async with running(replaying(match)) as player:
        await player.press("end", "-")
        assert player.app.screen.step == match.step


async def test_enter_steps_on_and_the_keys_say_how_to_leave():
    async with running(replaying(finished("old-maid", 3))) as player:
        await player.press("enter", "enter")
        assert player.app.screen.step == 2
        assert "esc back" in player.text.splitlines()[-1]


async def test_a_frame_painted_while_a_tiny_window_grows_is_only_the_notice():
    async with running(replaying(finished(target=100))) as player:
        for size in ((1, 1), (30, 8)):
            player.app.screen.paint_canvas(canvas := Canvas(*size, player.app.look))
        assert "Parlour needs" in "".join(map("".join, canvas.characters))
