"""Rummy by typed commands."""

import re
from collections.abc import Sequence

from parlour.core.cards import ANY_JOKER, Card, CardSet, card_set, in_words, members
from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import capitalised, counted, listed
from parlour.core.voice import Voice
from parlour.games.rummy.grouping import grouped, notes
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, LayOff, Meld, Swap, Undo
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.view import RummyView
from parlour.games.rummy.ways import (
    distinct,
    melders,
    proposal,
    way_after,
    ways_to_add,
    ways_to_meld,
)
from parlour.plain.dialect import Dialect
from parlour.plain.typed_cards import named_cards, one_card

_IN_WORDS = Voice((), card=in_words, separator=", ")
_COMMANDS = {
    "draw, or s": "draw from the stock",
    "take, or d": "take the top card of the discard pile",
    "dig CARD": "where the rules allow it, take the pile down to that card; or say take 3 cards",
    "meld CARDS, or m": "lay a set or a run, as in meld sevens, meld 7 8 9 of hearts, or meld 5s 6s joker as 7s",
    "lay CARD, or l": "add a card to a meld; to choose which, lay 7h on 2",
    "swap CARD": "where the rules allow it, put a card in a joker's place and take the joker",
    "discard CARD, or x": "end your turn",
    "undo, or u": "take back a meld, a lay-off or the discard that you took",
}


def read(verb: str, rest: str, view: RummyView, voice: Voice) -> Action | None:
    seat, rest = view.seat, rest.lower()
    assert seat is not None
    if verb in ("draw", "s", "stock", "take", "d", "dig"):
        return _draw(seat, verb, rest, view)
    if verb in ("undo", "u"):
        return Undo(seat)
    if verb not in ("meld", "m", "lay", "layoff", "l", "swap", "discard", "throw", "x"):
        return None
    if view.phase == "draw":
        raise Refusal("Draw first: type draw for the stock, or take for the discard pile.")
    if verb in ("meld", "m"):
        return _meld(rest, view)
    if verb in ("lay", "layoff", "l", "swap"):
        return _add(rest.removeprefix("off "), view, swapping=verb == "swap")
    return Discard(seat, one_card(rest, view.hand))


def _draw(seat: int, verb: str, rest: str, view: RummyView) -> Draw:
    if view.phase != "draw":
        raise Refusal("You have already drawn this turn. To end it, type discard and a card.")
    if "stock" in rest:
        return Draw(seat, "stock")
    if verb != "dig" and (
        rest in ("", "card", "a card", "it") or re.search("discard|pile|top", rest)
    ):
        return Draw(
            seat, "discard" if verb in ("take", "d") or re.search("discard|pile", rest) else "stock"
        )
    if verb in ("draw", "s", "stock"):
        raise Refusal("Type draw for the stock, or take for the discard pile.")
    if counting := re.fullmatch("([0-9]{1,2}) cards?", rest):
        return Draw(seat, "discard", int(counting[1]))
    wanted = named_cards(re.sub("^(down )?to ", "", rest), view.rules.melding.pack)
    there = [card for mention in wanted for card in mention if card in view.discards]
    if "joker" in rest:
        there = there or members(card_set(view.discards) & ANY_JOKER)[:1]
    if len(there) > 1:
        raise Refusal(f"Which one: the {listed(map(in_words, there), 'or')}?")
    if not there:
        raise Refusal("Name a card that is in the discard pile, or a number, as in take 3 cards.")
    return Draw(seat, "discard", len(view.discards) - view.discards.index(there[0]))


def _meld(rest: str, view: RummyView) -> Laying:
    if not rest:
        parts = grouped(view.holding)
        melds = [part.meld for part in parts if part.meld and view.must_lay in (None, *part.cards)]
        if len(melds) != 1:
            raise Refusal(
                "You have more than one meld, so name the cards."
                if melds
                else "You have no meld to lay."
            )
        return _only(ways_to_meld(melds[0].cards, view), [], view)
    cards, meant = _cards_and_meanings(rest, view)
    return _only(ways_to_meld(cards, view), meant, view)


def _cards_and_meanings(text: str, view: RummyView) -> tuple[CardSet, list[list[Card]]]:
    """Reads `5h 6h joker as 7h`. What follows `as` goes to the jokers named so far, and the rest are more cards."""
    head, *tails = re.split(r"\bas\b", text)
    cards = card_set(card for mention in named_cards(head, view.hand) for card in mention)
    meant: list[list[Card]] = []
    for tail in tails:
        for mention in named_cards(tail, view.rules.melding.pack & ~cards):
            if len(meant) < (cards & ANY_JOKER).bit_count():
                meant.append(mention)
            else:
                cards |= card_set(mention) & view.hand or 1 << mention[0]
    return cards, meant


def _only(ways: Sequence[Laying], meant: list[list[Card]], view: RummyView) -> Laying:
    """The one way in which the jokers stand for what was `meant`, or a Refusal that asks which."""

    def agrees(way: Laying) -> bool:
        faces = set() if isinstance(way, Swap) else {card for _, card in way.stands_for}
        return all(faces & set(mention) for mention in meant)

    agreeing = distinct([way for way in ways if agrees(way)], view)
    if len(agreeing) == 1 or ways[0] not in view.legal:
        return (agreeing or ways)[0]
    options = "; or ".join(proposal(way, _IN_WORDS) for way in agreeing or ways)
    how = "Add on and a meld's number, or as and a joker's card"
    raise Refusal(f"{'Say which' if agreeing else 'Not as that card. You can'}: {options}. {how}.")


def _add(rest: str, view: RummyView, *, swapping: bool) -> Laying:
    rest = re.sub(r"\s*for (the |a )?joker", "", rest)
    placed = re.search(
        r"\s+(?:(?:on|onto|to|in|into)\s+(?:meld\s+)?|meld\s+|(?<!as\s))([0-9]{1,3})(?=\s+as\b|$)",
        rest,
    )
    text, _, meaning = (
        rest[: placed.start()] + rest[placed.end() :] if placed else rest
    ).partition(" as ")
    card = view.must_lay if view.must_lay is not None and not text else one_card(text, view.hand)
    if placed and not 1 <= int(placed[1]) <= len(view.melds):
        raise Refusal(f"There is no meld {placed[1]}: the table has {len(view.melds)}.")
    ways = ways_to_add(card, view, int(placed[1]) - 1 if placed else None)
    asked_for = [way for way in ways if isinstance(way, Swap) == swapping]
    if swapping and not asked_for:
        why = f"No joker on the table can be swapped for the {in_words(card)}."
        raise Refusal(
            why if view.rules.joker_swap else "A joker stays where it was laid at this table."
        )
    return _only(asked_for or ways, named_cards(meaning, view.rules.melding.pack), view)


def table(view: RummyView, voice: Voice) -> list[str]:
    top = (
        f"The top discard is the {voice.card(view.discards[-1])}"
        if view.discards
        else "The discard pile is empty"
    )
    lines = [f"Meld {at}: {spoken(meld, voice)}." for at, meld in enumerate(view.melds, 1)]
    if view.rules.scoring == "melds":
        points = (
            f"{voice.whom(seat)} {view.table_points(seat)}" for seat in range(len(view.scores))
        )
        lines.append(f"Points on the table: {', '.join(points)}.")
    if view.rules.deep_draw and len(view.discards) > 1:
        top = f"The pile, from the top, is {', '.join(map(voice.card, reversed(view.discards)))}"
    lines.append(f"{top}, and the stock has {counted(view.stock_size, 'card')}.")
    if view.blocked_in:
        lines.append(
            f"The round is blocked in {counted(view.blocked_in, 'turn')}, unless someone lays a card."
        )
    return lines


def prompt(view: RummyView, voice: Voice) -> list[str]:
    if view.phase == "draw":
        empty = (
            "end the round, as the stock is empty"
            if view.rules.empty_stock == "end"
            else "turn the pile over"
        )
        lines = [
            f"You could dig to the {voice.card(dig.cards[0])}, taking {len(dig.cards)} cards, "
            f"and {proposal(way_after(view.holding.after_taking(dig.cards)), voice)}."
            for dig in view.digs()
        ]
        stock = "draw from the stock" if view.stock_size else empty
        dig = ", or dig and a card" * bool(lines)
        return [
            *lines,
            f"Type draw to {stock}, or take for the {voice.card(view.discards[-1])}{dig}.",
        ]
    if view.must_lay is not None:
        way = way_after(view.holding)
        verb = "meld" if isinstance(way, Meld) else "lay"
        return [
            f"The {voice.card(view.must_lay)} goes down first: {proposal(way, voice)}. Type {verb}, or undo."
        ]
    held = view.holding
    melds = [
        part.meld for part in grouped(held) if part.meld and held.may_part_with(part.meld.cards)
    ]
    lines = [f"You could meld {', '.join(map(voice.card, meld.in_order()))}." for meld in melds]
    for verb, kind in (("lay", LayOff), ("swap", Swap)):
        if fitting := card_set(
            way.card for way in held.additions(held.hand) if isinstance(way, kind)
        ):
            lines.append(f"You could {verb} the {listed(map(voice.card, members(fitting)), 'or')}.")
    return [
        *lines,
        "Type meld, lay, or discard and a card." if lines else "Type discard and a card.",
    ]


def groups(view: RummyView, voice: Voice) -> list[str]:
    parts = grouped(view.holding)
    told = notes(parts, view, voice)
    lines = [capitalised(f"{', '.join(map(voice.card, cards))}: {words}.") for cards, words in told]
    loose = view.hand & ~card_set(card for cards, _ in told for card in cards)
    return [*lines, f"Loose: {voice.cards(loose)}."] if loose else lines


def inspection(view: RummyView, voice: Voice) -> list[str]:
    """The final table, and where everyone scores, each sum."""
    assert view.result is not None and view.open_hands is not None
    lines = [
        f"{capitalised(voice.whose(seat))} meld: {spoken(meld, voice)}."
        for seat, meld in zip(melders(view), view.melds, strict=True)
    ]
    for seat, hand in enumerate(view.open_hands if view.rules.scoring == "melds" else ()):
        sides = f"{view.table_points(seat)} on the table, less {view.rules.melding.points(hand)} in hand"
        lines.append(f"{voice.who(seat)}: {sides}, makes {view.result.points[seat]}.")
    return lines


DIALECT = Dialect(_COMMANDS, read, table, prompt, inspection, groups)
