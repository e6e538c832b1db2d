"""The five levels. They differ in how much they remember, and in what they make of it."""

from math import prod
from random import Random
from typing import NamedTuple

from parlour.core.cards import OF_RANK
from parlour.core.engine import Action
from parlour.games.go_fish.rules.actions import Ask
from parlour.games.go_fish.rules.memory import Holding, remember
from parlour.games.go_fish.rules.view import GoFishView

_EASY_MEMORY = 4
"""How many actions `easy` can look back over."""
_EASY_ATTENTION = 0.5
"""How often `easy` uses what it remembers."""


class _Weights(NamedTuple):
    """What `expert` gains or loses by a question."""

    for_a_hit: float
    for_asking: float
    against_a_secret: float


_WEIGHTS_BY_CARDS_HELD = {
    1: _Weights(for_a_hit=1.0, for_asking=0.0, against_a_secret=1.0),
    2: _Weights(for_a_hit=4.0, for_asking=0.0, against_a_secret=1.0),
    3: _Weights(for_a_hit=4.0, for_asking=2.0, against_a_secret=2.0),
}
_AGAINST_ANY_SECRET = 0.5
_AGAINST_THE_POND = 6.0
_AGAINST_THE_ENDGAME = 0.7
_ENDGAME_POND = 6
_FULL_POND = 38


class Prospect(NamedTuple):
    """A question that could be asked, with what is known about it."""

    ask: Ask
    held: int
    """How many cards of the rank the asker holds."""
    chance: float
    """The chance that the player asked has one."""
    in_pond: float
    """The chance that the top card of the stock is one."""
    is_secret: bool
    """Whether asking would tell the others something new."""


def _asks(view: GoFishView) -> list[Ask]:
    return [action for action in view.legal if isinstance(action, Ask)]


def _held(view: GoFishView, rank: int) -> int:
    return (view.hand & OF_RANK[rank]).bit_count()


def _dice(view: GoFishView) -> Random:
    """Random numbers that depend only on the position, so that a bot always plays it alike."""
    return Random(f"{view.round}/{len(view.history)}/{view.hand}")


def easy(view: GoFishView) -> Action:
    """Sometimes asks for what it has just heard asked for, and otherwise asks at random."""
    dice = _dice(view)
    lately = {
        (event.seat, event.action.rank)
        for event in view.history[-_EASY_MEMORY:]
        if isinstance(event.action, Ask)
    }
    heard = [ask for ask in _asks(view) if (ask.of, ask.rank) in lately]
    if heard and dice.random() < _EASY_ATTENTION:
        return dice.choice(heard)
    return dice.choice(view.legal)


def _is_paying_attention(view: GoFishView) -> bool:
    """True at about half of all positions."""
    return Random(f"attention/{view.round}/{len(view.history)}/{view.hand}").random() < 0.5


def casual(view: GoFishView) -> Action:
    """Plays as `steady` half of the time, and as `easy` when its mind wanders."""
    return steady(view) if _is_paying_attention(view) else easy(view)


def steady(view: GoFishView) -> Action:
    """Asks where a card is known to be, or else for what it holds most of and may yet get."""
    holdings = remember(view)
    dice = _dice(view)

    def appeal(ask: Ask) -> tuple[bool, bool, int, float]:
        other = holdings[ask.of]
        is_sure = other.shown[ask.rank] > 0
        is_possible = any(weights[ask.rank] for weights in other.hidden)
        return is_sure, is_possible, _held(view, ask.rank), dice.random()

    return max(_asks(view), key=appeal, default=view.legal[0])


def sharp(view: GoFishView) -> Action:
    """Works out the odds half of the time, and otherwise plays as `steady`."""
    return expert(view) if _is_paying_attention(view) else steady(view)


def expert(view: GoFishView) -> Action:
    """Weighs the odds of each question against what it tells the table."""
    return best_prospect(view).ask if view.phase == "ask" else view.legal[0]


def best_prospect(view: GoFishView) -> Prospect:
    return max(
        prospects(view),
        key=lambda prospect: (prospect.chance == 1, _worth(prospect, view), prospect.held),
    )


def _worth(prospect: Prospect, view: GoFishView) -> float:
    """What a question gains, less what it gives away.

    Asking tells the table what you hold, and whoever next fishes that rank will come for it.
    """
    if view.rules.book == 2 or not view.stock_size:
        return prospect.chance
    weights = _WEIGHTS_BY_CARDS_HELD[prospect.held]
    worth = prospect.chance * weights.for_a_hit + weights.for_asking
    if prospect.is_secret:
        still_to_fish = view.stock_size / _FULL_POND
        worth -= _AGAINST_ANY_SECRET + weights.against_a_secret * still_to_fish
    worth -= _AGAINST_THE_POND * prospect.in_pond
    if view.stock_size <= _ENDGAME_POND:
        worth -= _AGAINST_THE_ENDGAME * (prospect.held - 1)
    return worth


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
        if face_up := view.open_hand(ask.of):
            chance = 1.0 if face_up & OF_RANK[ask.rank] else 0.0
        elif others[ask.of].shown[ask.rank]:
            chance = 1.0
        else:
            chance = 1 - prod(1 - card[ask.rank] for card in odds[ask.of])
        in_hands = sum(card[ask.rank] for cards in odds.values() for card in cards)
        in_pond = max(unseen[ask.rank] - in_hands, 0) / max(view.stock_size, 1)
        is_secret = not holdings[view.seat].shown[ask.rank]
        found.append(Prospect(ask, _held(view, ask.rank), chance, in_pond, is_secret))
    return found


def _odds(holding: Holding, unseen: list[int]) -> list[list[float]]:
    """For each hidden card, the chance that it is of each rank."""
    odds = []
    for weights in holding.hidden:
        shares = [weight * count for weight, count in zip(weights, unseen, strict=False)]
        if total := sum(shares):
            odds.append([share / total for share in shares])
    return odds
