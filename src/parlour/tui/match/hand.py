"""A player's own cards as they have arranged them, with the cursor and the marks."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from parlour.core.cards import Card, CardSet, by_rank, card_set, members, rank_of
from parlour.store.preferences.choices import HandOrder


class Group(NamedTuple):
    cards: list[Card]
    kind: str = ""
    ready: bool = False
    """Whether it could be laid as it is."""


class Hand:
    def __init__(self, order: HandOrder) -> None:
        self.order = order
        self.cards: list[Card] = []
        self.sorted: list[Group] = []
        """The game's own grouping, whatever the order."""
        self.groups: list[Group] = []
        """As shown: a single group when the order is by suit or by rank."""
        self.cursor = 0
        self.marks: set[Card] = set()
        self.new: Card | None = None
        self._sort: Callable[[], list[Group]] = list

    @property
    def card(self) -> Card | None:
        return self.cards[self.cursor] if self.cards else None

    def hold(self, cards: CardSet, sort: Callable[[], list[Group]], new: Card | None) -> None:
        """Shows these cards, with the cursor on one that has just come.

        `sort` gives the game's grouping, and may heed how the cards lie.
        """
        arrived = new is not None and new not in self.cards
        self._sort = sort
        self.new = new
        if cards != card_set(self.cards):
            self.marks.clear()
        self._arrange(cards)
        if arrived and new is not None:
            self.point_at(new)

    def _arrange(self, cards: CardSet) -> None:
        under_cursor = self.card
        self.cursor = len([card for card in self.cards[: self.cursor] if cards >> card & 1])
        kept = [card for card in self.cards if cards >> card & 1]
        self.cards = kept + by_rank(cards & ~card_set(kept))
        self.sorted = self._sort()
        if self.order == "meld":
            self.groups = self.sorted
        elif self.order == "hand":
            self.groups = _side_by_side(self.cards, self.sorted)
        else:
            self.groups = [Group(members(cards) if self.order == "suit" else by_rank(cards))]
        self.cards = [card for group in self.groups for card in group.cards]
        self.cursor = max(min(self.cursor, len(self.cards) - 1), 0)
        if under_cursor is not None:
            self.point_at(under_cursor)

    def index(self, card: Card | None) -> int | None:
        return self.cards.index(card) if card is not None and card in self.cards else None

    def point_at(self, card: Card) -> None:
        if card in self.cards:
            self.cursor = self.cards.index(card)

    def move(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % max(len(self.cards), 1)

    def go_to_rank(self, rank: int) -> bool:
        """Moves the cursor to a card of the rank, and returns False if there is none.

        It goes first to the likeliest one to be wanted, and then to each of the others.
        """
        alike = [card for card in self.cards if rank_of(card) == rank]
        if self.card in alike:
            self.point_at(alike[(alike.index(self.cards[self.cursor]) + 1) % len(alike)])
        elif alike:
            melded = {card for group in self.sorted if group.ready for card in group.cards}
            self.point_at(
                min(alike, key=lambda card: (card in self.marks, card in melded, card == self.new))
            )
        return bool(alike)

    def toggle_mark(self) -> None:
        if self.card is not None:
            self.marks ^= {self.card}

    def next_order(self) -> None:
        orders = get_args(HandOrder)
        self.order = orders[(orders.index(self.order) + 1) % len(orders)]
        self._arrange(card_set(self.cards))

    def arrange_as(self, cards: list[Card]) -> None:
        """Puts back an order that the player chose, passing over cards that are no longer held."""
        held = card_set(self.cards)
        self.cards = list(cards)
        self.order = "hand"
        self._arrange(held)

    def shift(self, steps: int) -> None:
        """Moves the card under the cursor, and keeps the hand as arranged from then on."""
        if self.cards:
            target = (self.cursor + steps) % len(self.cards)
            self.cards.insert(target, self.cards.pop(self.cursor))
            self.cursor = target
            self.order = "hand"
            self._arrange(card_set(self.cards))


def _side_by_side(cards: list[Card], groups: list[Group]) -> list[Group]:
    """The cards in their order, parted round each group that lies together."""
    together = [
        group for group in groups if group.kind and _lie_together(card_set(group.cards), cards)
    ]
    group_of = {card: group for group in together for card in group.cards}
    return [
        (group or Group([]))._replace(cards=list(part))
        for group, part in groupby(cards, group_of.get)
    ]


def _lie_together(some: CardSet, cards: Sequence[Card]) -> bool:
    places = [at for at, card in enumerate(cards) if some >> card & 1]
    return places[-1] - places[0] < len(places)
