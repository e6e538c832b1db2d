"""The numbers that the value network reads about the end of a turn. Compiled in training.

The fitted weights depend on every number here and on their order, so a change means training again.
"""

from math import log, sqrt
from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.games.rummy.bots.shapes import (
    POINTS,
    Lay,
    Outlook,
    cards_in,
    extending_any,
    outlook,
    pips,
    union,
)
from parlour.games.rummy.bots.specialist.inference import hidden_count
from parlour.games.rummy.bots.specialist.position import Position
from parlour.games.rummy.bots.specialist.prospects import Prospects, company, draw_weight, mass
from parlour.games.rummy.bots.specialist.routes import Routes

TABLE_FEATURES, HAND_FEATURES, DISCARD_FEATURES, ROUTE_FEATURES = 75, 74, 16, 11
FEATURES = TABLE_FEATURES + HAND_FEATURES + DISCARD_FEATURES + ROUTE_FEATURES
NO_CARD = -1
_RIVAL_FEATURES = 17
_CHANCE_OF_A_CARD = 0.08


class Scene(NamedTuple):
    """The table after a lay, whichever card is then discarded."""

    numbers: list[float]
    fitting: CardSet
    next_wins_with: CardSet
    next_outlook: Outlook
    others_win_with: CardSet


def _winning(sight: Outlook, hidden: int) -> CardSet:
    """The cards that are sure to put a rival out, whatever their hidden cards are."""
    short = sight.loose.bit_count() + hidden
    if hidden == 0 or short == 0:
        return sight.winning
    if short > 3:
        return 0
    return (
        sight.lays_more
        | (sight.lays_two if short <= 2 else 0)
        | (sight.lays_one if short == 1 else 0)
    )


def scene(at: Position, ahead: Prospects, lay: Lay) -> Scene:
    setting = at.setting
    players, laid_now = len(setting.rivals) + 1, at.laid_now or lay.rest != at.hand
    fitting = extending_any(lay.table, setting.long_runs) & ~union(lay.table)
    laps = setting.turns / players
    idle = 0 if laid_now else setting.idle_turns + 1
    numbers = [1.0 * (players == count) for count in range(2, 7)]
    numbers += [1.0 * setting.long_runs, 1.0 * setting.throw_back, 1.0 * setting.reshuffle]
    numbers += [
        at.stock_size / 30,
        max(0, 8 - at.stock_size) / 8,
        1.0 * (len(at.stock) > 0),
        len(at.pile) / 30,
    ]
    numbers += [
        min(laps, 30) / 15,
        max(0, 4 - laps) / 4,
        min(max(laps - 9, 0), 3) / 3,
        1.0 * (laps >= 12),
    ]
    numbers += [min(idle, 50) / 25, max(0, 20 - (setting.blocked_after - idle)) / 20]
    numbers += [
        1.0 * (setting.has_laid or laid_now),
        len(lay.table) / 6,
        (fitting & ~lay.rest).bit_count() / 4,
    ]
    numbers += [1.0 * (fitting & ~lay.rest == 0), sum(ahead.hand_points) / 60]
    numbers.append(min([rival.size for rival in setting.rivals]) / 5)
    overall = [0.0] * _RIVAL_FEATURES
    next_outlook, next_wins_with, others_win_with = Outlook(0, 0, 0, 0, 0, 0), 0, 0
    for index, rival in enumerate(setting.rivals):
        sight, hidden = outlook(rival.held, lay.table, setting.long_runs), hidden_count(rival)
        winning = _winning(sight, hidden)
        now, soon = _rivals_draws(at, ahead, winning, index)
        helped_now, helped_soon = _rivals_draws(
            at, ahead, sight.lays_one | sight.lays_two | sight.lays_more, index
        )
        about = [
            rival.size / 7,
            1.0 * (rival.size == 1),
            1.0 * (rival.size == 2),
            1.0 * (rival.size == 3),
        ]
        about += [1.0 * (rival.size == 4), 1.0 * rival.has_laid, ahead.hand_points[index] / 40]
        about += [
            0.0 if rival.has_laid else min(laps, 15) / 10,
            hidden / 7,
            sight.loose.bit_count() / 5,
        ]
        about += [(rival.taken & rival.held).bit_count() / 3, mass(fitting, ahead.holds[index])]
        about += [
            sqrt(now),
            sqrt(soon),
            min((winning & ~lay.rest).bit_count(), 6) / 3,
            helped_now,
            helped_soon,
        ]
        for feature in range(_RIVAL_FEATURES):
            overall[feature] += about[feature] / 2
        if index == 0:
            next_outlook, next_wins_with = sight, winning
            numbers += about
        else:
            others_win_with |= winning
        if index == players - 2:
            numbers += about
    return Scene(numbers + overall, fitting, next_wins_with, next_outlook, others_win_with)


def _rivals_draws(
    at: Position, ahead: Prospects, cards: CardSet, index: int
) -> tuple[float, float]:
    """The chance that the rival's next draw is one of the cards, and a measure of their later draws."""
    players = len(at.setting.rivals) + 1
    now = soon = 0.0
    for card in cards_in(cards):
        if ahead.place[card] >= 0:
            now += ahead.place[card] == index
            soon += draw_weight(ahead.place[card], index, players)
        else:
            now += ahead.share[card] * (at.stock_size > index)
            soon += ahead.arrivals[card].own_draws
    return now, soon


def hand_features(
    at: Position, ahead: Prospects, lay: Lay, fitting: CardSet, hand: CardSet, sight: Outlook
) -> list[float]:
    size, loose = hand.bit_count(), sight.loose.bit_count()
    numbers = [0.0] * HAND_FEATURES
    numbers[min(size, 8) - 1] = 1.0
    numbers[8 + min(loose, 8)] = 1.0
    numbers[17], numbers[18], numbers[19] = size / 7, loose / 5, (size - loose) / 5
    numbers[20], numbers[21] = pips(hand) / 30, pips(sight.loose) / 30
    numbers[22], numbers[23] = (hand & fitting).bit_count() / 2, (hand & at.taken).bit_count() / 3
    slot = 24
    for outs in (
        sight.winning,
        sight.nearly_winning,
        sight.lays_one,
        sight.lays_two,
        sight.lays_more,
    ):
        if outs:
            now = own = fed = anyones = held = 0.0
            for card in cards_in(outs):
                way = ahead.arrivals[card]
                now += way.next_draw
                own += way.own_draws
                fed += way.feeders_draws
                anyones += way.any_draws
                held += way.feeder_holds
            numbers[slot], numbers[slot + 1], numbers[slot + 2] = (
                min(3 * now, 1 + now),
                _tamed(own),
                _tamed(fed),
            )
            numbers[slot + 3], numbers[slot + 4] = _tamed(anyones), min(held, 6) / 2
            numbers[slot + 5] = min(outs.bit_count(), 12) / 4
        slot += 6
    single, paired, matched = sight.loose, 0, 0
    for pair in ahead.pairs:
        if pair.cards & sight.loose == pair.cards:
            paired |= pair.cards
            numbers[54] += pair.promise / 6
            numbers[55] += pair.growth / 10
            if pair.cards & single == pair.cards:
                single ^= pair.cards
                numbers[56 + min(matched, 2)] += pair.promise / 2
                numbers[59] += pair.growth / 6
                matched += 1
    numbers[60], numbers[61] = matched / 2, numbers[56] * numbers[57]
    numbers[62 + min(single.bit_count(), 2)] = 1.0
    numbers[65] = (sight.loose & ~paired).bit_count() / 3
    numbers[66], numbers[67] = mass(sight.loose, ahead.alone) / 15, mass(single, ahead.alone) / 10
    if single:
        poorest = 99.0
        for card in cards_in(single):
            poorest = min(poorest, ahead.alone[card])
        numbers[68] = min(poorest, 10) / 4
    if len(ahead.coming) >= 2:
        later = outlook(
            hand | 1 << ahead.coming[0] | 1 << ahead.coming[1], lay.table, at.setting.long_runs
        )
        left = later.loose.bit_count()
        numbers[69], numbers[70], numbers[71] = 1.0, (loose + 2 - left) / 3, 1.0 * (left <= 2)
        if len(ahead.coming) == 3:
            third = 1 << ahead.coming[2]
            gain = (
                3
                if later.lays_more & third
                else 2
                if later.lays_two & third
                else 1
                if later.lays_one & third
                else 0
            )
            numbers[72], numbers[73] = gain / 3, 1.0 * (left + 1 - gain <= 3)
    return numbers


def _tamed(amount: float) -> float:
    return 3 * amount / (1 + amount)


def discard_features(
    at: Position, ahead: Prospects, table: Scene, card: Card, sight: Outlook
) -> list[float]:
    """With NO_CARD, the position is instead that of a draw from the stock whose card is not yet seen."""
    if card == NO_CARD:
        return [1.0] + [0.0] * (DISCARD_FEATURES - 1)
    one, following = 1 << card, table.next_outlook
    melds_it = company(card, ahead.holds[0])
    others_meld_it = 0.0
    for index in range(1, len(ahead.holds)):
        others_meld_it += company(card, ahead.holds[index])
    place = at.stock_size + len(at.pile)
    returns = draw_weight(place, len(ahead.holds), len(ahead.holds) + 1)
    helps = (sight.lays_one | sight.lays_two | sight.lays_more) & one != 0
    could_meld = at.setting.rivals[0].size > 1
    return [
        0.0,
        POINTS[card] / 10,
        1.0 * (table.fitting & one != 0),
        1.0 * (table.next_wins_with & one != 0),
        1.0 * (table.others_win_with & one != 0),
        1.0 * (following.lays_one & one != 0),
        1.0 * (following.lays_two & one != 0),
        1.0 * (following.lays_more & one != 0),
        2 * min(melds_it, 1.5) * could_meld,
        sqrt(min(melds_it, 1.5)) * could_meld,
        min(others_meld_it, 2.0),
        min(company(card, ahead.reach), 10) / 4,
        1.0 * helps,
        1.0 * (sight.winning & one != 0),
        3 * returns * helps,
        min(melds_it, 1.0) * (2 <= at.setting.rivals[0].size <= 3),
    ]


def route_features(ways: Routes, discard: Card) -> list[float]:
    short, long = ways.promise[0], ways.promise[1]
    if discard != NO_CARD:
        short, long = (
            max(short - ways.needing[discard], 0.0),
            max(long - ways.needing[52 + discard], 0.0),
        )
    # A route of n cards can be drawn in n! orders, and each card is a long shot.
    scale = 1.0
    for count in range(1, ways.missing + 1):
        scale *= count * _CHANCE_OF_A_CARD
    longer = long * (ways.missing + 1) * _CHANCE_OF_A_CARD
    numbers = [1.0 * (ways.missing == count) for count in range(1, 5)]
    numbers += [ways.missing / 3, 1.0 * (short < 1e-6), log(1 + short) / 2, log(1 + long) / 3]
    numbers += [
        log(1e-3 + scale * (short + longer)) / 2 + 1,
        log(1e-3 + scale * (short + longer / 3)) / 2 + 1,
    ]
    numbers.append(sqrt(min(scale * (short + longer), 4.0)))
    return numbers
