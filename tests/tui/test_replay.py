from parlour.core.cards import members
from parlour.core.engine import Finish
from parlour.core.match import Remark
from parlour.games.rummy.rules.actions import Discard
from parlour.tui.paint.canvas import Canvas
from tests.positions import finished, mid_match, round_over
from tests.sample_logs import example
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


async def test_the_last_move_of_a_live_match_is_not_called_its_end():
    async with running(replaying(mid_match())) as player:
        await player.press("end", "right")
        await player.sees("The match is not over yet")


async def test_an_early_finish_is_replayed_without_a_winner():
    match = round_over()
    match.play(Finish())
    async with running(replaying(match)) as player:
        await player.press("end")
        await player.sees("was finished here")
        assert "the match!" not in player.text
        await player.press("left", "up", "pagedown")
        assert player.app.screen.step == match.step


async def test_a_stand_ins_move_is_told_as_its_own():
    played = finished(target=20)
    match = played.cut_short(1)
    match.play(played.events[1].action, Remark(by="steady"))
    async with running(replaying(match)) as player:
        await player.press("end")
        await player.sees(f"{match.header.names[match.events[1].seat]}'s stand-in")


async def test_the_moments_are_listed_by_kind_and_jumped_to():
    match = round_over(players=2)
    async with running(replaying(match), size=(40, 18)) as player:
        screen = player.app.screen
        await player.press("m")
        await player.until(lambda: len(player.app.screen._head.reviews) == 2)
        await player.sees("Mistake")
        await player.press("left", "end", "enter")
        assert screen.step == match.step
        await player.press("m", "right", "home", "enter")
        await player.sees("by Ada, about")
        assert screen.step < match.step


async def test_a_bookmark_is_made_changed_found_again_and_removed():
    match = finished(target=20)
    async with running(replaying(match)) as player:
        await player.press("right", "right", "k", *"[b]oops", "enter")
        await player.sees("★ [b]oops")
        await player.press("k", "enter", "!", "enter")
    async with running(replaying(match)) as player:
        await player.press("m", "right", "enter")
        await player.sees("★ [b]oops!")
        assert player.app.screen.step == 2
        await player.press("k", "down", "enter")
        assert "★" not in player.text


async def test_a_followed_card_is_marked_on_top_of_the_pile():
    match = example("going-rummy")
    thrown = next(
        step for step, event in enumerate(match.events, 1) if type(event.action) is Discard
    )
    async with running(replaying(match)) as player:
        await player.press(*["right"] * thrown, "f", "enter")
        await player.sees("Following the")
        pile = player.app.screen.canvas_widget.canvas.spots["pile", 0]
        assert "▲" in player.text.splitlines()[pile.bottom - 1][pile.x : pile.right]


async def test_following_a_card_steps_through_its_moves_until_it_is_stopped():
    match = example("lesson-five-hundred").cut_short(23)
    async with running(replaying(match)) as player:
        screen = player.app.screen
        await player.press("f")
        await player.sees("not been dealt")
        await player.press("right", "right", "right", "f", "enter")
        await player.sees("Following the Q♠: 2 of 6")
        visited = []
        for _ in range(5):
            await player.press("right")
            visited.append(screen.step)
        assert visited == [7, 10, 11, 12, 12]
        await player.sees("not seen again")
        await player.press("escape", "right")
        assert (player.app.screen, screen.step) == (screen, 13)
