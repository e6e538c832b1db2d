"""The sample stands for the file in a locked guest's folder. Never edit it."""

import shutil
from pathlib import Path

from parlour.tui.lock_memory import locked_log_name


def test_a_stored_lock_still_names_its_match(tmp_path):
    shutil.copy(Path(__file__).with_name("version-1-child-lock"), tmp_path / "child-lock")
    assert locked_log_name(tmp_path) == "old-maid-2026-12-29-1.jsonl"
