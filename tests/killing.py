"""Kills a real process in mid-play, and compares what it showed with what it saved."""

import signal
import subprocess
import time

from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.store.log.reader import read_log
from tests.command_line import PROGRAM
from tests.sample_logs import write_log

SIGNALS = [
    getattr(signal, name) for name in ("SIGKILL", "SIGHUP", "SIGTERM") if hasattr(signal, name)
]
_DEEDS = ("dealt,", "drew", "took", "turned", "melded", "laid", "discarded")


def endless_match(path, seed):
    seats = [Seat(name=name, bot="steady") for name in ("Otto", "Mina")]
    return write_log(
        path, Match(GAMES["rummy"], new_header(GAMES["rummy"], seats, {"target": 10_000}, seed))
    )


def _is_action(line):
    words = line.decode().split()
    return len(words) > 2 and words[0] in ("Otto", "Mina") and words[1] in _DEEDS


def kill_in_play(path, how, chance):
    """Resumes the log and kills the process. Returns the new actions shown, and those saved."""
    before = read_log(path).match
    command = [*PROGRAM, "resume", path, "--plain", "--pace", "instant"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        shown, enough = 0, chance.randint(1, 20)
        for line in process.stdout:
            shown += _is_action(line)
            if shown == enough:
                break
        time.sleep(
            chance.random() / 500
        )  # So that the blow lands anywhere in a move, not just after one.
        process.send_signal(how)
        shown += sum(map(_is_action, process.stdout))
    after = read_log(path).match
    assert process.returncode == -how
    assert after.events[: before.step] == before.events
    return shown, after.step - before.step
