"""Sorts a hand into melds, near-melds and loose cards, the way a player would."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from parlour.core.cards import CardSet, by_rank, card_set, members
from parlour.games.rummy.rules.melds import MeldRules, Table, cards_on, of_one_rank
from parlour.tui.hand import Group


def _choices(hand: CardSet, melds: list[CardSet]) -> Iterator[tuple[CardSet, ...]]:
    yield ()
    for at, meld in enumerate(melds):
        if meld & hand == meld:
            yield from ((meld, *rest) for rest in _choices(hand ^ meld, melds[at + 1 :]))


@lru_cache(maxsize=256)
def grouped(hand: CardSet, table: Table, melding: MeldRules) -> list[Group]:
    layable = melding.fits_any(table)

    def left_over(melds: tuple[CardSet, ...]) -> tuple[int, ...]:
        rest = hand - sum(melds)
        return (rest & ~layable).bit_count(), melding.points(rest & ~layable), rest.bit_count(), len(melds)

    melds = min(_choices(hand, [meld.cards for meld in melding.melds_in(hand)]), key=left_over)
    groups = [Group(by_rank(meld), "set" if of_one_rank(meld) else "run", True) for meld in melds]
    rest, on_table = hand - sum(melds), cards_on(table)
    pairs = [card_set(pair) for pair in combinations(by_rank(rest & ~layable), 2)]
    for pair in sorted(pairs, key=lambda pair: -(melding.completions(pair) & ~on_table).bit_count()):
        if pair & rest == pair and melding.completions(pair) & ~on_table:
            groups.append(Group(members(pair), "pair" if of_one_rank(pair) else "near"))
            rest ^= pair
    return [*groups, Group(by_rank(rest))] if rest else groups
