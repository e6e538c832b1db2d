"""Cuts a round into decisions. A turn has two: the draw, and then all the rest as one whole."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.match import Match
from parlour.games.rummy.rules.actions import Discard, Draw, Undo


class Decision(NamedTuple):
    start: int
    """The step of the position in which it was made."""
    steps: list[int]
    """The steps of its actions, without any that were taken back."""


def decisions(match: Match, steps: range) -> Iterator[Decision]:
    """Yields the decisions that can no longer be taken back.

    A draw from the stock is final at once. One from the pile can be undone until its turn ends.
    """
    turn: list[int] = []
    for step in steps:
        event = match.events[step - 1]
        if type(event.action) is Undo:
            turn.pop()
            continue
        if not turn and type(event.action) is not Draw:
            continue
        turn.append(step)
        draw, *rest = turn
        is_from_stock = match.events[draw - 1].action == Draw(event.seat, "stock")
        has_ended = type(event.action) is Discard or event.result is not None
        draw_became_final = not rest if is_from_stock else has_ended
        if draw_became_final:
            yield Decision(draw - 1, [draw])
        if has_ended:
            if rest:
                yield Decision(draw, rest)
            turn = []
