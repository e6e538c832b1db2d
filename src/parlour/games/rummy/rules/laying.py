"""The cards that a seat may lay, and the digs that they allow, from what the seat can see."""

from typing import NamedTuple

from parlour.core.cards import ANY_JOKER, Card, CardSet, card_set, members
from parlour.games.rummy.rules.actions import Draw, Laying, LayOff, Meld, Swap
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import Table, TableMeld

SHORT = 4
"""Any meld can be laid as one of at most this many cards, and lay-offs."""


class Holding(NamedTuple):
    """A seat's cards and the table, which between them decide what it may lay."""

    rules: RummyRules
    seat: int
    hand: CardSet
    table: Table
    laid: CardSet
    """The cards on the table that this seat put there."""
    must_lay: Card | None = None
    """The deepest card of a dig, until it is laid."""

    @property
    def may_lay_off(self) -> bool:
        # A meld's two real cards never leave it, so a seat that has melded always has cards on the
        # table.
        return bool(self.laid) or not self.rules.meld_first

    def may_part_with(self, cards: CardSet) -> bool:
        return cards != self.hand or not self.rules.last_discard

    def unbound(self) -> "Holding":
        """As if no card had to be kept for a last discard."""
        rules = self.rules
        return (
            self._replace(rules=rules.model_copy(update={"last_discard": False}))
            if rules.last_discard
            else self
        )

    def lays(self, longest: int = 13) -> list[Laying]:
        """Every meld, lay-off and swap that may come next."""
        hand, melding = self.hand, self.rules.melding
        if self.must_lay is None:
            melds, movable = melding.melds_in(hand, longest), hand
        else:
            melds, movable = melding.melds_with(self.must_lay, hand, longest), 1 << self.must_lay
        found: list[Laying] = [
            Meld.of(self.seat, *meld) for meld in melds if self.may_part_with(meld.cards)
        ]
        return (
            [*found, *self.additions(movable)] if movable & melding.fits_any(self.table) else found
        )

    def additions(self, cards: CardSet) -> list[LayOff | Swap]:
        """The lay-offs and swaps that are open to these cards of the hand."""
        found: list[LayOff | Swap] = []
        seat, melding = self.seat, self.rules.melding
        for place, meld in enumerate(self.table if self.may_lay_off else ()):
            for card in members(cards & melding.fits(meld)):
                if self.may_part_with(1 << card):
                    found += [
                        LayOff(seat, card, place, meaning)
                        for meaning in melding.meanings(card, meld)
                    ]
            if meld.cards & ANY_JOKER:
                found += [
                    Swap(seat, card, place, joker)
                    for card, joker in melding.swaps(meld)
                    if cards >> card & 1
                ]
        return found

    def after(self, action: Laying) -> "Holding":
        """For an action that is known to be legal."""
        rules, seat, hand, table, laid, _ = self
        if isinstance(action, Meld):
            cards = card_set(action.cards)
            return Holding(
                rules,
                seat,
                hand ^ cards,
                (*table, TableMeld(cards, action.stands_for)),
                laid | cards,
            )
        place, card = action.meld, 1 << action.card
        if isinstance(action, LayOff):
            meld = table[place].plus(action.card, action.stands_for)
        else:
            meld = table[place].swapped(action.card, action.joker)
            hand, laid = hand | 1 << action.joker, laid & ~(1 << action.joker)
        return Holding(
            rules, seat, hand ^ card, (*table[:place], meld, *table[place + 1 :]), laid | card
        )

    def after_taking(self, cards: tuple[Card, ...]) -> "Holding":
        """For cards from the top of the pile, the deepest first."""
        owed = cards[0] if len(cards) > 1 else None
        return Holding(
            self.rules, self.seat, self.hand | card_set(cards), self.table, self.laid, owed
        )

    def can_meet_debt(self) -> bool:
        """Whether the deepest card of a dig can be laid. It is quicker than listing the ways."""
        card, melding = self.must_lay, self.rules.melding
        assert card is not None
        if melding.fits_any(self.table) >> card & 1 and self.additions(1 << card):
            return True
        return any(
            self.may_part_with(meld.cards) for meld in melding.melds_with(card, self.hand, SHORT)
        )

    def digs(self, pile: tuple[Card, ...]) -> list[Draw]:
        """The draws of two or more cards that are allowed, the shallowest first."""
        counts = range(2, len(pile) + 1) if self.rules.deep_draw else ()
        return [
            Draw(self.seat, "discard", it)
            for it in counts
            if self.after_taking(pile[-it:]).can_meet_debt()
        ]
