"""Rummy's actions, and the log lines that record them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from parlour.core.cards import Card, CardSet, code, members
from parlour.core.engine import Action, ActionLine, CardText, FinishLine, Json
from parlour.games.rummy.rules.melds import StandIns

Pile = Literal["stock", "discard"]


@dataclass(frozen=True, slots=True)
class Draw(Action):
    seat: int
    pile: Pile
    count: int = 1
    """More than one is a dig into the discard pile."""

    def line(self) -> Json:
        line: Json = {"do": "draw", "seat": self.seat, "from": self.pile}
        return line if self.count == 1 else line | {"count": self.count}


def _named(stands_for: StandIns) -> Json:
    return {"as": {code(joker): code(card) for joker, card in stands_for}} if stands_for else {}


@dataclass(frozen=True, slots=True)
class Meld(Action):
    seat: int
    cards: tuple[Card, ...]
    """In ascending order, so that equal melds compare equal."""
    stands_for: StandIns = ()

    @classmethod
    def of(cls, seat: int, cards: CardSet, stands_for: StandIns = ()) -> "Meld":
        return cls(seat, tuple(members(cards)), stands_for)

    def line(self) -> Json:
        return {
            "do": "meld",
            "seat": self.seat,
            "cards": [code(card) for card in self.cards],
        } | _named(self.stands_for)


@dataclass(frozen=True, slots=True)
class LayOff(Action):
    seat: int
    card: Card
    meld: int
    stands_for: StandIns = ()

    def line(self) -> Json:
        return {
            "do": "layoff",
            "seat": self.seat,
            "card": code(self.card),
            "meld": self.meld,
        } | _named(self.stands_for)


@dataclass(frozen=True, slots=True)
class Swap(Action):
    seat: int
    card: Card
    meld: int
    joker: Card

    def line(self) -> Json:
        return {
            "do": "swap",
            "seat": self.seat,
            "card": code(self.card),
            "meld": self.meld,
            "joker": code(self.joker),
        }


Laying: TypeAlias = Meld | LayOff | Swap


def cards_laid(action: Laying) -> tuple[Card, ...]:
    return action.cards if isinstance(action, Meld) else (action.card,)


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
    count: int = 1
    card: CardText | None = None

    def action(self) -> Action:
        return Draw(self.seat, self.pile, self.count)

    def recorded_card(self) -> Card | None:
        return self.card


class MeldLine(ActionLine):
    seat: int
    cards: list[CardText]
    stands_for: dict[CardText, CardText] = Field(alias="as", default_factory=dict)

    def action(self) -> Action:
        return Meld(self.seat, tuple(sorted(self.cards)), tuple(sorted(self.stands_for.items())))


class LayOffLine(ActionLine):
    seat: int
    card: CardText
    meld: int
    stands_for: dict[CardText, CardText] = Field(alias="as", default_factory=dict)

    def action(self) -> Action:
        return LayOff(self.seat, self.card, self.meld, tuple(sorted(self.stands_for.items())))


class SwapLine(ActionLine):
    seat: int
    card: CardText
    meld: int
    joker: CardText

    def action(self) -> Action:
        return Swap(self.seat, self.card, self.meld, self.joker)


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
    "finish": FinishLine,
    "draw": DrawLine,
    "meld": MeldLine,
    "layoff": LayOffLine,
    "swap": SwapLine,
    "discard": DiscardLine,
    "undo": UndoLine,
}
