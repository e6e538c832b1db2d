from collections.abc import Mapping
from typing import Any, Literal, Self

from parlour.core.errors import ParlourError
from parlour.core.house_rules import HouseRules, asked


class GoFishRules(HouseRules):
    book: Literal[4, 2] = asked(
        4,
        "How many alike do you collect?",
        {4: "Collect four alike", 2: "Collect pairs"},
        "They go down together as a book, which scores a point. Pairs are quicker and easier.",
    )
    ranks: int = asked(
        13,
        "How big is the pack?",
        {13: "The whole pack", ...: "{} kinds of card, four of each"},
        "A smaller pack makes a shorter game, with less to remember.",
        range(6, 14),
    )
    hand_size: int = asked(
        7,
        "How many cards are dealt?",
        {...: "{} cards each"},
        "The rest are the pond to fish in.",
        range(3, 10),
    )
    rounds: int = asked(
        1,
        "How many rounds do you play?",
        {1: "One round", ...: "{} rounds"},
        "Whoever has the most books over all the rounds wins.",
        range(1, 101),
    )

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        rules = super().for_table({"hand_size": 7 if players < 4 else 5, **chosen}, players)
        if rules.hand_size * players > 4 * rules.ranks:
            raise ParlourError(
                f"a pack of {4 * rules.ranks} cards is too small to deal {rules.hand_size} each to {players} players; "
                f"choose a hand_size of at most {4 * rules.ranks // players}, or more ranks"
            )
        return rules
