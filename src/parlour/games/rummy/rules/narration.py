"""Rummy in words: a sentence for each action, and for how a round ended."""

from parlour.core.cards import Card, card_set
from parlour.core.engine import FINISH_SENTENCE, Action, Finish
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import StandIns, TableMeld
from parlour.games.rummy.rules.moves import BLOCKED, DEAD, NO_STOCK, RUMMY, RummyEvent

_STOPPED = {
    BLOCKED: "The round is blocked: nobody has laid a card for too long.",
    DEAD: "The round is blocked: no card that is left can ever be laid.",
    NO_STOCK: "The stock has run out, and the round is over.",
}


def spoken(meld: TableMeld, voice: Voice) -> str:
    """A meld's cards in order, each joker in a run with the card that it stands for."""
    return voice.separator.join(_card_as(card, meld.stands_for, voice) for card in meld.in_order())


def _card_as(card: Card, stands_for: StandIns, voice: Voice) -> str:
    return voice.card(card) + "".join(
        f" (as {voice.card(face)})" for joker, face in stands_for if joker == card
    )


def narrate(event: RummyEvent, voice: Voice) -> str:
    if isinstance(event.action, Finish):
        return FINISH_SENTENCE
    return f"{voice.who(event.seat)} {_deed(event, voice)}."


def _deed(event: RummyEvent, voice: Voice) -> str:
    match event.action:
        case Draw(pile="discard", count=1):
            return f"took the {voice.card(event.taken[0])} from the discard pile"
        case Draw(pile="discard", count=count):
            deepest = voice.card(event.taken[0])
            return f"took {count} cards from the discard pile, down to the {deepest}"
        case Draw() if event.result:
            return "found the stock empty"
        case Draw():
            card = "a card" if event.card is None else f"the {voice.card(event.card)}"
            return (
                f"turned the pile over and drew {card}"
                if event.turned_over
                else f"drew {card} from the stock"
            )
        case Meld(cards=cards, stands_for=stands_for):
            return f"melded {spoken(TableMeld(card_set(cards), stands_for), voice)}"
        case LayOff(card=laid, stands_for=stands_for) if event.onto:
            return (
                f"laid off the {_card_as(laid, stands_for, voice)} on {spoken(event.onto, voice)}"
            )
        case Swap(card=laid, joker=joker):
            return f"swapped the {voice.card(laid)} for the {voice.card(joker)}"
        case Discard(card=thrown):
            return f"discarded the {voice.card(thrown)}"
    if event.upcard is not None:
        return f"dealt, and turned up the {voice.card(event.upcard)}"
    return _taken_back(event.undone, voice)


def _taken_back(undone: Action | None, voice: Voice) -> str:
    match undone:
        case Meld(cards=cards, stands_for=stands_for):
            return f"took back the meld {spoken(TableMeld(card_set(cards), stands_for), voice)}"
        case LayOff(card=card):
            return f"took back the {voice.card(card)}"
        case Swap(card=card, joker=joker):
            return f"took back the {voice.card(card)}, and put the {voice.card(joker)} back"
        case Draw(count=count) if count > 1:
            return f"put the {count} cards back on the discard pile"
    return "put the card back on the discard pile"


def verdict(event: RummyEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    if event.everyone_scores:
        ending = _STOPPED.get(result.how) or f"{voice.who(event.seat)} went out."
        first, *others = [
            (event.seat + later) % len(result.points) for later in range(len(result.points))
        ]
        sums = [f"{voice.whom(seat)} {result.points[seat]}" for seat in others]
        return f"{ending} {listed([f'{voice.who(first)} scored {result.points[first]}', *sums])}."
    if result.how in _STOPPED:
        return f"{_STOPPED[result.how]} No score."
    gained = counted(result.points[event.seat], "point")
    how = "rummy" if result.how == RUMMY else "out"
    return f"{voice.who(event.seat)} went {how} and scored {gained}."


def goal(rules: RummyRules) -> str:
    if not rules.rounds:
        return f"first to {rules.target:,}"
    return f"{counted(rules.rounds, 'round')} or {rules.target:,}"
