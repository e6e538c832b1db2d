"""What a player with a perfect memory knows of the round, from their view alone."""

from dataclasses import dataclass

from parlour.core.cards import Card, CardSet, card_set
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, Swap, cards_laid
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
            del pile[-action.count :]
            taken[seat] += event.taken
            held[seat] |= card_set(event.taken)
        elif type(action) is Draw:
            passed[seat] |= 1 << pile[-1]
            if event.turned_over:
                stock, pile = None if view.rules.reshuffle else pile, []
            if stock:
                held[seat] |= 1 << stock.pop(0)
        elif type(event.undone) is Draw:
            pile += taken[seat][-event.undone.count :]
            del taken[seat][-event.undone.count :]
            held[seat] &= ~card_set(pile)
        elif isinstance(action, Laying):
            held[seat] = held[seat] & ~card_set(cards_laid(action)) | _joker_won(action)
        elif isinstance(event.undone, Laying):
            held[seat] = held[seat] & ~_joker_won(event.undone) | card_set(cards_laid(event.undone))
        elif event.upcard is not None:
            pile.append(event.upcard)
    held = [view.hand if seat == view.seat else held[seat] for seat in seats]
    placed = view.on_table | sum(held) | card_set(view.discards) | card_set(stock or ())
    unseen = view.rules.melding.pack & ~placed
    return Memory(taken, thrown, passed, held, None if stock is None else tuple(stock), unseen)


def _joker_won(action: Laying) -> CardSet:
    return 1 << action.joker if isinstance(action, Swap) else 0
