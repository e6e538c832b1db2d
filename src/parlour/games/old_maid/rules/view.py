from dataclasses import dataclass

from parlour.core.cards import CardSet, card_set
from parlour.core.engine import View
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import OldMaidEvent
from parlour.games.old_maid.rules.pairs import split_into_pairs


@dataclass(frozen=True, slots=True)
class OldMaidView(View[OldMaidEvent]):
    rules: OldMaidRules
    offering: int | None

    def discards(self) -> list[tuple[int, CardSet]]:
        """Who put down what this round, pair by pair. After a misplay, the last is what did not pair."""
        found = []
        for event in self.history:
            if isinstance(event.action, Pair):
                pairs, odd = split_into_pairs(card_set(event.action.cards))
                found += [(event.seat, cards) for cards in (*pairs, odd) if cards]
        return found
