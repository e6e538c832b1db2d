"""What a player with a perfect memory knows about the cards that they cannot see."""

from functools import cached_property

from parlour.core.cards import Card, CardSet, card_set
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_SHORT_HAND = 3
_FEW_TURNS = 3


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

    @cached_property
    def next_holding(self) -> Holding:
        """The next player, with only those cards that they are known to hold."""
        view = self.view
        seat = self.next_seat
        return Holding(view.rules, seat, self.memory.held[seat], view.melds, view.laid[seat])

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
        """The cards that the stock will give in the next few turns. None is one not known."""
        view = self.view
        stock = self.memory.stock or (None,) * view.stock_size
        order = (*stock, *view.discards) if self.pile_returns else stock
        return order[: _FEW_TURNS * self.players]

    @cached_property
    def due_soon(self) -> CardSet:
        return card_set(card for card in self.draws_to_come if card is not None)

    @property
    def top_of_stock(self) -> Card | None:
        """The card that a draw from the stock would give now, if that is known."""
        return next(iter(self.draws_to_come), None)
