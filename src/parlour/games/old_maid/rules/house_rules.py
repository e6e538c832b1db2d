from typing import Literal

from pydantic import Field

from parlour.core.house_rules import HouseRules


class OldMaidRules(HouseRules):
    rounds: int = Field(1, ge=1, le=100, title="Rounds", description="Rounds in the match.")
    misplays: Literal["forfeit", "refuse"] = Field(
        "forfeit",
        title="Misplays",
        description="A wrong pair loses the round (forfeit), or is gently turned down (refuse).",
    )
