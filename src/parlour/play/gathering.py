"""A table that is filling. It has no log until its cards are dealt."""

import asyncio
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
from parlour.play.seating import bot_seat
from parlour.play.visitor import Visitor
from parlour.store.notes import TableKind
from parlour.store.talk import Said

Chair = Visitor | str | None
"""A guest, a bot's level, or nobody yet."""
_NO_FREE_SEAT = "That table has no free seat now."

KIND_TITLES = {TableKind.TONIGHT: "For tonight", TableKind.BY_TURNS: "By turns"}
KIND_MEANINGS = {
    TableKind.TONIGHT: "Everyone plays now, and a bot can stand in for someone who is away.",
    TableKind.BY_TURNS: "Each plays when they can, and no bot plays your cards unless you agree.",
}


class TablePlan(NamedTuple):
    game: Game
    rules: Json
    bots: Sequence[str | None]
    """A level for each seat that a bot plays, and None for each that is for a person."""
    kind: TableKind = TableKind.TONIGHT
    invited: Sequence[str] = ()
    """The logins of those to keep seats for."""


class Gathering:
    def __init__(
        self,
        plan: TablePlan,
        invited: Mapping[str, str],
        talk: deque[Said],
        changed: Callable[[], None],
    ) -> None:
        self.game = plan.game
        self.kind = plan.kind
        self._chosen_rules = plan.rules
        self.rules = plan.game.rules_for(plan.rules, len(plan.bots))
        self.chairs: list[Chair] = list(plan.bots)
        self.invited = dict(invited)
        """The names of those who have not answered yet, by login. Seats are kept for them."""
        self.guests: list[Visitor] = []
        """In the order that they came. The first chooses the bots and starts the match."""
        self.is_starting = False
        """True from the moment of the deal, unless the new match then cannot be saved."""
        self._is_settled = asyncio.Event()
        self._is_settled.set()
        self.talk = talk
        self._changed = changed
        self._seed = new_seed()
        self.seed_hash = seed_hash(self._seed)

    @property
    def free_seats(self) -> int:
        if self.is_starting:
            return 0
        return max(self.chairs.count(None) - len(self.invited), 0)

    @property
    def _kept_seats(self) -> dict[str, int]:
        """The seat that waits for each of the invited, by login, as far as the seats go."""
        empty = [at for at, chair in enumerate(self.chairs) if chair is None]
        return dict(zip(self.invited, empty, strict=False))

    @property
    def kept_for(self) -> dict[int, str]:
        """The names of the invited, by the seats that wait for them."""
        return {seat: self.invited[login] for login, seat in self._kept_seats.items()}

    @property
    def missing(self) -> str | None:
        """Who would be left out by dealing now, as a sentence. By turns, the invited are not."""
        if self.invited and self.kind is TableKind.TONIGHT:
            verb = "has" if len(self.invited) == 1 else "have"
            return f"{listed(self.invited.values())} {verb} not answered yet."
        free = self.chairs.count(None) - len(self.kept_for)
        if free == 1:
            return "A seat is still free."
        return f"{free} seats are still free." if free else None

    def enter(self, visitor: Visitor) -> None:
        for at, earlier in enumerate(self.guests):
            if earlier.login == visitor.login:
                self.guests[at] = visitor
                self.chairs[self.chairs.index(earlier)] = visitor
                return
        is_welcome = self.free_seats or visitor.login in self.invited or not self.guests
        if self.is_starting or not is_welcome:
            raise Refusal(_NO_FREE_SEAT)
        seat = self._kept_seats.get(visitor.login)
        self.chairs[self._free_chair() if seat is None else seat] = visitor
        self.guests.append(visitor)
        self.invited.pop(visitor.login, None)

    def _free_chair(self) -> int:
        """An empty chair: one that is there, one more if the game has room, or else a bot's."""
        if None not in self.chairs:
            self._make_room()
        return self.chairs.index(None)

    def _make_room(self) -> None:
        with suppress(ParlourError):
            self.rules = self.game.rules_for(self._chosen_rules, len(self.chairs) + 1)
            self.chairs.append(None)
            return
        for at, chair in enumerate(self.chairs):
            if isinstance(chair, str):
                self.chairs[at] = None
                return
        raise Refusal(_NO_FREE_SEAT)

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

    def invite(self, visitor: Visitor, login: str, name: str) -> None:
        """Keeps a seat for someone. `Venue.invite` first checks that they are a guest."""
        self.check_in_charge(visitor)
        if login in self.invited or any(guest.login == login for guest in self.guests):
            return
        if not self.free_seats:
            self._make_room()
        self.invited[login] = name
        self._changed()

    def uninvite(self, visitor: Visitor, login: str) -> None:
        self.check_in_charge(visitor)
        self.invited.pop(login, None)
        self._changed()

    def set_kind(self, visitor: Visitor, kind: TableKind) -> None:
        self.check_in_charge(visitor)
        self.kind = kind
        self._changed()

    def set_bot(self, visitor: Visitor, seat: int, level: str | None) -> None:
        """Puts a bot in a chair, or with no level leaves the chair for a person.

        A bot in a chair that was kept for someone withdraws their invitation.
        """
        self.check_in_charge(visitor)
        chair = self.chairs[seat]
        if chair is visitor:
            raise Refusal("That is your seat.")
        if isinstance(chair, Visitor):
            raise Refusal(f"That is {chair.name}'s seat.")
        for login, kept in self._kept_seats.items():
            if kept == seat and level is not None:
                del self.invited[login]
        self.chairs[seat] = level
        self._changed()

    def change_bot(self, visitor: Visitor, seat: int, steps: int) -> None:
        """Steps a chair through being empty and holding a bot of each level."""
        fillings = (None, *LEVELS)
        chair = self.chairs[seat]
        at = fillings.index(chair) if chair in fillings else 0
        self.set_bot(visitor, seat, fillings[(at + steps) % len(fillings)])

    def begin_dealing(self) -> None:
        self.is_starting = True
        self._is_settled.clear()

    def end_dealing(self, *, has_begun: bool) -> None:
        self.is_starting = has_begun
        self._is_settled.set()

    async def until_dealt(self) -> None:
        """Waits while a deal is being saved, and otherwise returns at once."""
        await self._is_settled.wait()

    def dealt(self) -> Match:
        """The match that would be played, with a bot in each free seat.

        By turns, the invited are dealt in. At a table for tonight, bots take their seats.
        """
        seats = {
            at: Seat(name=chair.name, guest=chair.login)
            for at, chair in enumerate(self.chairs)
            if isinstance(chair, Visitor)
        }
        if self.kind is TableKind.BY_TURNS:
            for login, at in self._kept_seats.items():
                seats[at] = Seat(name=self.invited[login], guest=login)
        for at, chair in enumerate(self.chairs):
            if at not in seats:
                level = chair if isinstance(chair, str) else DEFAULT_LEVEL
                seats[at] = bot_seat([seat.name for seat in seats.values()], level)
        in_order = [seats[at] for at in sorted(seats)]
        match = new_match(self.game, in_order, self.rules.model_dump(), self._seed)
        match.play(Deal())
        return match
