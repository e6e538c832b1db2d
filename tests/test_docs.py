"""Holds the manual to the product."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from parlour.cli import commands
from parlour.store.preferences.deck_files import read_deck
from parlour.store.preferences.keys import COMMANDS, split_keys
from parlour.store.preferences.settings import Settings, SettingsFile
from parlour.store.preferences.shelf import bundled_theme, deck_files, theme_files
from parlour.store.preferences.theme import ROLES
from parlour.store.preferences.theme_files import read_theme
from tests.command_line import parlour

TOP = Path(__file__).parents[1]
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]
# These need a server or a network. tests/server runs them, against servers of its own.
NOT_RUN = ("serve", "host", "--key", "--link", "--test")


def text_of(name):
    return (TOP / "docs" / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def documented_commands(page):
    text = page.read_text(encoding="utf-8")
    lines = [
        line.removeprefix("$ ")
        for block in blocks(text, "(?:sh|console)")
        for line in block.splitlines()
    ]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("parlour")]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if documented_commands(page)], ids=lambda page: page.name
)
def test_the_documented_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sets.py").write_text(blocks(text_of("arena.md"), "python")[0])
    for arguments in documented_commands(page):
        if not set(arguments) & set(NOT_RUN):
            needs_a_screen = not arguments or arguments[0] in ("play", "resume", "replay")
            here = [
                word.replace("exec:python", f"exec:{shlex.quote(sys.executable)}")
                for word in arguments
            ]
            ran = parlour(*here, *["--plain"] * needs_a_screen)
            assert ran.code == 0, (arguments, ran.err)


def test_the_key_table_is_the_real_one():
    rows = [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text_of("keys.md").splitlines()
    ]
    documented = [
        (row[3].strip("`"), row[1].replace("`", "").split(), row[0], row[2])
        for row in rows
        if len(row) == 4
    ]
    assert documented[2:] == [
        (one.id, split_keys(one.keys), one.where, one.does) for one in COMMANDS.values()
    ]


def test_every_command_is_listed():
    assert set(commands.COMMANDS) <= set(re.findall(r"`(\w+)", text_of("commands.md")))


def test_the_example_log_is_sound(tmp_path):
    (tmp_path / "example.jsonl").write_text(blocks(text_of("log-format.md"), "json")[0])
    assert parlour("verify", tmp_path / "example.jsonl").code == 0


def test_the_example_settings_are_complete_and_the_defaults(tmp_path):
    (tmp_path / "settings.toml").write_text(blocks(text_of("themes.md"), "toml")[0])
    settings = SettingsFile(tmp_path / "settings.toml").settings
    assert settings.model_fields_set == set(Settings.model_fields)
    assert (
        settings.model_copy(update={"keys": {}}).model_dump() == Settings(name="Ada").model_dump()
    )


def test_the_example_theme_loads_and_everything_is_named(tmp_path):
    (tmp_path / "plum.toml").write_text(blocks(text_of("themes.md"), "toml")[1])
    assert read_theme("plum", tmp_path / "plum.toml", bundled_theme()).title == "Plum"
    named = re.findall(r"`([\w-]+)`", text_of("themes.md") + text_of("decks.md"))
    assert {*ROLES, *theme_files(), *deck_files()} <= set(named)


def test_the_example_deck_loads(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(blocks(text_of("decks.md"), "toml")[0], encoding="utf-8")
    deck = read_deck("ours", path)
    assert (deck.title, deck.own_pictures, deck.odd_one.name) == ("Our family", 3, "monster")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_benchmarks_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
    for module in re.findall(r"python -m ((?:tests|benchmarks)[\w.]*\w)", text):
        assert (TOP / f"{module.replace('.', '/')}.py").exists(), module
