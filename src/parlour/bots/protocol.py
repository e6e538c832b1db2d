"""A seat's view as the request that an outside bot reads."""

from collections.abc import Iterable

from parlour.cards import codes
from parlour.game import AnyGame, AnyView, Event, Json
from parlour.match import event_line


def request(game: AnyGame, view: AnyView, news: Iterable[Event]) -> Json:
    """`news` is the true events since the seat's previous request; they are filtered here."""
    return {
        "game": game.name,
        "seat": view.seat,
        "rules": view.rules.model_dump(),
        "phase": view.phase,
        "scores": list(view.scores),
        "hand": codes(view.hand),
        "hand_sizes": list(view.hand_sizes),
        **game.own_request(view),
        "events": [event_line(game.hide(event, view.seat)) for event in news],
        "legal": [action.line() for action in view.legal],
    }
