"""Two moves side by side, with the small phrases from which a reason is built."""

from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.core.findings import Fact
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.naming import group
from parlour.games.rummy.coach.outcome import Outcome


class Contrast(NamedTuple):
    """Two moves from one position, and the voice in which to speak of them."""

    better: Outcome
    worse: Outcome
    known: Knowledge
    voice: Voice

    def gained(self, fact: Fact) -> CardSet:
        """Returns the cards behind the better move's figure alone."""
        return self.better.cards[fact] & ~self.worse.cards[fact]

    def avoided(self, fact: Fact) -> CardSet:
        """Returns the cards behind the worse move's figure alone."""
        return self.worse.cards[fact] & ~self.better.cards[fact]

    def instead_of(self, fact: Fact) -> str:
        """Gives the worse move's figure, to follow the better move's."""
        figure = self.worse.figures[fact]
        if not self.worse.is_hand_as_it_stands:
            return f"instead of {figure or 'none'}"
        direction = "up" if self.better.figures[fact] > figure else "down"
        return f"{direction} from {figure or 'none'}"

    def counts(self, fact: Fact, noun: str) -> str:
        """Gives both figures: "5 cards, instead of 3"."""
        return f"{counted(self.better.figures[fact], noun)}, {self.instead_of(fact)}"

    def the(self, card: Card | None) -> str:
        assert card is not None
        return f"the {self.voice.card(card)}"

    def group(self, cards: CardSet) -> str:
        return group(cards, self.voice)

    @property
    def otherwise(self) -> str:
        """Names the worse move in a word or three: "throwing the 4♦"."""
        worse = self.worse
        if worse.is_from_stock:
            return "drawing from the stock"
        if worse.draw:
            verb = "taking" if len(worse.taken) == 1 else "digging for"
            return f"{verb} {self.the(worse.taken[0])}"
        if frozenset(worse.after.table) == frozenset(self.better.after.table):
            return f"throwing {self.the(worse.discard)}"
        if worse.laid.bit_count() > self.better.laid.bit_count():
            return "laying more" if self.better.laid else "laying now"
        if worse.laid.bit_count() < self.better.laid.bit_count():
            return "holding back"
        return "laying the other way"

    @property
    def next_player(self) -> str:
        return self.voice.whom(self.known.next_seat)
