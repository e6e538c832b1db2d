"""Uses an installed Parlour as a stranger would: from an empty folder, with an empty home.

python -m tests.try_installed PATH/TO/parlour
"""

import os
import sys

from benchmarks.scratch_home import scratch_home
from tests.tui.pseudo_terminal import PseudoTerminal

DOWN, RIGHT, END = "\x1b[B", "\x1b[C", "\x1b[F"


def use(program, arguments, *steps):
    with PseudoTerminal(*arguments.split(), command=(program,), PYTHONPATH=None) as terminal:
        for keys, words in steps:
            terminal.type(keys)
            terminal.sees(words)
        terminal.type("\x11")
        assert terminal.exit_code() == 0
    print(f"parlour {arguments}: fine")


def main(program):
    with scratch_home() as home:
        os.chdir(home)
        play = "play rummy --players Ada,bot:expert --pace instant"
        use(program, play, ("", "Draw from the stock"), ("s", "You drew"), ("h", "play the hint"))
        use(program, "", ("", "Rummy, round 1"), ("\r", "You drew"))
        use(program, "replay going-rummy", ("", "The highest card deals"), (END, "went rummy"))
        use(
            program,
            "",
            (DOWN * 6 + "\r", "Green felt"),
            (DOWN + RIGHT, "Four-colour"),
            (DOWN + RIGHT, "Animals"),
        )
        assert "four-colour" in (home / "config/parlour/settings.toml").read_text()


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
