#!/usr/bin/env python3
"""Two fixed family-Rummy opponents, as outside bots. usage: yardstick.py greedy|holding"""

import json
import sys
from functools import lru_cache

NAMES = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
VALUE = [min(card % 13 + 1, 10) for card in range(52)]


def mask(cards):
    return sum(1 << card for card in cards)


def parse(names):
    return mask(NAMES.index(name) for name in names)


def members(cards):
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def points(cards):
    return sum(VALUE[card] for card in members(cards))


RUNS = [mask(range(s * 13 + r, s * 13 + r + n)) for s in range(4) for n in (3, 4) for r in range(14 - n)]
FOURS = [mask(range(rank, 52, 13)) for rank in range(13)]
MELDS = RUNS + FOURS + [four ^ 1 << card for four in FOURS for card in members(four)]
THREES = [meld for meld in MELDS if meld.bit_count() == 3]
THROUGH = [[meld for meld in THREES if meld >> card & 1] for card in range(52)]
FITS = {three: sum(m ^ three for m in MELDS if m & three == three) for three in THREES}


@lru_cache(maxsize=50_000)
def groupings(hand):
    """Every way to take disjoint melds out of a hand, as (cards left, melds)."""
    found = [(hand, ())]
    for meld in MELDS:
        if meld & hand == meld:
            found += [(rest ^ meld, (*used, meld)) for rest, used in found if meld & rest == meld]
    return found


def best_lay(hand, table):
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
    def answer(self, request):
        self.watch(request["events"], request["seat"])
        hand, table = parse(request["hand"]), [parse(meld) for meld in request["melds"]]
        rest, melds, layoffs = best_lay(hand, table)
        if request["phase"] == "draw":
            with_top = best_lay(hand | parse(request["discards"][-1:]), table)[0]
            return {"do": "draw", "from": "discard" if with_top.bit_count() <= rest.bit_count() else "stock"}
        if rest.bit_count() <= 1 or not self.holds_back(request):
            if melds:
                return {"do": "meld", "cards": [NAMES[card] for card in members(melds[0])]}
            if layoffs:
                return {"do": "layoff", "card": NAMES[layoffs[0][0]], "meld": layoffs[0][1]}
        allowed = parse(action["card"] for action in request["legal"] if action["do"] == "discard")
        worth = self.discard_worth(rest, sum(table), request)
        return {"do": "discard", "card": NAMES[max(members(rest & allowed or allowed), key=worth)]}

    def watch(self, events, seat):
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

    def holds_back(self, request):
        return False

    def discard_worth(self, rest, on_table, request):
        return lambda card: (all((m & rest).bit_count() < 2 for m in THROUGH[card]), VALUE[card])


class Holding(Greedy):
    def holds_back(self, request):
        others = [size for seat, size in enumerate(request["hand_sizes"]) if seat != request["seat"]]
        return not self.laid and min(others) > 4 and self.turns < 12 * (len(others) + 1)

    def discard_worth(self, rest, on_table, request):
        gone = on_table | (parse(request["discards"]) if request["stock_size"] > 8 else 0)
        wanted = self.picked_up & ~on_table

        def worth(card):
            keep, outs, chances = rest ^ 1 << card, 0, 0
            for meld in (m for kept in members(keep) for m in THROUGH[kept] if not m & (gone | 1 << card)):
                if (meld & keep).bit_count() == 2:
                    outs |= meld & ~keep
                else:
                    chances += 1
            danger = sum(1 for m in THROUGH[card] if m & wanted and not m & (gone | keep))
            return 3 * outs.bit_count() + 0.25 * chances - 0.08 * points(keep) - 0.5 * danger

        return worth


STYLES = {"greedy": Greedy, "holding": Holding}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in STYLES:
        sys.exit(__doc__)
    bot = STYLES[sys.argv[1]]()
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(bot.answer(request) | {"seat": request["seat"]}), flush=True)
