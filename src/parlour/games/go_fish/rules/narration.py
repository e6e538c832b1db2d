"""Go Fish in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import RANK_WORDS, rank_plural
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.house_rules import GoFishRules
from parlour.games.go_fish.rules.moves import BLOCKED, MOST_MISSES, GoFishEvent


def book_word(rules: GoFishRules) -> str:
    return "pair" if rules.book == 2 else "book"


def narrate(event: GoFishEvent, voice: Voice) -> str:
    who, action = voice.who(event.seat), event.action
    if isinstance(action, Ask):
        told = f"{who} asked {voice.whom(action.of)} for {voice.plural(action.rank)}"
        if event.got:
            told += f" and got {('one', 'two', 'three')[event.got.bit_count() - 1]}."
        else:
            told += ", but got none." if event.asked is None else ". Go fish!"
    elif isinstance(action, Fish):
        card = "a card" if event.card is None else f"the {voice.card(event.card)}"
        told = f"{who} fished {card}{': a lucky catch!' if event.is_catch else '.'}"
    else:
        told = f"{who} dealt."
    for seat in dict.fromkeys(book.seat for book in event.books):
        made = [book for book in event.books if book.seat == seat]
        kind = "pair" if made[0].cards.bit_count() == 2 else "book"
        ranks = listed(voice.plural(book.rank) for book in made)
        told += (
            f" {voice.who(seat)} made {f'a {kind}' if len(made) == 1 else f'{kind}s'} of {ranks}."
        )
    return told


def verdict(event: GoFishEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    if result.how == BLOCKED:
        return f"After {MOST_MISSES} misses in a row, the round is over."
    first, *others = sorted(result.winners, key=lambda seat: seat != voice.you)
    who = listed([voice.who(first), *map(voice.whom, others)])
    return f"{who} collected the most: {max(result.points)}{' each' * bool(others)}."


def explain(rules: GoFishRules) -> list[tuple[str, str]]:
    book = book_word(rules)
    small_pack = f"The pack is the aces up to the {rank_plural(rules.ranks - 1)}. " * (
        rules.ranks < 13
    )
    return [
        (
            "The aim",
            f"Collect the most {book}s. A {book} is {RANK_WORDS[rules.book - 1]} cards of one rank, "
            "and goes down by itself.",
        ),
        (
            "The deal",
            f"{small_pack}The highest card in a cut deals {rules.hand_size} cards each, and the rest are the pond. "
            "The dealer's left goes first.",
        ),
        (
            "Ask",
            "Ask another player for a rank that you hold. If they have any, you get them all and go again.",
        ),
        (
            "Go fish",
            "If they have none, take a card from the pond. If it is what you asked for, show it and go again. "
            "Otherwise, or if the pond is empty, the turn passes to the left.",
        ),
        (
            "Running out",
            "With no cards, fish one and go on; once the pond is empty, you are skipped. "
            "With nobody to ask, fish one, and the turn passes.",
        ),
        (
            "The end",
            f"A round ends when every {book} is down, or after {MOST_MISSES} misses in a row with the pond empty. "
            f"Each {book} scores 1, and the highest total after {counted(rules.rounds, 'round')} wins.",
        ),
    ]
