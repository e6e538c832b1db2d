"""The three levels. They differ in how much they remember, and in what they make of it."""

from math import prod
from random import Random
from typing import NamedTuple

from parlour.core.cards import OF_RANK
from parlour.core.engine import Action
from parlour.games.go_fish.rules.actions import Ask
from parlour.games.go_fish.rules.memory import Holding, remember
from parlour.games.go_fish.rules.view import GoFishView

_CHILDS_MEMORY, _CHILDS_ATTENTION = 4, 0.5
"""The actions that `easy` can look back over, and how often it does."""

# What `expert` weighs, by how many cards of the rank it holds: one, two or three.
_FOR_A_HIT, _FOR_ASKING, _FOR_A_SECRET = (1.0, 4.0, 4.0), (0.0, 0.0, 2.0), (1.0, 1.0, 2.0)
_FOR_ANY_SECRET, _FOR_THE_POND, _FOR_THE_ENDGAME = 0.5, 6.0, 0.7
_LAST_CARDS = 6


class Prospect(NamedTuple):
    ask: Ask
    held: int
    chance: float
    """That the player asked has one."""
    in_pond: float
    """The chance that the top card of the stock is one."""
    is_secret: bool
    """Whether asking would tell the others something new."""


def _asks(view: GoFishView) -> list[Ask]:
    return [action for action in view.legal if isinstance(action, Ask)]


def _whim(view: GoFishView) -> Random:
    return Random(f"{view.round}/{len(view.history)}/{view.hand}")


def easy(view: GoFishView) -> Action:
    whim = _whim(view)
    lately = [
        event.action for event in view.history[-_CHILDS_MEMORY:] if isinstance(event.action, Ask)
    ]
    heard = [
        ask
        for ask in _asks(view)
        if any((one.seat, one.rank) == (ask.of, ask.rank) for one in lately)
    ]
    return whim.choice(heard if heard and whim.random() < _CHILDS_ATTENTION else view.legal)


def steady(view: GoFishView) -> Action:
    """Asks whoever is known to have a card, and otherwise for what it holds most of, where it has not been refused."""
    holdings, whim = remember(view), _whim(view)

    def appeal(ask: Ask) -> tuple[bool, bool, int, float]:
        other, held = holdings[ask.of], (view.hand & OF_RANK[ask.rank]).bit_count()
        return (
            bool(other.shown[ask.rank]),
            any(weights[ask.rank] for weights in other.hidden),
            held,
            whim.random(),
        )

    return max(_asks(view), key=appeal, default=view.legal[0])


def expert(view: GoFishView) -> Action:
    return best_prospect(view).ask if view.phase == "ask" else view.legal[0]


def best_prospect(view: GoFishView) -> Prospect:
    return max(
        prospects(view),
        key=lambda prospect: (prospect.chance == 1, _worth(prospect, view), prospect.held),
    )


def _worth(prospect: Prospect, view: GoFishView) -> float:
    """Asking tells the table what you hold, and whoever next fishes that rank will come for it."""
    if view.rules.book == 2 or not view.stock_size:
        return prospect.chance
    at, still_to_fish = prospect.held - 1, view.stock_size / 38
    gain = prospect.chance * _FOR_A_HIT[at] + _FOR_ASKING[at]
    given_away = prospect.is_secret * (_FOR_ANY_SECRET + _FOR_A_SECRET[at] * still_to_fish)
    return (
        gain
        - given_away
        - _FOR_THE_POND * prospect.in_pond
        - _FOR_THE_ENDGAME * at * (view.stock_size <= _LAST_CARDS)
    )


def prospects(view: GoFishView) -> list[Prospect]:
    assert view.seat is not None
    holdings = remember(view)
    others = {seat: holding for seat, holding in enumerate(holdings) if seat != view.seat}
    placed = view.hand | sum(book.cards for book in view.books)
    unseen = [
        (OF_RANK[rank] & ~placed).bit_count() - sum(other.shown[rank] for other in others.values())
        for rank in range(view.rules.ranks)
    ]
    odds = {seat: _odds(holding, unseen) for seat, holding in others.items()}
    found = []
    for ask in _asks(view):
        chance = (
            1
            if others[ask.of].shown[ask.rank]
            else 1 - prod(1 - card[ask.rank] for card in odds[ask.of])
        )
        if view.open_hands:
            chance = bool(view.open_hands[ask.of] & OF_RANK[ask.rank])
        in_hands = sum(card[ask.rank] for cards in odds.values() for card in cards)
        in_pond = max(unseen[ask.rank] - in_hands, 0) / max(view.stock_size, 1)
        held = (view.hand & OF_RANK[ask.rank]).bit_count()
        found.append(Prospect(ask, held, chance, in_pond, not holdings[view.seat].shown[ask.rank]))
    return found


def _odds(holding: Holding, unseen: list[int]) -> list[list[float]]:
    """For each hidden card, the chance that it is of each rank."""
    cards = [
        [weight * count for weight, count in zip(weights, unseen, strict=False)]
        for weights in holding.hidden
    ]
    return [[share / total for share in card] for card in cards if (total := sum(card))]
