"""One match of a plan, from its first deal to its outcome."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from parlour.arena.outside import OutsideBot
from parlour.arena.plan import Entrant, Plan
from parlour.core.engine import Deal
from parlour.core.errors import ParlourError
from parlour.core.manifest import Bot
from parlour.core.match import Match
from parlour.games import game_named
from parlour.play.climbing import PROPOSED_ROUNDS
from parlour.store.log import lines
from parlour.store.log.writer import LogFile

_ROUNDS_TO_CLIMB = 100
"""A match with no total above zero is given up after so many, the most that `rounds` allows."""
_ADVICE = f"Give the match a length, as with --rule rounds={PROPOSED_ROUNDS}"


class Outcome(NamedTuple):
    """How a match came out. The lists are by entrant, not by seat."""

    number: int
    actions: int
    rounds: int
    blocked: int
    won: list[bool]
    rounds_won: list[int]
    points: list[int]


def play_bout(plan: Plan, number: int, check_called_off: Callable[[], None]) -> Outcome:
    """Plays the match of that number, and keeps its log even if it fails.

    `check_called_off` is called often, and may raise to abandon the match.
    """
    match = Match(game_named(plan.game), plan.header(number))
    seating = plan.seating(number)
    fault = None
    try:
        with ExitStack() as programs:
            entrants = [plan.entrants[index] for index in seating]
            bots = [_start(entrant, match, programs, check_called_off) for entrant in entrants]
            _play_out(match, bots, check_called_off)
    except ParlourError as error:
        place = f"match {number + 1:,}, round {max(match.state.round, 1):,}"
        fault = ParlourError(f"In {place}, {error}.")
    if path := plan.log_path(number):
        LogFile.create(path, match)
    if fault:
        raise fault
    seats = [seating.index(entrant) for entrant in range(len(seating))]
    round_winners = [seat for result in match.results for seat in result.winners]
    return Outcome(
        number=number,
        actions=match.step,
        rounds=len(match.results),
        blocked=_blocked_rounds(match),
        won=[seat in match.state.winners for seat in seats],
        rounds_won=[round_winners.count(seat) for seat in seats],
        points=[match.state.scores[seat] for seat in seats],
    )


def _start(
    entrant: Entrant, match: Match, programs: ExitStack, check_called_off: Callable[[], None]
) -> Bot:
    if not entrant.command:
        return match.game.bot(entrant.label)
    return programs.enter_context(OutsideBot(entrant, match, check_called_off)).choose


def _play_out(match: Match, bots: Sequence[Bot], check_called_off: Callable[[], None]) -> None:
    while not match.is_over:
        check_called_off()
        if match.step >= lines.MAX_ACTIONS:
            limit = f"the log reached its limit of {lines.MAX_ACTIONS:,} actions with no winner"
            raise ParlourError(f"{limit}; {_standstill(match)}. {_ADVICE}")
        seat = match.state.to_act
        if seat is not None:
            match.play(bots[seat](match.view(seat)))
        elif len(match.results) >= _ROUNDS_TO_CLIMB and max(match.state.scores) <= 0:
            trouble = "the totals are not climbing, so nobody will reach the target"
            raise ParlourError(f"{trouble}; {_standstill(match)}. {_ADVICE}")
        else:
            match.play(Deal())


def _standstill(match: Match) -> str:
    blocked = f"{_blocked_rounds(match):,} of {len(match.results):,} rounds were blocked"
    return f"the highest total is {max(match.state.scores):,}, and {blocked}"


def _blocked_rounds(match: Match) -> int:
    return len([result for result in match.results if not result.winners])
