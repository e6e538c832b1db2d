"""New matches over an old one's shuffle: playing on from a step, and the same deals again."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.play.playhead import BRANCH_WARNING, Playhead
from parlour.play.seating import branch, reseated, same_deals
from parlour.tui.kit.page import Offer, Parlour
from parlour.tui.match.description import Controls, Description
from parlour.tui.match.screen import Mode


def offer_same_deals(parlour: Parlour, head: Playhead) -> None:
    match, seats = head.match, head.seats_to_play_from(same_deals=True)
    seed = f"A friend can play them too, with as many players and the seed {match.header.seed}"
    _choose_seat(
        parlour,
        head,
        "Same deals",
        seed if head.has_looked else "",
        seats,
        partial(same_deals, match),
    )


def offer_branch(parlour: Parlour, head: Playhead, step: int, where: str) -> None:
    message = f"This starts a new match {where}. The original stays as it is."
    _choose_seat(
        parlour,
        head,
        "Play from here",
        message,
        head.seats_to_play_from(),
        partial(branch, head.match, step),
    )


def _choose_seat(
    parlour: Parlour,
    head: Playhead,
    heading: str,
    message: str,
    seats: list[int | None],
    make: Callable[[Sequence[Seat]], Match],
) -> None:
    def begin(seat: int | None) -> None:
        head.look()
        parlour.start(make(reseated(header, seat, parlour.account.name)))

    header = head.match.header
    if head.may_look and not head.has_looked:
        message = f"{message} {BRANCH_WARNING}".strip()
    offers = [
        Offer(
            "Everyone in the same seat" if seat is None else f"In {header.names[seat]}'s seat",
            partial(begin, seat),
        )
        for seat in seats
    ]
    parlour.ask(heading, message, offers)


class Branching(Mode):
    def __init__(self, head: Playhead) -> None:
        self._head = head

    def bind(self, controls: Controls) -> None:
        controls.commands["play_from_here"] = self.do_play_from_here
        controls.commands["same_deals"] = self.do_same_deals

    def do_play_from_here(self) -> None:
        if self.screen.scene.view.winners:
            raise Refusal("The match is over here. Step back, and play from there.")
        offer_branch(self.screen.parlour, self._head, self._head.step, "from here")

    def do_same_deals(self) -> None:
        offer_same_deals(self.screen.parlour, self._head)

    def describe(self, parts: Description) -> None:
        parts.keys["play_from_here"] = "play from here"
