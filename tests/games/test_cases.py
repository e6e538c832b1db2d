"""Logs with known answers, through the commands that scripts rely on."""

import json

import pytest

from tests.command_line import parlour
from tests.sample_logs import CASES

FOLDERS = (CASES, CASES.with_name("cases-house"))
LOGS = {log.stem: log for folder in FOLDERS for log in folder.glob("*.jsonl")}
ANSWERS = {
    name: answer
    for folder in FOLDERS
    for name, answer in json.loads((folder / "expected.json").read_text()).items()
}


@pytest.mark.parametrize("name", [name for name, answer in ANSWERS.items() if "position" in answer])
def test_a_sound_log_leads_to_its_position(name):
    log = LOGS[name]
    answer = ANSWERS[name]
    assert parlour("verify", log).code == 0
    step = ("--step", answer["at_step"]) if "at_step" in answer else ()
    shown = json.loads(parlour("show", log, "--json", *step).out)
    for key in {"hands", "melds", "laid", "books"} & shown.keys():
        shown[key] = [sorted(cards) for cards in shown[key]]
    assert {key: shown[key] for key in answer["position"]} == answer["position"]


@pytest.mark.parametrize(
    "name", [name for name, answer in ANSWERS.items() if "position" not in answer]
)
def test_a_bad_log_is_refused_at_its_line(name):
    log = LOGS[name]
    ran = parlour("verify", log)
    assert ran.code == 1
    assert ran.err.startswith(f"{log}:{ANSWERS[name]['refused_at_line']}: ")
