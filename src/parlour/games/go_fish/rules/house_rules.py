"""Go Fish's house rules."""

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

    @property
    def are_for_children(self) -> bool:
        """Whether the game is a small and easy one, which is drawn with the children's deck."""
        return self.ranks < 13 and self.book == 2

    def is_last_round(self, number: int) -> bool:
        return number == self.rounds

    def pack_ranks(self) -> tuple[int, ...]:
        return tuple(range(self.ranks))

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        usual_hand = 7 if players < 4 else 5
        rules = super().for_table({"hand_size": usual_hand, **chosen}, players)
        cards = 4 * rules.ranks
        if rules.hand_size * players > cards:
            raise ParlourError(
                f"a pack of {cards} cards is too small to deal {rules.hand_size} each to "
                f"{players} players; choose a hand_size of at most {cards // players}, "
                "or more ranks"
            )
        return rules
