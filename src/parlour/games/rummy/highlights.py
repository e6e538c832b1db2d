"""The moments of a round of Rummy that a player would want to see again."""

from collections.abc import Sequence

from parlour.core.highlights import Highlight, Highlighter
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Draw, Swap
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.moves import RUMMY, RummyEvent
from parlour.games.rummy.rules.narration import narrate, verdict

_BIG_DIG = 5
"""The fewest cards in a dig that is worth pointing out."""


def find(events: Sequence[RummyEvent], voice: Voice) -> list[Highlight]:
    found = []
    for position, event in _not_undone(events).items():
        if event.result is not None and event.result.how == RUMMY:
            found.append(Highlight(position, "Rummy", verdict(event, voice)))
        elif _cards_dug(event) >= _BIG_DIG:
            found.append(Highlight(position, "Big dig", narrate(event, voice)))
        elif isinstance(event.action, Swap):
            found.append(Highlight(position, "Joker won", narrate(event, voice)))
    return found


def tally(events: Sequence[RummyEvent], seat: int, rules: RummyRules) -> dict[str, int]:
    if not rules.deep_draw:
        return {}
    own = [event for event in _not_undone(events).values() if event.seat == seat]
    return {"Digs": len([event for event in own if _cards_dug(event)])}


def _cards_dug(event: RummyEvent) -> int:
    """How many cards a dig took, or 0 for anything else. Taking the top card alone is no dig."""
    if isinstance(event.action, Draw) and event.action.count > 1:
        return event.action.count
    return 0


def _not_undone(events: Sequence[RummyEvent]) -> dict[int, RummyEvent]:
    """The events that still stand, by their position in the round."""
    standing: dict[int, RummyEvent] = {}
    for position, event in enumerate(events):
        if event.undone is None:
            standing[position] = event
        else:
            standing.popitem()
    return standing


HIGHLIGHTER = Highlighter(find, tally)
