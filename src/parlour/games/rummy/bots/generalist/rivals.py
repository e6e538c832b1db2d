"""What a seat knows of the cards that it does not hold."""

from typing import NamedTuple

from parlour.core.cards import Card, CardSet, card_set
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView


class Rivals(NamedTuple):
    """The lists by rival are in playing order, so the next player is first."""

    seats: list[int]
    held: list[CardSet]
    """By rival, the cards that are certain to be in that hand."""
    held_by_any: CardSet
    hand_points: list[float]
    """By rival, what the hand is expected to count."""
    unseen: CardSet
    """The stock, and the cards in the other hands that are not known."""
    stock: tuple[Card, ...]
    """The cards to come, top first, or none while their order is not known."""
    unwanted: CardSet
    """The cards that go with the next player's latest discards."""
    thrown_points: list[int]
    """What each of the next player's discards counts, which tells of their hand and their style."""


def rivals_of(view: RummyView) -> Rivals:
    memory = remember(view)
    rules, melding = view.rules, view.rules.melding
    players = len(view.scores)
    seats = [(seat_of(view) + later) % players for later in range(1, players)]
    held = [memory.held[seat] for seat in seats]
    usual_card = melding.points(memory.unseen) / max(memory.unseen.bit_count(), 1)
    hand_points = [
        melding.points(cards) + usual_card * (view.hand_sizes[seat] - cards.bit_count())
        for seat, cards in zip(seats, held, strict=True)
    ]
    stock = memory.stock or ()
    pile_comes_next = not view.stock_size and rules.empty_stock == "turn" and not rules.reshuffle
    thrown = memory.thrown[seats[0]]
    return Rivals(
        seats=seats,
        held=held,
        held_by_any=sum(held),
        hand_points=hand_points,
        unseen=memory.unseen | card_set(stock),
        stock=view.discards if pile_comes_next else stock,
        unwanted=melding.partners(card_set(thrown[-3:])),
        thrown_points=[melding.worth[card] for card in thrown],
    )
