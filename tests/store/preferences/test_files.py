"""Settings, themes and decks as people save them, and as they mangle them."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parlour.core.errors import ParlourError
from parlour.core.text import has_controls
from parlour.store.preferences.deck_files import read_deck
from parlour.store.preferences.keys import (
    CATALOGUE,
    COMMANDS,
    EVERYWHERE,
    HAND,
    MATCH,
    Keymap,
    commands_in,
)
from parlour.store.preferences.settings import SettingsFile
from parlour.store.preferences.shelf import bundled_theme
from parlour.store.preferences.theme_files import read_theme

SAMPLES = Path(__file__).parents[1] / "formats"


def read_settings(path):
    file = SettingsFile(path)
    if file.problem:
        raise ParlourError(file.problem)
    return file.settings


READERS = {
    "settings": read_settings,
    "theme": lambda path: read_theme("mine", path, bundled_theme()),
    "deck": lambda path: read_deck("mine", path),
}
SAVED_AS = {
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0").encode(),
    "spaced out": lambda text: text.replace("\n", "  \n\n  ").encode(),
}
SCRAPS = [
    b"true",
    b"-1",
    b"[]",
    b"{}",
    b'""',
    b'"\\u001b"',
    b"[" * 3000,
    b"9" * 5000,
    b"\xff",
    b"\0",
    b"\n",
    b"a.b=1",
]


def sample(kind):
    return SAMPLES / f"version-1-{kind}.toml"


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("kind", READERS)
def test_a_file_reads_the_same_however_it_was_saved(kind, form, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(SAVED_AS[form](sample(kind).read_text(encoding="utf-8")))
    assert READERS[kind](path) == READERS[kind](sample(kind))


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_mangled_file_reads_or_is_refused_in_our_own_words(kind, tmp_path, data):
    lines = sample(kind).read_bytes().split(b"\n")
    at = data.draw(st.integers(0, len(lines) - 1))
    scrap = data.draw(st.sampled_from(SCRAPS) | st.binary(max_size=6))
    cut = data.draw(st.just(lines[at].find(b"=") + 1) | st.integers(0, len(lines[at])))
    lines[at] = lines[at][:cut] + scrap + data.draw(st.sampled_from([b"", lines[at][cut:]]))
    path = tmp_path / "mine.toml"
    path.write_bytes(b"\n".join(lines))
    try:
        result = READERS[kind](path)
    except ParlourError as error:
        assert 0 < len(str(error)) < 1200
    else:
        assert "\\x1b" not in repr(result)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('paec = "fast"', "did you mean pace"),
        ("motion = 1", "motion: should be true or false"),
        ('[keys]\nhint = "s"', "cannot be both"),
        ('[keys]\nhint = "k"', "goes to a card"),
        ('[keys]\nhint = "hyper+h"', "is not a key"),
        ('name = "\\u001b[2J"', "control character"),
    ],
)
def test_bad_settings_name_the_cause(text, cause, tmp_path):
    (tmp_path / "settings.toml").write_text(text)
    problem = SettingsFile(tmp_path / "settings.toml").problem
    assert cause in problem and not has_controls(problem)


def test_settings_that_went_bad_while_playing_are_not_overwritten(tmp_path):
    file = SettingsFile(tmp_path / "settings.toml")
    file.path.write_text("half an ed")
    assert "Not saved" in file.change(pace="fast")
    assert (file.settings.pace, file.path.read_text()) == ("fast", "half an ed")


def stored(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text, encoding="utf-8")
    return SettingsFile(tmp_path / "settings.toml")


@pytest.mark.parametrize(
    ("above", "below", "cause"),
    [
        ("motion = 1", "", "motion: should be true or false"),
        ("colour = 'red'", "", 'unknown setting "colour"'),
        ("deck = animals", "", "line 2"),
        ("pace = 'slow'", "", "line 2"),
        ("", "hint = 's'", '"s" cannot be both draw_stock and hint'),
        ("", "hint = 'z'", '"z" cannot be both undo and hint'),
        ("", "hnit = 'x'", "did you mean hint"),
        ("", "bell = true", "bell is a setting, so it goes above [keys]"),
    ],
)
def test_one_bad_line_costs_only_itself(above, below, cause, tmp_path):
    file = stored(
        tmp_path, f"pace = 'fast'\n{above}\nname = 'Bo'\n[keys]\nundo = 'z'\n{below}\nmeld = 'x'"
    )
    assert file.settings.model_dump(exclude_unset=True) == {
        "pace": "fast",
        "name": "Bo",
        "keys": {"undo": "z", "meld": "x"},
    }
    assert cause in file.problem and "The other settings hold" in file.problem


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("'esc'", ["escape"]),
        ("'Esc, Del'", ["escape", "delete"]),
        ("['Ctrl-X', '^b', 'Control + G', 'shift+z']", ["ctrl+x", "ctrl+b", "ctrl+g", "Z"]),
        ("'ctrl+space, ctrl+@'", ["ctrl+space"] * 2),
        ("','", [","]),
        ("'^,comma'", ["^", ","]),
    ],
)
def test_keys_may_be_spelt_as_people_spell_them(written, keys, tmp_path):
    file = stored(tmp_path, f"[keys]\nback = {written}")
    assert (file.problem, Keymap(file.settings.keys).keys["back"]) == (None, keys)


@pytest.mark.parametrize("key", ["ctrl+m", "ctrl+i", "shift+enter", "ctrl+tab"])
def test_a_key_that_most_terminals_cannot_send_is_kept_with_a_warning(key, tmp_path):
    file = stored(tmp_path, f"[keys]\nhint = '{key}'")
    assert (
        file.settings.keys == {"hint": key} and f"most terminals cannot send {key}" in file.problem
    )
    assert stored(tmp_path, f"[keys]\nhint = '{key},x'").problem is None


@pytest.mark.parametrize("key", "bn/!efgprvwxyz")
def test_a_binding_that_the_first_release_took_wins_over_any_newer_default(key, tmp_path):
    file = stored(tmp_path, f"[keys]\nundo = '{key}'")
    keymap = Keymap(file.settings.keys)
    at_rummy = commands_in(EVERYWHERE, MATCH, HAND, "Rummy")
    assert file.problem is None and keymap.command_for(key, at_rummy) == "undo"
    assert all(keymap.command_for(keymap.keys[name][0], at_rummy) == name for name in at_rummy)


def test_games_that_share_a_command_give_it_the_same_keys():
    assert [command.keys for command in CATALOGUE] == [
        COMMANDS[command.id].keys for command in CATALOGUE
    ]


def test_two_windows_keep_each_others_settings_bindings_and_comments(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('# mine\nkeys.undo = "z"  # as in the editor\n')
    one, other = SettingsFile(path), SettingsFile(path)
    assert one.change(keys={"undo": "z", "meld": "x"}, bell=True) is None
    assert other.change(keys={"undo": "z", "hint": "w"}, pace="fast") is None
    stored = SettingsFile(path).settings
    assert stored.keys == {"undo": "z", "meld": "x", "hint": "w"}
    assert (stored.bell, stored.pace) == (True, "fast")
    assert "# mine" in path.read_text() and "# as in the editor" in path.read_text()


def test_settings_that_could_not_be_read_again_are_not_saved(tmp_path):
    path = tmp_path / "settings.toml"
    text = "#" * ((64 << 10) - 5) + "\n"
    path.write_text(text, newline="\n")
    assert "larger than the limit" in SettingsFile(path).change(pace="fast")
    assert path.read_text() == text
