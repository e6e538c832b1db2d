"""What a player with a perfect memory knows of the round, from their view alone."""

from dataclasses import dataclass

from parlour.core.cards import ALL_CARDS, Card, CardSet, card_set
from parlour.games.rummy.rules.actions import Discard, Draw, Undo
from parlour.games.rummy.rules.view import RummyView


@dataclass(frozen=True, slots=True)
class Memory:
    """Every field but the last two is by seat."""

    taken: list[list[Card]]
    """Picked up from the discard pile, in order."""
    thrown: list[list[Card]]
    passed: list[CardSet]
    """Left on top of the pile in favour of the stock."""
    held: list[CardSet]
    """Certain to be in that hand now."""
    stock: tuple[Card, ...] | None
    """Top first, once the pile has been turned over unshuffled."""
    unseen: CardSet
    """Cards whose place is not known: in the stock or in another hand."""


def remember(view: RummyView) -> Memory:
    seats = range(len(view.hand_sizes))
    taken: list[list[Card]] = [[] for _ in seats]
    thrown: list[list[Card]] = [[] for _ in seats]
    passed, held = [0 for _ in seats], [0 for _ in seats]
    pile: list[Card] = []
    stock: list[Card] | None = None
    for event in view.history:
        action, seat = event.action, event.seat
        if type(action) is Discard:
            pile.append(action.card)
            thrown[seat].append(action.card)
            held[seat] &= ~(1 << action.card)
        elif type(action) is Draw and action.pile == "discard":
            taken[seat].append(pile.pop())
            held[seat] |= 1 << taken[seat][-1]
        elif type(action) is Draw:
            passed[seat] |= 1 << pile[-1]
            if event.turned_over:
                stock, pile = None if view.rules.reshuffle else pile, []
            if stock:
                held[seat] |= 1 << stock.pop(0)
        elif type(action) is Undo and type(event.undone) is Draw:
            pile.append(taken[seat].pop())
            held[seat] &= ~(1 << pile[-1])
        elif event.upcard is not None:
            pile.append(event.upcard)
    on_table = sum(view.melds)
    held = [view.hand if seat == view.seat else held[seat] & ~on_table for seat in seats]
    placed = on_table | sum(held) | card_set(view.discards) | card_set(stock or ())
    return Memory(taken, thrown, passed, held, None if stock is None else tuple(stock), ALL_CARDS & ~placed)
