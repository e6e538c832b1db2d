"""Sorts a hand into melds, near-melds and loose cards, the way a player would.

Melds can overlap, so there is more than one way. Brackets, prompts, the Hand page and line mode all tell this one.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from parlour.core.cards import ANY_JOKER, Card, CardSet, by_rank, card_set, members
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Swap
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld, cards_on, of_one_rank
from parlour.games.rummy.rules.view import RummyView

_MOST_SEARCHED = 14
"""Cards. A dig can bring thirty more, and then the longest melds are simply taken first."""
# What counts against a way of sorting. Each outweighs any number of the next.
_OWED, _APART, _STRANDED, _POINT, _UNMELDED = (1000**power for power in range(5, 0, -1))


class Part(NamedTuple):
    cards: list[Card]
    kind: str = ""
    meld: TableMeld | None = None


def _apart(cards: CardSet, arranged: Sequence[Card]) -> bool:
    places = [at for at, card in enumerate(arranged) if cards >> card & 1]
    return bool(places) and places[-1] - places[0] >= len(places)


def _best_melds(held: Holding, arranged: Sequence[Card]) -> list[TableMeld]:
    melding = held.rules.melding
    owed = 0 if held.must_lay is None else 1 << held.must_lay
    found = {
        meld.cards: meld
        for meld in melding.melds_in(held.hand)
        if not owed or held.may_part_with(meld.cards)
    }
    layable = melding.fits_any(held.table) if held.may_lay_off else 0
    taken, hand = [], held.hand
    for cards in sorted(
        found, key=lambda it: (not it & owed, (it & ANY_JOKER).bit_count(), -it.bit_count())
    ):
        if hand.bit_count() > _MOST_SEARCHED and cards & hand == cards:
            taken.append(found[cards])
            hand ^= cards
    costs = {
        cards: _APART * cards.bit_count() * _apart(cards, arranged) + 2 - meld.is_set
        for cards, meld in found.items()
        if cards & hand == cards
    }

    @cache
    def best(rest: CardSet) -> tuple[int, tuple[TableMeld, ...]]:
        if not rest:
            return 0, ()
        first = rest & -rest
        cost, melds = best(rest ^ first)
        stranded = (
            0
            if first & layable
            else _STRANDED + _POINT * melding.points(first) + _OWED * (first == owed)
        )
        ways = [(cost + stranded + _UNMELDED + _APART * bool(arranged), melds)]
        for cards in costs:
            if cards & first and cards & rest == cards:
                cost, melds = best(rest ^ cards)
                ways.append((cost + costs[cards], (found[cards], *melds)))
        return min(ways)

    return [*taken, *best(hand)[1]]


@lru_cache(maxsize=256)
def grouped(held: Holding, arranged: tuple[Card, ...] = ()) -> list[Part]:
    """If the player has `arranged` the cards, what they have put side by side stays together."""
    melding, melds = held.rules.melding, _best_melds(held, arranged)
    parts = [Part(meld.in_order(), "set" if meld.is_set else "run", meld) for meld in melds]
    rest, on_table = held.hand ^ cards_on(tuple(melds)), cards_on(held.table)
    pairs = map(
        card_set, combinations(by_rank(rest & ~melding.fits_any(held.table) & ~ANY_JOKER), 2)
    )
    chances = {pair: (melding.completions(pair) & ~on_table).bit_count() for pair in pairs}
    for pair in sorted(chances, key=lambda pair: (_apart(pair, arranged), -chances[pair])):
        if pair & rest == pair and chances[pair]:
            low, high = members(pair)
            parts.append(
                Part([low, high], "pair") if of_one_rank(pair) else Part(_near(low, high), "near")
            )
            rest ^= pair
    return [*parts, Part(by_rank(rest))] if rest else parts


def _near(low: Card, high: Card) -> list[Card]:
    """An ace that goes with a king comes after it."""
    return [high, low] if high - low > 2 else [low, high]


def meld_with(card: Card, parts: Sequence[Part]) -> TableMeld | None:
    return next((part.meld for part in parts if card in part.cards), None)


def rival_meld(card: Card, held: Holding) -> TableMeld | None:
    """The smallest meld of a card that the grouping leaves out of any. It takes cards from another."""
    return min(
        held.rules.melding.melds_with(card, held.hand),
        key=lambda meld: meld.cards.bit_count(),
        default=None,
    )


def _outlook(part: Part, view: RummyView, voice: Voice) -> str:
    """What would make more of a meld or a near-meld."""
    melding = view.rules.melding
    wanted = (
        melding.ends(part.meld) if part.meld else melding.completions(card_set(part.cards))
    ) & ~view.on_table
    buried = wanted & card_set(view.discards[:-1])

    def say(words: str, cards: CardSet, joiner: str = "or") -> str:
        return words.format(listed(map(voice.card, by_rank(cards)), joiner)) if cards else ""

    if part.meld:
        return say("ready; takes {}", wanted & ~buried) or "ready to meld"
    news = (
        say("needs {}", wanted & ~buried & ~view.hand),
        say("your {} is in another meld", wanted & view.hand),
        say("the pile has {}", buried, "and"),
    )
    return "; ".join(filter(None, news))


def notes(parts: Sequence[Part], view: RummyView, voice: Voice) -> list[tuple[list[Card], str]]:
    """A few words on each group, and on each card that has a place on the table."""
    found = [(part.cards, _outlook(part, view, voice)) for part in parts if part.kind]
    for way in view.holding.additions(view.hand & ~ANY_JOKER):
        found.append(
            (
                [way.card],
                f"{'wins the joker in' if isinstance(way, Swap) else 'fits'} meld {way.meld + 1}",
            )
        )
    loose_jokers = (
        card
        for part in parts
        if not part.kind
        for card in members(card_set(part.cards) & ANY_JOKER)
    )
    found += [([joker], "stands for any card") for joker in loose_jokers]
    return [note for at, note in enumerate(found) if note not in found[:at]]
