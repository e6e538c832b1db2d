"""One match of a plan, from its first deal to its outcome."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from parlour.arena.outside import OutsideBot
from parlour.arena.plan import Plan
from parlour.core.engine import Deal
from parlour.core.errors import ParlourError
from parlour.core.manifest import Bot
from parlour.core.match import Match
from parlour.games import game_named
from parlour.store.log import lines
from parlour.store.log.writer import LogFile


class Outcome(NamedTuple):
    """The last three are by entrant, not by seat."""

    number: int
    actions: int
    rounds: int
    blocked: int
    won: list[bool]
    rounds_won: list[int]
    points: list[int]


def play_bout(plan: Plan, number: int, heed: Callable[[], None]) -> Outcome:
    """`heed` is called often, and may raise to abandon the match."""
    match, seating, fault = (
        Match(game_named(plan.game), plan.header(number)),
        plan.seating(number),
        None,
    )
    try:
        with ExitStack() as running:
            bots = [
                running.enter_context(OutsideBot(one, match, heed)).choose
                if one.command
                else match.game.bot(one.label)
                for one in (plan.entrants[at] for at in seating)
            ]
            _play_out(match, bots, heed)
    except ParlourError as error:
        fault = ParlourError(
            f"In match {number + 1:,}, round {max(match.state.round, 1):,}, {error}."
        )
    if path := plan.log_path(number):
        LogFile.create(path, match)
    if fault:
        raise fault
    seats = [seating.index(entrant) for entrant in range(len(seating))]
    return Outcome(
        number,
        match.step,
        len(match.results),
        _blocked(match),
        won=[seat in match.state.winners for seat in seats],
        rounds_won=[sum(seat in result.winners for result in match.results) for seat in seats],
        points=[match.state.scores[seat] for seat in seats],
    )


def _play_out(match: Match, bots: Sequence[Bot], heed: Callable[[], None]) -> None:
    while not match.is_over:
        heed()
        if match.step >= lines.MAX_ACTIONS:
            raise ParlourError(
                f"the log reached its limit of {lines.MAX_ACTIONS:,} actions with no winner; "
                f"{_blocked(match):,} of {len(match.results):,} rounds were blocked"
            )
        seat = match.state.to_act
        match.play(Deal() if seat is None else bots[seat](match.view(seat)))


def _blocked(match: Match) -> int:
    return sum(not result.winners for result in match.results)
