from dataclasses import dataclass

from parlour.core.cards import Card, CardSet
from parlour.core.engine import View
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import OldMaidEvent


@dataclass(frozen=True, slots=True)
class OldMaidView(View[OldMaidEvent]):
    rules: OldMaidRules
    offering: int | None

    def discards(self) -> list[tuple[int, CardSet]]:
        """Who put down what this round, pair by pair. After a misplay, the last is what did not pair."""
        return [
            (event.seat, cards)
            for event in self.history
            for cards in (*event.pairs, event.unpaired)
            if cards
        ]

    @property
    def put_down(self) -> CardSet:
        return sum(cards for _, cards in self.discards())

    @property
    def secret(self) -> Card | None:
        """The card that was set aside, once the round is over."""
        return self.history[-1].secret if self.history else None
