"""Go Fish's actions, and the log lines that record them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator

from parlour.core.cards import RANKS, Card, code, members, parse_card, rank_of
from parlour.core.engine import Action, ActionLine, CardText, FinishLine, Json
from parlour.core.errors import ParlourError
from parlour.core.text import quoted


@dataclass(frozen=True, slots=True)
class Ask(Action):
    seat: int
    of: int
    rank: int

    def line(self) -> Json:
        return {"do": "ask", "seat": self.seat, "of": self.of, "rank": RANKS[self.rank]}


@dataclass(frozen=True, slots=True)
class Fish(Action):
    seat: int

    def line(self) -> Json:
        return {"do": "fish", "seat": self.seat}


def _read_rank(text: object) -> int:
    if isinstance(text, str):
        with suppress(ValueError):
            return rank_of(parse_card(f"{text}c"))
    raise ValueError(f'{quoted(text)} is not a rank; write one in quotes, like "7", "T" or "Q"')


class AskLine(ActionLine):
    seat: int
    of: int
    rank: Annotated[int, BeforeValidator(_read_rank)]
    got: list[CardText] | None = None

    def action(self) -> Action:
        return Ask(self.seat, self.of, self.rank)

    def check(self, event: Any) -> None:
        if self.got is not None and sorted(self.got) != members(event.got):
            raise ParlourError(
                f"the line records that the asker got {_spelt(self.got[:8])}, "
                f"but the shuffle gives {_spelt(members(event.got))}; "
                "the seed or an earlier line has been changed"
            )


def _spelt(cards: list[Card]) -> str:
    return " ".join(map(code, cards)) or "nothing"


class FishLine(ActionLine):
    seat: int
    card: CardText | None = None

    def action(self) -> Action:
        return Fish(self.seat)

    def recorded_card(self) -> Card | None:
        return self.card


LINES: dict[str, type[ActionLine]] = {
    "deal": ActionLine,
    "finish": FinishLine,
    "ask": AskLine,
    "fish": FishLine,
}
