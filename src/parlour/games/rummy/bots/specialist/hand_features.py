"""Features of the hand that a play keeps, and of the card that it throws.

Each is scaled to lie roughly between 0 and 2. A change to any of them means training again.
"""

from math import log, sqrt

from parlour.core.cards import Card, CardSet
from parlour.games.rummy.bots.shapes import POINTS, Lay, Outlook, cards_in, helping, outlook, pips
from parlour.games.rummy.bots.specialist.position import Position
from parlour.games.rummy.bots.specialist.prospects import Prospects, company, draw_weight, mass
from parlour.games.rummy.bots.specialist.routes import Routes
from parlour.games.rummy.bots.specialist.table_features import TableAfterLay

HAND_FEATURES = 74
DISCARD_FEATURES = 16
ROUTE_FEATURES = 11
NO_CARD = -1
_CHANCE_OF_A_CARD = 0.08


def hand_features(
    position: Position, ahead: Prospects, lay: Lay, fitting: CardSet, hand: CardSet, sight: Outlook
) -> list[float]:
    size = hand.bit_count()
    loose = sight.loose.bit_count()
    # Each size of hand, and each number of loose cards, plays differently and has its own flag.
    features = _one_of(8, size - 1) + _one_of(9, loose)
    features += [
        size / 7,
        loose / 5,
        # The cards that are held back though they could be laid.
        (size - loose) / 5,
        # What being caught would cost, now and after laying.
        pips(hand) / 30,
        pips(sight.loose) / 30,
        # Lay-offs in reserve, and the cards that the others saw this seat pick up.
        (hand & fitting).bit_count() / 2,
        (hand & position.taken).bit_count() / 3,
    ]
    features += _about_outs(ahead, sight.winning)
    features += _about_outs(ahead, sight.nearly_winning)
    features += _about_outs(ahead, sight.lays_one)
    features += _about_outs(ahead, sight.lays_two)
    features += _about_outs(ahead, sight.lays_more)
    features += _about_loose_cards(ahead, sight.loose)
    features += _about_known_draws(position, ahead, lay, hand, loose)
    return features


def _one_of(count: int, chosen: int) -> list[float]:
    """So many flags, with one of them set. The last stands for any higher number too."""
    flags = [0.0] * count
    flags[min(chosen, count - 1)] = 1.0
    return flags


def _about_outs(ahead: Prospects, outs: CardSet) -> list[float]:
    """How soon one of these cards may come, by each of the ways that it could."""
    if not outs:
        return [0.0] * 6
    next_draw = own_draws = feeders_draws = any_draws = feeder_holds = 0.0
    for card in cards_in(outs):
        arrival = ahead.arrivals[card]
        next_draw += arrival.next_draw
        own_draws += arrival.own_draws
        feeders_draws += arrival.feeders_draws
        any_draws += arrival.any_draws
        feeder_holds += arrival.feeder_holds
    return [
        min(3 * next_draw, 1 + next_draw),
        _levelling_off(own_draws),
        _levelling_off(feeders_draws),
        _levelling_off(any_draws),
        min(feeder_holds, 6) / 2,
        min(outs.bit_count(), 12) / 4,
    ]


def _levelling_off(amount: float) -> float:
    return 3 * amount / (1 + amount)


def _about_loose_cards(ahead: Prospects, loose: CardSet) -> list[float]:
    """Matches the loose cards into pairs, the most promising first, and weighs what is left."""
    single = loose
    in_any_pair = 0
    all_promise = all_growth = matched_growth = 0.0
    matched_promise = [0.0, 0.0, 0.0]
    matched = 0
    for pair in ahead.pairs:
        if pair.cards & loose == pair.cards:
            in_any_pair |= pair.cards
            all_promise += pair.promise / 6
            all_growth += pair.growth / 10
            if pair.cards & single == pair.cards:
                single ^= pair.cards
                matched_promise[min(matched, 2)] += pair.promise / 2
                matched_growth += pair.growth / 6
                matched += 1
    poorest = 10.0 if single else 0.0
    for card in cards_in(single):
        poorest = min(poorest, ahead.alone[card])
    pairs = [
        all_promise,
        all_growth,
        # The best pair, the second, and the rest.
        matched_promise[0],
        matched_promise[1],
        matched_promise[2],
        matched_growth,
        matched / 2,
        # A hand that needs both of its pairs filled is only as good as their product.
        matched_promise[0] * matched_promise[1],
    ]
    singles = [
        (loose & ~in_any_pair).bit_count() / 3,
        mass(loose, ahead.alone) / 15,
        mass(single, ahead.alone) / 10,
        # What the next discard will cost.
        poorest / 4,
    ]
    return pairs + _one_of(3, single.bit_count()) + singles


def _about_known_draws(
    position: Position, ahead: Prospects, lay: Lay, hand: CardSet, loose: int
) -> list[float]:
    """What the seat's next two or three draws would do, once the order of the stock is known."""
    if len(ahead.coming) < 2:
        return [0.0] * 5
    with_two_more = hand | 1 << ahead.coming[0] | 1 << ahead.coming[1]
    later = outlook(with_two_more, lay.table, position.setting.long_runs)
    left = later.loose.bit_count()
    after_two = [1.0, (loose + 2 - left) / 3, float(left <= 2)]
    after_three = [0.0, 0.0]
    if len(ahead.coming) == 3:
        gain = _cards_laid_by(later, 1 << ahead.coming[2])
        after_three = [gain / 3, float(left + 1 - gain <= 3)]
    return after_two + after_three


def _cards_laid_by(sight: Outlook, card: CardSet) -> int:
    if sight.lays_more & card:
        return 3
    if sight.lays_two & card:
        return 2
    return 1 if sight.lays_one & card else 0


def discard_features(
    position: Position, ahead: Prospects, table: TableAfterLay, card: Card, sight: Outlook
) -> list[float]:
    """With NO_CARD, only the first is set, which marks a draw whose card is not yet seen."""
    if card == NO_CARD:
        return _one_of(DISCARD_FEATURES, 0)
    thrown = 1 << card
    rivals = len(ahead.holds)
    next_size = position.setting.rivals[0].size
    next_melds_it = company(card, ahead.holds[0]) if next_size > 1 else 0.0
    others_meld_it = 0.0
    for index in range(1, rivals):
        others_meld_it += company(card, ahead.holds[index])
    is_an_out = helping(sight) & thrown != 0
    comes_back = draw_weight(position.stock_size + len(position.pile), rivals, rivals + 1)
    return [
        0.0,
        POINTS[card] / 10,
        # What it is certain to give away.
        _is_in(thrown, table.fitting),
        _is_in(thrown, table.next_wins_with),
        _is_in(thrown, table.others_win_with),
        _is_in(thrown, table.next_outlook.lays_one),
        _is_in(thrown, table.next_outlook.lays_two),
        _is_in(thrown, table.next_outlook.lays_more),
        # What it may give away.
        2 * min(next_melds_it, 1.5),
        sqrt(min(next_melds_it, 1.5)),
        min(others_meld_it, 2.0),
        # What this seat gives up by throwing it, unless the turned pile brings it back.
        min(company(card, ahead.reach), 10) / 4,
        float(is_an_out),
        _is_in(thrown, sight.winning),
        3 * comes_back if is_an_out else 0.0,
        # A meld puts a hand of two or three cards out.
        min(next_melds_it, 1.0) if next_size <= 3 else 0.0,
    ]


def _is_in(card: CardSet, cards: CardSet) -> float:
    return 1.0 if card & cards else 0.0


def route_features(ways: Routes, discard: Card) -> list[float]:
    """How many cards the hand is from going out, and how likely it is to get them."""
    shortest = ways.promise[0]
    next_shortest = ways.promise[1]
    if discard != NO_CARD:
        shortest = max(shortest - ways.needing[discard], 0.0)
        next_shortest = max(next_shortest - ways.needing[52 + discard], 0.0)
    # A route of n cards can be drawn in n! orders, and each card is a long shot.
    scale = 1.0
    for count in range(1, ways.missing + 1):
        scale *= count * _CHANCE_OF_A_CARD
    longer = next_shortest * (ways.missing + 1) * _CHANCE_OF_A_CARD
    features = [float(ways.missing == count) for count in range(1, 5)]
    features += [
        ways.missing / 3,
        # The discard breaks every one of the shortest routes.
        float(shortest < 1e-6),
        log(1 + shortest) / 2,
        log(1 + next_shortest) / 3,
        # Three estimates of the chance of going out, for the network to choose among.
        log(1e-3 + scale * (shortest + longer)) / 2 + 1,
        log(1e-3 + scale * (shortest + longer / 3)) / 2 + 1,
        sqrt(min(scale * (shortest + longer), 4.0)),
    ]
    return features
