"""Cuts a round into decisions: the draw, and then the rest of the turn as one whole."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.match import Match
from parlour.games.rummy.rules.actions import Discard, Draw, Undo


class Decision(NamedTuple):
    start: int
    steps: list[int]
    """Its actions, without any that were taken back."""


def decisions(match: Match, steps: range) -> Iterator[Decision]:
    """Those that are final. A pick-up from the discard pile is not until its turn ends, as it can be undone."""
    turn: list[int] = []
    for step in steps:
        event = match.events[step - 1]
        if type(event.action) is Undo:
            turn.pop()
        elif turn or type(event.action) is Draw:
            turn.append(step)
            ends = type(event.action) is Discard or event.result is not None
            from_stock = match.events[turn[0] - 1].action == Draw(event.seat, "stock")
            if len(turn) == 1 if from_stock else ends:
                yield Decision(turn[0] - 1, turn[:1])
            if ends and turn[1:]:
                yield Decision(turn[0], turn[1:])
            if ends:
                turn = []
