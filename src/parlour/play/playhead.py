"""A place in a replay, and whose cards may be seen from it."""

from bisect import bisect_left, bisect_right
from enum import Enum

from parlour.core.engine import AnyView
from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.play.account import Account
from parlour.play.background import SMALL_FILES
from parlour.play.table import Table
from parlour.store.notes import Notes


class Hands(Enum):
    ALL = "all hands"
    NONE = "no hands"


Viewpoint = int | Hands
LOOK_WARNING = "This round is still in play. If you see the hidden cards, the match counts as helped in your records."
BRANCH_WARNING = "The new match shares its cards, so the unfinished one then counts as helped."


class Playhead:
    def __init__(self, match: Match, notes: Notes, *, shared_seat: int | None = None) -> None:
        """`shared_seat` is the viewer's, if the others at the table have screens of their own."""
        # A copy of an unfinished match, since the bots may play on underneath.
        self.match = match if match.is_over else match.cut_short(match.step)
        self.step, self._notes = 0, notes
        people = match.people
        self.own_seat = people[0] if len(people) == 1 else shared_seat
        self.is_open = match.is_over or not people
        """Whether there is nothing left to hide."""
        self.may_look = self.is_open or len(people) == 1
        """Only bots can be looked in on."""
        self._is_against_guests = shared_seat is not None and not self.may_look
        self.may_branch = not self._is_against_guests
        self._wanted: Viewpoint = Hands.ALL if self.is_open else self._own_viewpoint

    @property
    def _own_viewpoint(self) -> Viewpoint:
        return Hands.NONE if self.own_seat is None else self.own_seat

    @property
    def has_looked(self) -> bool:
        return self.is_open or (self.may_look and self._notes.has_looked)

    def is_revealed(self, step: int) -> bool:
        """Whether every hand may be seen at that step."""
        is_past = self.match.states[step].round <= len(self.match.results)
        return self.has_looked or (is_past and not self._is_against_guests)

    @property
    def viewpoint(self) -> Viewpoint:
        return (
            self._wanted
            if self._wanted is Hands.NONE or self.is_revealed(self.step)
            else self._own_viewpoint
        )

    @property
    def view(self) -> AnyView:
        return self.match.view(self.seat, self.step, all_hands=self.viewpoint is Hands.ALL)

    @property
    def seat(self) -> int | None:
        """Whose side of the table is shown."""
        viewpoint = self.viewpoint
        if isinstance(viewpoint, int):
            return viewpoint
        return [*self.match.people, 0][0] if viewpoint is Hands.ALL else None

    def needs_a_look(self, viewpoint: Viewpoint) -> bool:
        """Whether the viewer must be asked first. Raises a Refusal if they may not see it at all."""
        if viewpoint in (Hands.NONE, self.own_seat) or self.is_revealed(self.step):
            return False
        if not self.may_look:
            until = "match" if self._is_against_guests else "round"
            raise Refusal(
                f"Other people are playing, so their cards stay hidden until the {until} is over."
            )
        return True

    def look(self) -> None:
        """From now on the match counts as helped."""
        if self.may_look and not self.has_looked:
            self._notes.has_looked = True
            SMALL_FILES.submit(self._notes.save)

    def look_from(self, viewpoint: Viewpoint) -> None:
        self._wanted = viewpoint

    @property
    def next_viewpoint(self) -> Viewpoint:
        first = [] if self.is_open else [self._own_viewpoint]
        ring: list[Viewpoint] = list(
            dict.fromkeys([*first, Hands.ALL, *range(len(self.match.header.seats))])
        )
        return (
            ring[(ring.index(self.viewpoint) + 1) % len(ring)]
            if self.viewpoint in ring
            else Hands.ALL
        )

    @property
    def rounds_to_review(self) -> range:
        """Not one that is still in play, where a review would be a hint that nobody counted."""
        return range(1, len(self.match.deals if self.has_looked else self.match.results) + 1)

    def seats_to_play_from(self, *, same_deals: bool = False) -> list[int | None]:
        """For a new match over the same shuffle; None keeps everyone in their seat. Raises a Refusal."""
        people = self.match.people
        if self._is_against_guests or (same_deals and not self.may_look):
            raise Refusal(
                "That would show other people's cards, so it must wait until the match is over."
            )
        seats = sorted(range(len(self.match.header.seats)), key=lambda seat: seat not in people)
        return [*[None] * (len(people) > 1), *seats * self.may_look]

    def go_to(self, step: int) -> None:
        self.step = max(min(step, self.match.step), 0)

    def turn_end(self, direction: int) -> int:
        """The nearest step at which the turn has just passed on."""
        states, step = self.match.states, self.step + direction
        while 0 < step < self.match.step and states[step].to_act == states[step - 1].to_act:
            step += direction
        return step

    def round_start(self, direction: int) -> int:
        deals = self.match.deals
        if direction < 0:
            return [0, *deals][bisect_left(deals, self.step)]
        return [*deals, self.match.step][bisect_right(deals, self.step)]


def playhead_for(account: Account, match: Match, table: Table | None = None) -> Playhead:
    """With the match's table, if it is at one."""
    seats = enumerate(match.header.seats)
    shared_seat = next(
        (at for at, seat in seats if seat.guest and seat.guest == account.guest), None
    )
    return Playhead(
        match, table.ledger.notes if table else Notes(account.saves, match), shared_seat=shared_seat
    )
