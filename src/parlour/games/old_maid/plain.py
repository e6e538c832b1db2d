"""Old Maid by typed commands."""

from collections import Counter

from parlour.core.cards import CardSet, card_set
from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.moves import MISPLAY
from parlour.games.old_maid.rules.pack import split_into_pairs
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.plain.console import whole_number
from parlour.plain.dialect import Dialect
from parlour.plain.typed_cards import named_cards

_COMMANDS = {
    "take NUMBER, or the number alone": "take that card from the ones on offer",
    "pair CARDS": "put cards down, as in pair 5c 5h, or pair fives",
    "pair, or p": "put down all your pairs",
}


def read(verb: str, rest: str, view: OldMaidView, voice: Voice) -> Action | None:
    seat = view.seat
    assert seat is not None
    if verb in ("take", "t") or verb.isdecimal():
        return _take(seat, verb if verb.isdecimal() else rest, view)
    if verb in ("pair", "pairs", "p"):
        return _pair(seat, "" if rest.lower() == "all" else rest, view)
    return None


def _take(seat: int, typed: str, view: OldMaidView) -> Take:
    if view.offering is None:
        raise Refusal("Pairs come first: put yours down before you take a card.")
    offered = view.hand_sizes[view.offering]
    number = whole_number(typed or "1")
    if number is None or not 1 <= number <= offered:
        raise Refusal(f"Type a number from 1 to {offered}.")
    return Take(seat, number - 1)


def _pairs_among(cards: CardSet, view: OldMaidView) -> CardSet:
    pairs, _ = split_into_pairs(cards, view.rules)
    return sum(pairs)


def _pair(seat: int, typed: str, view: OldMaidView) -> Pair:
    if not typed:
        cards = _pairs_among(view.hand, view)
        if not cards:
            raise Refusal("You have no pair.")
        return Pair.of(seat, cards)
    cards = 0
    for alike in map(card_set, named_cards(typed, view.hand)):
        cards |= _pairs_among(alike, view) or alike  # Of three fives, "pair fives" means two.
    if cards.bit_count() < 2:
        raise Refusal("A pair is two cards. Name its partner too.")
    return Pair.of(seat, cards)


def table(view: OldMaidView, voice: Voice) -> list[str]:
    made = Counter(event.seat for event in view.history for _ in event.pairs)
    counts = (f"{voice.whom(seat)} {made[seat]}" for seat in range(len(view.scores)))
    return [f"Pairs made: {', '.join(counts)}."]


def prompt(view: OldMaidView, voice: Voice) -> list[str]:
    if view.offering is None:
        return ["You have a pair. Type pair and its cards, or pair alone for all of them."]
    offered = view.hand_sizes[view.offering]
    how = "take" if offered == 1 else f"a number from 1 to {offered}"
    return [f"{voice.who(view.offering)} offers {counted(offered, 'card')}, face down. Type {how}."]


def inspection(view: OldMaidView, voice: Voice) -> list[str]:
    if view.result is None or view.result.how != MISPLAY:
        return []
    lines = ["Every discard is inspected."]
    for discard in view.discards():
        finding = "Not a pair" if discard.cards == view.history[-1].unpaired else "A pair"
        lines.append(f"{voice.who(discard.seat)}: {voice.cards(discard.cards)}. {finding}.")
    return lines


DIALECT = Dialect(_COMMANDS, read, table, prompt, inspection)
