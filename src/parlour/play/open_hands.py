"""Children at one screen may play with their cards face up. The bots' cards stay hidden."""

from collections.abc import Collection
from dataclasses import replace

from parlour.core.engine import AnyView
from parlour.core.match import Match


def with_open_hands(match: Match, seat: int | None, open_seats: Collection[int]) -> AnyView:
    """A seat's view of the latest position, with all that the open seats can see.

    In its `open_hands`, a hand that is still hidden is empty.
    """
    view = match.view(seat)
    if view.to_act is None:
        return view
    hands = tuple(hand if at in open_seats else 0 for at, hand in enumerate(match.state.hands))
    history = []
    for event in match.view(seat, all_hands=True).history:
        is_seen = any(match.engine.hide(event, one) == event for one in open_seats)
        history.append(event if is_seen else match.engine.hide(event, seat))
    return replace(view, open_hands=hands, history=tuple(history))
