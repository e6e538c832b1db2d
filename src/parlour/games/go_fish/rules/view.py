"""What one seat knows of a round of Go Fish."""

from dataclasses import dataclass

from parlour.core.cards import CardSet
from parlour.core.engine import View
from parlour.games.go_fish.rules.house_rules import GoFishRules
from parlour.games.go_fish.rules.moves import Book, GoFishEvent


@dataclass(frozen=True, slots=True)
class GoFishView(View[GoFishEvent]):
    rules: GoFishRules
    stock_size: int
    books: tuple[Book, ...]
    asked: int | None

    def books_of(self, seat: int) -> list[Book]:
        return [book for book in self.books if book.seat == seat]

    @property
    def askable(self) -> list[int]:
        """The other seats that have cards, from this seat's left."""
        players = len(self.scores)
        own = self.seat or 0
        others = ((own + places) % players for places in range(1, players))
        return [seat for seat in others if self.hand_sizes[seat]]

    def open_hand(self, seat: int) -> CardSet:
        """That seat's cards if they lie face up, and otherwise none."""
        return self.open_hands[seat] if self.open_hands else 0
