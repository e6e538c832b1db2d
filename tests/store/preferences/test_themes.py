from itertools import combinations
from math import dist

import pytest
from textual.geometry import Region

from parlour.core.errors import ParlourError
from parlour.store.folders import config_folder
from parlour.store.preferences.shelf import bundled_theme, deck_files, load_deck, load_theme, theme_files
from parlour.store.preferences.theme import ROLES
from parlour.store.preferences.theme_files import read_theme
from parlour.tui.look import Look, ink_on
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import SIZES, paint_card

SUITS = ("clubs", "diamonds", "hearts", "spades")
WORDS = [(ink, on) for ink in ("text", "quiet", "accent", "good", "bad") for on in ("table", "bar", "panel")]
OWN_COLOURS = [name for name in theme_files() if not bundled_theme(name).uses_terminal_colours]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    return [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]


def dot(weights, values):
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def contrast(one, other):
    dark, light = sorted(dot((0.2126, 0.7152, 0.0722), linear(colour)) for colour in (one, other))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", theme_files())
def test_a_bundled_theme_is_valid_and_complete(name):
    assert read_theme(name, theme_files()[name], bundled_theme()) == bundled_theme(name)
    assert set(bundled_theme(name).colours) == set(ROLES)


@pytest.mark.parametrize("name", OWN_COLOURS)
def test_text_has_enough_contrast(name):
    colours = bundled_theme(name).colours
    least = 7 if name == "high-contrast" else 4.5
    pairs = WORDS + [(suit, "face") for suit in SUITS]
    assert [pair for pair in pairs if contrast(colours[pair[0]], colours[pair[1]]) < least] == []


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_the_four_colour_suits_stay_apart_for_colour_blind_players(kind):
    def seen(suit):
        colour = linear(bundled_theme("four-colour").colours[suit])
        return [255 * min(max(dot(row, colour), 0), 1) ** (1 / 2.2) for row in COLOUR_BLINDNESS[kind]]

    assert [pair for pair in combinations(SUITS, 2) if dist(*map(seen, pair)) < 60] == []


@pytest.mark.parametrize("name", deck_files())
def test_a_decks_cards_are_legible_and_differ_in_ascii_too(name):
    deck = load_deck(name)
    pictures = (*deck.pictures, deck.odd_one)
    assert min(contrast(ink_on(picture.tint), picture.tint) for picture in pictures) >= 4.5
    assert len({picture.letters for picture in pictures}) == 14


@pytest.mark.parametrize("theme", ["felt", "terminal"])
@pytest.mark.parametrize("size", SIZES[:4], ids=str)
def test_the_counting_deck_shows_each_number_with_that_many_pips(size, theme):
    for card in range(13):
        canvas = Canvas(*size, Look(bundled_theme(theme)))
        paint_card(canvas, Region(0, 0, *size), card, load_deck("counting"))
        assert str(card + 1) in "".join(canvas.characters[0])
        assert sum(row.count("●") for row in canvas.characters) == card + 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[colours]\ntable = "moss"', 'colours.table: "moss" is not a colour'),
        ('[colours]\ntabel = "#000"', "did you mean table"),
        ('[colors]\ntable = "#000"', "colours"),
        ("[colours", "not valid TOML"),
    ],
)
def test_a_broken_theme_names_its_file_and_field(text, cause):
    path = config_folder() / "themes" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    with pytest.raises(ParlourError) as caught:
        load_theme("mine")
    assert str(path) in str(caught.value) and cause in str(caught.value)
