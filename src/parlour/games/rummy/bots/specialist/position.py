"""A seat's view boiled down to what the expert weighs. Training compiles the functions below `position_of`."""

from typing import NamedTuple

from parlour.core.cards import ALL_CARDS, Card, CardSet, card_set
from parlour.games.rummy.bots.shapes import extending
from parlour.games.rummy.bots.turn import discardable, seat_of
from parlour.games.rummy.rules.actions import Discard, LayOff, Meld, Undo
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView


class Rival(NamedTuple):
    size: int
    has_laid: bool
    held: CardSet
    """Certain to be in that hand."""
    taken: CardSet
    thrown: CardSet
    lately_thrown: CardSet
    passed: CardSet
    left_open: CardSet
    """The cards that fitted the table when this player last discarded."""


class Setting(NamedTuple):
    """What stays the same throughout a turn."""

    rivals: list[Rival]
    """In playing order, from the seat's left."""
    has_laid: bool
    turns: int
    idle_turns: int
    blocked_after: int
    long_runs: bool
    throw_back: bool
    reshuffle: bool


class Position(NamedTuple):
    setting: Setting
    hand: CardSet
    table: list[CardSet]
    pile: list[Card]
    stock_size: int
    stock: list[Card]
    """Top first, or empty while the order is not known."""
    unseen: CardSet
    taken: CardSet
    discardable: CardSet
    laid_now: bool


def position_of(view: RummyView) -> Position:
    seat, players, rules = seat_of(view), len(view.hand_sizes), view.rules
    memory, left_open = remember(view), _left_open(view)
    rivals = [
        Rival(
            view.hand_sizes[other],
            other in view.laid_before,
            memory.held[other],
            card_set(memory.taken[other]),
            card_set(memory.thrown[other]),
            card_set(memory.thrown[other][-2:]),
            memory.passed[other],
            left_open[other],
        )
        for other in ((seat + offset) % players for offset in range(1, players))
    ]
    has_laid, turns = seat in view.laid_before, sum(map(len, memory.thrown))
    house = rules.blocked_after, rules.long_runs, rules.throw_back, rules.reshuffle
    setting = Setting(rivals, has_laid, turns, view.idle_turns, *house)
    table, pile, stock = (
        [meld.cards for meld in view.melds],
        list(view.discards),
        list(memory.stock or ()),
    )
    taken, allowed = card_set(memory.taken[seat]), discardable(view)
    return Position(
        setting,
        view.hand,
        table,
        pile,
        view.stock_size,
        stock,
        memory.unseen,
        taken,
        allowed,
        view.laid_this_turn,
    )


def _left_open(view: RummyView) -> list[CardSet]:
    left_open = [0] * len(view.hand_sizes)
    tables: list[list[CardSet]] = [[]]
    for event in view.history:
        action, table = event.action, tables[-1]
        if type(action) is Meld:
            tables.append([*table, card_set(action.cards)])
        elif type(action) is LayOff:
            tables.append(
                [meld | (place == action.meld) << action.card for place, meld in enumerate(table)]
            )
        elif type(action) is Undo and type(event.undone) in (Meld, LayOff):
            tables.pop()
        elif type(action) is Discard:
            left_open[event.seat] = 0
            for meld in table:
                left_open[event.seat] |= extending(meld, view.rules.long_runs)
    return left_open


def after_taking(at: Position) -> Position:
    top = 1 << at.pile[-1]
    hand, taken, allowed = at.hand | top, at.taken | top, ALL_CARDS ^ top
    return Position(
        at.setting,
        hand,
        at.table,
        at.pile[:-1],
        at.stock_size,
        at.stock,
        at.unseen,
        taken,
        allowed,
        False,
    )


def after_drawing(at: Position) -> Position:
    """The hand gains the card if it is known which one comes, and is otherwise left as it is."""
    pile, size, stock, unseen = at.pile, at.stock_size, at.stock, at.unseen
    if size == 0:
        pile, size = at.pile[:0], len(at.pile)
        if at.setting.reshuffle:
            for card in at.pile:
                unseen |= 1 << card
        else:
            stock = at.pile
    top = 1 << stock[0] if len(stock) else 0
    allowed = ALL_CARDS if at.setting.throw_back else ALL_CARDS ^ top
    return Position(
        at.setting,
        at.hand | top,
        at.table,
        pile,
        size - 1,
        stock[1:],
        unseen,
        at.taken,
        allowed,
        False,
    )
