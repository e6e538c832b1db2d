"""Values the ways to play a turn. Compiled in training."""

from typing import NamedTuple

from parlour.core.cards import Card
from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network, blank, forecast
from parlour.games.rummy.bots.shapes import Lay, cards_in, fullest, lays, lowest, outlook, pips
from parlour.games.rummy.bots.specialist.features import (
    FEATURES,
    HAND_FEATURES,
    NO_CARD,
    ROUTE_FEATURES,
    TABLE_FEATURES,
    discard_features,
    hand_features,
    route_features,
    scene,
)
from parlour.games.rummy.bots.specialist.position import Position, after_drawing
from parlour.games.rummy.bots.specialist.prospects import Prospects, prospects
from parlour.games.rummy.bots.specialist.routes import routes

_HAND, _DISCARD, _ROUTES = TABLE_FEATURES, TABLE_FEATURES + HAND_FEATURES, FEATURES - ROUTE_FEATURES
GAINED, CONCEDED, WON, BLOCKED = range(4)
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


class Valued(NamedTuple):
    value: float
    play: Play
    outcome: tuple[float, float, float, float]
    """The outputs of the network."""


def goes_out(play: Play) -> bool:
    return play.lay.rest.bit_count() <= 1


def survey(at: Position, network: Network) -> Prospects:
    return prospects(at, [float(weight) for weight in network.clue_weights])


def describe(at: Position, ahead: Prospects, plays: list[Play]) -> Floats:
    """A row of features for each play. It is quickest when plays with the same lay come together."""
    rows = blank(len(plays), FEATURES)
    long_runs, row = at.setting.long_runs, 0
    while row < len(plays):
        lay = plays[row].lay
        table = scene(at, ahead, lay)
        ways = routes(lay, lay.rest.bit_count() - (plays[row].discard != NO_CARD), ahead, long_runs)
        while row < len(plays) and plays[row].lay.table == lay.table:
            discard = plays[row].discard
            hand = lay.rest if discard == NO_CARD else lay.rest ^ 1 << discard
            sight = outlook(hand, lay.table, long_runs)
            rows[row, :_HAND] = table.numbers
            rows[row, _HAND:_DISCARD] = hand_features(at, ahead, lay, table.fitting, hand, sight)
            rows[row, _DISCARD:_ROUTES] = discard_features(at, ahead, table, discard, sight)
            rows[row, _ROUTES:] = route_features(ways, discard)
            row += 1
    return rows


def _valued(
    play: Play, stakes: Stakes, gained: float, conceded: float, won: float, blocked: float
) -> Valued:
    points = (stakes.gained * gained + stakes.conceded * conceded) * POINT_SCALE
    value = points + stakes.won * won + stakes.blocked * blocked + stakes.base
    # Rounded so that plays which differ only in suit tie exactly, however the arithmetic was ordered.
    return Valued(round(value * 1000) / 1000, play, (gained, conceded, won, blocked))


def value_plays(
    at: Position, ahead: Prospects, plays: list[Play], network: Network, stakes: Stakes
) -> list[Valued]:
    """For plays that do not go out."""
    out = forecast(network, describe(at, ahead, plays))
    return [
        _valued(
            play,
            stakes,
            float(out[row, 0]),
            float(out[row, 1]),
            float(out[row, 2]),
            float(out[row, 3]),
        )
        for row, play in enumerate(plays)
    ]


def value_going_out(at: Position, ahead: Prospects, lay: Lay, stakes: Stakes) -> Valued:
    gained = sum(ahead.hand_points) * (1 if at.setting.has_laid else 2) / POINT_SCALE
    return _valued(
        Play(lay, lowest(lay.rest) if lay.rest else NO_CARD), stakes, gained, 0.0, 1.0, 0.0
    )


def best_of(choices: list[Valued]) -> Valued:
    best = 0
    for index in range(len(choices)):
        if choices[index].value > choices[best].value:
            best = index
    return choices[best]


def search(at: Position, ahead: Prospects, network: Network, stakes: Stakes) -> list[Valued]:
    """The plays worth valuing once a card is drawn: only the way out, if there is one.

    Each sensible discard is tried with one lay, the best of them with every lay, and then the best lay with
    the other discards. That finds nearly all that the whole table of lays and discards would.
    """
    options = lays(at.hand, at.table, at.setting.long_runs)
    most = fullest(options)
    if most.rest.bit_count() <= 1:
        return [value_going_out(at, ahead, most, stakes)]
    spare = at.hand if most.rest.bit_count() <= 3 else 0
    for lay in options:
        if lay.rest.bit_count() <= most.rest.bit_count() + 1:
            spare |= lay.rest
    spare &= at.discardable
    options = _shortlist(options)
    holding = not (at.setting.has_laid or at.laid_now)
    openers = [
        Play(
            options[0] if holding else fullest([lay for lay in options if lay.rest >> card & 1]),
            card,
        )
        for card in cards_in(spare)
    ]
    found = value_plays(at, ahead, openers, network, stakes)
    if len(options) == 1:
        return found
    leading = 0
    for _ in range(min(_DISCARDS_TRIED_WITH_EVERY_LAY, len(found))):
        leading |= (
            1 << best_of([one for one in found if not leading >> one.play.discard & 1]).play.discard
        )
    _add(found, at, ahead, options, leading, network, stakes)
    _add(found, at, ahead, [best_of(found).play.lay], spare, network, stakes)
    return found


def _shortlist(options: list[Lay]) -> list[Lay]:
    """To lay nothing, and the fullest of the other lays."""
    if len(options) <= _MOST_LAYS:
        return options
    order = [(lay.rest.bit_count(), pips(lay.rest), index) for index, lay in enumerate(options)]
    order.sort()
    return options[:1] + [options[index] for _, _, index in order[: _MOST_LAYS - 1]]


def _add(
    found: list[Valued],
    at: Position,
    ahead: Prospects,
    options: list[Lay],
    discards: int,
    network: Network,
    stakes: Stakes,
) -> None:
    plays = []
    for lay in options:
        untried = lay.rest & discards
        for known in found:
            if known.play.lay.rest == lay.rest and known.play.lay.table == lay.table:
                untried &= ~(1 << known.play.discard)
        for card in cards_in(untried):
            plays.append(Play(lay, card))
    if len(plays):
        found.extend(value_plays(at, ahead, plays, network, stakes))


def best_play(at: Position, network: Network, stakes: Stakes) -> Valued:
    return best_of(search(at, survey(at, network), network, stakes))


def value_of_stock(at: Position, network: Network, stakes: Stakes) -> Valued:
    """Before the draw. The play means something only if the card to come is known."""
    drawn = after_drawing(at)
    if drawn.hand != at.hand:
        return best_play(drawn, network, stakes)
    return value_plays(
        drawn, survey(drawn, network), [Play(Lay(at.hand, at.table), NO_CARD)], network, stakes
    )[0]
