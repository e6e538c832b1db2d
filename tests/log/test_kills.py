import os
from random import Random

import pytest

from tests.killing import SIGNALS, endless_match, kill_in_play


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("how", SIGNALS, ids=lambda how: how.name)
def test_a_killed_process_has_saved_every_action_that_it_showed(how, tmp_path):
    path, chance = endless_match(tmp_path / "match.jsonl", how.name), Random(int(how))
    for _ in range(2):
        shown, saved = kill_in_play(path, how, chance)
        assert 0 < shown <= saved <= shown + 1
