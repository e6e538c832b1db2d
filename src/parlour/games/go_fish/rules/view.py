from dataclasses import dataclass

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
        seats, own = len(self.scores), self.seat or 0
        return [
            seat % seats for seat in range(own + 1, own + seats) if self.hand_sizes[seat % seats]
        ]
