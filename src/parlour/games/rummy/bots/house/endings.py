"""The ways in which a turn could end that are worth weighing."""

from typing import NamedTuple

from parlour.core.cards import Card, CardSet, members
from parlour.games.rummy.bots.lays import Lay, lays, way_out
from parlour.games.rummy.bots.turn import discardable, pile_draws, seat_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import cards_on
from parlour.games.rummy.rules.view import RummyView

NO_CARD = -1
_BREADTH, _LAYS = 120, 10
_BREADTH_AHEAD, _LAYS_AHEAD = 16, 3
"""For a turn that is only imagined, after one of many possible draws."""
_SMALL_HAND = 14


class Laid(NamedTuple):
    """The table once a seat has drawn and laid."""

    draw: Draw | None
    """None when the draw was made before this decision."""
    lay: Lay
    fitting: CardSet
    table_points: tuple[int, ...]
    """By seat, and all nothing unless melds score."""
    has_laid: bool


class Ending(NamedTuple):
    laid: Laid
    discard: Card
    """NO_CARD when none is left, and for a draw from the stock, whose card is not known."""

    @property
    def is_blind(self) -> bool:
        return self.laid.draw is not None and self.laid.draw.pile == "stock"

    @property
    def goes_out(self) -> bool:
        return self.laid.lay.rest.bit_count() <= 1 and not self.is_blind


def laid_out(view: RummyView, held: Holding, lay: Lay, draw: Draw | None = None) -> Laid:
    after, melding = lay.played(held), view.rules.melding
    points = [0] * len(view.laid)
    if view.rules.scoring == "melds":
        others = cards_on(after.table) & ~after.laid
        points = [melding.points_on(after.table, cards & others) for cards in view.laid]
        points[held.seat] = melding.points_on(after.table, after.laid)
    return Laid(draw, lay, melding.fits_any(after.table), tuple(points), bool(after.laid))


def endings(view: RummyView) -> list[Ending]:
    if view.phase == "draw":
        found: list[Ending] = []
        for draw in (Draw(seat_of(view), "stock"), *pile_draws(view)):
            found += after_draw(view, draw)
            if found[-1].goes_out and view.rules.scoring == "hands" and draw.count > _SMALL_HAND:
                break
        return found
    return _endings(view, view.holding, None, discardable(view))


def after_draw(view: RummyView, draw: Draw) -> list[Ending]:
    if draw.pile == "stock":
        return [Ending(laid_out(view, view.holding, Lay(view.hand), draw), NO_CARD)]
    cards = view.discards[-draw.count :]
    return _endings(view, view.holding.after_taking(cards), draw, ~(1 << cards[0]))


def _endings(view: RummyView, held: Holding, draw: Draw | None, allowed: CardSet) -> list[Ending]:
    sure = draw is None or view.rules.scoring == "hands" or held.hand.bit_count() <= _SMALL_HAND
    out = way_out(held) if sure else None
    found = [Ending(laid_out(view, held, out, draw), out.rest.bit_length() - 1)] if out else []
    if out and view.rules.scoring == "hands":
        return found
    breadth, most = (_BREADTH, _LAYS) if draw is None else (_BREADTH_AHEAD, _LAYS_AHEAD)
    for lay in _shortlist(lays(held, breadth), held, most):
        if lay.rest.bit_count() <= 1 and lay.rest == (out.rest if out else None):
            continue
        laid = laid_out(view, held, lay, draw)
        found += [
            Ending(laid, card) for card in members(lay.rest & allowed or lay.rest) or [NO_CARD]
        ]
    return found


def _shortlist(options: list[Lay], held: Holding, most: int) -> list[Lay]:
    """The fullest lays, and the least."""
    if len(options) <= most:
        return options
    points = held.rules.melding.points
    ranked = sorted(options, key=lambda lay: (points(lay.rest), len(lay.actions)))
    # Lays that leave the same cards differ only in the shape of the table, so the others come first.
    firsts = list({lay.rest: lay for lay in ranked[::-1]}.values())
    firsts.sort(key=lambda lay: points(lay.rest))
    spare = [lay for lay in ranked[:most] if lay not in firsts]
    return firsts[: most - 1] + firsts[most - 1 :][-1:] + spare[: max(most - len(firsts), 0)]
