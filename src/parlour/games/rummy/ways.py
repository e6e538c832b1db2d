"""The ways to lay some cards, cut down to those that are worth asking a player about."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, card_set, label
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.games.rummy.grouping import grouped, meld_with
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.view import RummyView


class _Effect(NamedTuple):
    """All that can make two ways of laying the same cards differ for the rest of the round."""

    kind: type
    place: int
    fitting_cards: CardSet
    swappable_cards: CardSet
    points: int


def _effect_of(way: Laying, view: RummyView) -> _Effect:
    melding = view.rules.melding
    after = view.holding.after(way)
    place = len(after.table) - 1 if isinstance(way, Meld) else way.meld
    meld = after.table[place]
    points = melding.points_on(after.table, meld.cards) if view.rules.scoring == "melds" else 0
    if not after.hand:
        return _Effect(type(way), place, 0, 0, points)
    swappable = card_set(card for card, _joker in melding.swaps(meld))
    return _Effect(type(way), place, melding.fits(meld), swappable, points)


def distinct(ways: Sequence[Laying], view: RummyView) -> list[Laying]:
    """One way for each different effect.

    Nobody is asked what a joker stands for in a run that can never change again.
    """
    if len(ways) == 1:
        return list(ways)
    by_effect: dict[_Effect, Laying] = {}
    for way in ways:
        by_effect.setdefault(_effect_of(way, view), way)
    return list(by_effect.values())


def ways_to_meld(cards: CardSet, view: RummyView) -> list[Laying]:
    """The melds that the cards can be.

    Cards that make none are offered as one all the same, so that the rules say why not.
    """
    seat = view.holding.seat
    readings = view.rules.melding.readings(cards)
    if not readings:
        return [Meld.of(seat, cards)]
    return [Meld.of(seat, meld.cards, meld.stands_for) for meld in readings]


def ways_to_add(card: Card, view: RummyView, place: int | None = None) -> list[Laying]:
    """The ways to add a card to one meld, or to any.

    Swaps come first, and an opponent's joker before one's own. Where there is no legal way, an
    illegal one is offered so that the rules say why not.
    """
    held = view.holding

    def ways_for(holding: Holding) -> list[Laying]:
        return [way for way in holding.additions(1 << card) if place in (None, way.meld)]

    def preference(way: Laying) -> int:
        if not isinstance(way, Swap):
            return 2
        return 1 if held.laid >> way.joker & 1 else 0

    if ways := ways_for(held):
        return sorted(ways, key=preference)
    pack = view.rules.melding.pack
    if barred_by_a_house_rule := ways_for(held._replace(hand=pack, laid=pack)):
        return barred_by_a_house_rule[:1]
    if place is not None or len(view.melds) == 1:
        return [LayOff(held.seat, card, place or 0)]
    there = "fits no meld on the table" if view.melds else "has no meld to go on yet"
    raise Refusal(f"The {label(card)} {there}.")


def way_after(held: Holding) -> Laying:
    """How the deepest card of a dig would be laid, as the hand is grouped."""
    assert held.must_lay is not None
    meld = meld_with(held.must_lay, grouped(held))
    if meld:
        return Meld.of(held.seat, meld.cards, meld.stands_for)
    return held.additions(1 << held.must_lay)[0]


def melders(view: RummyView) -> list[int]:
    """Who began each meld."""
    seats = []
    for event in view.history:
        if isinstance(event.action, Meld):
            seats.append(event.seat)
        elif isinstance(event.undone, Meld):
            seats.pop()
    return seats


def proposal(way: Laying, voice: Voice) -> str:
    """The way in words, such as "lay the 7♥ on meld 2"."""
    if isinstance(way, Meld):
        return f"meld {spoken(TableMeld(card_set(way.cards), way.stands_for), voice)}"
    if isinstance(way, Swap):
        return f"swap the {voice.card(way.card)} for the joker in meld {way.meld + 1}"
    named = "".join(f" as the {voice.card(card)}" for _, card in way.stands_for)
    return f"lay the {voice.card(way.card)} on meld {way.meld + 1}{named}"
