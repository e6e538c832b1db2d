"""What line mode needs from each game."""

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
"""Turns a view into lines."""


class Dialect(NamedTuple):
    """A game's own commands and sentences."""

    commands: Mapping[str, str]
    """What each command does, by how it is typed."""
    read: Callable[[str, str, Any, Voice], Action | None]
    """Makes an action from a verb, the rest of the line, the view and the voice.

    Returns None if the verb is not this game's. Raises a Refusal if the rest makes no sense.
    """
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
    """A voice that names cards in words."""
    return Voice(names, you, card=in_words, separator=", ")


def own_hand(view: AnyView, voice: Voice) -> str:
    return f"Your hand: {voice.cards(view.hand) or 'no cards'}."


def read_hand(game: Game, view: AnyView, voice: Voice, how: str) -> list[str]:
    """The hand in lines. `how` is whatever was typed after `hand`, such as "by suit"."""
    way = how.lower().removeprefix("by ").removesuffix("s")
    if way not in ("", "rank", "suit", "group", "meld"):
        return ["Type hand, hand by suit, or hand by groups."]
    if not view.hand or way in ("", "rank"):
        return [own_hand(view, voice)]
    groups = dialect_of(game).groups
    if way != "suit" and groups:
        return groups(view, voice)

    ordinary = view.hand & ~ANY_JOKER
    words_under: dict[str, list[str]] = defaultdict(list)
    if way == "suit":
        for card in members(ordinary):
            words_under[SUIT_WORDS[suit_of(card)]].append(RANK_WORDS[rank_of(card)])
    else:
        for card in by_rank(ordinary):
            words_under[rank_plural(rank_of(card))].append(SUIT_WORDS[suit_of(card)])
    lines = [f"{capitalised(head)}: {', '.join(words)}." for head, words in words_under.items()]
    if jokers := view.hand & ANY_JOKER:
        lines.append(f"Jokers: {voice.cards(jokers)}.")
    return lines
