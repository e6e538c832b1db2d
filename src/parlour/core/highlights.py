"""What a game finds worth pointing out in its own rounds, for replays and for the records."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from parlour.core.engine import Event
from parlour.core.manifest import Game
from parlour.core.match import Match
from parlour.core.voice import Voice


class Highlight(NamedTuple):
    """Something that everyone at the table saw, so it gives away no hidden card."""

    position: int
    """Of its event in the round, where the deal is 0."""
    heading: str
    """A word or two, such as "Big dig"."""
    text: str


class Highlighter(NamedTuple):
    """Each function is given the true events of one round, from its deal."""

    find: Callable[[Sequence[Any], Voice], list[Highlight]]
    tally: Callable[[Sequence[Any], int, Any], dict[str, int]]
    """Also given a seat and the house rules. Returns figures for the records, by heading."""


_NOTHING = Highlighter(find=lambda events, voice: [], tally=lambda events, seat, rules: {})


def highlighter_of(game: Game) -> Highlighter:
    if game.parts.highlights is None:
        return _NOTHING
    highlighter: Highlighter = resolve_name(game.parts.highlights)
    return highlighter


def round_events(match: Match, number: int) -> list[Event]:
    """The true events of a round, from its deal."""
    steps = match.round_steps(number)
    return match.events[steps.start - 1 : steps.stop - 1]
