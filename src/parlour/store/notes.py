"""What is known of an unfinished match that its log cannot hold, since a log has a line only for an action."""

import json
from contextlib import suppress
from hashlib import sha256

from parlour.core.cards import Card, code, parse_card
from parlour.core.match import Match
from parlour.store.files import write_whole
from parlour.store.saves import Saves


class Notes:
    def __init__(self, saves: Saves, match: Match) -> None:
        self._path = (
            saves.folder
            / ".notes"
            / f"{sha256(match.header.identity.encode()).hexdigest()[:24]}.json"
        )
        self.has_looked = False
        """Whether the player has seen cards that were hidden from them. Every later line of the log says so."""
        self.orders: dict[int, list[Card]] = {}
        """The hands that were arranged by hand, by seat."""
        self.left_by: set[str] = set()
        """The guests who have given up a seat for good."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self._path.read_bytes())
            self.has_looked, self.left_by = bool(stored["looked"]), set(map(str, stored["left_by"]))
            self.orders = {
                int(seat): list(map(parse_card, cards)) for seat, cards in stored["orders"].items()
            }

    def save(self) -> None:
        """If the disk refuses, the notes hold for as long as the match stays open."""
        orders = {seat: list(map(code, cards)) for seat, cards in dict(self.orders).items()}
        stored = {"looked": self.has_looked, "left_by": sorted(self.left_by), "orders": orders}
        with suppress(OSError):
            write_whole(self._path, json.dumps(stored).encode(), replace=True, mode=0o600)

    def delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
