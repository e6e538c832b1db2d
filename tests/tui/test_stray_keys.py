"""A key or a click that was meant for one thing must not do another."""

import pytest

from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from parlour.tui.terminal.textual_internals import KeyReader
from tests.positions import find, finished, my_turn, round_over
from tests.tui.driving import playing, running
from tests.tui.test_menus import to


def about_to_discard(**options):
    """With the cursor on a card that Enter would throw."""
    return find(
        lambda m: my_turn(m, "play") and m.state.turn.from_stock, throw_back=True, **options
    )


@pytest.mark.parametrize("position", [about_to_discard, round_over])
async def test_a_doubled_enter_on_continue_plays_nothing(position):
    match = position()
    Ledger.start(match, Saves.of_user())
    async with running(pace="slow") as player:
        await player.press("enter", "enter")
        await player.sees("saved")
        assert player.match.step == match.step


@pytest.mark.parametrize(("people", "keys"), [(1, ["escape"]), (2, [])], ids=["menu", "curtain"])
async def test_a_doubled_enter_that_uncovers_the_table_discards_nothing(people, keys):
    async with running(playing(about_to_discard(people=people)), pace="slow") as player:
        await player.press(*keys, "x", apart=5)
        player.wait(5)
        await player.press("enter", "enter")
        await player.sees("double press")
        assert player.last_line["do"] == "draw"


async def test_the_click_that_closes_the_tracker_is_used_up():
    async with running(playing(about_to_discard())) as player:
        await player.sees("discards")
        pile = player.app.screen.canvas_widget.canvas.spots["pile", 0]
        await player.press("c")
        await player.pilot.click(offset=pile.offset)
        await player.until(lambda: "Card tracker" not in player.text)
        assert player.last_line["do"] == "draw"


@pytest.mark.parametrize("key", [*"s5b?-= \r\t\x7f\x10", "\x1b[C"], ids=repr)
def test_escape_and_any_quick_key_stay_two_keys(key):
    def read(text):
        events = []
        KeyReader(events.append).feed(text.encode())
        return [event.key for event in events]

    assert read("\x1b" + key) == ["escape", *read(key)]


async def test_enter_three_times_a_second_gets_past_a_summary_but_not_at_once():
    match = round_over()
    Ledger.start(match, Saves.of_user())
    async with running(pace="slow") as player:
        await player.press("enter", "enter", apart=0.3)
        await player.sees("to deal round")
        await player.press("enter", "enter", apart=0.3)
        assert player.match.state.round == match.state.round + 1


async def test_enter_three_times_a_second_lifts_the_curtain():
    match = find(lambda m: my_turn(m, "draw"), people=2)
    async with running(playing(match), pace="slow") as player:
        await player.press("enter", "enter", "enter", apart=0.3)
        await player.sees("Draw from the stock")


async def test_no_enter_at_the_end_of_a_match_starts_another_until_a_button_is_chosen():
    async with running(playing(finished(target=30))) as player:
        await player.press("enter", "enter", "enter", apart=2)
        await player.sees("Choose with")
        assert len(Saves.of_user().files()) == 1
        await player.press("right", "enter")
        assert len(Saves.of_user().files()) == 2


@pytest.mark.parametrize("entry", ["New game", "Daily match"])
async def test_a_doubled_enter_on_home_starts_no_match(entry):
    async with running(pace="slow") as player:
        await player.press(*to(entry), "enter")
        assert not Saves.of_user().files()
        await player.press("enter", apart=5)
        assert Saves.of_user().files()


async def test_a_tap_that_comes_as_the_middle_button_is_a_tap():
    async with running(playing(find(lambda m: my_turn(m, "draw")))) as player:
        await player.sees("Draw from")
        key = player.app.screen.canvas_widget.canvas.spots["key", "s"]
        await player.pilot.click(offset=key.offset, button=2)
        await player.until(lambda: player.last_line["do"] == "draw")


SCRAMBLING = "a\x1b[31mb\x1b[0m\x1b]0;title\x07c\x9b2Jd\x1b(B\x1bOA\x07e\r\nf\tg\x1b"


@pytest.mark.parametrize(
    "keys",
    [["ctrl+p"], [*to("New game"), "down", "down"], [*to("Replays"), "enter", "g"]],
    ids=["palette", "form", "question"],
)
async def test_control_sequences_are_dropped_from_a_paste_in_every_text_field(keys):
    async with running() as player:
        await player.press(*keys)
        reader = KeyReader(player.app.post_message)
        for byte in f"\x1b[200~{SCRAMBLING}\x1b[201~!".encode():
            reader.feed(bytes([byte]))
        await player.sees("abcde f g!_")
