"""The expert with the specialist compiled, for measurements of many rounds. It needs numba."""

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
from parlour.games.rummy.bots.turn import is_going_in_circles, seat_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView


def _packed(position: Position) -> Any:
    """The position with arrays for its lists, because numba refuses a list that may be empty."""
    rivals: Any = np.array(position.setting.rivals, np.int64)
    arrays: dict[str, Any] = {
        name: np.array(getattr(position, name), np.int64) for name in ("table", "pile", "stock")
    }
    return position._replace(setting=position.setting._replace(rivals=rivals), **arrays)


def _unpacked(packed: Any) -> Position:
    rivals = []
    for size, has_laid, held, taken, thrown, lately, passed, left_open in packed.setting.rivals:
        rivals.append(Rival(size, has_laid > 0, held, taken, thrown, lately, passed, left_open))
    setting = Setting(
        rivals=rivals,
        has_laid=packed.setting.has_laid,
        turns=packed.setting.turns,
        idle_turns=packed.setting.idle_turns,
        blocked_after=packed.setting.blocked_after,
        long_runs=packed.setting.long_runs,
        throw_back=packed.setting.throw_back,
        reshuffle=packed.setting.reshuffle,
    )
    return Position(
        setting=setting,
        hand=packed.hand,
        table=list(packed.table),
        pile=list(packed.pile),
        stock_size=packed.stock_size,
        stock=list(packed.stock),
        unseen=packed.unseen,
        taken=packed.taken,
        discardable=packed.discardable,
        laid_now=packed.laid_now,
    )


def _value_draws(packed: Any, network: Network, stakes: Stakes) -> tuple[Valued, Valued]:
    """The stock, and then the discard."""
    position = _unpacked(packed)
    stock = value_of_stock(position, network, stakes)
    return stock, best_play(after_taking(position), network, stakes)


def _best_play(packed: Any, network: Network, stakes: Stakes) -> Valued:
    return best_play(_unpacked(packed), network, stakes)


def choose(view: RummyView) -> Action:
    is_drawing = view.phase == "draw"
    if not expert.is_basic_game(view.rules) or (is_drawing and is_going_in_circles(view)):
        return expert.choose(view)
    packed = _packed(position_of(view))
    network = fitted("basic")
    if is_drawing:
        stock, discard = compiled(_value_draws)(packed, network, stakes_of(view))
        return Draw(seat_of(view), better_pile({"stock": stock, "discard": discard}))
    return actions_of(view, compiled(_best_play)(packed, network, stakes_of(view)).play)[0]
