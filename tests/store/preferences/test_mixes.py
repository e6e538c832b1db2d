import unicodedata
from pathlib import Path

import pytest

from parlour.core.errors import ParlourError
from parlour.games import GAMES
from parlour.store.preferences.mixes import Mixes

FROZEN = Path(__file__).parents[1] / "formats" / "version-1-house-rules.toml"
SAMPLE = FROZEN.read_text(encoding="utf-8")
RUMMY, GRANS = GAMES["rummy"], {"target": 250, "long_runs": True}


def mixes_of(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mixes.toml").write_bytes(text.encode(encoding))
    return Mixes(tmp_path / "mixes.toml")


def test_the_frozen_sample_opens_whole_and_names_are_found_however_they_are_typed():
    mixes = Mixes(FROZEN)
    assert mixes.problem is None
    for typed in ("Gran's rules", "grans-rules", "GRAN’S RULES"):
        assert mixes.named(RUMMY, typed).sets(2) == GRANS
    assert mixes.named(GAMES["old-maid"], unicodedata.normalize("NFD", "zoë")).sets(3) == {
        "misplays": "refuse"
    }
    assert mixes.named(RUMMY, "Classic") is RUMMY.presets["classic"]
    with pytest.raises(ParlourError, match=r"unknown preset.*Gran's rules"):
        mixes.named(RUMMY, "Zoë")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE.replace("\n", "\r\n"), "utf-8-sig"),
        (
            SAMPLE.replace("true", '"Yes"')
            .replace("long_runs", "Long-Runs")
            .replace("version = 1", ""),
            "utf-8",
        ),
    ],
)
def test_the_file_reads_as_people_save_it(tmp_path, text, encoding):
    assert mixes_of(tmp_path, text, encoding).named(RUMMY, "Gran's rules").sets(2) == GRANS


def test_saving_replacing_and_forgetting_keep_the_rest_of_the_file(tmp_path):
    mixes = mixes_of(tmp_path, SAMPLE)
    mixes.save(RUMMY, "Sunday", {"target": 100})
    mixes.save(RUMMY, "sunday", {"target": 150})
    again = Mixes(mixes.path)
    assert list(again.presets(RUMMY))[-2:] == ["Gran's rules", "sunday"]
    assert again.matching(RUMMY, {"target": 150, "reshuffle": False}, 4) == "sunday"
    again.save(RUMMY, "sunday", None)
    assert mixes.path.read_text(encoding="utf-8").split() == SAMPLE.split()
    with pytest.raises(ParlourError, match="belongs to a preset"):
        mixes.save(RUMMY, "classic", {})


def test_one_bad_mix_is_named_and_spoils_no_other(tmp_path):
    mixes = mixes_of(tmp_path, SAMPLE + "[rummy.Odd]\ntarget = 0\n")
    assert mixes.named(RUMMY, "Gran's rules").sets(2) == GRANS
    with pytest.raises(ParlourError, match='in "Odd", target should be a number from 1'):
        mixes.named(RUMMY, "odd")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[rummy", "not valid TOML"),
        ("version = 2", "version 2"),
        ("[rummy]\ntarget = 9", "heading"),
    ],
)
def test_a_file_that_does_not_read_is_never_overwritten(tmp_path, text, cause):
    mixes = mixes_of(tmp_path, text)
    assert cause in mixes.problem
    assert mixes.presets(RUMMY) == RUMMY.presets
    with pytest.raises(ParlourError, match="needs mending"):
        mixes.save(RUMMY, "Ours", GRANS)
    assert mixes.path.read_text() == text
