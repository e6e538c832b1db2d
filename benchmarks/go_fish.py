"""The angler, a fixed opponent that Go Fish's bots are measured against.

Its play must not change, or old figures could not be compared with new ones.

parlour simulate go-fish --bots "expert,exec:python -S benchmarks/go_fish.py"
"""

import json
import sys
from typing import Any

Line = dict[str, Any]


class Angler:
    """Asks for a rank that it has heard asked for, or else, every other time, for its longest."""

    def __init__(self) -> None:
        self.heard: set[tuple[int, str]] = set()
        self.asks = 0

    def answer(self, request: Line) -> Line:
        for event in request["events"]:
            if event["do"] == "deal":
                self.heard = set()
            elif event["do"] == "ask":
                self.heard.discard((event["of"], event["rank"]))
                self.heard.add((event["seat"], event["rank"]))
        legal: list[Line] = sorted(
            request["legal"], key=lambda ask: (ask.get("rank"), ask.get("of"))
        )
        if request["phase"] == "fish":
            return legal[0]
        self.asks += 1
        turn = self.asks % len(legal)

        def appeal(ask: Line) -> tuple[bool, int]:
            is_heard = (ask["of"], ask["rank"]) in self.heard
            held = [card[0] for card in request["hand"]].count(ask["rank"])
            return is_heard, held if self.asks % 2 else 0

        return max(legal[turn:] + legal[:turn], key=appeal)


if __name__ == "__main__":
    angler = Angler()
    for line in sys.stdin:
        print(json.dumps(angler.answer(json.loads(line))), flush=True)
