"""A table that is filling. It has no log until its cards are dealt."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from parlour.core.engine import Deal, Json
from parlour.core.errors import ParlourError, Refusal
from parlour.core.header import Seat
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import listed
from parlour.play.fair_play import new_seed, seed_hash
from parlour.play.seating import seats_for
from parlour.play.visitor import Said, Visitor

Chair = Visitor | str | None
"""A guest, a bot's level, or nobody yet."""
_FILLINGS = (None, *LEVELS)


class TablePlan(NamedTuple):
    game: Game
    rules: Json
    bots: Sequence[str | None]
    """A level for each seat that a bot plays, and None for each that is for a person."""


class Gathering:
    def __init__(
        self,
        plan: TablePlan,
        invited: Mapping[str, str],
        talk: deque[Said],
        changed: Callable[[], None],
    ) -> None:
        self.game, self._chosen = plan.game, plan.rules
        self.rules = plan.game.rules_for(plan.rules, len(plan.bots))
        self.chairs: list[Chair] = list(plan.bots)
        self.invited = dict(invited)
        """The names of those who have not answered yet, by login. Seats are kept for them."""
        self.guests: list[Visitor] = []
        """In the order that they came. The first chooses the bots and starts the match."""
        self.is_starting = False
        self.talk, self._changed = talk, changed
        self._seed = new_seed()
        self.seed_hash = seed_hash(self._seed)

    @property
    def free_seats(self) -> int:
        return 0 if self.is_starting else max(self.chairs.count(None) - len(self.invited), 0)

    @property
    def kept_for(self) -> dict[int, str]:
        """The names of the invited, by the seats that wait for them."""
        empty = (at for at, chair in enumerate(self.chairs) if chair is None)
        return dict(zip(empty, self.invited.values(), strict=False))

    @property
    def missing(self) -> str | None:
        """Who would be left out by dealing now, as a sentence."""
        if self.invited:
            return f"{listed(self.invited.values())} {'has' if len(self.invited) == 1 else 'have'} not answered yet."
        if free := self.chairs.count(None):
            return f"{'A seat is' if free == 1 else f'{free} seats are'} still free."
        return None

    def enter(self, visitor: Visitor) -> None:
        earlier = next((guest for guest in self.guests if guest.login == visitor.login), None)
        if earlier:
            self.guests[self.guests.index(earlier)] = self.chairs[self.chairs.index(earlier)] = (
                visitor
            )
            return
        if self.is_starting or not (
            self.free_seats or visitor.login in self.invited or not self.guests
        ):
            raise Refusal("That table has no free seat now.")
        kept = dict(zip(self.invited, self.kept_for, strict=False))
        self.chairs[kept[visitor.login] if visitor.login in kept else self._free_chair()] = visitor
        self.guests.append(visitor)
        self.invited.pop(visitor.login, None)

    def _free_chair(self) -> int:
        """Someone who was invited gets one more chair if the game has room, or else a bot's."""
        if None not in self.chairs:
            with suppress(ParlourError):
                self.rules = self.game.rules_for(self._chosen, len(self.chairs) + 1)
                self.chairs.append(None)
        free = [at for at, chair in enumerate(self.chairs) if not isinstance(chair, Visitor)]
        if not free:
            raise Refusal("That table has no free seat now.")
        return min(free, key=lambda at: self.chairs[at] is not None)

    def touch(self, visitor: Visitor) -> None:
        pass

    def leave(self, visitor: Visitor) -> None:
        if visitor in self.guests:
            self.guests.remove(visitor)
            self.chairs[self.chairs.index(visitor)] = None

    def check_in_charge(self, visitor: Visitor) -> None:
        if self.is_starting:
            raise Refusal("The cards are being dealt.")
        if visitor not in self.guests[:1]:
            raise Refusal(f"{self.guests[0].name} chooses the bots and starts the match.")

    def change_bot(self, visitor: Visitor, seat: int, steps: int) -> None:
        self.check_in_charge(visitor)
        chair = self.chairs[seat]
        if isinstance(chair, Visitor):
            raise Refusal(
                "That is your seat." if chair is visitor else f"That is {chair.name}'s seat."
            )
        at = _FILLINGS.index(chair) if chair in _FILLINGS else 0
        self.chairs[seat] = _FILLINGS[(at + steps) % len(_FILLINGS)]
        self._changed()

    def dealt(self) -> Match:
        """The match that these guests would play, with a bot in each free seat."""
        # Only the bots' names are taken from this: each gets one that no guest has.
        named = seats_for(
            [
                one.name.replace(":", ".")
                if isinstance(one, Visitor)
                else f"bot:{one or DEFAULT_LEVEL}"
                for one in self.chairs
            ]
        )
        seats = [
            Seat(name=chair.name, guest=chair.login) if isinstance(chair, Visitor) else seat
            for seat, chair in zip(named, self.chairs, strict=True)
        ]
        match = new_match(self.game, seats, self.rules.model_dump(), self._seed)
        match.play(Deal())
        return match
