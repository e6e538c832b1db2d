"""The ways to lay some cards, cut down to those that are worth asking a player about."""

from collections.abc import Sequence

from parlour.core.cards import Card, CardSet, card_set, label
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.games.rummy.grouping import grouped, meld_with
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.view import RummyView


def distinct(ways: Sequence[Laying], view: RummyView) -> list[Laying]:
    """One of each that leaves the game different. A joker's name is moot in a run that can never change again."""
    if len(ways) == 1:
        return list(ways)
    melding, found = view.rules.melding, dict[object, Laying]()
    for way in ways:
        after, place = view.holding.after(way), -1 if isinstance(way, Meld) else way.meld
        meld = after.table[place]
        future = after.hand and (
            melding.fits(meld),
            card_set(card for card, _ in melding.swaps(meld)),
        )
        points = view.rules.scoring == "melds" and melding.points_on(after.table, meld.cards)
        found.setdefault((type(way), place, future, points), way)
    return list(found.values())


def ways_to_meld(cards: CardSet, view: RummyView) -> list[Laying]:
    """Cards that make no meld are offered as one all the same, so that the rules say why not."""
    seat = view.holding.seat
    return [Meld.of(seat, *meld) for meld in view.rules.melding.readings(cards)] or [
        Meld.of(seat, cards)
    ]


def ways_to_add(card: Card, view: RummyView, place: int | None = None) -> list[Laying]:
    """On one meld or on any. Swaps come first, and an opponent's joker before one's own."""
    held, melding = view.holding, view.rules.melding
    ways: list[Laying] = [way for way in held.additions(1 << card) if place in (None, way.meld)]
    if ways:
        return sorted(
            ways, key=lambda way: held.laid >> way.joker & 1 if isinstance(way, Swap) else 2
        )
    # The rules have a reason to give for each of these.
    unruly = held._replace(hand=melding.pack, laid=melding.pack).additions(1 << card)
    if barred := [way for way in unruly if place in (None, way.meld)]:
        return [barred[0]]
    if place is not None or len(view.melds) == 1:
        return [LayOff(held.seat, card, place or 0)]
    there = "fits no meld on the table" if view.melds else "has no meld to go on yet"
    raise Refusal(f"The {label(card)} {there}.")


def way_after(held: Holding) -> Laying:
    """How the deepest card of a dig would be laid, as the hand is grouped."""
    assert held.must_lay is not None
    meld = meld_with(held.must_lay, grouped(held))
    return Meld.of(held.seat, *meld) if meld else held.additions(1 << held.must_lay)[0]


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
    """Such as "lay the 7♥ on meld 2"."""
    if isinstance(way, Meld):
        return f"meld {spoken(TableMeld(card_set(way.cards), way.stands_for), voice)}"
    if isinstance(way, Swap):
        return f"swap the {voice.card(way.card)} for the joker in meld {way.meld + 1}"
    named = "".join(f" as the {voice.card(card)}" for _, card in way.stands_for)
    return f"lay the {voice.card(way.card)} on meld {way.meld + 1}{named}"
