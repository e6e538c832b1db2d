"""Keys as real terminals and layouts send them."""

import pytest

from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from parlour.tui.terminal.textual_internals import KeyReader
from tests.positions import find, my_turn
from tests.tui.driving import playing, running

SHIFT, CAPS_LOCK, CTRL_WITH_SHIFT = "\x1b[57441;2u", "\x1b[57358;65u", "\x1b[57442;6u"


def about_to_draw():
    return find(lambda m: my_turn(m, "draw"))


async def send(player, text):
    KeyReader(player.app.post_message).feed(text.encode())
    await player.press()


async def type_a_name(player, text):
    await player.press("ctrl+p", *"settings", "enter")
    await send(player, text + "\r")
    return player.app.profile.settings.name


async def test_a_bare_modifier_neither_breaks_a_name_nor_replaces_a_hint():
    async with running(playing(about_to_draw())) as player:
        await player.press("h")
        await player.sees("play the hint")
        before = player.text
        await send(player, SHIFT + CAPS_LOCK + CTRL_WITH_SHIFT)
        assert player.text == before
        assert await type_a_name(player, f"{SHIFT}Mary {SHIFT}Ann") == "Mary Ann"


@pytest.mark.parametrize("letter", "ыЫіσדسS")
async def test_the_s_key_draws_on_any_layout(letter):
    async with running(playing(about_to_draw())) as player:
        await send(player, letter)
        assert player.last_line["from"] == "stock"


async def test_a_letter_of_another_alphabet_stays_itself_in_text_and_in_a_binding():
    async with running(playing(about_to_draw()), keys={"take_discard": "ы"}) as player:
        await send(player, "ы")
        assert player.last_line["from"] == "discard"
        assert await type_a_name(player, "Крыся") == "Крыся"


@pytest.mark.parametrize("sent", ["\x00", "\x1b[32;5u"])
async def test_ctrl_space_can_be_bound(sent):
    async with running(playing(about_to_draw()), keys={"draw_stock": "ctrl+space"}) as player:
        await send(player, sent)
        assert player.last_line["from"] == "stock"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Mry\x1b[D\x1b[Da", "Mary"),
        ("Mary Jo\x17Ann", "Mary Ann"),
        ("Ann\x1b[H\x1b[200~Mary \x1b[201~", "Mary Ann"),
        ("\x1b[D\x1b[3~e", "Ade"),
    ],
)
async def test_text_is_edited_with_the_cursor_keys_a_paste_and_a_word_at_a_time(typed, name):
    async with running() as player:
        assert await type_a_name(player, typed) == name


@pytest.mark.parametrize(("has_moved", "how"), [(True, b"press Enter"), (False, b"choose Saved")])
def test_the_real_size_wins_over_stale_variables_and_quitting_says_how_to_come_back(has_moved, how):
    pytest.importorskip("pty", reason="Windows has no pseudo-terminal")
    from tests.tui.pseudo_terminal import PseudoTerminal

    path = Ledger.start(about_to_draw(), Saves.of_user()).path
    with PseudoTerminal("resume", path, COLUMNS="132", LINES="43") as terminal:
        terminal.until(
            lambda: (
                "? help" in terminal.text.split("\n")[23]
                and "saved" in terminal.text.split("\n")[0]
            )
        )
        if has_moved:
            terminal.type("s")
            terminal.sees("You drew")
        terminal.type("\x11")
        assert terminal.exit_code() == 0
        assert b"run parlour and " + how in terminal.output
