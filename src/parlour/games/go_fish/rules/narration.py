"""Go Fish in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import rank_plural
from parlour.core.engine import FINISH_SENTENCE, Finish
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.house_rules import GoFishRules
from parlour.games.go_fish.rules.moves import BLOCKED, MOST_MISSES, Book, GoFishEvent
from parlour.games.go_fish.rules.view import GoFishView

_NUMBERS = ("none", "one", "two", "three", "four")


def book_word(rules: GoFishRules) -> str:
    return "pair" if rules.book == 2 else "book"


def why_fishing(view: GoFishView) -> str:
    """Why this seat has to take a card from the pond."""
    if view.asked is not None:
        return "Go fish!"
    return "There is nobody to ask." if view.hand else "You have no cards."


def narrate(event: GoFishEvent, voice: Voice) -> str:
    if isinstance(event.action, Finish):
        return FINISH_SENTENCE
    sentences = [_action_sentence(event, voice)]
    for seat in dict.fromkeys(book.seat for book in event.books):
        sentences.append(_books_sentence([b for b in event.books if b.seat == seat], voice))
    return " ".join(sentences)


def _action_sentence(event: GoFishEvent, voice: Voice) -> str:
    who = voice.who(event.seat)
    action = event.action
    if isinstance(action, Ask):
        asked = f"{who} asked {voice.whom(action.of)} for {voice.plural(action.rank)}"
        if event.got:
            return f"{asked} and got {_NUMBERS[event.got.bit_count()]}."
        return f"{asked}, but got none." if event.asked is None else f"{asked}. Go fish!"
    if isinstance(action, Fish):
        card = "a card" if event.card is None else voice.the(event.card)
        return f"{who} fished {card}: a lucky catch!" if event.is_catch else f"{who} fished {card}."
    return f"{who} dealt."


def _books_sentence(books: list[Book], voice: Voice) -> str:
    """For the books that one seat has just made."""
    kind = "pair" if books[0].cards.bit_count() == 2 else "book"
    made = f"a {kind}" if len(books) == 1 else f"{kind}s"
    ranks = listed(voice.plural(book.rank) for book in books)
    return f"{voice.who(books[0].seat)} made {made} of {ranks}."


def verdict(event: GoFishEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    if result.how == BLOCKED:
        return f"After {MOST_MISSES} misses in a row, the round is over."
    first, *others = sorted(result.winners, key=lambda seat: seat != voice.you)
    who = listed([voice.who(first), *map(voice.whom, others)])
    most = f"{max(result.points)} each" if others else max(result.points)
    return f"{who} collected the most: {most}."


def explain(rules: GoFishRules) -> list[tuple[str, str]]:
    return _explain(rules, in_pictures=rules.are_for_children)


def explain_in_pictures(rules: GoFishRules) -> list[tuple[str, str]]:
    return _explain(rules, in_pictures=True)


def _explain(rules: GoFishRules, *, in_pictures: bool) -> list[tuple[str, str]]:
    book = book_word(rules)
    if in_pictures:
        alike = "cards that are alike"
        wanted = "a card like one that you hold"
        deal = f"There are {rules.ranks} kinds of card, four of each. Everyone is dealt"
        deal += f" {rules.hand_size} cards, and the rest are the pond."
    else:
        alike = "cards of one rank"
        wanted = "a rank that you hold"
        deal = f"The highest card in a cut deals {rules.hand_size} cards each, and the rest are"
        deal += " the pond."
        if rules.ranks < 13:
            deal = f"The pack is the aces up to the {rank_plural(rules.ranks - 1)}. {deal}"
    return [
        (
            "The aim",
            f"Collect the most {book}s. A {book} is {_NUMBERS[rules.book]} {alike}, "
            "and goes down by itself.",
        ),
        ("The deal", f"{deal} The dealer's left goes first."),
        (
            "Ask",
            f"Ask another player for {wanted}. If they have any, you get them all and go again.",
        ),
        (
            "Go fish",
            "If they have none, take a card from the pond. If it is what you asked for, show it "
            "and go again. Otherwise, or if the pond is empty, the turn passes to the left.",
        ),
        (
            "Running out",
            "With no cards, fish one and go on; once the pond is empty, you are skipped. "
            "With nobody to ask, fish one, and the turn passes.",
        ),
        (
            "The end",
            f"A round ends when every {book} is down, or after {MOST_MISSES} misses in a row "
            f"with the pond empty. Each {book} scores 1, and the highest total after "
            f"{counted(rules.rounds, 'round')} wins.",
        ),
    ]
