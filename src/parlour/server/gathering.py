"""A table that is filling. It has no log until its cards are dealt."""

from collections.abc import Callable, Sequence

from parlour.core.engine import Deal, Json
from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.play.seating import seats_for
from parlour.server.fair_play import new_seed, seed_hash
from parlour.server.visit import Visit

Chair = Visit | str | None
"""A guest, a bot's level, or nobody yet."""

_FILLINGS = (None, *LEVELS)


class Gathering:
    def __init__(self, game: Game, rules: Json, bots: Sequence[str | None], changed: Callable[[], None]) -> None:
        """`bots` has a level, or None, for each seat."""
        self.game, self.rules = game, game.rules_for(rules, len(bots))
        self.chairs: list[Chair] = list(bots)
        self.guests: list[Visit] = []
        """In the order that they came. The first chooses the bots and starts the match."""
        self.is_starting = False
        self._seed, self._changed = new_seed(), changed
        self.seed_hash = seed_hash(self._seed)

    @property
    def free_seats(self) -> int:
        return 0 if self.is_starting else self.chairs.count(None)

    def enter(self, visit: Visit) -> None:
        earlier = next((guest for guest in self.guests if guest.login == visit.login), None)
        if earlier:
            self.guests[self.guests.index(earlier)] = visit
        elif self.free_seats:
            self.guests.append(visit)
        else:
            raise Refusal("That table has no free seat now.")
        self.chairs[self.chairs.index(earlier)] = visit

    def leave(self, visit: Visit) -> None:
        if visit in self.guests:
            self.guests.remove(visit)
            self.chairs[self.chairs.index(visit)] = None

    def check_in_charge(self, visit: Visit) -> None:
        if self.is_starting:
            raise Refusal("The cards are being dealt.")
        if visit not in self.guests[:1]:
            raise Refusal(f"{self.guests[0].name} chooses the bots and starts the match.")

    def change_bot(self, visit: Visit, seat: int, steps: int) -> None:
        self.check_in_charge(visit)
        chair = self.chairs[seat]
        if isinstance(chair, Visit):
            raise Refusal("That is your seat." if chair is visit else f"That is {chair.name}'s seat.")
        at = _FILLINGS.index(chair) if chair in _FILLINGS else 0
        self.chairs[seat] = _FILLINGS[(at + steps) % len(_FILLINGS)]
        self._changed()

    def dealt(self) -> Match:
        """The match that these guests would play, with a bot in each free seat."""
        players = [chair.name if isinstance(chair, Visit) else f"bot:{chair or DEFAULT_LEVEL}" for chair in self.chairs]
        seats = [
            Seat(name=seat.name, guest=chair.login) if isinstance(chair, Visit) else seat
            for seat, chair in zip(seats_for(players), self.chairs, strict=True)
        ]
        match = new_match(self.game, seats, self.rules.model_dump(), self._seed)
        match.play(Deal())
        return match
