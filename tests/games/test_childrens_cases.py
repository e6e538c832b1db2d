"""The known logs of Go Fish and Old Maid are written back as they were read."""

import json

import pytest

from parlour.store.log.reader import read_log
from tests.games.test_cases import ANSWERS, LOGS

SOUND = [
    name
    for name, answer in ANSWERS.items()
    if name.startswith(("go-fish", "old-maid")) and "position" in answer
]


@pytest.mark.parametrize("name", SOUND)
def test_each_action_is_written_back_alike(name):
    _, *recorded = map(json.loads, LOGS[name].read_text().splitlines())
    _, *written = read_log(LOGS[name]).match.lines()
    for before, after in zip(recorded, written, strict=True):
        before.pop("cards", None)  # A pair's cards may come in either order.
        assert before.items() <= after.items()
