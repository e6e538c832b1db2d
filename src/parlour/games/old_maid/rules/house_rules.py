"""Old Maid's house rules."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from parlour.core.errors import ParlourError
from parlour.core.house_rules import HouseRules, asked

_QUEEN = 11
_RANKS_IN_ORDER = (_QUEEN, *(rank for rank in range(13) if rank != _QUEEN))
"""A small pack has the first so many of these, so it always has the queens."""


class OldMaidRules(HouseRules):
    unwritten = frozenset({"ranks", "odd_card", "pairs", "copies"})

    rounds: int = asked(
        1,
        "How many rounds do you play?",
        {1: "One round", ...: "{} rounds"},
        "Whoever is the Old Maid least often wins.",
        range(1, 101),
    )
    misplays: Literal["forfeit", "refuse"] = asked(
        "forfeit",
        "What if a pair does not match?",
        {"forfeit": "A wrong pair loses the round", "refuse": "A wrong pair is handed back"},
        "Small children do better when a mistake costs nothing.",
    )
    ranks: int = asked(
        13,
        "How big is the pack?",
        {13: "All 13 kinds of card", ...: "{} kinds of card"},
        "A smaller pack suits small hands. It needs at least one kind of card for each player.",
        range(3, 14),
    )
    odd_card: Literal["queen", "joker", "secret"] = asked(
        "queen",
        "Which card has no partner?",
        {
            "queen": "A queen is the Old Maid",
            "joker": "An extra card is the Old Maid",
            "secret": "The Old Maid is a secret",
        },
        "Take out a queen, put in a joker, or hide one card so that nobody knows until the end.",
    )
    pairs: Literal["rank", "colour"] = asked(
        "rank",
        "Must a pair be the same colour?",
        {"rank": "Any two alike are a pair", "colour": "Pairs must match in colour too"},
        "Matching two red cards or two black ones makes a longer, harder game.",
    )
    copies: Literal[4, 2] = asked(
        4,
        "How many are there of each card?",
        {4: "Four of each card", 2: "Two of each card"},
        "With two of each, as in a shop-bought pack, few cards pair off before play begins.",
    )

    @property
    def are_for_children(self) -> bool:
        """Whether the game is a small and gentle one, which is drawn with the children's deck."""
        is_small = self.ranks < 13 or self.copies == 2
        return is_small and self.misplays == "refuse"

    def is_last_round(self, number: int) -> bool:
        return number == self.rounds

    def pack_ranks(self) -> tuple[int, ...]:
        return _RANKS_IN_ORDER[: self.ranks]

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        rules = super().for_table(chosen, players)
        if rules.ranks < players:
            raise ParlourError(
                f"ranks {rules.ranks} makes too small a pack for {players} players; "
                f"choose from {players} to 13"
            )
        return rules
