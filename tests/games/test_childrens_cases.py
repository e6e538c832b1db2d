"""Logs of Go Fish, and of Old Maid's house rules, with known answers."""

import json
from pathlib import Path

import pytest

from parlour.store.log.reader import read_log
from tests.command_line import parlour

CASES = Path(__file__).parent / "cases-children"
ANSWERS = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", [name for name, answer in ANSWERS.items() if "position" in answer])
def test_a_sound_log_leads_to_its_position_and_is_written_back_alike(name):
    log, position = CASES / f"{name}.jsonl", ANSWERS[name]["position"]
    shown = json.loads(parlour("show", log, "--json").out)
    unordered = {
        key: [sorted(each) for each in shown[key]] for key in {"hands", "books"} & shown.keys()
    }
    assert {key: (shown | unordered)[key] for key in position} == position
    for line, written in list(
        zip(log.read_text().splitlines(), read_log(log).match.lines(), strict=True)
    )[1:]:
        assert {**json.loads(line), "cards": None}.items() <= {**written, "cards": None}.items()


@pytest.mark.parametrize(
    "name", [name for name, answer in ANSWERS.items() if "position" not in answer]
)
def test_a_bad_log_is_refused_at_its_line(name):
    log = CASES / f"{name}.jsonl"
    ran = parlour("verify", log)
    assert ran.code == 1
    assert ran.err.startswith(f"{log}:{ANSWERS[name]['refused_at_line']}: ")
