"""Sorts a hand into melds, near-melds and loose cards, the way a player would.

Melds can overlap, so there is more than one way to sort a hand. The brackets, the prompts, the Hand
page and line mode all use this one.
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
_OWED = 1000**5
"""The deepest card of a dig is left with nowhere to go."""
_APART = 1000**4
"""A card is not melded with those that the player has put beside it."""
_STRANDED = 1000**3
"""A card is in no meld, and cannot be laid off."""
_POINT = 1000**2
"""Each point of a stranded card."""
_UNMELDED = 1000
_RUN = 2
_SET = 1


class Part(NamedTuple):
    """A meld, two cards that go together, or the loose cards."""

    cards: list[Card]
    kind: str = ""
    meld: TableMeld | None = None


class GroupNote(NamedTuple):
    cards: list[Card]
    text: str


class _Sorting(NamedTuple):
    cost: int
    melds: tuple[TableMeld, ...]


def _lie_apart(cards: CardSet, arranged: Sequence[Card]) -> bool:
    """Whether the player has put another card between any of these."""
    places = [at for at, card in enumerate(arranged) if cards >> card & 1]
    return bool(places) and places[-1] - places[0] >= len(places)


def _best_melds(held: Holding, arranged: Sequence[Card]) -> list[TableMeld]:
    owed = 0 if held.must_lay is None else 1 << held.must_lay
    possible = [
        meld
        for meld in held.rules.melding.melds_in(held.hand)
        if not owed or held.may_part_with(meld.cards)
    ]
    by_cards = {meld.cards: meld for meld in possible}

    def longest_first(cards: CardSet) -> tuple[bool, int, int]:
        leaves_the_owed_card = not cards & owed
        return leaves_the_owed_card, (cards & ANY_JOKER).bit_count(), -cards.bit_count()

    taken = []
    rest = held.hand
    for cards in sorted(by_cards, key=longest_first):
        if rest.bit_count() > _MOST_SEARCHED and cards & rest == cards:
            taken.append(by_cards[cards])
            rest ^= cards
    candidates = [meld for cards, meld in by_cards.items() if cards & rest == cards]
    return [*taken, *_cheapest_sorting(held, rest, candidates, arranged).melds]


def _cheapest_sorting(
    held: Holding, cards: CardSet, candidates: Sequence[TableMeld], arranged: Sequence[Card]
) -> _Sorting:
    """Tries the lowest card loose and in each of its melds, and sorts the rest in the same way."""
    melding = held.rules.melding
    owed = 0 if held.must_lay is None else 1 << held.must_lay
    layable = melding.fits_any(held.table) if held.may_lay_off else 0

    def cost_of_loose(card: CardSet) -> int:
        cost = _UNMELDED + _APART if arranged else _UNMELDED
        if not card & layable:
            cost += _STRANDED + _POINT * melding.points(card)
            if card == owed:
                cost += _OWED
        return cost

    def cost_of_meld(meld: TableMeld) -> int:
        cost = _SET if meld.is_set else _RUN
        if _lie_apart(meld.cards, arranged):
            cost += _APART * meld.cards.bit_count()
        return cost

    meld_costs = {meld: cost_of_meld(meld) for meld in candidates}

    @cache
    def cheapest(rest: CardSet) -> _Sorting:
        if not rest:
            return _Sorting(0, ())
        lowest = rest & -rest
        others = cheapest(rest ^ lowest)
        ways = [_Sorting(others.cost + cost_of_loose(lowest), others.melds)]
        for meld, cost in meld_costs.items():
            if meld.cards & lowest and meld.cards & rest == meld.cards:
                others = cheapest(rest ^ meld.cards)
                ways.append(_Sorting(others.cost + cost, (meld, *others.melds)))
        return min(ways)

    return cheapest(cards)


@lru_cache(maxsize=256)
def grouped(held: Holding, arranged: tuple[Card, ...] = ()) -> list[Part]:
    """The hand as melds, then pairs and near-runs, then loose cards.

    If the player has `arranged` the cards, what they have put side by side stays together.
    """
    melding = held.rules.melding
    melds = _best_melds(held, arranged)
    parts = [Part(meld.in_order(), "set" if meld.is_set else "run", meld) for meld in melds]
    rest = held.hand ^ cards_on(tuple(melds))
    on_table = cards_on(held.table)
    homeless = by_rank(rest & ~melding.fits_any(held.table) & ~ANY_JOKER)
    pairs = [card_set(two) for two in combinations(homeless, 2)]
    chances = {pair: (melding.completions(pair) & ~on_table).bit_count() for pair in pairs}
    for pair in sorted(chances, key=lambda pair: (_lie_apart(pair, arranged), -chances[pair])):
        if pair & rest == pair and chances[pair]:
            low, high = members(pair)
            if of_one_rank(pair):
                parts.append(Part([low, high], "pair"))
            else:
                parts.append(Part(_near(low, high), "near"))
            rest ^= pair
    return [*parts, Part(by_rank(rest))] if rest else parts


def _near(low: Card, high: Card) -> list[Card]:
    """The two cards in the order of their run: an ace that goes with a king comes after it."""
    return [high, low] if high - low > 2 else [low, high]


def meld_with(card: Card, parts: Sequence[Part]) -> TableMeld | None:
    return next((part.meld for part in parts if card in part.cards), None)


def rival_meld(card: Card, held: Holding) -> TableMeld | None:
    """The smallest meld for a card that the grouping left loose. It takes cards from another."""
    return min(
        held.rules.melding.melds_with(card, held.hand),
        key=lambda meld: meld.cards.bit_count(),
        default=None,
    )


def _outlook(part: Part, view: RummyView, voice: Voice) -> str:
    """What would make more of a meld or a near-meld."""
    melding = view.rules.melding
    wanted = melding.ends(part.meld) if part.meld else melding.completions(card_set(part.cards))
    wanted &= ~view.on_table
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


def notes(parts: Sequence[Part], view: RummyView, voice: Voice) -> list[GroupNote]:
    """A few words on each group, and on each card that has a place on the table."""
    found = [GroupNote(part.cards, _outlook(part, view, voice)) for part in parts if part.kind]
    for way in view.holding.additions(view.hand & ~ANY_JOKER):
        verb = "wins the joker in" if isinstance(way, Swap) else "fits"
        note = GroupNote([way.card], f"{verb} meld {way.meld + 1}")
        if note not in found:
            found.append(note)
    loose = card_set(card for part in parts if not part.kind for card in part.cards)
    found += [GroupNote([joker], "stands for any card") for joker in members(loose & ANY_JOKER)]
    return found
