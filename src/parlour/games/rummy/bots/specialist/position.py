"""A seat's view, reduced to the facts that the specialist weighs."""

from typing import NamedTuple

from parlour.core.cards import ALL_CARDS, Card, CardSet, card_set
from parlour.games.rummy.bots.shapes import extending_any
from parlour.games.rummy.bots.turn import discardable, seat_of
from parlour.games.rummy.rules.actions import Discard, LayOff, Meld, Undo
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView


class Rival(NamedTuple):
    """What is known of another seat."""

    size: int
    has_laid: bool
    held: CardSet
    """Certain to be in that hand."""
    taken: CardSet
    thrown: CardSet
    lately_thrown: CardSet
    passed: CardSet
    """Left on top of the pile in favour of the stock."""
    left_open: CardSet
    """The cards that fitted the table when this player last discarded."""


class Setting(NamedTuple):
    """What stays the same throughout a turn."""

    rivals: list[Rival]
    """In playing order, from the seat's left."""
    has_laid: bool
    """Before this turn."""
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
    """What this seat has picked up from the pile."""
    discardable: CardSet
    laid_now: bool


def position_of(view: RummyView) -> Position:
    seat = seat_of(view)
    players = len(view.hand_sizes)
    memory = remember(view)
    left_open = _left_open(view)
    rivals = [
        Rival(
            size=view.hand_sizes[other],
            has_laid=other in view.laid_before,
            held=memory.held[other],
            taken=card_set(memory.taken[other]),
            thrown=card_set(memory.thrown[other]),
            lately_thrown=card_set(memory.thrown[other][-2:]),
            passed=memory.passed[other],
            left_open=left_open[other],
        )
        for other in [(seat + offset) % players for offset in range(1, players)]
    ]
    setting = Setting(
        rivals=rivals,
        has_laid=seat in view.laid_before,
        turns=sum(map(len, memory.thrown)),
        idle_turns=view.idle_turns,
        blocked_after=view.rules.blocked_after,
        long_runs=view.rules.long_runs,
        throw_back=view.rules.throw_back,
        reshuffle=view.rules.reshuffle,
    )
    return Position(
        setting=setting,
        hand=view.hand,
        table=[meld.cards for meld in view.melds],
        pile=list(view.discards),
        stock_size=view.stock_size,
        stock=list(memory.stock or ()),
        unseen=memory.unseen,
        taken=card_set(memory.taken[seat]),
        discardable=discardable(view),
        laid_now=view.laid_this_turn,
    )


def _left_open(view: RummyView) -> list[CardSet]:
    """By seat, the cards that fitted the table when it last discarded."""
    last_seen: list[list[CardSet]] = [[] for _ in view.hand_sizes]
    # Every table so far, so that an undo can go back to the one before.
    tables: list[list[CardSet]] = [[]]
    for event in view.history:
        action = event.action
        table = tables[-1]
        if type(action) is Meld:
            tables.append([*table, card_set(action.cards)])
        elif type(action) is LayOff:
            added = {action.meld: 1 << action.card}
            tables.append([meld | added.get(place, 0) for place, meld in enumerate(table)])
        elif type(action) is Undo and type(event.undone) in (Meld, LayOff):
            tables.pop()
        elif type(action) is Discard:
            last_seen[event.seat] = table
    return [extending_any(table, view.rules.long_runs) for table in last_seen]


def after_taking(position: Position) -> Position:
    """The position after the top discard is taken."""
    top = 1 << position.pile[-1]
    return Position(
        setting=position.setting,
        hand=position.hand | top,
        table=position.table,
        pile=position.pile[:-1],
        stock_size=position.stock_size,
        stock=position.stock,
        unseen=position.unseen,
        taken=position.taken | top,
        discardable=ALL_CARDS ^ top,
        laid_now=False,
    )


def after_drawing(position: Position) -> Position:
    """The position after a draw from the stock. The hand gains the card only if it is known."""
    pile = position.pile
    stock = position.stock
    stock_size = position.stock_size
    unseen = position.unseen
    if stock_size == 0:
        stock_size = len(pile)
        if position.setting.reshuffle:
            for card in pile:
                unseen |= 1 << card
        else:
            stock = pile
        # An empty slice, because numba cannot tell the type of [].
        pile = pile[:0]
    top = 1 << stock[0] if len(stock) else 0
    return Position(
        setting=position.setting,
        hand=position.hand | top,
        table=position.table,
        pile=pile,
        stock_size=stock_size - 1,
        stock=stock[1:],
        unseen=unseen,
        taken=position.taken,
        discardable=ALL_CARDS if position.setting.throw_back else ALL_CARDS ^ top,
        laid_now=False,
    )
