"""The strongest level, which values each way to play the turn with a network fitted by self-play.

The coach reads the same values. They come from `specialist` in the basic game, and from
`generalist` under any other rules.
"""

from collections.abc import Sequence
from dataclasses import replace

from parlour.core.engine import Action
from parlour.games.rummy.bots.generalist import values as generalist
from parlour.games.rummy.bots.specialist import values as specialist
from parlour.games.rummy.bots.turn import (
    Option,
    is_going_in_circles,
    is_out_whatever_comes,
    seat_of,
)
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.house_rules import USUAL_HAND, RummyRules
from parlour.games.rummy.rules.view import RummyView

__all__ = [
    "Option",
    "choose",
    "is_basic_game",
    "is_measured",
    "options",
    "prospect",
    "value_of",
]

_PATIENCE = 50
"""The most idle turns that the expert plans to sit through, whatever the rules allow."""
_BASIC_GAME = {
    "aces": "low",
    "jokers": 0,
    "deep_draw": False,
    "meld_first": False,
    "last_discard": False,
    "empty_stock": "turn",
    "scoring": "hands",
    "values": "face",
}
"""The rules that the specialist knows only one way. A new rule belongs here, with its default."""


def is_basic_game(rules: RummyRules) -> bool:
    """Whether the rules are ones that the specialist knows: Family, Classic, Quick and the like."""
    return all(getattr(rules, name) == choice for name, choice in _BASIC_GAME.items())


def is_measured(rules: RummyRules) -> bool:
    """Whether the rules are a preset's, however long the match."""
    if rules.reshuffle or rules.long_runs != rules.throw_back:
        return False
    if rules.hand_size not in USUAL_HAND.values():
        return False
    return is_basic_game(rules) or generalist.is_five_hundred(rules)


def choose(view: RummyView) -> Action:
    return options(view)[0].actions[0]


def options(view: RummyView) -> list[Option]:
    """Every draw, or each sensible rest of the turn: its own choice, then from the best down."""
    view = _with_limited_patience(view)
    found = specialist.options(view) if is_basic_game(view.rules) else generalist.options(view)
    if view.phase == "draw" and is_going_in_circles(view):
        found.sort(key=_only_swaps_a_card)
    first, *others = found
    if view.phase == "draw" and is_out_whatever_comes(view):
        take_top = (Draw(seat_of(view), "discard"),)
        top = next(option for option in found if option.actions == take_top)
        others = [_no_worse_than(top, option) for option in others]
    return [first, *sorted(others, key=lambda option: -option.value)]


def _with_limited_patience(view: RummyView) -> RummyView:
    """The view as if a stalled round were blocked every so often, which makes the expert end it."""
    if view.rules.blocked_after <= _PATIENCE:
        return view
    rules = view.rules.model_copy(update={"blocked_after": _PATIENCE})
    return replace(view, rules=rules, idle_turns=view.idle_turns % _PATIENCE)


def _only_swaps_a_card(draw: Option) -> bool:
    """Whether a draw from the pile is followed by a discard and nothing else."""
    is_from_pile = isinstance(draw.actions[0], Draw) and draw.actions[0].pile == "discard"
    return is_from_pile and isinstance(draw.then[0], Discard)


def _no_worse_than(top: Option, draw: Option) -> Option:
    """Raises a blind draw to the value of the top discard, for a hand that any card puts out.

    The expert seldom waits with such a hand, so no network has learnt what the stock is then worth.
    """
    if draw.then or draw.value > top.value:
        return draw
    return top._replace(actions=draw.actions, then=())


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    """Values any legal draw, or any legal rest of the turn."""
    value = specialist.value_of if is_basic_game(view.rules) else generalist.value_of
    return value(_with_limited_patience(view), actions)._replace(actions=tuple(actions))


def prospect(view: RummyView) -> float:
    """The points that a seat can expect from the hand dealt to it, less the mean of the others'."""
    return specialist.prospect(view) if is_basic_game(view.rules) else generalist.prospect(view)
