"""What a slow link has to carry, counted in a real pseudo-terminal."""

import pytest

from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from tests import positions as at
from tests.tui.driving import settings_path

pytest.importorskip("termios")
from tests.tui.pseudo_terminal import PseudoTerminal


def pairing():
    return at.find(lambda match: at.my_turn(match, "pair"), "old-maid", 3, ranks=6)


def until_quiet(terminal):
    return sum(map(len, iter(lambda: terminal.read(0.2), b"")))


@pytest.mark.parametrize(
    ("position", "size", "most"),
    [(at.fourteen_cards, (170, 48), 1000), (pairing, (80, 24), 4000), (pairing, (170, 48), 4000)],
)
def test_a_cursor_move_is_small_and_an_idle_table_sends_nothing(position, size, most):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('deck = "animals"')
    with PseudoTerminal(
        "resume", Ledger.start(position(), Saves.of_user()).path, size=size
    ) as terminal:
        terminal.sees("▲")
        until_quiet(terminal)
        for _ in range(3):
            before, shown = len(terminal.output), terminal.text
            terminal.type("\x1b[D")
            terminal.until(lambda shown=shown: terminal.text != shown)
            until_quiet(terminal)
            assert len(terminal.output) - before < most
        assert terminal.read(1) == b""
