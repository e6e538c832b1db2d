from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.engine import View
from parlour.games.rummy.rules.actions import Draw, Laying
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import Table, cards_on
from parlour.games.rummy.rules.moves import RummyEvent

_COUNTDOWN = 10


class Dig(NamedTuple):
    draw: Draw
    cards: tuple[Card, ...]
    """The deepest first."""
    lays: list[Laying]
    """The ways in which the deepest could then be laid."""


@dataclass(frozen=True, slots=True)
class RummyView(View[RummyEvent]):
    rules: RummyRules
    stock_size: int
    discards: tuple[Card, ...]
    """Oldest first."""
    melds: Table
    laid: tuple[CardSet, ...]
    """By seat, the cards on the table that it put there."""
    laid_before: frozenset[int]
    """The seats that can no longer go rummy."""
    idle_turns: int
    drawn: Card | None
    """The card that this seat drew in the turn under way; of a dig, the deepest."""
    drew_from_stock: bool
    laid_this_turn: bool
    can_undo: bool
    must_lay: Card | None
    """The deepest card of a dig, until the player to act has laid it."""

    @property
    def on_table(self) -> CardSet:
        return cards_on(self.melds)

    @property
    def holding(self) -> Holding:
        """For a seat, not a watcher."""
        assert self.seat is not None
        owed = self.must_lay if self.seat == self.to_act else None
        return Holding(self.rules, self.seat, self.hand, self.melds, self.laid[self.seat], owed)

    @property
    def blocked_in(self) -> int | None:
        """The idle turns that are left, once they are few enough to warn of."""
        left = self.rules.blocked_after - self.idle_turns
        return left if left <= _COUNTDOWN and self.to_act is not None else None

    def table_points(self, seat: int) -> int:
        return self.rules.melding.points_on(self.melds, self.laid[seat])

    def digs(self) -> list[Dig]:
        """The draws of two or more cards that are open now, the shallowest first."""
        draws = [
            (it, self.discards[-it.count :])
            for it in self.legal
            if isinstance(it, Draw) and it.count > 1
        ]
        return [Dig(draw, cards, self.holding.after_taking(cards).lays()) for draw, cards in draws]
