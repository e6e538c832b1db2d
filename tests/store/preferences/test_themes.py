from itertools import combinations
from math import dist

import pytest
from textual.geometry import Region

from parlour.core.errors import ParlourError
from parlour.store.folders import bundled, config_folder
from parlour.store.preferences.shelf import (
    bundled_theme,
    deck_files,
    decks_to_choose,
    load_deck,
    load_theme,
    theme_files,
    themes_to_choose,
)
from parlour.store.preferences.theme import ROLES
from parlour.store.preferences.theme_files import read_theme
from parlour.tui.look import Look, ink_on
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import SIZES, paint_card

SUITS = ("clubs", "diamonds", "hearts", "spades")
WORDS = [
    (ink, on)
    for ink in ("text", "quiet", "accent", "good", "bad")
    for on in ("table", "bar", "panel")
]
OWN_COLOURS = [name for name in theme_files() if not bundled_theme(name).uses_terminal_colours]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    return [
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels
    ]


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
        return [
            255 * min(max(dot(row, colour), 0), 1) ** (1 / 2.2) for row in COLOUR_BLINDNESS[kind]
        ]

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
        ('[coulors]\ntable = "#000"', "did you mean colours"),
        ('table = "#000"', '"table" belongs under the line [colours]'),
        ("[colours]\ntable = #402040", 'write "#402040" with its double quotes'),
        ('[colours]\ntable = "#000"\n[colors]\nbar = "#000"', '"colors" repeats "colours"'),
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


@pytest.mark.parametrize("heading", ["colors", "Colours", "COLOR"])
def test_a_theme_may_be_spelt_as_people_spell(heading, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        f'Title = "Mine"\n[{heading}]\nTable = "402040"\nbad = "Bright Red"\nbar = "#A0f"'
    )
    theme = read_theme("mine", path, bundled_theme())
    assert [theme.colours[role] for role in ("table", "bad", "bar")] == [
        "#402040",
        "bright_red",
        "#aa00ff",
    ]


def own_deck(old, new):
    path = config_folder() / "themes" / "decks" / "mine.toml"
    path.parent.mkdir(parents=True)
    text = (bundled("themes") / "decks" / "counting.toml").read_text(encoding="utf-8")
    path.write_text(text.replace(old, new), encoding="utf-8")
    return load_deck("mine")


def test_a_small_indented_drawing_is_centred_on_its_card():
    deck = own_deck("pips = 2\n", 'Pixels = """\n    r  r\n    rrrr\n     rr\n    """\n')
    blank = ["." * 10]
    assert (
        list(deck.pictures[1].pixels)
        == blank * 3 + ["...r..r...", "...rrrr...", "....rr...."] + blank * 4
    )


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (
            'pixels = """\nrr\nrx\n"""',
            'card 2 ("two"): pixels: row 2 has "x"; use a dot, or one of the crayons k w',
        ),
        (f'pixels = "{"r" * 11}"', "row 1 has 11 pixels, and at most 10 fit"),
        ('pixels = """' + "r\n" * 11 + '"""', "at most 10 rows, not 11"),
        ('pixles = "r"', "did you mean pixels"),
        (
            'pixels = "r"\n[[cards]]\nname = "x"\nicon = "x"',
            "from 1 to 13 [[cards]], not 14",
        ),
    ],
)
def test_a_mistake_in_a_drawing_is_pointed_at(new, cause):
    with pytest.raises(ParlourError) as caught:
        own_deck("pips = 2\n", f"{new}\n")
    assert cause in str(caught.value)


def test_two_cards_may_not_look_like_a_pair():
    with pytest.raises(ParlourError, match='"one" and "two" have the same pixels'):
        own_deck("pips =", 'pixels = "r"\npips =')


FAMILY = """
title = "Animals"
[[cards]]
name = "Mummy"
icon = "👩"
colour = "pink"
[[cards]]
name = "Daddy"
icon = "👨"
tint = "Light Blue"
[[cards]]
name = "my teddy"
icon = "🧸"
[[cards]]
name = "pony"
icon = "🐴"
[[cards]]
name = "fox"
icon = "🦊"
[[cards]]
name = "dog"
icon = "🐕"
"""


def save_family_deck(name="themes/decks/ours.toml"):
    path = config_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(FAMILY, encoding="utf-8")


@pytest.mark.parametrize("ranks", [range(6), [11, 0, 1, 2, 3, 4]], ids=["ace up", "queen first"])
def test_a_short_deck_covers_a_small_pack_with_its_own_pictures(ranks):
    save_family_deck()
    deck = load_deck("ours").for_ranks(ranks)
    names = {deck.picture(rank).name for rank in ranks}
    assert names == {"Mummy", "Daddy", "my teddy", "pony", "fox", "dog"}


def test_a_short_deck_borrows_what_a_larger_pack_needs_and_no_two_are_alike():
    save_family_deck()
    deck = load_deck("ours")
    assert deck.own_pictures == 6
    assert len({picture.name for picture in deck.pictures}) == 13
    assert deck.odd_one.name == "Old Maid"


def test_names_and_colours_are_taken_as_a_parent_writes_them():
    save_family_deck()
    deck = load_deck("ours")
    voice = Look(bundled_theme()).voice(["Mia"], deck=deck)
    assert [voice.the(card) for card in range(4)] == ["Mummy", "Daddy", "my teddy", "the pony"]
    assert voice.the(52) == "the Old Maid"
    plurals = [voice.plural(rank) for rank in (0, 3, 4, 5)]
    assert plurals == ["Mummy cards", "ponies", "foxes", "dogs"]
    assert [picture.tint for picture in deck.pictures[:2]] == ["#ffc0cb", "#add8e6"]
    assert len({picture.tint for picture in deck.pictures[:6]}) == 6


@pytest.mark.parametrize("size", [(10, 5), (12, 7), (22, 12)], ids=str)
def test_an_emoji_covers_its_card(size):
    save_family_deck()
    canvas = Canvas(*size, Look(bundled_theme()))
    paint_card(canvas, canvas.area, 4, load_deck("ours"))
    assert sum(row.count("🦊") for row in canvas.characters) >= 12


@pytest.mark.parametrize(
    "name",
    ["themes/decks/ours.toml.txt", "themes/Ours.toml", "decks/ours.toml", "ours.toml.toml"],
)
def test_a_deck_is_found_where_a_parent_may_have_saved_it(name):
    save_family_deck(name)
    decks = decks_to_choose()
    assert (decks.titles["animals"], decks.titles["ours"]) == ("Animals", "Animals (ours)")
    themes = themes_to_choose()
    assert "ours" not in themes.titles
    assert decks.problems == themes.problems == []
