"""Go Fish by typed commands."""

from parlour.core.cards import rank_of
from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.narration import book_word, why_fishing
from parlour.games.go_fish.rules.view import GoFishView
from parlour.plain.dialect import Dialect
from parlour.plain.typed_cards import named_cards

_COMMANDS = {
    "ask PLAYER for RANK": (
        "as in ask Otto for sevens, or just ask 7 when there is only one player to ask"
    ),
    "fish, or f": "take a card from the pond",
}


def read(verb: str, rest: str, view: GoFishView, voice: Voice) -> Action | None:
    assert view.seat is not None
    if verb in ("fish", "f", "go"):
        return Fish(view.seat)
    if verb not in ("ask", "a"):
        return None
    if view.phase == "fish":
        raise Refusal("Go fish first: type fish.")
    *name, rank = rest.split() or [""]
    mentions = named_cards(rank, view.hand)
    if not mentions:
        raise Refusal(" ".join(prompt(view, voice)))
    asked = _seat_named(" ".join(name).casefold(), view, voice)
    return Ask(view.seat, asked, rank_of(mentions[0][0]))


def _seat_named(typed: str, view: GoFishView, voice: Voice) -> int:
    """The seat with that name, or the start of it. With no name, the only one to ask."""
    typed = f" {typed}".removesuffix(" for").strip()
    names = [name.casefold() for name in voice.names]
    if not typed:
        found = view.askable
    elif typed in names:
        found = [seat for seat, name in enumerate(names) if name == typed]
    else:
        found = [seat for seat, name in enumerate(names) if name.startswith(typed)]
    if len(found) != 1:
        choices = listed(map(voice.whom, view.askable), "or")
        raise Refusal(f"Say whom to ask, and then for what: {choices}?")
    return found[0]


def table(view: GoFishView, voice: Voice) -> list[str]:
    collected = []
    for seat in range(len(view.scores)):
        books = listed(voice.plural(book.rank) for book in view.books_of(seat))
        collected.append(f"{voice.whom(seat)} {books or 'none'}")
    pond = f"The pond has {counted(view.stock_size, 'card')}."
    return [f"{pond} {book_word(view.rules).title()}s: {'; '.join(collected)}."]


def prompt(view: GoFishView, voice: Voice) -> list[str]:
    first = view.legal[0]
    if isinstance(first, Ask):
        example = f"ask {voice.whom(first.of)} for {voice.plural(first.rank)}"
        return [f"Ask for a rank that you hold, as in {example}."]
    how = "Type fish to take a card from the pond."
    if view.asked is not None:
        return [how]
    return [f"{why_fishing(view)} {how}"]


DIALECT = Dialect(_COMMANDS, read, table, prompt, table)
