"""Sorts a hand into melds, near-melds and loose cards, the way a player would."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from parlour.core.cards import CardSet, by_rank, card_set, members
from parlour.games.rummy.rules.melds import completions, fits_any, is_set, melds_in, points
from parlour.tui.hand import Group


def _choices(hand: CardSet, melds: list[CardSet]) -> Iterator[tuple[CardSet, ...]]:
    yield ()
    for at, meld in enumerate(melds):
        if meld & hand == meld:
            yield from ((meld, *rest) for rest in _choices(hand ^ meld, melds[at + 1 :]))


@lru_cache(maxsize=256)
def grouped(hand: CardSet, table: tuple[CardSet, ...], long_runs: bool) -> list[Group]:
    layable = fits_any(table, long_runs)

    def left_over(melds: tuple[CardSet, ...]) -> tuple[int, ...]:
        rest = hand - sum(melds)
        return (rest & ~layable).bit_count(), points(rest & ~layable), rest.bit_count(), len(melds)

    melds = min(_choices(hand, melds_in(hand, long_runs)), key=left_over)
    groups = [Group(by_rank(meld), "set" if is_set(meld) else "run", True) for meld in melds]
    rest, on_table = hand - sum(melds), sum(table)
    pairs = [card_set(pair) for pair in combinations(by_rank(rest & ~layable), 2)]
    for pair in sorted(pairs, key=lambda pair: -(completions(pair) & ~on_table).bit_count()):
        if pair & rest == pair and completions(pair) & ~on_table:
            groups.append(Group(members(pair), "pair" if is_set(pair) else "near"))
            rest ^= pair
    return [*groups, Group(by_rank(rest))] if rest else groups
