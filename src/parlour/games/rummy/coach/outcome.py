"""Where a move leaves its player's cards."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from parlour.core.cards import Card, CardSet, card_set
from parlour.core.engine import Action
from parlour.core.findings import Fact
from parlour.games.rummy.bots.expert import Option
from parlour.games.rummy.bots.lays import lays
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, cards_laid
from parlour.games.rummy.rules.laying import Holding


@dataclass(eq=False)
class Outcome:
    """A move, followed to the end of its turn.

    A draw from the stock cannot usually be followed. Its outcome is the hand as it stands.
    """

    option: Option
    after: Holding
    taken: tuple[Card, ...] = ()
    """The cards that a draw brings, the deepest first. Empty if they are not known."""
    laid: CardSet = 0
    discard: Card | None = None
    figures: dict[Fact, int] = field(default_factory=dict)
    cards: dict[Fact, CardSet] = field(default_factory=dict)
    """The cards behind each figure, for a sentence to name."""

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.option.actions

    @property
    def draw(self) -> Draw | None:
        first = self.actions[0]
        return first if isinstance(first, Draw) else None

    @property
    def is_from_stock(self) -> bool:
        return self.draw is not None and self.draw.pile == "stock"

    @property
    def is_hand_as_it_stands(self) -> bool:
        return self.draw is not None and not self.option.then

    @property
    def identity(self) -> Hashable:
        """The same for every order of the same melds."""
        return self.draw or (frozenset(self.after.table), self.discard)

    @cached_property
    def fully_laid(self) -> Holding:
        return lay_everything(self.after)

    @property
    def loose(self) -> CardSet:
        """The cards kept that are in no meld, and fit none on the table."""
        return self.fully_laid.hand

    def record(self, fact: Fact, figure: int, cards: CardSet = 0) -> None:
        self.figures[fact] = figure
        self.cards[fact] = cards

    def record_count(self, fact: Fact, cards: CardSet) -> None:
        self.record(fact, cards.bit_count(), cards)

    def record_any(self, fact: Fact, cards: CardSet) -> None:
        self.record(fact, bool(cards), cards)


def outcome_of(option: Option, known: Knowledge) -> Outcome:
    view = known.view
    outcome = Outcome(option, view.holding)
    for action in (*option.actions, *option.then):
        if isinstance(action, Draw):
            outcome.taken = _cards_drawn(action, known)
            if option.then:
                outcome.after = outcome.after.after_taking(outcome.taken)
        elif isinstance(action, Laying):
            outcome.after = outcome.after.after(action)
            outcome.laid |= card_set(cards_laid(action))
        elif isinstance(action, Discard):
            outcome.discard = action.card
            outcome.after = outcome.after._replace(hand=outcome.after.hand & ~(1 << action.card))
    outcome.laid &= outcome.after.laid  # A joker may have been laid, and then swapped back.
    return outcome


def _cards_drawn(draw: Draw, known: Knowledge) -> tuple[Card, ...]:
    if draw.pile == "discard":
        return known.view.discards[-draw.count :]
    return () if known.top_of_stock is None else (known.top_of_stock,)


def with_cards(holding: Holding, *cards: Card) -> Holding:
    return holding._replace(hand=holding.hand | card_set(cards))


def lay_everything(holding: Holding) -> Holding:
    """Returns the holding once it has laid as many cards as it can, and then as many points.

    No card is kept for a last discard, because that does not make its meld any less a meld.
    """
    holding = holding.unbound()
    points = holding.rules.melding.points
    fullest = min(lays(holding), key=lambda lay: (lay.rest.bit_count(), points(lay.rest)))
    return fullest.played(holding)


def partners_of(card: Card, holding: Holding) -> CardSet:
    """Returns the other cards of the meld that this card of the hand would best be laid in."""
    for meld in lay_everything(holding).table:
        if meld.cards >> card & 1:
            return meld.cards & ~(1 << card)
    return 0
