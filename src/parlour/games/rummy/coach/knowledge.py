"""What a player with a perfect memory knows about the cards that they cannot see."""

from functools import cached_property
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, card_set
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_SHORT_HAND = 3
_FEW_TURNS = 3
_TURNS_FORESEEN = 6


class DueCard(NamedTuple):
    """A card that a seat will get, if everybody draws from the stock from now on."""

    card: Card
    seat: int
    turns_away: int


class Knowledge:
    """Worked out from one seat's view alone, so the coach never argues from a hidden card."""

    def __init__(self, view: RummyView) -> None:
        self.view = view
        self.memory = remember(view)
        self.melding = view.rules.melding
        self.seat = view.holding.seat
        self.players = len(view.hand_sizes)
        self.next_seat = (self.seat + 1) % self.players

    @cached_property
    def drawable(self) -> CardSet:
        """The cards that are not face up, and are not known to be in a hand."""
        return self.memory.unseen | card_set(self.memory.stock or ())

    @cached_property
    def out_of_sight(self) -> CardSet:
        """The cards that are in the stock or in another player's hand."""
        view = self.view
        return self.melding.pack & ~(view.hand | view.on_table | card_set(view.discards))

    def holding_of(self, seat: int) -> Holding:
        """Returns a seat's holding, with only those cards that it is known to have."""
        view = self.view
        return Holding(view.rules, seat, self.memory.held[seat], view.melds, view.laid[seat])

    @cached_property
    def next_holding(self) -> Holding:
        return self.holding_of(self.next_seat)

    @cached_property
    def nearest_to_out(self) -> int:
        """The other seat that holds the fewest cards."""
        others = [seat for seat in range(self.players) if seat != self.seat]
        return min(others, key=lambda seat: self.view.hand_sizes[seat])

    @cached_property
    def has_time_to_score(self) -> bool:
        """Whether melds score, and nothing suggests that the round is about to end."""
        view = self.view
        if view.rules.scoring != "melds" or view.hand_sizes[self.nearest_to_out] <= _SHORT_HAND:
            return False
        return view.rules.empty_stock == "turn" or view.stock_size > _FEW_TURNS * self.players

    @cached_property
    def pile_returns(self) -> bool:
        """Whether the pile will become the stock in the order in which it lies."""
        rules = self.view.rules
        return rules.empty_stock == "turn" and not rules.reshuffle

    @cached_property
    def draws_to_come(self) -> tuple[Card | None, ...]:
        """The cards that the stock will give, in order, with None for each that is not known."""
        view = self.view
        stock = self.memory.stock or (None,) * view.stock_size
        return (*stock, *view.discards) if self.pile_returns else stock

    @cached_property
    def due_soon(self) -> CardSet:
        """The known cards that the stock will give to somebody in the next few turns."""
        soon = self.draws_to_come[: _FEW_TURNS * self.players]
        return card_set(card for card in soon if card is not None)

    def cards_due(self, *, after_drawing: bool) -> list[DueCard]:
        """Returns who gets each known card in the turns ahead, once this turn has ended."""
        order = self.draws_to_come[1:] if after_drawing else self.draws_to_come
        due = []
        for place, card in enumerate(order[: _TURNS_FORESEEN * self.players]):
            if card is not None:
                seat = (self.next_seat + place) % self.players
                due.append(DueCard(card, seat, turns_away=place // self.players + 1))
        return due

    @property
    def top_of_stock(self) -> Card | None:
        """The card that a draw from the stock would give now, if that is known."""
        return next(iter(self.draws_to_come), None)
