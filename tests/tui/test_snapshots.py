"""After a deliberate change, run `pytest --snapshot-update` and look at each new picture."""

import os

import pytest

from parlour.core.cards import members
from parlour.games.old_maid.rules.actions import Pair
from parlour.store.ledger import Ledger
from parlour.store.preferences.choices import PAUSES
from parlour.store.preferences.shelf import deck_files, theme_files
from parlour.store.saves import Saves
from parlour.tui.terminal.abilities import Terminal
from tests import positions as at
from tests.tui.driving import playing, replaying
from tests.tui.test_menus import to

SMALL, UPRIGHT, USUAL, LARGE = (40, 18), (45, 30), (80, 24), (170, 48)


@pytest.fixture
def some_saves():
    saves = Saves.of_user()
    matches = [at.finished(seed=seed, target=100) for seed in "abcd"] + [
        at.finished("old-maid", 3),
        at.mid_match(),
    ]
    for day, match in enumerate(matches):
        path = Ledger.start(match, saves, saves.folder / f"match-{day}.jsonl").path
        os.utime(path, (0, 1_599_998_400 + 86_400 * day))


def misplay():
    match = at.taking()
    match.play(Pair(0, tuple(members(match.state.hands[0])[:2])))
    return match


def two_people():
    return at.find(lambda m: at.my_turn(m, "draw") and m.step > 6, players=3, people=2)


def odd_names():
    names = ("Zoe\u0308", "李小龍の家族", "नमस्ते", "🙂 Sam", "W" * 24)
    return at.find(lambda m: at.my_turn(m, "play") and m.step > 9, players=5, names=names)


TABLES = {
    "rummy": at.mid_match,
    "twelve-melds": at.twelve_melds,
    "fourteen-cards": at.fourteen_cards,
    "old-maid": at.taking,
    "eight-players": at.eight_old_maids,
    "twenty-six-cards": at.twenty_six_cards,
}
OTHER_POSITIONS = {
    "round-summary": at.round_over,
    "match-over": lambda: at.finished(target=100),
    "old-maid-ending": lambda: at.finished("old-maid", 3),
    "inspection": misplay,
    "odd-names": odd_names,
}
MENUS = {
    "home": (["home"], "round 7"),
    "new-game": (to("New game"), ""),
    "new-old-maid": ([*to("New game"), "right"], ""),
    "saved-matches": (to("Saved matches"), "Old Maid"),
    "delete": ([*to("Saved matches"), "d"], "round 7"),
    "replays": (to("Replays"), ""),
    "settings": ([*to("Settings"), "down"], ""),
    "keys": ([*to("Settings"), "end", "enter"], ""),
    "records": (to("Records"), "Against"),
}
OVER_THE_TABLE = {
    "hand": ["tab"],
    "scores": ["shift+tab"],
    "marks": ["space", "right", "space"],
    "help": ["?"],
    "rules": ["?", "tab"],
    "menu": ["escape"],
    "history": ["i"],
    "tracker": ["c"],
    "palette": ["ctrl+p"],
}


def sizes(*all_of_them):
    return pytest.mark.parametrize("size", all_of_them, ids=lambda size: f"{size[0]}x{size[1]}")


@sizes(SMALL, UPRIGHT, USUAL, LARGE)
@pytest.mark.parametrize("name", sorted(set(TABLES) - {"rummy", "old-maid"}))
def test_worst_table(shot, name, size):
    assert shot(playing(TABLES[name]()), size=size)


@pytest.mark.parametrize("name", ["rummy", "old-maid"])
def test_table(shot, name):
    assert shot(playing(TABLES[name]()))


@pytest.mark.parametrize("name", ["scores", "help", "menu", "tracker"])
def test_over_a_phones_table(shot, name):
    assert shot(playing(at.mid_match(6)), OVER_THE_TABLE[name], size=SMALL)


def test_a_list_on_a_phone(shot, some_saves):
    assert shot(keys=to("Saved matches"), sees="Old Maid", size=SMALL)


@pytest.mark.parametrize("name", OTHER_POSITIONS)
def test_position(shot, name):
    assert shot(playing(OTHER_POSITIONS[name]()))


@pytest.mark.parametrize("name", MENUS)
def test_menu(shot, some_saves, name):
    keys, words = MENUS[name]
    assert shot(keys=keys, sees=words)


@pytest.mark.parametrize("name", OVER_THE_TABLE)
def test_over_the_table(shot, name):
    assert shot(playing(at.mid_match(2)), OVER_THE_TABLE[name])


def test_tracker_on_the_table(shot):
    assert shot(playing(at.mid_match(4)), tracker=True)


def test_old_maid_hand(shot):
    assert shot(playing(at.find(lambda m: at.my_turn(m, "pair"), "old-maid", 4)), ["tab"])


def test_cut(shot, monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    assert shot(playing(at.new_match(players=4)), pace="slow")


@sizes(SMALL, USUAL)
def test_curtain(shot, size):
    assert shot(playing(two_people()), sees="press enter", size=size)


def test_not_saved(shot):
    def without_its_file(app):
        playing(at.find(lambda m: at.my_turn(m, "draw")))(app)
        app.table.path.unlink()

    assert shot(without_its_file, ["s"])


def test_small_home(shot):
    assert shot(size=SMALL, sees="With bots")


def test_too_small(shot):
    assert shot(size=(36, 12))


def test_replay(shot):
    assert shot(replaying(at.finished(target=100)), ["pagedown", *["down"] * 6])


@pytest.mark.parametrize("theme", sorted(set(theme_files()) - {"felt"}))
def test_theme(shot, theme):
    assert shot(playing(at.fourteen_cards()), ["space", "right"], theme=theme)


@pytest.mark.parametrize("deck", sorted(deck_files()))
def test_deck(shot, deck):
    assert shot(
        playing(at.find(lambda m: at.my_turn(m, "pair"), "old-maid", 3, ranks=6)), deck=deck
    )


def test_the_old_maids_own_card(shot):
    assert shot(playing(at.finished("old-maid", 3)), deck="animals")


@pytest.mark.parametrize("name", ["rummy", "old-maid"])
def test_ascii(shot, name):
    assert shot(
        playing(TABLES[name]()), terminal=Terminal(unicode=False, depth="standard"), deck="animals"
    )


def test_no_colour(shot):
    assert shot(playing(at.fourteen_cards()), ["space", "right"], terminal=Terminal(no_colour=True))
