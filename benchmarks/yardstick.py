#!/usr/bin/env python3
"""Fixed Rummy opponents, as outside bots. usage: yardstick.py greedy|holding|eager"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

Json = dict[str, Any]
RANKS = "A23456789TJQK"
NAMES = [rank + suit for suit in "cdhs" for rank in RANKS]
VALUE = [min(card % 13 + 1, 10) for card in range(52)]


def mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def parse(names: Iterable[str]) -> int:
    return mask(NAMES.index(name) for name in names)


def members(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def points(cards: int) -> int:
    return sum(VALUE[card] for card in members(cards))


RUNS = [
    mask(range(s * 13 + r, s * 13 + r + n)) for s in range(4) for n in (3, 4) for r in range(14 - n)
]
FOURS = [mask(range(rank, 52, 13)) for rank in range(13)]
MELDS = RUNS + FOURS + [four ^ 1 << card for four in FOURS for card in members(four)]
THREES = [meld for meld in MELDS if meld.bit_count() == 3]
THROUGH = [[meld for meld in THREES if meld >> card & 1] for card in range(52)]
FITS = {three: sum(m ^ three for m in MELDS if m & three == three) for three in THREES}


@lru_cache(maxsize=50_000)
def groupings(hand: int) -> list[tuple[int, tuple[int, ...]]]:
    """Every way to take disjoint melds out of a hand, as (cards left, melds)."""
    found: list[tuple[int, tuple[int, ...]]] = [(hand, ())]
    for meld in MELDS:
        if meld & hand == meld:
            found += [(rest ^ meld, (*used, meld)) for rest, used in found if meld & rest == meld]
    return found


def best_lay(hand: int, table: list[int]) -> tuple[int, tuple[int, ...], list[tuple[int, int]]]:
    """The lay that leaves the fewest cards, then points, as (cards left, melds, lay-offs)."""
    lays = []
    for rest, melds in groupings(hand):
        layoffs = []
        for place, meld in enumerate(table):
            if fitting := FITS.get(meld, 0) & rest:
                layoffs.append((fitting.bit_length() - 1, place))
                rest ^= 1 << layoffs[-1][0]
        lays.append((rest, melds, layoffs))
    return min(lays, key=lambda lay: (lay[0].bit_count(), points(lay[0])))


class Greedy:
    def answer(self, request: Json) -> Json:
        self.watch(request["events"], request["seat"])
        hand, table = parse(request["hand"]), [parse(meld) for meld in request["melds"]]
        rest, melds, layoffs = best_lay(hand, table)
        if request["phase"] == "draw":
            with_top = best_lay(hand | parse(request["discards"][-1:]), table)[0]
            return {
                "do": "draw",
                "from": "discard" if with_top.bit_count() <= rest.bit_count() else "stock",
            }
        if rest.bit_count() <= 1 or not self.holds_back(request):
            if melds:
                return {"do": "meld", "cards": [NAMES[card] for card in members(melds[0])]}
            if layoffs:
                return {"do": "layoff", "card": NAMES[layoffs[0][0]], "meld": layoffs[0][1]}
        allowed = parse(action["card"] for action in request["legal"] if action["do"] == "discard")
        worth = self.discard_worth(rest, sum(table), request)
        return {"do": "discard", "card": NAMES[max(members(rest & allowed or allowed), key=worth)]}

    def watch(self, events: list[Json], seat: int) -> None:
        for event in events:
            if event["do"] == "deal":
                self.laid, self.turns, self.picked_up = False, 0, 0
            elif event["do"] == "discard":
                self.turns += 1
                self.picked_up &= ~parse([event["card"]])
            elif event["seat"] == seat:
                self.laid |= event["do"] in ("meld", "layoff")
            elif event.get("from") == "discard":
                self.picked_up |= parse([event["card"]])

    def holds_back(self, request: Json) -> bool:
        return False

    def discard_worth(self, rest: int, on_table: int, request: Json) -> Callable[[int], Any]:
        return lambda card: (all((m & rest).bit_count() < 2 for m in THROUGH[card]), VALUE[card])


class Holding(Greedy):
    def holds_back(self, request: Json) -> bool:
        others = [
            size for seat, size in enumerate(request["hand_sizes"]) if seat != request["seat"]
        ]
        return not self.laid and min(others) > 4 and self.turns < 12 * (len(others) + 1)

    def discard_worth(self, rest: int, on_table: int, request: Json) -> Callable[[int], Any]:
        gone = on_table | (parse(request["discards"]) if request["stock_size"] > 8 else 0)
        wanted = self.picked_up & ~on_table

        def worth(card: int) -> float:
            keep, outs, chances = rest ^ 1 << card, 0, 0
            for meld in (
                m for kept in members(keep) for m in THROUGH[kept] if not m & (gone | 1 << card)
            ):
                if (meld & keep).bit_count() == 2:
                    outs |= meld & ~keep
                else:
                    chances += 1
            danger = sum(1 for m in THROUGH[card] if m & wanted and not m & (gone | keep))
            return 3 * outs.bit_count() + 0.25 * chances - 0.08 * points(keep) - 0.5 * danger

        return worth


def cards_of(action: Json) -> list[str]:
    return action.get("cards") or [action["card"]]


class Eager:
    """Plays any house rules: digs as deep as it may, lays all it can, and throws its highest."""

    def answer(self, request: Json) -> Json:
        self.rules, hand = request["rules"], request["hand"]
        legal: list[Json] = request["legal"]
        if request["phase"] == "draw":
            if digs := [a for a in legal if "count" in a]:
                return max(digs, key=lambda a: a["count"])
            pile = "discard" if self.wants(request["discards"][-1], request) else "stock"
            return next(a for a in legal if a["from"] == pile)
        if lays := [a for a in legal if a["do"] != "discard"]:
            return max(lays, key=lambda a: (sum(map(self.value, cards_of(a))), sorted(cards_of(a))))
        return min(
            legal, key=lambda a: (self.company(a["card"], hand), -self.value(a["card"]), a["card"])
        )

    def value(self, card: str) -> int:
        high = card[0] == "X" or (card[0] == "A" and self.rules.get("aces", "low") != "low")
        return 15 if high else min(RANKS.index(card[0]) + 1, 10)

    def trios(self, card: str) -> list[set[str]]:
        """The pairs of cards that make a meld with this one."""
        at, aces = RANKS.index(card[0]), self.rules.get("aces", "low")
        lows = {"low": range(11), "high": range(12), "round": range(13)}[aces]
        runs = [[(low + i) % 13 for i in range(3)] for low in lows]
        alike = [card[0] + s for s in "cdhs" if s != card[1]]
        return [{RANKS[i] + card[1] for i in run} - {card} for run in runs if at in run] + [
            set(alike) - {c} for c in alike
        ]

    def company(self, card: str, hand: list[str]) -> int:
        return 99 if card[0] == "X" else sum(len(pair & set(hand)) for pair in self.trios(card))

    def wants(self, card: str, request: Json) -> bool:
        if card[0] == "X":
            return len(request["hand"]) > 1
        hand = set(request["hand"])
        if any(pair <= hand for pair in self.trios(card)):
            return len(hand) > 2 or not self.rules.get("last_discard")
        if self.rules.get("meld_first") and not request["laid"][request["seat"]]:
            return False
        faces = [
            {request.get("stands_for", {}).get(c, c) for c in meld} for meld in request["melds"]
        ]
        return any(
            pair <= meld
            and card not in meld
            and (len(meld) == 3 or (self.rules["long_runs"] and all(c[1] == card[1] for c in pair)))
            for meld in faces
            for pair in self.trios(card)
        )


STYLES: dict[str, type[Greedy | Eager]] = {"greedy": Greedy, "holding": Holding, "eager": Eager}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in STYLES:
        sys.exit(__doc__)
    bot = STYLES[sys.argv[1]]()
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(bot.answer(request) | {"seat": request["seat"]}), flush=True)
