"""New matches over an old one's shuffle: playing on from a step, and the same deals again."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.play.playhead import BRANCH_WARNING, Playhead
from parlour.play.seating import branch, reseated, same_deals
from parlour.tui.kit.app_protocol import Offer, Parlour
from parlour.tui.match.description import Controls, Description
from parlour.tui.match.screen import Mode

_ROOM_FOR_LONG_LABELS = 60


def offer_same_deals(parlour: Parlour, head: Playhead) -> None:
    """Asks for a seat, and starts the match again from its first deal."""
    seats = head.seats_to_play_from(same_deals=True)
    message = ""
    if head.has_looked:  # The seed gives away every card.
        seed = head.match.header.seed
        message = f"A friend can play them too, with as many players and the seed {seed}"
    _ask_for_a_seat(parlour, head, "Same deals", message, seats, partial(same_deals, head.match))


def offer_branch(parlour: Parlour, head: Playhead, step: int, where: str) -> None:
    """Asks for a seat, and starts a match from that step. `where` says which in a few words."""
    seats = head.seats_to_play_from()
    message = f"This starts a new match {where}. The original stays as it is."
    make = partial(branch, head.match, step)
    _ask_for_a_seat(parlour, head, "Play from here", message, seats, make)


def _ask_for_a_seat(
    parlour: Parlour,
    head: Playhead,
    heading: str,
    message: str,
    seats: list[int | None],
    make: Callable[[Sequence[Seat]], Match],
) -> None:
    header = head.match.header

    def start_in(seat: int | None) -> None:
        head.look()
        parlour.start(make(reseated(header, seat, parlour.account.name)))

    def title_of(seat: int | None) -> str:
        return "Everyone in the same seat" if seat is None else f"In {header.names[seat]}'s seat"

    if head.may_look and not head.has_looked:
        message = f"{message} {BRANCH_WARNING}".strip()
    offers = [Offer(title_of(seat), partial(start_in, seat)) for seat in seats]
    parlour.ask(heading, message, offers)


class Branching(Mode):
    """The keys of a replay that start a new match from it."""

    def __init__(self, head: Playhead) -> None:
        self._head = head

    def bind(self, controls: Controls) -> None:
        controls.commands["play_from_here"] = self._play_from_here
        controls.commands["same_deals"] = partial(offer_same_deals, self.screen.parlour, self._head)

    def _play_from_here(self) -> None:
        if self.screen.scene.view.winners:
            raise Refusal("The match is over here. Step back, and play from there.")
        offer_branch(self.screen.parlour, self._head, self._head.step, "from here")

    def describe(self, parts: Description) -> None:
        is_narrow = self.screen.size.width < _ROOM_FOR_LONG_LABELS
        parts.keys["play_from_here"] = "play here" if is_narrow else "play from here"
