"""What an exported page holds, and where it is written. These need no browser."""

import gzip
import json
import re
from base64 import b64decode

import pytest

from parlour.core.cards import label, members
from parlour.core.engine import Deal, Finish
from parlour.core.match import Remark
from parlour.store.notes import Notes
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.games.children import picture_pairs, steadily
from tests.positions import play_until
from tests.sample_logs import example, write_log
from tests.server.hosting import dealt
from tests.server.playing import played_by_bots, round_is_over
from tests.server.test_fair_play import SEED, TABLES, cards_in, may_know
from tests.tui.driving import replaying, running, settings_path


def export(match, folder):
    page = folder / "match.html"
    ran = parlour("export", write_log(folder / "match.jsonl", match), "-o", page)
    assert ran.code == 0, ran.err
    return page.read_text("utf-8")


def data_in(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def films_in(page):
    return [json.loads(gzip.decompress(b64decode(film))) for film in data_in(page)["films"]]


def cards_shown(film):
    """Every card that any sentence names or any picture shows."""
    cards = cards_in(" ".join(film["sentences"]), [])
    for reel in (film["wide"], film["narrow"]):
        rows = [
            "".join(cell[:1] or " " for text in row[1::2] for cell in text) for row in reel["rows"]
        ]
        for picture in reel["pictures"]:
            cards |= cards_in("", [rows[number] for number in picture])
    return cards


@pytest.fixture(autouse=True)
def ordinary_cards(home):
    """So that the children's games show cards that a test can read."""
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('childrens_deck = "standard"')


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_an_unfinished_match_holds_no_hidden_card_seed_or_log(game, rules, tmp_path):
    match = dealt(game, ["Ada", "bot:easy", "bot:easy"], SEED, **rules)
    played_by_bots(match, lambda match: match.step > 9)
    page = export(match, tmp_path)
    [film] = films_in(page)
    assert cards_shown(film) and cards_shown(film) <= may_know(match, None)
    assert SEED not in page + json.dumps(film) and "log" not in data_in(page)


def test_a_finished_match_shows_every_hand_and_may_have_been_finished_early(tmp_path):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben"]), round_is_over)
    match.play(Finish())
    page = export(match, tmp_path)
    [film] = films_in(page)
    assert set(map(label, members(sum(match.states[1].hands)))) <= cards_shown(film)
    assert "finished early" in page and "the match!" not in json.dumps(film)
    assert data_in(page)["last"] == len(film["sentences"]) == match.step - 1


def test_bookmarks_and_notes_are_shown_unless_they_could_give_a_hand_away(tmp_path):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben"]), round_is_over)
    match.play(Deal(), Remark(note="A second round."))
    match.play(match.engine.legal(match.state)[0], Remark(note="I hold the 7♥."))
    notes = Notes(Saves.of_user(), match)
    notes.set_bookmark(3, "A fine draw")
    notes.set_bookmark(match.step, "Two kings so far")
    notes.save()
    page = export(match, tmp_path)
    assert "A fine draw" in page and "A second round." in page
    assert "Two kings" not in page and "I hold" not in page


def test_the_page_asks_for_no_other_file(tmp_path):
    page = export(example("going-rummy"), tmp_path)
    assert not re.search(r"https?://|\bsrc=|<link|^import ", page, re.MULTILINE)


@pytest.mark.parametrize(
    ("output", "words"),
    [("kept.html", "already exists"), (".", "is a folder"), ("nowhere/a.html", "no folder")],
)
def test_a_name_that_cannot_be_used_is_refused(output, words, tmp_path):
    (tmp_path / "kept.html").write_text("mine")
    ran = parlour("export", "going-rummy", "-o", tmp_path / output)
    assert ran.code == 1 and words in ran.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_match_with_no_deal_is_refused(tmp_path):
    log = write_log(tmp_path / "match.jsonl", example("going-rummy").cut_short(0))
    assert "nothing to export" in parlour("export", log, "-o", tmp_path / "match.html").err


async def test_the_key_in_a_replay_proposes_a_new_name_each_time(home):
    async with running(replaying(example("going-rummy"))) as player:
        for _ in range(2):
            await player.press("x")
            await player.sees("Save it as")
            await player.press("enter", apart=1)
            await player.sees("The match is in")
            await player.press("escape")
    pages = list(home.rglob("rummy*.html"))
    assert len(pages) == 2 and all("Ada and Otto" in page.read_text("utf-8") for page in pages)


def test_a_child_keeps_their_own_picture_in_every_round(tmp_path):
    match = picture_pairs("old-maid", rounds=2)
    pictures = {"0": {"deck": "animals", "player": "rocket"}}
    match.play(Deal(), Remark(unknown_keys={"pictures": pictures}))
    play_until(match, lambda match: match.is_over, steadily)
    films = films_in(export(match, tmp_path))
    assert len(films) == 2
    for film in films:
        rows = [json.dumps(row, ensure_ascii=False) for row in film["wide"]["rows"]]
        with_a_rocket = [row for row in rows if "🚀" in row and "Ada" in row and "Otto" not in row]
        assert with_a_rocket
