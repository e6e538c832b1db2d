"""A place in a replay, and whose cards may be seen from it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from parlour.core.engine import AnyView
from parlour.core.errors import Refusal
from parlour.core.match import BY_HINT, Match
from parlour.core.voice import Voice
from parlour.play.account import Account
from parlour.play.narration import voice_at
from parlour.play.table import Table
from parlour.store.log.errors import NotSaved
from parlour.store.notes import Notes

if TYPE_CHECKING:
    from parlour.core.findings import RoundReview


class Hands(Enum):
    ALL = "all hands"
    NONE = "no hands"


Viewpoint = int | Hands
"""A seat, or everyone's hands, or nobody's."""

LOOK_WARNING = (
    "This round is still in play. "
    "If you see the hidden cards, the match counts as helped in your records."
)
BRANCH_WARNING = "The new match shares its cards, so the unfinished one then counts as helped."


def replay_sentence(match: Match, step: int, voice: Voice, seen_by: Viewpoint) -> str:
    """What happened at a step. A move that a hint or a stand-in chose is marked as such."""
    event = match.events[step - 1]
    if seen_by is not Hands.ALL:
        event = match.engine.hide(event, None if seen_by is Hands.NONE else seen_by)
    told = match.engine.narrate(event, voice_at(match, step, voice))
    return f"{told} (A hint chose that.)" if match.remark(step).by == BY_HINT else told


class Playhead:
    def __init__(
        self,
        match: Match,
        notes: Notes,
        *,
        shared_seat: int | None = None,
        save_notes: Callable[[], object] | None = None,
    ) -> None:
        """`shared_seat` is the viewer's, if they played as a guest.

        A match that is at a table has its notes saved by that table, through `save_notes`.
        """
        # A copy of an unfinished match, since the bots may play on underneath.
        self.match = match if match.is_over else match.cut_short(match.step)
        self.step = 0
        self.reviews: dict[int, RoundReview] = {}
        """The rounds that the coach has reviewed so far, by number."""
        self._notes = notes
        self._save_notes = save_notes or notes.save

        people = match.people
        self.own_seat = people[0] if len(people) == 1 else shared_seat
        self.is_open = match.is_over or not people
        """Whether there is nothing left to hide."""
        self.may_look = self.is_open or len(people) == 1
        """Whether the viewer may ask to see hidden cards. Only a bot's can be looked at."""
        self._is_against_guests = shared_seat is not None and not self.may_look
        self.may_branch = not self._is_against_guests
        self._wanted: Viewpoint = Hands.ALL if self.is_open else self._own_viewpoint

    # What may be seen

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
        """The one that the viewer asked for, or their own where that is not allowed."""
        if self._wanted is Hands.NONE or self.is_revealed(self.step):
            return self._wanted
        return self._own_viewpoint

    @property
    def view(self) -> AnyView:
        return self.match.view(self.seat, self.step, all_hands=self.viewpoint is Hands.ALL)

    @property
    def seat(self) -> int | None:
        """Whose side of the table is shown."""
        viewpoint = self.viewpoint
        if viewpoint is Hands.NONE:
            return None
        if viewpoint is Hands.ALL:
            return next(iter(self.match.people), 0)
        return viewpoint

    def sentence(self, voice: Voice, step: int) -> str:
        """What happened at a step of the current round, as seen from the viewpoint."""
        return replay_sentence(self.match, step, voice, self.viewpoint)

    def needs_a_look(self, viewpoint: Viewpoint) -> bool:
        """Whether the viewer must be warned first. Raises a Refusal if it is not allowed at all."""
        if viewpoint in (Hands.NONE, self.own_seat) or self.is_revealed(self.step):
            return False
        if not self.may_look:
            until = "match" if self._is_against_guests else "round"
            raise Refusal(
                f"Other people are playing, so their cards stay hidden until the {until} is over."
            )
        return True

    def look(self) -> None:
        """Marks the match as helped, for good. If that cannot be saved, it raises NotSaved."""
        if self.has_looked or not self.may_look:
            return
        self._notes.has_looked = True
        try:
            self._save_notes()
        except NotSaved:
            self._notes.has_looked = False
            raise

    def look_from(self, viewpoint: Viewpoint) -> None:
        self._wanted = viewpoint

    @property
    def next_viewpoint(self) -> Viewpoint:
        """The viewpoints go round: the viewer's own, all hands, and then each seat."""
        others: list[Viewpoint] = [Hands.ALL, *range(len(self.match.header.seats))]
        ring = others if self.is_open else list(dict.fromkeys([self._own_viewpoint, *others]))
        if self.viewpoint not in ring:
            return Hands.ALL
        return ring[(ring.index(self.viewpoint) + 1) % len(ring)]

    @property
    def rounds_to_review(self) -> range:
        """Leaves out a round still in play, where a review would be a hint that nobody counted."""
        rounds = len(self.match.deals) if self.has_looked else len(self.match.results)
        return range(1, rounds + 1)

    def seats_to_play_from(self, *, same_deals: bool = False) -> list[int | None]:
        """The seats that the viewer may take in a new match over the same shuffle.

        None stands for everyone staying where they are. Raises a Refusal if there is no way.
        """
        if self._is_against_guests or (same_deals and not self.may_look):
            raise Refusal(
                "That would show other people's cards, so it must wait until the match is over."
            )
        people = self.match.people
        choices: list[int | None] = []
        if len(people) > 1:
            choices.append(None)
        if self.may_look:
            bots = [seat for seat in range(len(self.match.header.seats)) if seat not in people]
            choices += [*people, *bots]
        return choices

    # Moving about

    def go_to(self, step: int) -> None:
        self.step = max(min(step, self.match.step), 0)

    def turn_end(self, direction: int) -> int:
        """The nearest step, forwards (1) or back (-1), at which the turn has just passed on."""
        states = self.match.states
        step = self.step + direction
        while 0 < step < self.match.step and states[step].to_act == states[step - 1].to_act:
            step += direction
        return step

    def round_start(self, direction: int) -> int:
        """The nearest deal, forwards (1) or back (-1), or else that end of the match."""
        deals = self.match.deals
        if direction < 0:
            return [0, *deals][bisect_left(deals, self.step)]
        return [*deals, self.match.step][bisect_right(deals, self.step)]

    @property
    def why_no_further(self) -> str:
        """What to tell a viewer who tries to go on from the last step."""
        if self.match.is_over:
            return "This is the end of the match."
        return "This is the last move so far. The match is not over yet."


def playhead_for(account: Account, match: Match, table: Table | None = None) -> Playhead:
    """The account's playhead on a match. Give the match's table too, if it is at one."""
    shared_seat = None
    for at, seat in enumerate(match.header.seats):
        if seat.guest and seat.guest == account.guest:
            shared_seat = at
            break
    if table is None:
        return Playhead(match, Notes(account.saves, match), shared_seat=shared_seat)
    return Playhead(match, table.ledger.notes, shared_seat=shared_seat, save_notes=table.save_notes)
