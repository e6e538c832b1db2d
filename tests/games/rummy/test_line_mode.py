import pytest

from parlour.core.errors import Refusal
from parlour.games.rummy.plain import DIALECT
from parlour.plain.console import split_command
from parlour.plain.dialect import read_hand, spoken
from tests.games.rummy.tables import FIVE_HUNDRED, JOKERS, dealt, turn

OTTO = "2c 4d 6s 8c Ts Qd Ah"
VOICE = spoken(("Ada", "Otto"), 0)


def typed(match, command):
    match.play(DIALECT.read(*split_command(command), match.view(0), VOICE))
    line = list(match.lines())[-1]
    return {key: value for key, value in line.items() if key != "seat"}


def told(describe, match):
    return " ".join(describe(match.view(0), VOICE))


@pytest.mark.parametrize(
    ("command", "laid", "meaning"),
    [
        ("meld 7 8 9 10 of diamonds", "7d 8d 9d Td", None),
        ("meld 7 joker 9 of diamonds", "7d 9d Xr", {"Xr": "8d"}),
        ("meld 7d 8d joker as 6d", "7d 8d Xr", {"Xr": "6d"}),
        ("meld 9 10 of diamonds and the joker as the jack", "9d Td Xr", {"Xr": "Jd"}),
        ("meld joker as 6d 7d 8d", "7d 8d Xr", {"Xr": "6d"}),
    ],
)
def test_melds_are_typed_as_they_are_said(monkeypatch, command, laid, meaning):
    match = turn(dealt(monkeypatch, "7d 8d 9d Td Xr Ks 2h", OTTO, "3s Jc", jokers=1))
    line = typed(match, command)
    assert (line["cards"], line.get("as")) == (laid.split(), meaning)


def test_a_joker_with_a_real_choice_is_asked_about_and_can_be_won_back(monkeypatch):
    match = turn(dealt(monkeypatch, "7d 8d 9d Td Xr Ks 2h", OTTO, "3s Jc", **JOKERS), "7d 8d 9d")
    with pytest.raises(Refusal, match=r"Say which.*six of diamonds.*ten of diamonds"):
        typed(match, "lay joker")
    with pytest.raises(Refusal, match="Not as that card"):
        typed(match, "lay joker as 2")
    assert typed(match, "lay joker on 1 as 10")["as"] == {"Xr": "Td"}
    assert "red joker (as ten of diamonds)" in told(DIALECT.table, match)
    assert "You could swap the ten of diamonds" in told(DIALECT.prompt, match)
    with pytest.raises(Refusal):
        typed(match, "swap ks")
    assert typed(match, "swap ten of diamonds for the joker") == {
        "do": "swap",
        "card": "Td",
        "meld": 0,
        "joker": "Xr",
    }


@pytest.mark.parametrize(
    "command", ["dig 7h", "dig down to the seven", "take 3 cards", "take seven of hearts"]
)
def test_the_pile_is_read_out_and_dug_into(monkeypatch, command):
    match = dealt(monkeypatch, "5h 6h 9s Kd 2d 3c Jc", OTTO, "7h 9c 9d", **FIVE_HUNDRED)
    turn(turn(match, discard="Kd"), discard="Qd")
    assert "from the top, is queen of diamonds, king of diamonds, seven of hearts" in told(
        DIALECT.table, match
    )
    assert "You could dig to the seven of hearts, taking 3 cards" in told(DIALECT.prompt, match)
    for wrong, why in (
        ("dig kd", "cannot lay"),
        ("dig", "Name a card"),
        ("take 3", "take 3 cards"),
    ):
        with pytest.raises(Refusal, match=why):
            typed(match, wrong)
    assert typed(match, command)["count"] == 3
    assert typed(match, "meld")["cards"] == ["5h", "6h", "7h"]
    assert "Points on the table: you 18, Otto 0" in told(DIALECT.table, match)


def test_the_hand_is_read_by_suit_or_by_groups_and_overlapping_melds_tell_one_story(monkeypatch):
    match = turn(dealt(monkeypatch, "Jc Jd Jh Qc 2d 5s 8h", OTTO, "3s Kc"))
    assert read_hand(match.game, match.view(0), VOICE, "by suit") == [
        "Clubs: jack, queen, king.",
        "Diamonds: two, jack.",
        "Hearts: eight, jack.",
        "Spades: five.",
    ]
    assert read_hand(match.game, match.view(0), VOICE, "groups") == [
        "Jack of clubs, jack of diamonds, jack of hearts: ready; takes jack of spades.",
        "Queen of clubs, king of clubs: your jack of clubs is in another meld.",
        "Loose: two of diamonds, five of spades, eight of hearts.",
    ]
    assert "king" not in told(DIALECT.prompt, match)
    assert typed(match, "meld")["cards"] == ["Jc", "Jd", "Jh"]


def test_a_rounds_end_tells_the_final_table_and_the_sums(monkeypatch):
    match = dealt(monkeypatch, "9s Kd 2d 4s", "7c 7d 7h 7s", "3s Jc 9d", **FIVE_HUNDRED)
    turn(turn(match, discard="Kd"), "7c 7d 7h 7s", discard="9d")
    assert "Otto's meld: seven of clubs" in told(DIALECT.inspection, match)
    assert "You: 0 on the table, less 25 in hand, makes -25." in told(DIALECT.inspection, match)
