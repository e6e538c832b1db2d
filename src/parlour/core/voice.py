from collections.abc import Callable, Sequence
from dataclasses import dataclass

from parlour.core.cards import Card, CardSet, by_rank, label, rank_plural


@dataclass(frozen=True)
class Voice:
    """How a sentence names players and cards: for whom, and in signs, words or pictures."""

    names: Sequence[str]
    you: int | None = None
    card: Callable[[Card], str] = label
    plural: Callable[[int], str] = rank_plural
    separator: str = " "
    in_pictures: bool = False
    """Whether the cards are pictures, so that a sentence should not speak of ranks or suits."""
    takes_article: Callable[[Card], bool] = lambda card: True

    def who(self, seat: int) -> str:
        """For the start of a sentence."""
        return "You" if seat == self.you else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str, you_form: str | None = None) -> str:
        """A subject and its present verb: `does(seat, "wins")`, `does(seat, "is", "are")`."""
        if seat == self.you:
            return f"You {you_form or verb.removesuffix('s')}"
        return f"{self.names[seat]} {verb}"

    def the(self, card: Card) -> str:
        """The card within a sentence: "the 6♥" or "the pig", but "Daddy"."""
        return f"the {self.card(card)}" if self.takes_article(card) else self.card(card)

    def cards(self, cards: CardSet) -> str:
        return self.separator.join(map(self.card, by_rank(cards)))
