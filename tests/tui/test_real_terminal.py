"""What the headless pilot hides."""

import re
import signal
import subprocess
import sys

import pytest

from parlour.core.cards import RANKS, label, members
from parlour.store.folders import crash_folder
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.positions import NAMES, find, my_turn

pytest.importorskip("termios")
from tests.tui.pseudo_terminal import PARLOUR, PseudoTerminal

DRAW = "Draw from the stock"


@pytest.fixture
def log():
    return Ledger.start(find(lambda m: my_turn(m, "draw")), Saves.of_user()).path


def resumed(log, **options):
    terminal = PseudoTerminal("resume", log, "--pace", "instant", **options)
    terminal.sees(DRAW)
    return terminal


def phase(log):
    return read_log(log).match.state.phase


def test_a_dropped_connection_comes_back_to_the_same_position(log):
    with resumed(log) as terminal:
        for _ in range(3):
            before = read_log(log).match
            terminal.type("s" + RANKS[members(before.state.hands[0])[0] % 13].lower() + "\r")
            terminal.until(
                lambda before=before: (
                    (now := read_log(log).match).step > before.step + 2 and my_turn(now)
                )
            )
        terminal.type("s")
        terminal.until(lambda: phase(log) == "play")
        terminal.sees(f"You drew the {label(read_log(log).match.events[-1].card)}")
        terminal.until(lambda: "enter discard" in terminal.text and not terminal.read(0.3))
        shown = terminal.text
        terminal.hang_up()
        assert terminal.process.wait(30) != 0
    with PseudoTerminal() as terminal:
        terminal.sees("Continue")
        terminal.type("\r")
        terminal.until(lambda: terminal.text == shown)


def test_the_end_of_input_without_sighup_ends_the_app(log):
    with resumed(log, controlling=False) as terminal:
        terminal.hang_up()
        assert terminal.process.wait(30) != 0


def test_a_frozen_process_does_not_stop_the_next_login(log):
    with resumed(log) as old:
        old.process.send_signal(signal.SIGSTOP)
        with resumed(log) as new:
            new.type("d")
            new.sees("You took")
        old.process.send_signal(signal.SIGCONT)
        old.until(lambda: old.output.count(b"\x1b[?1049h") == 2)
        old.type("s")
        old.sees("went on elsewhere")
    assert list(read_log(log).match.lines())[-1]["from"] == "discard"


@pytest.mark.parametrize("term", ["dumb", None])
def test_full_screen_needs_a_capable_terminal(term):
    with PseudoTerminal(TERM=term) as terminal:
        assert terminal.exit_code() != 0
        assert b"--plain" in terminal.output


def test_full_screen_does_not_paint_into_a_pipe():
    with PseudoTerminal(command=("/bin/sh", "-c", '"$@" 2>&1 | cat', "sh", *PARLOUR)) as terminal:
        terminal.exit_code()
        assert b"--plain" in terminal.output and b"\x1b" not in terminal.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_restores_the_terminal(log, number):
    with resumed(log) as terminal:
        terminal.process.send_signal(number)
        assert terminal.exit_code() == 128 + number
        assert terminal.is_restored


@pytest.mark.parametrize("key", ["\x03", "\x11"])
def test_quitting_restores_the_terminal(log, key):
    with resumed(log) as terminal:
        terminal.type(key)
        assert terminal.exit_code() == 0
        assert terminal.is_restored


@pytest.mark.parametrize(
    "broken",
    [
        "parlour.games.rummy.board.controls.RummyBoard.do_draw_stock",
        "parlour.games.rummy.bots.steady.choose",
    ],
)
def test_a_crash_restores_the_terminal_and_says_how_to_resume(log, broken):
    script = "from unittest.mock import patch\n"
    script += f"patch('{broken}', side_effect=ZeroDivisionError).start()\n"
    with resumed(
        log, command=(sys.executable, "-c", script + "from parlour.cli import main; main()")
    ) as terminal:
        terminal.type("s\x1b[C\r")
        assert terminal.exit_code() == 1
        assert terminal.is_restored
        assert b"is saved" in terminal.output and log.name.encode() in terminal.output
        assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in next(crash_folder().iterdir()).read_text()


def test_markup_in_a_name_is_text():
    match = find(lambda m: my_turn(m, "draw"), players=3, names=(NAMES[0], "a[/]", "[red]x[/]"))
    with resumed(Ledger.start(match, Saves.of_user()).path) as terminal:
        terminal.sees("[red]x[/]")
        terminal.type("i\t")
        terminal.until(lambda: "Picked up" in terminal.text and "a[/]" in terminal.text)


@pytest.mark.parametrize(
    "edit", [('"Otto"', '"\\u001b]0;x\\u0007"'), ('{"do":"deal"}', '{"do":"draw","seat":true}')]
)
def test_an_escape_in_a_name_and_true_as_a_seat_are_refused(log, edit):
    log.write_text(log.read_text().replace(*edit))
    with PseudoTerminal("replay", log) as terminal:
        assert terminal.exit_code() == 1
        assert b"\x1b" not in terminal.output


def test_a_byte_that_is_not_utf8_is_ignored(log):
    with resumed(log) as terminal:
        terminal.type(b"\xff\xc3s")
        terminal.sees("You drew")


def test_keys_typed_before_the_first_frame_still_count(log):
    with PseudoTerminal() as terminal:
        terminal.type("\rs")
        terminal.sees("You drew")


def test_escape_and_a_quick_key_are_two_keys(log):
    with resumed(log) as terminal:
        terminal.type("?")
        terminal.sees("esc back")
        terminal.type("\x1bs")
        terminal.sees("You drew")


@pytest.mark.parametrize(
    "variables",
    [{"LC_ALL": "C"}, {"LC_ALL": None, "LC_CTYPE": None, "LANG": "C"}, {"TERM": "linux"}],
    ids=str,
)
def test_ascii_is_chosen_where_unicode_will_not_show(log, variables):
    with resumed(log, **variables) as terminal:
        terminal.type("?")
        terminal.sees("up/down scroll")
        assert terminal.output.isascii() and b"\\u" not in terminal.output


def test_no_color_sends_no_colour_and_keeps_the_cursor(log):
    with resumed(log, NO_COLOR="1") as terminal:
        terminal.type(" ")
        terminal.until(lambda: "✓" in terminal.text and "▲" in terminal.text)
        terminal.type(" \x1b")
        terminal.sees("▶ Back to the table")
        codes = {
            code
            for sequence in re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
            for code in sequence.split(b";")
        }
        assert codes <= {b"", b"0", b"1", b"7", b"39", b"49"}


def test_it_survives_resizing(log):
    with resumed(log) as terminal:
        terminal.resize(40, 10)
        terminal.sees("needs 40×18")
        terminal.resize(150, 40)
        terminal.sees("This round")


def test_a_damaged_log_can_be_gone_on_with(log):
    log.write_text(log.read_text() + 'oops\n{"do":"deal"}\n')
    with PseudoTerminal("resume", log) as terminal:
        terminal.sees("Go on from there")
        terminal.type("\r")
        terminal.sees(DRAW)


def test_a_damaged_log_is_reported_if_the_offer_is_declined(log):
    log.write_text(log.read_text() + 'oops\n{"do":"deal"}\n')
    with PseudoTerminal("resume", log) as terminal:
        terminal.sees("Go on from there")
        terminal.type("\x1b[B\r")
        assert terminal.exit_code() == 1
        assert f"{log}:".encode() in terminal.output


def test_the_home_screen_needs_neither_pydantic_nor_any_games_rules():
    script = (
        "import sys, parlour.cli.screen, parlour.tui.launch, parlour.tui.screens.home\n"
        "slow = {'pydantic', 'numpy', 'asyncssh', 'websockets', 'parlour.core.engine'}\n"
        "sys.exit(' '.join(slow & set(sys.modules)) or None)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
    )
