"""A seat's view as the request that an outside bot reads."""

from collections.abc import Iterable

from parlour.core.cards import codes
from parlour.core.engine import AnyView, Event, Json
from parlour.core.manifest import Game


def request(game: Game, view: AnyView, news: Iterable[Event]) -> Json:
    """The request for a seat's view. `news` is every event since its last, with nothing hidden."""
    return {
        "game": game.name,
        "seat": view.seat,
        "rules": view.rules.written(),
        "phase": view.phase,
        "scores": list(view.scores),
        "hand": codes(view.hand),
        "hand_sizes": list(view.hand_sizes),
        **game.engine.own_request(view),
        "events": [game.engine.line(game.engine.hide(event, view.seat)) for event in news],
        "legal": [action.line() for action in view.legal],
    }
