"""The expert with its search compiled, for measurements that need many rounds. Needs numba and scipy."""

from parlour.games.rummy.bots.network import fitted  # isort: skip

import numpy as np

from benchmarks.training.compiled import compiled
from parlour.games.rummy.bots.expert import actions_of, better_pile, stakes_of
from parlour.games.rummy.bots.position import Position, Rival, Setting, after_taking, position_of
from parlour.games.rummy.bots.search import best_play, value_of_stock
from parlour.games.rummy.rules.actions import Draw


def _search(rivals, setting, cards, table, pile, stock, drawing, network, stakes):
    """Takes a position in pieces, because numba accepts arrays from Python but not lists that may be empty."""
    seated = [Rival(it[0], it[1] > 0, it[2], it[3], it[4], it[5], it[6], it[7]) for it in rivals]
    hand, stock_size, unseen, taken, discardable, laid_now = cards
    lasting = Setting(seated, setting[0], setting[1], setting[2], setting[3], setting[4], setting[5], setting[6])
    at = Position(lasting, hand, list(table), list(pile), stock_size, list(stock), unseen, taken, discardable, laid_now)
    if drawing:
        return value_of_stock(at, network, stakes), best_play(after_taking(at), network, stakes)
    best = best_play(at, network, stakes)
    return best, best


def choose(view, network=None):
    at, drawing = position_of(view), view.phase == "draw"
    cards = (at.hand, at.stock_size, at.unseen, at.taken, at.discardable, at.laid_now)
    rivals, *piles = (np.array(part, np.int64) for part in (at.setting.rivals, at.table, at.pile, at.stock))
    first, second = compiled(_search)(
        rivals, at.setting[1:], cards, *piles, drawing, network or fitted(), stakes_of(view)
    )
    if drawing:
        return Draw(view.seat, better_pile({"stock": first, "discard": second}))
    return actions_of(view, first.play)[0]
