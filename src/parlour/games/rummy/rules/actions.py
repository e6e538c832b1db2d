"""Rummy's actions, and the log lines that record them."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from parlour.core.cards import Card, CardSet, code, members
from parlour.core.engine import Action, ActionLine, CardText, Json

Pile = Literal["stock", "discard"]


@dataclass(frozen=True, slots=True)
class Draw(Action):
    seat: int
    pile: Pile

    def line(self) -> Json:
        return {"do": "draw", "seat": self.seat, "from": self.pile}


@dataclass(frozen=True, slots=True)
class Meld(Action):
    seat: int
    cards: tuple[Card, ...]
    """In ascending order, so that equal melds compare equal."""

    @classmethod
    def of(cls, seat: int, cards: CardSet) -> "Meld":
        return cls(seat, tuple(members(cards)))

    def line(self) -> Json:
        return {"do": "meld", "seat": self.seat, "cards": [code(card) for card in self.cards]}


@dataclass(frozen=True, slots=True)
class LayOff(Action):
    seat: int
    card: Card
    meld: int

    def line(self) -> Json:
        return {"do": "layoff", "seat": self.seat, "card": code(self.card), "meld": self.meld}


@dataclass(frozen=True, slots=True)
class Discard(Action):
    seat: int
    card: Card

    def line(self) -> Json:
        return {"do": "discard", "seat": self.seat, "card": code(self.card)}


@dataclass(frozen=True, slots=True)
class Undo(Action):
    seat: int

    def line(self) -> Json:
        return {"do": "undo", "seat": self.seat}


class DrawLine(ActionLine):
    seat: int
    pile: Pile = Field(alias="from")
    card: CardText | None = None

    def action(self) -> Action:
        return Draw(self.seat, self.pile)

    def recorded_card(self) -> Card | None:
        return self.card


class MeldLine(ActionLine):
    seat: int
    cards: list[CardText]

    def action(self) -> Action:
        return Meld(self.seat, tuple(sorted(self.cards)))


class LayOffLine(ActionLine):
    seat: int
    card: CardText
    meld: int

    def action(self) -> Action:
        return LayOff(self.seat, self.card, self.meld)


class DiscardLine(ActionLine):
    seat: int
    card: CardText

    def action(self) -> Action:
        return Discard(self.seat, self.card)


class UndoLine(ActionLine):
    seat: int

    def action(self) -> Action:
        return Undo(self.seat)


LINES: dict[str, type[ActionLine]] = {
    "deal": ActionLine,
    "draw": DrawLine,
    "meld": MeldLine,
    "layoff": LayOffLine,
    "discard": DiscardLine,
    "undo": UndoLine,
}
