"""The painting kit, read back from its canvas."""

from dataclasses import replace

import pytest
from textual.geometry import Region

from parlour.core.cards import BLACK_JOKER, JOKERS, RED_JOKER, parse_card
from parlour.core.engine import Deal, RoundResult
from parlour.store.preferences.shelf import bundled_theme, load_deck
from parlour.tui.look import Look
from parlour.tui.paint.bars import KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import DOUBLE_PICTURE, PICTURE, SIZES, chip, paint_card, sizes_of
from parlour.tui.paint.emblems import Sign, paint_portrait, paint_sign
from parlour.tui.paint.fan import spread
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_scores
from parlour.tui.paint.seats import SeatNews, paint_seats, seat_round
from parlour.tui.paint.tracker import UNSEEN, paint_tracker
from parlour.tui.terminal.ascii_filter import to_ascii
from tests.positions import NAMES, new_match

FELT, SIXTEEN = bundled_theme(), bundled_theme("terminal")
LOOKS = {
    "felt": Look(FELT),
    "16 colours": Look(SIXTEEN),
    "ascii": Look(FELT, ascii_only=True),
    "no colour": Look(SIXTEEN, no_colour=True),
}
any_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


def text_of(canvas):
    text = "\n".join(map("".join, canvas.characters))
    return to_ascii(text) if canvas.look.ascii_only else text


def seen(size, look, paint, *what, **how):
    """All that the terminal would show of it."""
    canvas = Canvas(*size, look)
    paint(canvas, canvas.area, *what, **how)
    return text_of(canvas), "" if look.no_colour else str(canvas.inks)


def dealt(players, game="rummy"):
    match = new_match(game, players)
    match.play(Deal())
    return Scene(match.view(0), LOOKS["felt"].voice(match.header.names, 0), [])


@any_look
@pytest.mark.parametrize("name", ["animals", "picnic"])
def test_no_two_pictures_look_alike_at_any_size(name, look):
    deck = load_deck(name)
    assert all(picture.pixels for picture in (*deck.pictures, deck.odd_one))
    for size in sizes_of(deck):
        for showing in (3, 99):
            faces = {
                seen(size, look, paint_card, card, deck, showing=showing)
                for card in (*range(13), RED_JOKER)
            }
            assert len(faces) == 14, size


@any_look
def test_a_deck_in_colours_tells_red_from_black_by_shape_and_nothing_else_apart(look):
    deck = load_deck("animals").in_colours()
    club, diamond, heart, spade = (parse_card(f"3{suit}") for suit in "cdhs")
    for size in sizes_of(deck):
        face = {
            card: seen(size, look, paint_card, card, deck)[0]
            for card in (club, diamond, heart, spade)
        }
        assert face[club] == face[spade] != face[heart] == face[diamond]
    assert chip(club, deck, look) == chip(spade, deck, look)
    assert chip(club, deck, look)[0] != chip(heart, deck, look)[0]


@any_look
def test_players_and_signs_differ_however_small(look):
    for size in ((2, 1), (6, 3), (10, 5), DOUBLE_PICTURE):
        assert len({seen(size, look, paint_portrait, seat) for seat in range(8)}) == 8
        assert len({seen(size, look, paint_sign, sign) for sign in Sign}) == len(Sign)


@pytest.mark.parametrize(
    ("area", "count", "size"), [((78, 7), 6, PICTURE), ((160, 13), 6, DOUBLE_PICTURE)]
)
def test_pictures_are_as_large_as_fit(area, count, size):
    places = spread(Region(0, 0, *area), [count], deck=load_deck("animals"))
    assert {place.area.size for place in places} == {size}
    assert all(place.visible == place.area for place in places)


@any_look
def test_a_joker_has_its_star_and_says_what_it_stands_for(look):
    star = "*" if look.ascii_only else "★"
    for size in SIZES:
        for showing in (2, 3, 4, 99):
            assert star in seen(size, look, paint_card, RED_JOKER, showing=showing)[0]
            text, _ = seen(
                size, look, paint_card, RED_JOKER, showing=showing, stands_for=parse_card("6h")
            )
            assert star in text and "6" in text


def test_a_sentence_picks_out_jokers():
    canvas = Canvas(30, 1, LOOKS["felt"])
    canvas.sentence(0, 0, "Jo met 5♥ ★6♥ and Jo☆")
    wild = [
        character
        for character, ink in zip(*canvas.characters, *canvas.inks, strict=True)
        if ink == canvas.look.joker
    ]
    assert "".join(wild) == "★6♥Jo☆"


def test_the_tracker_has_a_column_for_jokers_only_when_they_are_in_play():
    known = dict.fromkeys(JOKERS, UNSEEN) | {BLACK_JOKER: ("●", "in hand")}
    rows = seen((30, 9), LOOKS["felt"], paint_tracker, known)[0].splitlines()
    assert [row[28] for row in rows[:4]] == ["★", "·", "●", " "]
    assert "★" not in seen((30, 9), LOOKS["felt"], paint_tracker, {})[0]


@pytest.mark.parametrize("size", [(40, 14), (45, 26), (80, 20)])
@pytest.mark.parametrize("totals", [(-120, 45, 45), (-5, -5, -60)])
def test_scores_cope_with_negative_totals_shared_wins_and_no_target(totals, size):
    scene = dealt(3)
    winners = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    view = replace(scene.view, scores=totals, winners=winners)
    scene = replace(scene, view=view, results=[RoundResult("out", winners, totals, totals)])
    text, _ = seen(size, LOOKS["ascii"], paint_scores, scene, 0, [("", "", "out")], 0)
    lines = [line for line in text.splitlines() if line.strip()]
    for seat, total in enumerate(totals):
        assert lines[seat].split()[-1] == str(total)
        assert ("<" in lines[seat], " * " in lines[seat]) == (total < 0, seat in winners)
    assert any(line.replace("|", " ").split()[:4] == ["1", *map(str, totals)] for line in lines)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("size", [(104, 22), (134, 30)])
def test_seats_round_the_table_leave_the_middle_free_and_show_known_cards(players, size):
    canvas, scene = Canvas(*size, LOOKS["felt"]), dealt(players, "old-maid")
    middle = seat_round(canvas, canvas.area, scene, lambda seat: SeatNews("0", known=[seat]))
    chairs = [canvas.spots["seat", seat] for seat in scene.others]
    assert middle.width >= 58 and middle.height >= 13
    assert not any(
        one.overlaps(other) for at, one in enumerate(chairs) for other in (middle, *chairs[:at])
    )
    assert all(
        f"{seat + 1}♣" in text_of(canvas) and NAMES[seat] in text_of(canvas)
        for seat in scene.others
    )


def test_seven_others_fit_a_phone():
    scene = dealt(8, "old-maid")
    text, _ = seen((40, 4), LOOKS["felt"], paint_seats, scene, lambda seat: SeatNews("3 pairs"))
    assert all(name in text for name in NAMES[1:])


def test_on_a_phone_the_bars_offer_everything_to_a_tap():
    canvas = Canvas(40, 18, LOOKS["felt"])
    hints = [
        KeyHint("←→", "move", "right", "left"),
        KeyHint("space", "mark", "space"),
        KeyHint("m", "meld", "m"),
    ]
    paint_keys(canvas, [*hints, KeyHint("enter", "discard", "enter"), KeyHint("h", "hint", "h")])
    paint_title(
        canvas,
        "Old Maid",
        "round 12 · 13 pairs to go",
        "saved",
        ("Table", "Hand", "Scores"),
        "Hand",
    )
    keys = [canvas.spot_at(x, 17) for x in range(40)]
    tapped = [key for _, key in dict.fromkeys(filter(None, keys))]
    assert tapped == ["left", "right", "space", "m", "enter", "h", "palette"]
    assert ("tab", "Scores") in {canvas.spot_at(x, 0) for x in range(40)}


@pytest.mark.parametrize(
    "names", [("李小龍", "王小明"), ("Маша", "Даша"), ("Zoë", "Zoe"), ("王小明", "王晓明")]
)
def test_two_players_never_look_alike_in_ascii(names):
    one, other = LOOKS["ascii"].voice(names).names
    assert (one + other).isascii() and "?" not in one + other
    assert one[:4] != other[:4]


def test_names_in_lists_can_be_told_apart_in_ascii():
    assert to_ascii("李小龍, 王小明, Маша") == "LiXiLo, WaXiMi, Masa"
