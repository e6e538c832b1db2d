"""What plain mode needs from each game."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from parlour.core.cards import ANY_JOKER, OF_SUIT, RANK_WORDS, SUIT_WORDS, in_words, members, rank_of
from parlour.core.engine import Action, AnyView
from parlour.core.errors import Refusal
from parlour.core.manifest import Game
from parlour.core.text import capitalised
from parlour.core.voice import Voice

Describe = Callable[[Any, Voice], list[str]]
"""Of a view."""


class Dialect(NamedTuple):
    commands: Mapping[str, str]
    """How each is typed, and what it does."""
    read: Callable[[str, str, Any, Voice], Action | None]
    """From a verb, its words, the view and the voice. None if the verb is another's; may raise a Refusal."""
    table: Describe
    """All that is face up."""
    prompt: Describe
    """What the player to act needs to know, and to do."""
    inspection: Describe
    """What is shown when a round ends, besides the hands."""
    groups: Describe | None = None
    """The hand as the game would sort it, where that says more than its ranks."""


def dialect_of(game: Game) -> Dialect:
    dialect: Dialect = resolve_name(game.parts.dialect)
    return dialect


def spoken(names: Sequence[str], you: int | None) -> Voice:
    return Voice(names, you, card=in_words, separator=", ")


def read_hand(game: Game, view: AnyView, voice: Voice, how: str) -> list[str]:
    """`how` is whatever was typed after `hand`."""
    way, groups = how.lower().removeprefix("by ").removesuffix("s"), dialect_of(game).groups
    if way not in ("", "rank", "suit", "group", "meld"):
        raise Refusal("Type hand, hand by suit, or hand by groups.")
    if view.hand and way == "suit":
        suits = zip(SUIT_WORDS, (members(view.hand & suit) for suit in OF_SUIT), strict=True)
        lines = [(suit, ", ".join(RANK_WORDS[rank_of(card)] for card in cards)) for suit, cards in suits]
        lines.append(("jokers", voice.cards(view.hand & ANY_JOKER)))
        return [f"{capitalised(heading)}: {cards}." for heading, cards in lines if cards]
    if view.hand and groups and way in ("group", "meld"):
        return groups(view, voice)
    return [f"Your hand: {voice.cards(view.hand) or 'no cards'}."]
