"""The samples stand for logs on players' disks. Never remake one: a new format gets new ones."""

import json
from pathlib import Path

import pytest

from parlour.store.log.reader import read_log
from tests.sample_logs import log_bytes

LOGS = [Path(__file__).with_name(f"version-1-{game}.jsonl") for game in ("rummy", "old-maid")]


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_version_1_log_reads_to_the_same_end_and_is_written_back_the_same(path):
    match = read_log(path).match
    assert (
        match.position(match.step).items()
        >= json.loads(path.with_suffix(".json").read_bytes()).items()
    )
    assert log_bytes(match).splitlines() == path.read_bytes().splitlines()
