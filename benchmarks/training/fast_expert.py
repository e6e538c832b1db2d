"""The expert with its search compiled, for measurements that need many rounds. Needs numba and scipy."""

from typing import Any

from parlour.games.rummy.bots.network import Network, fitted  # isort: skip

import numpy as np

from benchmarks.training.compiled import compiled
from parlour.core.engine import Action
from parlour.games.rummy.bots import expert
from parlour.games.rummy.bots.specialist.position import (
    Position,
    Rival,
    Setting,
    after_taking,
    position_of,
)
from parlour.games.rummy.bots.specialist.search import Stakes, Valued, best_play, value_of_stock
from parlour.games.rummy.bots.specialist.values import actions_of, better_pile, stakes_of
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView


def _search(
    rivals: Any,
    setting: Any,
    cards: Any,
    table: Any,
    pile: Any,
    stock: Any,
    drawing: bool,
    network: Network,
    stakes: Stakes,
) -> tuple[Valued, Valued]:
    """Takes a position in pieces, because numba accepts arrays from Python but not lists that may be empty."""
    seated = [Rival(it[0], it[1] > 0, it[2], it[3], it[4], it[5], it[6], it[7]) for it in rivals]
    hand, stock_size, unseen, taken, discardable, laid_now = cards
    lasting = Setting(
        seated, setting[0], setting[1], setting[2], setting[3], setting[4], setting[5], setting[6]
    )
    at = Position(
        lasting,
        hand,
        list(table),
        list(pile),
        stock_size,
        list(stock),
        unseen,
        taken,
        discardable,
        laid_now,
    )
    if drawing:
        return value_of_stock(at, network, stakes), best_play(after_taking(at), network, stakes)
    best = best_play(at, network, stakes)
    return best, best


def choose(view: RummyView) -> Action:
    if not expert.is_basic_game(view.rules):
        return expert.choose(view)
    at, drawing = position_of(view), view.phase == "draw"
    cards = (at.hand, at.stock_size, at.unseen, at.taken, at.discardable, at.laid_now)
    rivals, table, pile, stock = (
        np.array(part, np.int64) for part in (at.setting.rivals, at.table, at.pile, at.stock)
    )
    first, second = compiled(_search)(
        rivals, at.setting[1:], cards, table, pile, stock, drawing, fitted("basic"), stakes_of(view)
    )
    if drawing:
        return Draw(seat_of(view), better_pile({"stock": first, "discard": second}))
    return actions_of(view, first.play)[0]
