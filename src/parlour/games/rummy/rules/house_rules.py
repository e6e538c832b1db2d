from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field

from parlour.core.errors import ParlourError
from parlour.core.house_rules import HouseRules

_USUAL_HAND = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
_MOST_DEALT = 42


class RummyRules(HouseRules):
    target: int = Field(500, ge=1, le=10_000, title="Play to", description="Points that end the match.")
    hand_size: int = Field(10, ge=4, le=13, title="Hand size", description="Cards dealt to each player.")
    long_runs: bool = Field(False, title="Long runs", description="Runs may be any length, not just 3 or 4.")
    throw_back: bool = Field(
        False, title="Throw back", description="A card drawn from the stock may be discarded at once."
    )
    reshuffle: bool = Field(
        False, title="Reshuffle", description="The discard pile is shuffled when it is turned over."
    )
    blocked_after: int = Field(
        50,
        ge=10,
        le=500,
        title="Blocked after",
        description="Turns in a row with nothing laid that end a round.",
    )

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        rules = super().for_table({"hand_size": _USUAL_HAND[players], **chosen}, players)
        if rules.hand_size * players > _MOST_DEALT:
            raise ParlourError(
                f"hand_size {rules.hand_size} leaves too small a stock for {players} players; "
                f"choose from 4 to {_MOST_DEALT // players}"
            )
        return rules
