from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, Self

from parlour.core.errors import ParlourError
from parlour.core.house_rules import HouseRules, asked
from parlour.games.rummy.rules.melds import Aces, MeldRules, Values, meld_rules

USUAL_HAND = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
_MOST_DEALT = 42


class RummyRules(HouseRules):
    unwritten = frozenset(
        {
            "rounds",
            "aces",
            "jokers",
            "joker_swap",
            "deep_draw",
            "meld_first",
            "last_discard",
            "empty_stock",
            "scoring",
            "values",
        }
    )

    target: int = asked(
        500,
        "What do you play to?",
        {...: "First to {} points"},
        "The match ends after the round in which someone gets there.",
        range(1, 10_001),
    )
    hand_size: int = asked(
        10,
        "How many cards are dealt?",
        {...: "{} cards each"},
        "The sheet deals ten each to two players, seven to three or four, and six to more.",
        range(4, 14),
    )
    long_runs: bool = asked(
        False,
        "How long can a run be?",
        {False: "Runs are three or four cards", True: "Runs can be any length"},
        "A run is cards in a row in one suit, such as 5♥ 6♥ 7♥.",
    )
    throw_back: bool = asked(
        False,
        "Can you discard what you drew?",
        {False: "You keep the card you drew", True: "A stock card can go straight back"},
        "The top card of the discard pile can never go straight back.",
    )
    reshuffle: bool = asked(
        False,
        "Do you shuffle the old pile?",
        {False: "The pile is turned, unshuffled", True: "The pile is shuffled when turned"},
        "When the stock runs out, the discard pile can become the new stock.",
    )
    blocked_after: int = asked(
        50,
        "When is a round stuck?",
        {...: "Stuck after {} idle turns"},
        "So many turns in a row with no card laid end the round.",
        range(10, 501),
    )
    rounds: int = asked(
        0,
        "How many rounds at most?",
        {0: "As many rounds as it takes", 1: "One round only", ...: "At most {} rounds"},
        "After the last round the highest total wins.",
        range(101),
    )
    aces: Aces = asked(
        "low",
        "Can an ace follow a king?",
        {
            "low": "Aces are low",
            "high": "Aces are high or low",
            "round": "Runs go round the corner",
        },
        "High allows Q-K-A, and round the corner K-A-2 too. With either, most aces count 15.",
    )
    jokers: int = asked(
        0,
        "Do you play with jokers?",
        {0: "No jokers", 1: "One joker is wild", 2: "Two jokers are wild"},
        "A joker stands for any card in a meld, and counts 15.",
        range(3),
    )
    joker_swap: bool = asked(
        False,
        "Can you win a joker back?",
        {False: "A laid joker stays put", True: "The real card swaps for a joker"},
        "Put down the card that a joker stands for, and take the joker into your hand.",
    )
    deep_draw: bool = asked(
        False,
        "Can you dig into the pile?",
        {False: "Only the top discard is taken", True: "You can dig into the pile"},
        "Take a buried card and all that lie on it, if you lay that card at once.",
    )
    meld_first: bool = asked(
        False,
        "When can you add to melds?",
        {False: "Add to any meld at any time", True: "Meld before you add to others"},
        "Some families make you put down a meld of your own first, in each round.",
    )
    last_discard: bool = asked(
        False,
        "How do you go out?",
        {False: "Go out with or without a discard", True: "You must discard to go out"},
        "If you must discard, your last card cannot be laid on the table.",
    )
    empty_stock: Literal["turn", "end"] = asked(
        "turn",
        "What if the stock runs out?",
        {"turn": "The pile becomes the stock", "end": "The round ends with the stock"},
        "Either way, a player may still take from the discard pile instead.",
    )
    scoring: Literal["hands", "melds"] = asked(
        "hands",
        "Who scores?",
        {
            "hands": "The winner scores the other hands",
            "melds": "Score what you lay, less your hand",
        },
        "Either only the player who goes out, or everyone, for the cards that they put down.",
    )
    values: Values = asked(
        "face",
        "What do low cards count?",
        {"face": "Cards count their number", "fives": "We count in fives"},
        "In fives, every card that would count less than 10 counts 5.",
    )

    @cached_property
    def melding(self) -> MeldRules:
        return meld_rules(self.long_runs, self.aces, self.jokers, self.joker_swap, self.values)

    def is_last_round(self, number: int) -> bool:
        return number == self.rounds

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        rules = super().for_table({"hand_size": USUAL_HAND[players], **chosen}, players)
        if rules.hand_size * players > _MOST_DEALT:
            raise ParlourError(
                f"hand_size {rules.hand_size} leaves too small a stock for {players} players; "
                f"choose from 4 to {_MOST_DEALT // players}"
            )
        return rules
