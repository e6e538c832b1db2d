from collections.abc import Mapping
from typing import Any, Literal, Self

from parlour.core.errors import ParlourError
from parlour.core.house_rules import HouseRules, asked


class OldMaidRules(HouseRules):
    unwritten = frozenset({"ranks", "odd_card", "pairs"})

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
        {13: "The whole pack", ...: "{} kinds of card, four of each"},
        "A smaller pack suits small hands. It needs at least one kind of card for each player.",
        range(3, 14),
    )
    odd_card: Literal["queen", "joker", "secret"] = asked(
        "queen",
        "Which card has no partner?",
        {
            "queen": "A queen is the Old Maid",
            "joker": "A joker is the Old Maid",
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

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        rules = super().for_table(chosen, players)
        if rules.ranks < players:
            raise ParlourError(
                f"ranks {rules.ranks} makes too small a pack for {players} players; choose from {players} to 13"
            )
        return rules
