"""Values the ways to play a turn."""

from typing import NamedTuple

from parlour.core.cards import Card, CardSet
from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, blank, forecast
from parlour.games.rummy.bots.shapes import Lay, cards_in, fullest, lays, lowest, outlook, pips
from parlour.games.rummy.bots.specialist.hand_features import (
    DISCARD_FEATURES,
    HAND_FEATURES,
    NO_CARD,
    ROUTE_FEATURES,
    discard_features,
    hand_features,
    route_features,
)
from parlour.games.rummy.bots.specialist.position import Position, after_drawing
from parlour.games.rummy.bots.specialist.prospects import Prospects, prospects
from parlour.games.rummy.bots.specialist.routes import routes
from parlour.games.rummy.bots.specialist.table_features import TABLE_FEATURES, table_after

FEATURES = TABLE_FEATURES + HAND_FEATURES + DISCARD_FEATURES + ROUTE_FEATURES
GAINED, CONCEDED, WON, BLOCKED = range(4)
"""The network's outputs, which are the fields of an Outcome."""
OUTPUTS = 4
_MOST_LAYS = 16
_DISCARDS_TRIED_WITH_EVERY_LAY = 2


class Stakes(NamedTuple):
    """What each output of the network is worth, in points."""

    gained: float
    conceded: float
    won: float
    blocked: float
    base: float


class Play(NamedTuple):
    lay: Lay
    discard: Card
    """NO_CARD when the lay empties the hand."""


class Outcome(NamedTuple):
    """A forecast of the round. Points are in units of POINT_SCALE."""

    gained: float
    """The points that the seat will score."""
    conceded: float
    """The points that the others will."""
    won: float
    """The chance that the seat goes out."""
    blocked: float
    """The chance that nobody does."""


class Valued(NamedTuple):
    value: float
    play: Play
    outcome: Outcome


def goes_out(play: Play) -> bool:
    return play.lay.rest.bit_count() <= 1


def survey(position: Position, network: Network) -> Prospects:
    """The prospects, by the network's weights for the clues."""
    return prospects(position, [float(weight) for weight in network.clue_weights])


def describe(position: Position, ahead: Prospects, plays: list[Play]) -> Floats:
    """A row of features for each play. It is quickest when plays of one lay come together."""
    rows = blank(len(plays), FEATURES)
    long_runs = position.setting.long_runs
    row = 0
    while row < len(plays):
        lay = plays[row].lay
        table = table_after(position, ahead, lay)
        ways = routes(lay, _kept(plays[row]).bit_count(), ahead, long_runs)
        while row < len(plays) and plays[row].lay.table == lay.table:
            discard = plays[row].discard
            hand = _kept(plays[row])
            sight = outlook(hand, lay.table, long_runs)
            features = table.features.copy()
            features += hand_features(position, ahead, lay, table.fitting, hand, sight)
            features += discard_features(position, ahead, table, discard, sight)
            features += route_features(ways, discard)
            rows[row, :] = features
            row += 1
    return rows


def _kept(play: Play) -> CardSet:
    return play.lay.rest if play.discard == NO_CARD else play.lay.rest ^ 1 << play.discard


def _valued(play: Play, stakes: Stakes, outcome: Outcome) -> Valued:
    points = (stakes.gained * outcome.gained + stakes.conceded * outcome.conceded) * POINT_SCALE
    value = points + stakes.won * outcome.won + stakes.blocked * outcome.blocked + stakes.base
    # Rounded so that plays which differ only in suit tie exactly, however the sums were ordered.
    return Valued(round(value * 1000) / 1000, play, outcome)


def value_plays(
    position: Position, ahead: Prospects, plays: list[Play], network: Network, stakes: Stakes
) -> list[Valued]:
    """Values plays that do not go out."""
    outputs = forecast(network, describe(position, ahead, plays))
    found = []
    for row, play in enumerate(plays):
        outcome = Outcome(
            gained=float(outputs[row, GAINED]),
            conceded=float(outputs[row, CONCEDED]),
            won=float(outputs[row, WON]),
            blocked=float(outputs[row, BLOCKED]),
        )
        found.append(_valued(play, stakes, outcome))
    return found


def value_going_out(position: Position, ahead: Prospects, lay: Lay, stakes: Stakes) -> Valued:
    times = 1 if position.setting.has_laid else 2
    gained = sum(ahead.hand_points) * times / POINT_SCALE
    play = Play(lay, lowest(lay.rest) if lay.rest else NO_CARD)
    return _valued(play, stakes, Outcome(gained=gained, conceded=0.0, won=1.0, blocked=0.0))


def best_of(choices: list[Valued]) -> Valued:
    best = 0
    for index in range(len(choices)):
        if choices[index].value > choices[best].value:
            best = index
    return choices[best]


def search(position: Position, ahead: Prospects, network: Network, stakes: Stakes) -> list[Valued]:
    """Values the plays that are worth it once a card is drawn, or only the way out if there is one.

    Each sensible discard is tried with one lay, the best of them with every lay, and then the best
    lay with the other discards. That finds nearly all that trying every pair of the two would.
    """
    options = lays(position.hand, position.table, position.setting.long_runs)
    most = fullest(options)
    if most.rest.bit_count() <= 1:
        return [value_going_out(position, ahead, most, stakes)]
    spare = _spare_cards(position, options, most)
    options = _shortlist(options)
    first_tries = [Play(_usual_lay(position, options, card), card) for card in cards_in(spare)]
    found = value_plays(position, ahead, first_tries, network, stakes)
    if len(options) == 1:
        return found
    best_discards = 0
    for _ in range(min(_DISCARDS_TRIED_WITH_EVERY_LAY, len(found))):
        others = [one for one in found if not best_discards & 1 << one.play.discard]
        best_discards |= 1 << best_of(others).play.discard
    _add(found, position, ahead, options, best_discards, network, stakes)
    _add(found, position, ahead, [best_of(found).play.lay], spare, network, stakes)
    return found


def _spare_cards(position: Position, options: list[Lay], most: Lay) -> CardSet:
    """The sensible discards: what the fuller lays leave, or any card of a hand nearly out."""
    spare = position.hand if most.rest.bit_count() <= 3 else 0
    for lay in options:
        if lay.rest.bit_count() <= most.rest.bit_count() + 1:
            spare |= lay.rest
    return spare & position.discardable


def _usual_lay(position: Position, options: list[Lay], discard: Card) -> Lay:
    """Nothing while the seat could still go rummy, and otherwise all that the discard allows."""
    if not (position.setting.has_laid or position.laid_now):
        return options[0]
    return fullest([lay for lay in options if lay.rest & 1 << discard])


def _shortlist(options: list[Lay]) -> list[Lay]:
    """To lay nothing, and the fullest of the other lays."""
    if len(options) <= _MOST_LAYS:
        return options
    order = [(lay.rest.bit_count(), pips(lay.rest), index) for index, lay in enumerate(options)]
    order.sort()
    return options[:1] + [options[index] for _, _, index in order[: _MOST_LAYS - 1]]


def _add(
    found: list[Valued],
    position: Position,
    ahead: Prospects,
    options: list[Lay],
    discards: CardSet,
    network: Network,
    stakes: Stakes,
) -> None:
    """Values each of the lays with each of the discards, unless that play has been already."""
    plays = []
    for lay in options:
        untried = lay.rest & discards
        for known in found:
            if known.play.lay.rest == lay.rest and known.play.lay.table == lay.table:
                untried &= ~(1 << known.play.discard)
        for card in cards_in(untried):
            plays.append(Play(lay, card))
    if len(plays):
        found.extend(value_plays(position, ahead, plays, network, stakes))


def best_play(position: Position, network: Network, stakes: Stakes) -> Valued:
    return best_of(search(position, survey(position, network), network, stakes))


def value_of_stock(position: Position, network: Network, stakes: Stakes) -> Valued:
    """Values a draw from the stock. Its play means something only if the card is known."""
    drawn = after_drawing(position)
    if drawn.hand != position.hand:
        return best_play(drawn, network, stakes)
    blind = Play(Lay(position.hand, position.table), NO_CARD)
    return value_plays(drawn, survey(drawn, network), [blind], network, stakes)[0]
