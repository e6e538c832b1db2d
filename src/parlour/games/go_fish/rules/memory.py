"""What anyone who has paid attention can tell about each hand."""

from collections.abc import Iterable

from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.moves import GoFishEvent
from parlour.games.go_fish.rules.view import GoFishView

_PASSED_OVER = 0.1
"""The weight left on a rank when a player did not ask someone who was known to hold it."""


class Holding:
    """What the table knows of one hand."""

    def __init__(self, cards: int) -> None:
        self.shown = [0] * 13
        """How many of each rank the hand is known to hold."""
        self.hidden = [[1.0] * 13 for _ in range(cards)]
        """For each of its other cards, a weight for each rank that it might be."""

    def show(self, rank: int, count: int) -> None:
        """Notes that the hand holds at least `count` cards of the rank."""
        while self.shown[rank] < count:
            self.hidden.remove(max(self.hidden, key=lambda weights: weights[rank]))
            self.shown[rank] += 1

    def doubt(self, ranks: Iterable[int], factor: float) -> None:
        """Makes it less likely, by a factor, that a hidden card is of one of the ranks."""
        for rank in ranks:
            for weights in self.hidden:
                weights[rank] *= factor


def remember(view: GoFishView) -> list[Holding]:
    """What the whole table knows of each hand. For this seat, it is what it has given away."""
    holdings = [Holding(view.rules.hand_size) for _ in view.scores]
    for event in view.history:
        own = holdings[event.seat]
        if isinstance(event.action, Ask):
            _hear(holdings, event.action, event.got.bit_count())
        elif isinstance(event.action, Fish):
            own.hidden.append([0.0 if rank == event.asked else 1.0 for rank in range(13)])
            if (rank := _caught(event)) is not None:
                own.hidden.pop()
                own.shown[rank] += 1
        for book in event.books:
            holdings[book.seat].show(book.rank, view.rules.book)
            holdings[book.seat].shown[book.rank] -= view.rules.book
    return holdings


def _caught(event: GoFishEvent) -> int | None:
    """The rank of a fished card, if it was shown or went straight into a book."""
    if event.is_catch:
        return event.asked
    return event.books[0].rank if event.books else None


def _hear(holdings: list[Holding], ask: Ask, got: int) -> None:
    asker = holdings[ask.seat]
    asked = holdings[ask.of]
    asker.show(ask.rank, 1)
    asked.show(ask.rank, got)
    asked.doubt([ask.rank], 0)
    asked.shown[ask.rank] = 0
    asker.shown[ask.rank] += got
    if not got:
        sure = {
            rank
            for other in holdings
            if other is not asker
            for rank in range(13)
            if other.shown[rank]
        }
        asker.doubt(sure, _PASSED_OVER)
