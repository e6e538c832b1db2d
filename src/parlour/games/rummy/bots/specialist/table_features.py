"""Features of the table and of the rivals after a lay, whichever card is then discarded.

Each is scaled to lie roughly between 0 and 2. A change to any of them means training again.
"""

from math import sqrt
from typing import NamedTuple

from parlour.core.cards import CardSet
from parlour.games.rummy.bots.shapes import (
    Lay,
    Outlook,
    cards_in,
    extending_any,
    helping,
    outlook,
    union,
)
from parlour.games.rummy.bots.specialist.inference import hidden_count
from parlour.games.rummy.bots.specialist.position import Position
from parlour.games.rummy.bots.specialist.prospects import Prospects, draw_weight, mass

TABLE_FEATURES = 75
_RIVAL_FEATURES = 17


class TableAfterLay(NamedTuple):
    features: list[float]
    fitting: CardSet
    """The cards that could be laid off."""
    next_wins_with: CardSet
    next_outlook: Outlook
    """Of the cards that the next player is known to hold."""
    others_win_with: CardSet


class _Chances(NamedTuple):
    """Of a rival drawing one of some cards."""

    next_draw: float
    later_draws: float


def table_after(position: Position, ahead: Prospects, lay: Lay) -> TableAfterLay:
    """The features of the game, the next player, the previous one, and all rivals summed."""
    rivals = position.setting.rivals
    fitting = extending_any(lay.table, position.setting.long_runs) & ~union(lay.table)
    features = _about_the_game(position, ahead, lay, fitting)
    summed = [0.0] * _RIVAL_FEATURES
    next_outlook = Outlook(0, 0, 0, 0, 0, 0)
    next_wins_with = 0
    others_win_with = 0
    for index, rival in enumerate(rivals):
        sight = outlook(rival.held, lay.table, position.setting.long_runs)
        winning = _sure_to_win(sight, hidden_count(rival))
        about = _about_a_rival(position, ahead, index, sight, winning, lay.rest, fitting)
        for feature in range(_RIVAL_FEATURES):
            summed[feature] += about[feature] / 2
        if index == 0:
            next_outlook = sight
            next_wins_with = winning
            features += about
        else:
            others_win_with |= winning
        if index == len(rivals) - 1:
            features += about
    return TableAfterLay(features + summed, fitting, next_wins_with, next_outlook, others_win_with)


def _laps(position: Position) -> float:
    """How many turns each player has had."""
    return position.setting.turns / (len(position.setting.rivals) + 1)


def _about_the_game(
    position: Position, ahead: Prospects, lay: Lay, fitting: CardSet
) -> list[float]:
    setting = position.setting
    players = len(setting.rivals) + 1
    has_laid_now = position.laid_now or lay.rest != position.hand
    idle = 0 if has_laid_now else setting.idle_turns + 1
    laps = _laps(position)
    open_to_others = fitting & ~lay.rest
    size_of_table = [float(players == count) for count in range(2, 7)]
    others = [
        float(setting.long_runs),
        float(setting.throw_back),
        float(setting.reshuffle),
        # How soon the pile comes back as the stock, and whether its order is known.
        position.stock_size / 30,
        max(0, 8 - position.stock_size) / 8,
        float(len(position.stock) > 0),
        len(position.pile) / 30,
        # How old the round is. Many players give up waiting for rummy at about twelve turns.
        min(laps, 30) / 15,
        max(0, 4 - laps) / 4,
        min(max(laps - 9, 0), 3) / 3,
        float(laps >= 12),
        # How near the round is to being blocked.
        min(idle, 50) / 25,
        max(0, 20 - (setting.blocked_after - idle)) / 20,
        # A seat that has laid can no longer go rummy, and its melds give others cards to lay off.
        float(setting.has_laid or has_laid_now),
        len(lay.table) / 6,
        open_to_others.bit_count() / 4,
        float(open_to_others == 0),
        # What going out would score, and how near anyone else is to it.
        sum(ahead.hand_points) / 60,
        min([rival.size for rival in setting.rivals]) / 5,
    ]
    return size_of_table + others


def _about_a_rival(
    position: Position,
    ahead: Prospects,
    index: int,
    sight: Outlook,
    winning: CardSet,
    own_hand: CardSet,
    fitting: CardSet,
) -> list[float]:
    rival = position.setting.rivals[index]
    wins = _chances(position, ahead, winning, index)
    is_helped = _chances(position, ahead, helping(sight), index)
    return [
        # Each small hand plays differently, so each has a flag of its own.
        rival.size / 7,
        float(rival.size == 1),
        float(rival.size == 2),
        float(rival.size == 3),
        float(rival.size == 4),
        float(rival.has_laid),
        ahead.hand_points[index] / 40,
        # The longer a rival has laid nothing, the likelier they are to be holding out for rummy.
        0.0 if rival.has_laid else min(_laps(position), 15) / 10,
        # How much of the hand is hidden, and what the known cards say of it.
        hidden_count(rival) / 7,
        sight.loose.bit_count() / 5,
        (rival.taken & rival.held).bit_count() / 3,
        mass(fitting, ahead.holds[index]),
        # How likely a draw is to put them out, or at least to help them.
        sqrt(wins.next_draw),
        sqrt(wins.later_draws),
        min((winning & ~own_hand).bit_count(), 6) / 3,
        is_helped.next_draw,
        is_helped.later_draws,
    ]


def _sure_to_win(sight: Outlook, hidden: int) -> CardSet:
    """The cards that would put a rival out, whatever their hidden cards are."""
    unlaid = sight.loose.bit_count() + hidden
    if hidden == 0 or unlaid == 0:
        return sight.winning
    if unlaid == 1:
        return helping(sight)
    if unlaid == 2:
        return sight.lays_two | sight.lays_more
    return sight.lays_more if unlaid == 3 else 0


def _chances(position: Position, ahead: Prospects, cards: CardSet, index: int) -> _Chances:
    players = len(position.setting.rivals) + 1
    next_draw = 0.0
    later_draws = 0.0
    for card in cards_in(cards):
        place = ahead.place[card]
        if place >= 0:
            if place == index:
                next_draw += 1
            later_draws += draw_weight(place, index, players)
        else:
            if position.stock_size > index:
                next_draw += ahead.share[card]
            later_draws += ahead.arrivals[card].own_draws
    return _Chances(next_draw, later_draws)
