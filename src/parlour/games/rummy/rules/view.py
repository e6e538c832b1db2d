from dataclasses import dataclass

from parlour.core.cards import Card, CardSet
from parlour.core.engine import View
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.moves import RummyEvent


@dataclass(frozen=True, slots=True)
class RummyView(View[RummyEvent]):
    rules: RummyRules
    stock_size: int
    discards: tuple[Card, ...]
    """Oldest first."""
    melds: tuple[CardSet, ...]
    laid_before: frozenset[int]
    """The seats that can no longer go rummy."""
    idle_turns: int
    drawn: Card | None
    """The card that this seat drew in the turn under way."""
    drew_from_stock: bool
    laid_this_turn: bool
    can_undo: bool
