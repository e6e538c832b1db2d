import sys

import pytest

from parlour.games.rummy.rules.actions import Discard
from parlour.store.log.reader import read_log
from tests.games.rummy.tables import cards
from tests.sample_logs import nearly_won, write_log

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def test_a_terminals_own_drag_discards_the_dragged_card_and_not_the_cursors(tmp_path):
    from tests.tui.pseudo_terminal import PseudoTerminal

    lesson = nearly_won()
    path = write_log(tmp_path / "a.jsonl", lesson.cut_short(3))
    with PseudoTerminal("resume", path, "--pace", "instant") as terminal:

        def cell(words, below=0):
            y, line = next(
                (y, line)
                for y, line in enumerate(terminal.text.splitlines())
                if words in line and y > below
            )
            return line.index(words) + 1, y + 1

        terminal.sees("▲")
        terminal.sees("? help")
        (x, y), (pile_x, pile_y) = cell("5♣", below=11), cell("discards")
        terminal.type(
            f"\x1b[<0;{x};{y}M\x1b[<32;{x - 1};{y - 2}M\x1b[<0;{pile_x + 3};{pile_y - 2}m"
        )
        terminal.until(lambda: read_log(path).match.step > 3)
    assert read_log(path).match.events[3].action == Discard(0, *cards("5c"))
