"""Values each way to play the turn with a network fitted by self-play. The coach reads the same values."""

from collections.abc import Sequence

from parlour.core.engine import Action
from parlour.games.rummy.bots.house import values as house
from parlour.games.rummy.bots.sheet import values as sheet
from parlour.games.rummy.bots.turn import Option, is_out_whatever_comes, seat_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.house_rules import USUAL_HAND, RummyRules
from parlour.games.rummy.rules.view import RummyView

__all__ = ["Option", "choose", "is_measured", "is_sheet", "options", "prospect", "value_of"]

_BEYOND_THE_SHEET = RummyRules.unwritten - {"rounds", "joker_swap"}
_DEFAULTS = {name: RummyRules.model_fields[name].default for name in _BEYOND_THE_SHEET}


def is_sheet(rules: RummyRules) -> bool:
    """Whether a round keeps to the sheet and its six house rules, which have a network of their own."""
    return all(getattr(rules, name) == default for name, default in _DEFAULTS.items())


def is_measured(rules: RummyRules) -> bool:
    """Whether the rules are a preset's, however long the match."""
    if (
        rules.reshuffle
        or rules.long_runs != rules.throw_back
        or rules.hand_size not in USUAL_HAND.values()
    ):
        return False
    return is_sheet(rules) or house.is_five_hundred(rules)


def choose(view: RummyView) -> Action:
    return options(view)[0].actions[0]


def options(view: RummyView) -> list[Option]:
    """The expert's own choice, then the others from the best down: every draw, or the sensible rests of the turn."""
    first, *others = sheet.options(view) if is_sheet(view.rules) else house.options(view)
    if view.phase == "draw" and is_out_whatever_comes(view):
        # The expert seldom waits with such a hand, so no network has learnt what the stock is then worth.
        top = next(it for it in (first, *others) if it.actions == (Draw(seat_of(view), "discard"),))
        others = [
            it if it.then or it.value > top.value else top._replace(actions=it.actions, then=())
            for it in others
        ]
    return [first, *sorted(others, key=lambda option: -option.value)]


def value_of(view: RummyView, actions: Sequence[Action]) -> Option:
    """For any legal draw, or any legal rest of the turn."""
    valued = (
        sheet.value_of(view, actions) if is_sheet(view.rules) else house.value_of(view, actions)
    )
    return valued._replace(actions=tuple(actions))


def prospect(view: RummyView) -> float:
    """The points that a seat can expect from the hand that it has been dealt, less the mean of the others'."""
    return sheet.prospect(view) if is_sheet(view.rules) else house.prospect(view)
