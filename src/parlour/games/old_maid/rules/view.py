"""What one seat knows of a round of Old Maid."""

from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.engine import View
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import OldMaidEvent


class Discard(NamedTuple):
    seat: int
    cards: CardSet


@dataclass(frozen=True, slots=True)
class OldMaidView(View[OldMaidEvent]):
    rules: OldMaidRules
    offering: int | None

    def discards(self) -> list[Discard]:
        """The pairs put down this round. After a misplay, the last is what did not pair."""
        return [
            Discard(event.seat, cards)
            for event in self.history
            for cards in (*event.pairs, event.unpaired)
            if cards
        ]

    @property
    def put_down(self) -> CardSet:
        return sum(discard.cards for discard in self.discards())

    @property
    def secret(self) -> Card | None:
        """The card that was set aside, once the round is over."""
        return self.history[-1].secret if self.history else None
