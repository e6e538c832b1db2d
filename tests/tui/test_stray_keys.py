"""A key or a click that was meant for one thing must not do another."""

import pytest

from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from parlour.tui.terminal.textual_internals import KeyReader
from tests.positions import find, my_turn, round_over
from tests.tui.driving import playing, running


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
