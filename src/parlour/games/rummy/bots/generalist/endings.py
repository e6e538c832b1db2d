"""The ways in which a turn could end that are worth weighing."""

from typing import NamedTuple

from parlour.core.cards import JOKERS, Card, CardSet, members
from parlour.games.rummy.bots.lays import Lay, lays, way_out
from parlour.games.rummy.bots.turn import discardable, holding_after, pile_draws, seat_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import MeldRules, cards_on
from parlour.games.rummy.rules.view import RummyView

NO_CARD = -1
_SMALL_HAND = 14
"""The search for a way out of a larger hand can be slow."""
_MANY_DRAWS = 14


class _Effort(NamedTuple):
    breadth: int
    """How many lays are listed."""
    weighed: int
    """How many of those are weighed."""
    discards: int | None = None
    """How many discards are tried with each, if not all."""


_FOR_THIS_TURN = _Effort(breadth=120, weighed=10)
_FOR_EACH_DRAW = _Effort(breadth=16, weighed=3)
_FOR_EACH_OF_MANY_DRAWS = _Effort(breadth=8, weighed=2, discards=4)


class Laid(NamedTuple):
    """The table once a seat has drawn and laid."""

    draw: Draw | None
    """None when the draw was made before this decision."""
    lay: Lay
    fitting: CardSet
    table_points: tuple[int, ...]
    """By seat. They are all 0 unless melds score."""
    has_laid: bool

    @property
    def taken(self) -> int:
        """How many cards the draw takes from the pile."""
        return self.draw.count if self.draw and self.draw.pile == "discard" else 0


class Ending(NamedTuple):
    laid: Laid
    discard: Card
    """NO_CARD when none is left, and for a blind draw."""

    @property
    def thrown(self) -> CardSet:
        return 0 if self.discard == NO_CARD else 1 << self.discard

    @property
    def is_blind(self) -> bool:
        """Whether this is only a draw from the stock, whose card has not been seen."""
        return self.laid.draw is not None and self.laid.draw.pile == "stock"

    @property
    def goes_out(self) -> bool:
        return self.laid.lay.rest.bit_count() <= 1 and not self.is_blind


def laid_out(view: RummyView, held: Holding, lay: Lay, draw: Draw | None = None) -> Laid:
    """The table after the lay is played from `held`."""
    after = lay.played(held)
    melding = view.rules.melding
    points = [0] * len(view.laid)
    if view.rules.scoring == "melds":
        others = cards_on(after.table) & ~after.laid
        points = [melding.points_on(after.table, cards & others) for cards in view.laid]
        points[held.seat] = melding.points_on(after.table, after.laid)
    return Laid(draw, lay, melding.fits_any(after.table), tuple(points), bool(after.laid))


def endings(view: RummyView) -> list[Ending]:
    """Those of the turn under way, or before the draw, those of every draw."""
    if view.phase != "draw":
        return _endings(view, view.holding, None, discardable(view))
    stock = Draw(seat_of(view), "stock")
    take_top, *digs = pile_draws(view)
    found = after_draw(view, stock) + after_draw(view, take_top)
    if view.rules.scoring == "hands" and len(view.legal) > _MANY_DRAWS:
        # A way out settles the matter, and weighing dozens of other digs would only take time.
        for dig in digs:
            held = holding_after(view, dig)
            if out := way_out(held):
                return [*found, _going_out(view, held, out, dig)]
    return found + [ending for dig in digs for ending in after_draw(view, dig)]


def _going_out(view: RummyView, held: Holding, out: Lay, draw: Draw | None) -> Ending:
    last_card = members(out.rest)[0] if out.rest else NO_CARD
    return Ending(laid_out(view, held, out, draw), last_card)


def after_draw(view: RummyView, draw: Draw) -> list[Ending]:
    if draw.pile == "stock":
        return [Ending(laid_out(view, view.holding, Lay(view.hand), draw), NO_CARD)]
    deepest = view.discards[-draw.count]
    return _endings(view, holding_after(view, draw), draw, allowed=~(1 << deepest))


def _endings(view: RummyView, held: Holding, draw: Draw | None, allowed: CardSet) -> list[Ending]:
    only_going_out_scores = view.rules.scoring == "hands"
    must_be_exact = draw is None or only_going_out_scores or held.hand.bit_count() <= _SMALL_HAND
    out = way_out(held) if must_be_exact else None
    found = []
    if out:
        found.append(_going_out(view, held, out, draw))
        if only_going_out_scores:
            return found
    effort = _effort(view)
    for lay in _shortlist(lays(held, effort.breadth), held, effort.weighed):
        if out and lay.rest == out.rest:
            continue
        laid = laid_out(view, held, lay, draw)
        discards = members(lay.rest & allowed or lay.rest) or [NO_CARD]
        if effort.discards and len(discards) > effort.discards:
            discards = _loneliest_first(discards, lay.rest, held.rules.melding)[: effort.discards]
        found += [Ending(laid, card) for card in discards]
    return found


def _effort(view: RummyView) -> _Effort:
    if view.phase != "draw":
        return _FOR_THIS_TURN
    return _FOR_EACH_OF_MANY_DRAWS if len(view.legal) > _MANY_DRAWS else _FOR_EACH_DRAW


def _loneliest_first(cards: list[Card], hand: CardSet, melding: MeldRules) -> list[Card]:
    """The real cards, by how many of the hand go with them."""
    real = [card for card in cards if card not in JOKERS]
    return sorted(real, key=lambda card: (melding.partners(1 << card) & hand).bit_count())


def _shortlist(options: list[Lay], held: Holding, most: int) -> list[Lay]:
    """The fullest lays and the least, up to `most` of them."""
    if len(options) <= most:
        return options
    points = held.rules.melding.points
    ranked = sorted(options, key=lambda lay: (points(lay.rest), len(lay.actions)))
    # Lays that leave the same cards differ only in the shape of the table, so one of each will do.
    distinct = list({lay.rest: lay for lay in reversed(ranked)}.values())
    distinct.sort(key=lambda lay: points(lay.rest))
    if len(distinct) >= most:
        return [*distinct[: most - 1], distinct[-1]]
    other_shapes = [lay for lay in ranked[:most] if lay not in distinct]
    return distinct + other_shapes[: most - len(distinct)]
