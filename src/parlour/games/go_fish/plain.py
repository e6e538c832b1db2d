"""Go Fish by typed commands."""

from parlour.core.cards import rank_of
from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.narration import book_word
from parlour.games.go_fish.rules.view import GoFishView
from parlour.plain.dialect import Dialect
from parlour.plain.typed_cards import named_cards

_COMMANDS = {
    "ask PLAYER for RANK": "as in ask Otto for sevens, or just ask 7 when there is only one player to ask",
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
    return Ask(view.seat, _player(" ".join(name).casefold(), view, voice), rank_of(mentions[0][0]))


def _player(typed: str, view: GoFishView, voice: Voice) -> int:
    """By a name or the start of one."""
    typed = f" {typed}".removesuffix(" for").strip()
    names = {
        seat: name.casefold()
        for seat, name in enumerate(voice.names)
        if typed or seat in view.askable
    }
    found = [seat for seat, name in names.items() if name == typed] or [
        seat for seat, name in names.items() if name.startswith(typed)
    ]
    if len(found) != 1:
        raise Refusal(
            f"Say whom to ask, and then for what: {listed(map(voice.whom, view.askable), 'or')}?"
        )
    return found[0]


def table(view: GoFishView, voice: Voice) -> list[str]:
    books = (
        f"{voice.whom(seat)} {listed(voice.plural(book.rank) for book in view.books_of(seat)) or 'none'}"
        for seat in range(len(view.scores))
    )
    return [
        f"The pond has {counted(view.stock_size, 'card')}. {book_word(view.rules).title()}s: {'; '.join(books)}."
    ]


def prompt(view: GoFishView, voice: Voice) -> list[str]:
    first = view.legal[0]
    if isinstance(first, Ask):
        return [
            f"Ask for a rank that you hold, as in ask {voice.whom(first.of)} for {voice.plural(first.rank)}."
        ]
    why = (
        ""
        if view.asked is not None
        else "There is nobody to ask. "
        if view.hand
        else "You have no cards. "
    )
    return [f"{why}Type fish to take a card from the pond."]


DIALECT = Dialect(_COMMANDS, read, table, prompt, table)
