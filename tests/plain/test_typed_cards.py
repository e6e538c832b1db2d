import pytest

from parlour.core.cards import card_set, code, parse_card
from parlour.core.errors import Refusal
from parlour.plain.typed_cards import named_cards

HAND = card_set(map(parse_card, ["7d", "7c", "8d", "9d", "Td", "Xr", "Xb"]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7 8 9 10 of diamonds", "7d 8d 9d Td"),
        ("seven, eight and nine of Diamonds", "7d 8d 9d"),
        ("7 to 10 of diamonds", "7d 8d 9d Td"),
        ("q-a hearts", "Qh Kh Ah"),
        ("7 of clubs 7 of diamonds joker", "7c 7d Xr"),
        ("7 joker 9 of diamonds", "Xr 7d 9d"),
        ("sevens and the black joker", "Xb 7c 7d"),
        ("joker joker 8 9d", "Xr Xb 8d 9d"),
    ],
)
def test_cards_are_read_as_people_say_them(typed, meant):
    assert [code(card) for mention in named_cards(typed, HAND) for card in mention] == meant.split()


@pytest.mark.parametrize(
    ("typed", "why"), [("kings", "no kings"), ("diamonds", "not a card"), ("7 to", "not a card")]
)
def test_anything_else_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        named_cards(typed, HAND)
