import unicodedata
from concurrent.futures import ThreadPoolExecutor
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


LAYOUTS = {
    "headings": (
        '# ours\n[rummy.Gran]\ntarget = 250  # since 1970\nLong-Runs = "yes"\n\n'
        "# the other\n[rummy.Odd]\njokers = 2\n"
    ),
    "dotted": (
        '# ours\nrummy.Gran.target = 250  # since 1970\nrummy.Gran.Long-Runs = "yes"\n'
        "# the other\nrummy.Odd.jokers = 2\n"
    ),
    "dotted under a heading": (
        "# ours\n[rummy]\nGran.target = 250  # since 1970\n# the other\nOdd.jokers = 2\n"
        'Gran.Long-Runs = "yes"\n'
    ),
    "inline": (
        '# ours\n[rummy]\nGran = { target = 250, Long-Runs = "yes" }  # since 1970\n'
        "# the other\nOdd = { jokers = 2 }\n"
    ),
    "all inline": (
        "# ours\n# the other\n"
        'rummy = { Gran = { target = 250, Long-Runs = "yes" }, Odd = { jokers = 2 } }  # since 1970'
    ),
    "split by another game": (
        '# ours\n[rummy.Gran]\ntarget = 250  # since 1970\nLong-Runs = "yes"\n'
        "[old-maid.Tiny]\nranks = 4\n# the other\n[rummy.Odd]\njokers = 2\n"
    ),
}


def saved_mixes(path):
    mixes = Mixes(path)
    assert mixes.problem is None
    presets = mixes.presets(RUMMY)
    return {name: presets[name].sets(2) for name in presets.keys() - RUMMY.presets.keys()}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Sunday best", {"aces": "high"}),
        ("Gran", {"target": 300, "reshuffle": True}),
        ("Gran", {"target": 250, "long_runs": True, "jokers": 1}),
        ("Odd", {}),
        ("Odd", None),
        ("Gran", None),
    ],
)
def test_a_change_keeps_the_other_mixes_and_the_comments_however_the_file_is_laid_out(
    tmp_path, layout, name, rules
):
    mixes = mixes_of(tmp_path, LAYOUTS[layout])
    mixes.save(RUMMY, name, rules)
    expected = {"Gran": GRANS, "Odd": {"jokers": 2}, name: rules}
    if rules is None:
        del expected[name]
    assert saved_mixes(mixes.path) == expected
    text = mixes.path.read_text()
    assert "# ours" in text and "# the other" in text
    assert "# since 1970" in text or "Gran" not in expected


def test_a_mix_with_a_typo_is_not_overwritten(tmp_path):
    text = "[rummy.Gran]\ntargit = 250\n"
    mixes = mixes_of(tmp_path, text)
    with pytest.raises(
        ParlourError, match=r'needs mending first: in "Gran", unknown rule "targit"'
    ):
        mixes.save(RUMMY, "gran", GRANS)
    assert mixes.path.read_text() == text


def test_a_file_is_never_made_too_large_to_read(tmp_path):
    text = "#" * ((64 << 10) - 20) + "\n"
    mixes = mixes_of(tmp_path, text)
    with pytest.raises(ParlourError, match="larger than the limit of 64 KiB"):
        mixes.save(RUMMY, "Ours", GRANS)
    assert mixes.path.read_text() == text


def test_copies_that_save_at_once_keep_each_others_mixes(tmp_path):
    copies = {f"Mix {number}": Mixes(tmp_path / "mixes.toml") for number in range(8)}
    with ThreadPoolExecutor(len(copies)) as pool:
        list(pool.map(lambda name: copies[name].save(RUMMY, name, GRANS), copies))
    assert saved_mixes(tmp_path / "mixes.toml") == dict.fromkeys(copies, GRANS)
