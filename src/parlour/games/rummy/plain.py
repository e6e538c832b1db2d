"""Rummy in line mode: reads typed commands, and describes the table in sentences."""

import re
from collections.abc import Sequence
from typing import NamedTuple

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
    "meld CARDS, or m": (
        "lay a set or a run, as in meld sevens, meld 7 8 9 of hearts, or meld 5s 6s joker as 7s"
    ),
    "lay CARD, or l": "add a card to a meld; to choose which, lay 7h on 2",
    "swap CARD": "where the rules allow it, put a card in a joker's place and take the joker",
    "discard CARD, or x": "end your turn",
    "undo, or u": "take back a meld, a lay-off or the discard that you took",
}
_STOCK_VERBS = ("draw", "s", "stock")
_PILE_VERBS = ("take", "d")
_MELD_VERBS = ("meld", "m")
_ADD_VERBS = ("lay", "layoff", "l", "swap")
_DISCARD_VERBS = ("discard", "throw", "x")
_MELD_NUMBER = re.compile(
    r"""
    \s+
    (?: (?:on|onto|to|in|into) \s+ (?:meld\s+)?  # "on 2", or "on meld 2"
      | meld\s+                                  # "meld 2"
      | (?<!as\s)                                # a bare "2", but not the rank in "as 2"
    )
    (?P<number>[0-9]{1,3})
    (?=\s+as\b|$)
    """,
    re.VERBOSE,
)


def read(verb: str, rest: str, view: RummyView, voice: Voice) -> Action | None:
    """The action that a command stands for. None if the verb is not Rummy's. Raises a Refusal."""
    seat = view.seat
    assert seat is not None
    rest = rest.lower()
    if verb in (*_STOCK_VERBS, *_PILE_VERBS, "dig"):
        return _draw(seat, verb, rest, view)
    if verb in ("undo", "u"):
        return Undo(seat)
    if verb not in (*_MELD_VERBS, *_ADD_VERBS, *_DISCARD_VERBS):
        return None
    if view.phase == "draw":
        raise Refusal("Draw first: type draw for the stock, or take for the discard pile.")
    if verb in _MELD_VERBS:
        return _meld(rest, view)
    if verb in _ADD_VERBS:
        return _add(rest.removeprefix("off "), view, swapping=verb == "swap")
    return Discard(seat, one_card(rest, view.hand))


def _draw(seat: int, verb: str, rest: str, view: RummyView) -> Draw:
    if view.phase != "draw":
        raise Refusal("You have already drawn this turn. To end it, type discard and a card.")
    if "stock" in rest:
        return Draw(seat, "stock")
    names_the_pile = "discard" in rest or "pile" in rest
    means_one_card = names_the_pile or "top" in rest or rest in ("", "card", "a card", "it")
    if verb != "dig" and means_one_card:
        is_from_the_pile = verb in _PILE_VERBS or names_the_pile
        return Draw(seat, "discard" if is_from_the_pile else "stock")
    if verb in _STOCK_VERBS:
        raise Refusal("Type draw for the stock, or take for the discard pile.")
    return Draw(seat, "discard", _depth_of_dig(rest, view))


def _depth_of_dig(text: str, view: RummyView) -> int:
    """How many cards to take from the pile, given as "3 cards" or as the deepest card."""
    if counting := re.fullmatch("([0-9]{1,2}) cards?", text):
        return int(counting[1])
    wanted = named_cards(re.sub("^(down )?to ", "", text), view.rules.melding.pack)
    in_the_pile = [card for mention in wanted for card in mention if card in view.discards]
    if "joker" in text and not in_the_pile:
        # The word was read as one of the two jokers, and the pile may hold the other.
        in_the_pile = members(card_set(view.discards) & ANY_JOKER)[:1]
    if len(in_the_pile) > 1:
        raise Refusal(f"Which one: the {listed(map(in_words, in_the_pile), 'or')}?")
    if not in_the_pile:
        raise Refusal("Name a card that is in the discard pile, or a number, as in take 3 cards.")
    return len(view.discards) - view.discards.index(in_the_pile[0])


def _meld(rest: str, view: RummyView) -> Laying:
    """Lays the cards that are named, or with none named, the hand's only meld."""
    if rest:
        typed = _typed_meld(rest, view)
        return _only_way(ways_to_meld(typed.cards, view), typed.jokers_stand_for, view)
    parts = grouped(view.holding)
    melds = [part.meld for part in parts if part.meld and view.must_lay in (None, *part.cards)]
    if not melds:
        raise Refusal("You have no meld to lay.")
    if len(melds) > 1:
        raise Refusal("You have more than one meld, so name the cards.")
    return _only_way(ways_to_meld(melds[0].cards, view), [], view)


class _TypedMeld(NamedTuple):
    cards: CardSet
    jokers_stand_for: list[list[Card]]
    """For each joker that was given a meaning, the cards that the player may have meant."""


def _typed_meld(text: str, view: RummyView) -> _TypedMeld:
    """Reads a meld such as `5h 6h joker as 7h`.

    The cards after `as` are what the jokers named so far stand for. Any beyond those are more
    cards of the meld.
    """
    head, *tails = re.split(r"\bas\b", text)
    cards = card_set(card for mention in named_cards(head, view.hand) for card in mention)
    jokers_stand_for: list[list[Card]] = []
    for tail in tails:
        for mention in named_cards(tail, view.rules.melding.pack & ~cards):
            if len(jokers_stand_for) < (cards & ANY_JOKER).bit_count():
                jokers_stand_for.append(mention)
                continue
            held = card_set(mention) & view.hand
            # A card that is not held is added all the same, so that the rules refuse it by name.
            cards |= held or card_set(mention[:1])
    return _TypedMeld(cards, jokers_stand_for)


def _only_way(
    ways: Sequence[Laying], jokers_stand_for: list[list[Card]], view: RummyView
) -> Laying:
    """The one way of laying in which the jokers mean what was typed, or a Refusal asking which."""

    def agrees(way: Laying) -> bool:
        faces = set() if isinstance(way, Swap) else {card for _, card in way.stands_for}
        return all(faces & set(mention) for mention in jokers_stand_for)

    agreeing = distinct([way for way in ways if agrees(way)], view)
    candidates = agreeing or ways
    # A way that is not legal is returned too, so that the rules give their own reason.
    if len(agreeing) == 1 or ways[0] not in view.legal:
        return candidates[0]
    opening = "Say which" if agreeing else "Not as that card. You can"
    options = "; or ".join(proposal(way, _IN_WORDS) for way in candidates)
    raise Refusal(f"{opening}: {options}. Add on and a meld's number, or as and a joker's card.")


def _add(rest: str, view: RummyView, *, swapping: bool) -> Laying:
    """Reads a lay-off or a swap, such as `7h on 2` or `joker on 1 as 8s`."""
    rest = re.sub(r"\s*for (the |a )?joker", "", rest)
    placed = _MELD_NUMBER.search(rest)
    if placed:
        rest = rest[: placed.start()] + rest[placed.end() :]
    text, _, joker_stands_for = rest.partition(" as ")
    card = view.must_lay
    if text or card is None:
        card = one_card(text, view.hand)
    meld = _meld_numbered(placed["number"], view) if placed else None

    ways = ways_to_add(card, view, meld)
    asked_for = [way for way in ways if isinstance(way, Swap) == swapping]
    if swapping and not asked_for:
        if not view.rules.joker_swap:
            raise Refusal("A joker stays where it was laid at this table.")
        raise Refusal(f"No joker on the table can be swapped for the {in_words(card)}.")
    meanings = named_cards(joker_stands_for, view.rules.melding.pack)
    return _only_way(asked_for or ways, meanings, view)


def _meld_numbered(number: str, view: RummyView) -> int:
    """The index of a meld that a player numbers from 1, or a Refusal."""
    if not 1 <= int(number) <= len(view.melds):
        raise Refusal(f"There is no meld {number}: the table has {len(view.melds)}.")
    return int(number) - 1


def table(view: RummyView, voice: Voice) -> list[str]:
    lines = [f"Meld {at}: {spoken(meld, voice)}." for at, meld in enumerate(view.melds, 1)]
    if view.rules.scoring == "melds":
        seats = range(len(view.scores))
        points = ", ".join(f"{voice.whom(seat)} {view.table_points(seat)}" for seat in seats)
        lines.append(f"Points on the table: {points}.")
    lines.append(f"{_pile(view, voice)}, and the stock has {counted(view.stock_size, 'card')}.")
    if view.blocked_in:
        turns = counted(view.blocked_in, "turn")
        lines.append(f"The round is blocked in {turns}, unless someone lays a card.")
    return lines


def _pile(view: RummyView, voice: Voice) -> str:
    if not view.discards:
        return "The discard pile is empty"
    if view.rules.deep_draw and len(view.discards) > 1:
        return f"The pile, from the top, is {', '.join(map(voice.card, reversed(view.discards)))}"
    return f"The top discard is the {voice.card(view.discards[-1])}"


def prompt(view: RummyView, voice: Voice) -> list[str]:
    if view.phase == "draw":
        return _prompt_to_draw(view, voice)
    if view.must_lay is None:
        return _prompt_to_lay(view, voice)
    way = way_after(view.holding)
    verb = "meld" if isinstance(way, Meld) else "lay"
    card = voice.card(view.must_lay)
    return [f"The {card} goes down first: {proposal(way, voice)}. Type {verb}, or undo."]


def _prompt_to_draw(view: RummyView, voice: Voice) -> list[str]:
    digs = [
        f"You could dig to the {voice.card(dig.cards[0])}, taking {len(dig.cards)} cards, "
        f"and {proposal(way_after(view.holding.after_taking(dig.cards)), voice)}."
        for dig in view.digs()
    ]
    if view.stock_size:
        drawing = "draw from the stock"
    elif view.rules.empty_stock == "end":
        drawing = "end the round, as the stock is empty"
    else:
        drawing = "turn the pile over"
    choices = f"Type draw to {drawing}, or take for the {voice.card(view.discards[-1])}"
    if digs:
        choices += ", or dig and a card"
    return [*digs, f"{choices}."]


def _prompt_to_lay(view: RummyView, voice: Voice) -> list[str]:
    held = view.holding
    lines = [
        f"You could meld {', '.join(map(voice.card, part.meld.in_order()))}."
        for part in grouped(held)
        if part.meld and held.may_part_with(part.meld.cards)
    ]
    for verb, kind in (("lay", LayOff), ("swap", Swap)):
        fitting = card_set(way.card for way in held.additions(held.hand) if isinstance(way, kind))
        if fitting:
            lines.append(f"You could {verb} the {listed(map(voice.card, members(fitting)), 'or')}.")
    if not lines:
        return ["Type discard and a card."]
    return [*lines, "Type meld, lay, or discard and a card."]


def groups(view: RummyView, voice: Voice) -> list[str]:
    """The hand as its melds, its near-melds and its loose cards."""
    parts = grouped(view.holding)
    told = notes(parts, view, voice)
    lines = [capitalised(f"{', '.join(map(voice.card, cards))}: {words}.") for cards, words in told]
    loose = view.hand & ~card_set(card for cards, _ in told for card in cards)
    return [*lines, f"Loose: {voice.cards(loose)}."] if loose else lines


def inspection(view: RummyView, voice: Voice) -> list[str]:
    """The melds at the end of a round. If melds score, it adds each player's sum."""
    assert view.result is not None and view.open_hands is not None
    lines = [
        f"{capitalised(voice.whose(seat))} meld: {spoken(meld, voice)}."
        for seat, meld in zip(melders(view), view.melds, strict=True)
    ]
    if view.rules.scoring != "melds":
        return lines
    for seat, hand in enumerate(view.open_hands):
        laid = view.table_points(seat)
        held = view.rules.melding.points(hand)
        total = view.result.points[seat]
        lines.append(f"{voice.who(seat)}: {laid} on the table, less {held} in hand, makes {total}.")
    return lines


DIALECT = Dialect(_COMMANDS, read, table, prompt, inspection, groups)
