import os

from parlour.core.text import command_line
from parlour.store import crash
from parlour.store.folders import crash_folder
from tests.command_line import parlour


def broken(*_):
    hidden_card = "queen of " + "spades"
    raise ZeroDivisionError(len(hidden_card))


def test_a_fault_in_play_says_how_to_resume_and_files_the_traceback_privately(
    monkeypatch, tmp_path
):
    monkeypatch.setattr("parlour.games.rummy.bots.easy.choose", broken)
    path = tmp_path / "my match.jsonl"
    ran = parlour("play", "rummy", "--plain", "--players", "bot:easy,bot:easy", "--save", path)
    [filed] = crash_folder().iterdir()
    assert ran.code == 1
    assert (
        command_line("parlour", "resume", path) in ran.err
        and str(filed) in ran.err
        and "Traceback" not in ran.err
    )
    assert "in broken" in filed.read_text() and "queen of spades" not in filed.read_text()
    assert os.name == "nt" or filed.stat().st_mode & 0o077 == 0
    assert parlour("verify", path).code == 0


def test_a_fault_in_any_command_is_filed(monkeypatch):
    monkeypatch.setattr("parlour.cli.reading.records", broken)
    ran = parlour("stats")
    assert ran.code == 1
    assert str(crash_folder()) in ran.err and "resume" not in ran.err


def test_a_traceback_that_cannot_be_filed_is_no_second_fault(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(crash, "crash_folder", lambda: tmp_path / "file" / "logs")
    assert "could not be written" in crash.report(ValueError(), None)
