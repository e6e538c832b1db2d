"""Why to draw from one pile and not the other. Each reason states only what the seat can check."""

from collections.abc import Iterator

from parlour.core.cards import Card, members
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.rummy.bots.search import Play, goes_out
from parlour.games.rummy.bots.shapes import POINTS, fullest
from parlour.games.rummy.bots.turn import lays_of, way_out
from parlour.games.rummy.coach.wording import best_pair, either, finishing, meld_taking, meld_with, next_seat, sentence
from parlour.games.rummy.rules.actions import Pile
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView


def reason_to_draw(view: RummyView, pile: Pile, if_taken: Play, voice: Voice) -> str:
    if pile == "discard":
        move, reasons = f"Take the {voice.card(view.discards[-1])}", _for_taking(view, if_taken, voice)
    else:
        move, reasons = "Draw from the stock", _for_the_stock(view, if_taken, voice)
    return sentence((move, reason) for reason in reasons)


def _next_in_stock(view: RummyView) -> Card | None:
    if view.stock_size == 0:
        return None if view.rules.reshuffle else view.discards[0]
    known = remember(view).stock
    return known[0] if known else None


def _uses(card: Card, view: RummyView, voice: Voice) -> Iterator[str]:
    """What the card would do for the hand, to follow "it" or "which"."""
    if way_out(lays_of(view, 1 << card)):
        yield f"lets you {finishing(view)}"
    if meld := meld_with(card, view.hand, view):
        yield f"makes the meld {voice.cards(meld)}"
    if meld := meld_taking(card, view):
        yield f"can be laid off on {voice.cards(meld)}"


def _for_taking(view: RummyView, play: Play, voice: Voice) -> Iterator[str]:
    top = view.discards[-1]
    yield from (f"it {use}" for use in _uses(top, view, voice))
    if goes_out(play):
        return
    coming = _next_in_stock(view)
    if pair := best_pair(top, view.hand & ~(1 << play.discard), view):
        yield f"with your {voice.card(pair[0])} it needs only {either(pair[1], voice)}"
    if coming is not None:
        yield f"that leaves the {voice.card(coming)}, next in the stock, to {voice.whom(next_seat(view))}"
    if (saved := POINTS[play.discard] - POINTS[top]) > 0:
        yield f"swapping it for your {voice.card(play.discard)} leaves {counted(saved, 'point')} less in your hand"
    yield f"you can spare the {voice.card(play.discard)} for it"


def _for_the_stock(view: RummyView, if_taken: Play, voice: Voice) -> Iterator[str]:
    top, coming = view.discards[-1], _next_in_stock(view)
    if coming is not None:
        yield from (f"the {voice.card(coming)} comes next, and it {use}" for use in _uses(coming, view, voice))
        if pair := best_pair(coming, view.hand, view):
            yield f"the {voice.card(coming)} comes next, and it goes with your {voice.card(pair[0])}"
    if not meld_with(top, view.hand, view) and not meld_taking(top, view):
        yield f"the {voice.card(top)} makes no meld with your cards" + (
            " and fits none on the table" * bool(view.melds)
        )
    elif fullest(lays_of(view, 1 << top)).rest.bit_count() > fullest(lays_of(view)).rest.bit_count():
        yield f"the {voice.card(top)} would not let you lay any more cards than you can now"
    if coming is None:
        winners = [card for card in members(remember(view).unseen) if way_out(lays_of(view, 1 << card))]
        if winners:
            yield f"{counted(len(winners), 'unseen card')} would let you {finishing(view)}"
    yield f"taking the {voice.card(top)} would cost you a card such as the {voice.card(if_taken.discard)}"
