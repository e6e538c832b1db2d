"""Old Maid's actions, and the log lines that record them."""

from dataclasses import dataclass

from parlour.core.cards import Card, CardSet, by_rank, card_set, code, members
from parlour.core.engine import Action, ActionLine, CardText, FinishLine, Json


@dataclass(frozen=True, slots=True)
class Pair(Action):
    """A discard. If it does not split into pairs, it is a misplay."""

    seat: int
    cards: tuple[Card, ...]
    """In ascending order, so that equal discards compare equal."""

    @classmethod
    def of(cls, seat: int, cards: CardSet) -> "Pair":
        return cls(seat, tuple(members(cards)))

    def line(self) -> Json:
        return {
            "do": "pair",
            "seat": self.seat,
            "cards": [code(card) for card in by_rank(card_set(self.cards))],
        }


@dataclass(frozen=True, slots=True)
class Take(Action):
    """Takes the card at `index` in the face-down fan that is on offer."""

    seat: int
    index: int

    def line(self) -> Json:
        return {"do": "take", "seat": self.seat, "index": self.index}


class PairLine(ActionLine):
    seat: int
    cards: list[CardText]

    def action(self) -> Action:
        return Pair(self.seat, tuple(sorted(self.cards)))


class TakeLine(ActionLine):
    seat: int
    index: int
    card: CardText | None = None

    def action(self) -> Action:
        return Take(self.seat, self.index)

    def recorded_card(self) -> Card | None:
        return self.card


LINES: dict[str, type[ActionLine]] = {
    "deal": ActionLine,
    "finish": FinishLine,
    "pair": PairLine,
    "take": TakeLine,
}
