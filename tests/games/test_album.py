"""The album holds just what the logs say was paired."""

from pathlib import Path

import pytest

from parlour.core.match import Remark
from parlour.play.account import Account
from parlour.play.album import read_album
from parlour.store.folders import config_folder
from parlour.store.log.reader import read_log
from parlour.store.player_pictures import FILE_NAME, chosen_pictures
from parlour.store.saves import Saves
from parlour.store.stickers import latest_pictures, stickers_of
from tests.games.children import picture_pairs, steadily
from tests.positions import play_until
from tests.sample_logs import write_log
from tests.tui.driving import playing, running

FROZEN = Path(__file__).parents[1] / "store/formats"


def album(name):
    """The names of the pictures that have been collected, by deck."""
    return {
        section.deck.name: {slot.picture.name for slot in section.slots if slot.is_filled}
        for section in read_album(Account(), [name])
        if section.filled
    }


@pytest.mark.parametrize("game", ["old-maid", "go-fish"])
@pytest.mark.parametrize("deck", ["animals", "picnic", "ours"])
async def test_the_album_has_the_pictures_that_the_child_saw_herself_pair(game, deck):
    folder = config_folder() / "themes/decks"
    folder.mkdir(parents=True)
    pictures = "".join(
        f'[[cards]]\nname = "thing {at}"\nicon = "{icon}"\n'
        for at, icon in enumerate("🎈🎁🎂🎨🎪🎺🎲")
    )
    (folder / "ours.toml").write_text(f'title = "Ours"\n{pictures}', "utf-8")
    match = picture_pairs(game, 2)
    async with running(playing(match), childrens_deck=deck) as player:
        while not match.is_over:
            await player.press("enter")
            await player.app.table.until_a_person_is_needed()
        screen = player.app.screen
        paired = {screen.deck.picture(card).name for card in screen.board.collected(0)}
    assert paired and album("ada") == {deck: paired}
    assert album("Ben") == {}
    has_pictures = "pictures" in player.app.table.path.read_text()
    assert has_pictures == (deck != "animals")


def test_stickers_go_with_their_log():
    match = play_until(picture_pairs("old-maid"), lambda m: m.is_over, steadily)
    log = write_log(Saves.of_user().folder / "one.jsonl", match)
    assert album("Ada")
    log.unlink()
    assert album("Ada") == {}


@pytest.mark.parametrize("junk", [7, [], {"0": 3}, {"0": {"deck": None}}, {"0": {"deck": "\x1b"}}])
def test_another_programs_key_of_the_same_name_is_ignored(junk):
    match = picture_pairs("old-maid")
    while not match.is_over:
        match.play(steadily(match), Remark(unknown_keys={"pictures": junk}))
    assert {sticker.deck for sticker in stickers_of(match, 0)} == {"animals"}


def test_the_frozen_log_with_pictures_still_says_what_it_did():
    match = read_log(FROZEN / "version-1-pictures.jsonl").match
    pictures = latest_pictures(match, 0)
    assert (pictures.deck, pictures.player) == ("picnic", "rocket")
    assert {sticker.deck for sticker in stickers_of(match, 0)} == {"picnic"}


def test_the_frozen_player_pictures_are_read(tmp_path):
    (tmp_path / FILE_NAME).write_bytes((FROZEN / "version-1-player-pictures.json").read_bytes())
    assert chosen_pictures(tmp_path) == {"mia": "rocket", "tom": "sun"}
