import os
import signal
import subprocess
from random import Random

import pytest

from parlour.store.log.reader import read_log
from tests.command_line import PROGRAM, parlour
from tests.killing import SIGNALS, endless_match, kill_in_play
from tests.sample_logs import nearly_won, write_log

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals")


@pytest.mark.parametrize("how", SIGNALS, ids=lambda how: how.name)
def test_a_killed_process_has_saved_every_action_that_it_showed(how, tmp_path):
    path, chance = endless_match(tmp_path / "match.jsonl", how.name), Random(int(how))
    for _ in range(2):
        shown, saved = kill_in_play(path, how, chance)
        assert 0 < shown <= saved <= shown + 1


def test_a_match_is_taken_over_from_a_frozen_process_which_writes_nothing_when_it_thaws(tmp_path):
    path = write_log(tmp_path / "match.jsonl", nearly_won())
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "resume", path, "--plain"], **pipes) as old:
        next(line for line in old.stdout if line.startswith(b"Type draw"))
        old.send_signal(signal.SIGSTOP)
        try:
            parlour("resume", path, "--plain", typed=["take", "meld", "discard q"])
        finally:
            old.send_signal(signal.SIGCONT)
        told, _ = old.communicate(b"draw\ncatch up\n", timeout=30)
    assert b"went on elsewhere" in told and b"You win the match!" in told
    assert read_log(path).match.step == 20
