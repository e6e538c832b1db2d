"""What plain mode needs from each game."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from parlour.core.cards import (
    ANY_JOKER,
    RANK_WORDS,
    SUIT_WORDS,
    by_rank,
    in_words,
    members,
    rank_of,
    rank_plural,
    suit_of,
)
from parlour.core.engine import Action, AnyView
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


def own_hand(view: AnyView, voice: Voice) -> str:
    return f"Your hand: {voice.cards(view.hand) or 'no cards'}."


def read_hand(game: Game, view: AnyView, voice: Voice, how: str) -> list[str]:
    """`how` is whatever was typed after `hand`."""
    way, groups = how.lower().removeprefix("by ").removesuffix("s"), dialect_of(game).groups
    if way not in ("", "rank", "suit", "group", "meld"):
        return ["Type hand, hand by suit, or hand by groups."]
    if not view.hand or way in ("", "rank"):
        return [own_hand(view, voice)]
    if way != "suit" and groups:
        return groups(view, voice)
    lines: dict[str, list[str]] = defaultdict(list)
    for card in (members if way == "suit" else by_rank)(view.hand & ~ANY_JOKER):
        rank, suit = rank_of(card), SUIT_WORDS[suit_of(card)]
        heading, word = (suit, RANK_WORDS[rank]) if way == "suit" else (rank_plural(rank), suit)
        lines[heading].append(word)
    told = [f"{capitalised(heading)}: {', '.join(words)}." for heading, words in lines.items()]
    return told + [f"Jokers: {voice.cards(view.hand & ANY_JOKER)}."] * bool(view.hand & ANY_JOKER)
