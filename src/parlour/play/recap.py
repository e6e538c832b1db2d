"""What happened at a table since a player last looked, from that player's seat."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from parlour.core.engine import Deal, Finish
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.play.narration import is_by_a_stand_in, scores_sentence, step_sentence

_LINES_A_ROUND_END = 3
"""The count of the moves before it, the last move, and the result."""
_FEWEST_LINES = 2


class Recap(NamedTuple):
    match: Match
    seat: int
    steps: range
    """The steps that were missed. `match.view(seat, step)` shows the table after each."""
    heading: str

    @property
    def round_ends(self) -> list[int]:
        """The missed steps that ended a round. A front end shows each one's summary."""
        return [step for step in self.steps if self.match.events[step - 1].result is not None]

    def sentence(self, step: int, voice: Voice) -> str:
        """What happened at one step. The voice must be that of the recap's own seat."""
        return step_sentence(self.match, step, voice)

    def lines(
        self, voice: Voice, most: int = 6, hands_at: Callable[[int], list[str]] = lambda step: []
    ) -> list[str]:
        """The end of every missed round and the latest moves, in about `most` lines.

        `hands_at` adds lines to the end of a round, for a front end with no summary of its own.
        """
        round_ends = self.round_ends
        moves = [step for step in self.steps if step not in round_ends]
        room = max(most - _LINES_A_ROUND_END * len(round_ends), _FEWEST_LINES)
        # If the moves do not fit, one line of the room goes to counting the earlier ones.
        latest = moves if len(moves) <= room else moves[-(room - 1) :]
        told = {*latest, *round_ends}

        lines = []
        for is_told, run in groupby(self.steps, key=told.__contains__):
            steps = list(run)
            if not is_told and len(steps) > 1:
                lines.append(self._untold(steps))
                continue
            for step in steps:
                lines.append(self.sentence(step, voice))
                if step in round_ends:
                    lines += hands_at(step)
                    lines.append(self._round_result(step, voice))
        return lines

    def _untold(self, steps: list[int]) -> str:
        """One line in place of several steps of one round."""
        moves = [step for step in steps if step not in self.match.deals]
        line = f"After {counted(len(moves), 'earlier move')}"
        if moves != steps:
            line += f" of round {self.match.states[steps[0]].round}"
        by_stand_ins = [step for step in moves if is_by_a_stand_in(self.match, step)]
        if by_stand_ins:
            line += f", {len(by_stand_ins)} of them by a stand-in"
        return f"{line}:"

    def _round_result(self, step: int, voice: Voice) -> str:
        state = self.match.states[step]
        verdict = self.match.engine.verdict(self.match.events[step - 1], voice)
        return f"Round {state.round}: {verdict} {scores_sentence(state.scores, voice)}"


def last_step_surely_seen(match: Match, seat: int) -> int:
    """How far the log alone shows that a player has followed the match: to their own last move."""
    own_move = _last_own_move(match, seat, match.step)
    if own_move and match.events[own_move - 1].result is not None:
        return own_move - 1  # They may have dropped out before that round's summary.
    return own_move


def recap_since_seen(match: Match, seat: int, seen_step: int) -> Recap | None:
    """For a shared table: everything after the last step that the player has seen."""
    return _recap(match, seat, seen_step, "Since you last looked" if seen_step else "So far")


def recap_since_last_turn(match: Match, seat: int) -> Recap | None:
    """For a match at one keyboard: this round, since the end of the seat's last whole turn."""
    if match.state.to_act is None:
        return None
    turn_began = match.step
    while match.states[turn_began].to_act == seat and match.states[turn_began - 1].to_act == seat:
        turn_began -= 1
    own_move = _last_own_move(match, seat, turn_began)
    dealt = match.deals[-1]
    heading = "Since your last turn" if own_move > dealt else "So far this round"
    return _recap(match, seat, max(own_move, dealt), heading)


def _recap(match: Match, seat: int, seen_step: int, heading: str) -> Recap | None:
    # The first deal alone is no news.
    steps = range(max(seen_step, 1) + 1, match.step + 1)
    return Recap(match, seat, steps, heading) if steps else None


def _last_own_move(match: Match, seat: int, up_to: int) -> int:
    """The latest step, no later than `up_to`, that the seat's own player chose. 0 if none."""
    for step in range(up_to, 0, -1):
        event = match.events[step - 1]
        is_a_move = type(event.action) not in (Deal, Finish)
        if is_a_move and event.seat == seat and not is_by_a_stand_in(match, step):
            return step
    return 0
