"""A marked move, tried again. The full screen and line mode both show this. Nothing is saved."""

from typing import NamedTuple

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import NEARLY_BEST, Comparison, Judgement, PlayOuts
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.play.coaching import judge_attempt, move_played, shown


class Feedback(NamedTuple):
    is_right: bool
    words: str


class Trial:
    def __init__(self, match: Match, mistake: Judgement, *, was_played: bool = True) -> None:
        """`was_played` is false for a set puzzle, whose mistake nobody at this keyboard made."""
        self.mistake = mistake
        self.position = match.cut_short(mistake.start)
        """The match with as much of the present try as has been played."""
        self._was_played = was_played
        self._wrong_try: Judgement | None = None

    def task(self, voice: Voice) -> str:
        """Says what is asked, and what was played at the time."""
        if not self._was_played:
            return "Find the best move."
        move = move_played(self.mistake, voice)
        name = self.position.header.names[self.mistake.seat]
        return f"In round {self.mistake.round}, {name} chose to {move}. Find a better move."

    def start_again(self) -> None:
        self.position = self.position.cut_short(self.mistake.start)

    def play(self, action: Action) -> Match | None:
        """Plays an action, or raises a Refusal. Returns the finished try, if this finishes it.

        The last action of a try is never put on the table, since it could turn up a hidden card.
        """
        before = self.position
        after = before.cut_short(before.step)
        after.play(action)
        if (after.state.phase, after.state.to_act) != (before.state.phase, before.state.to_act):
            return after
        self.position = after
        return None

    def judge(self, finished: Match) -> Feedback:
        """Judges a finished try, which may take a moment, and goes back to the start."""
        attempt = judge_attempt(finished, self.mistake.start)
        if attempt is None:
            raise Refusal("This try begins after the draw, so that cannot be taken back.")
        self.start_again()
        if not attempt.loss:
            return Feedback(True, "Yes! That is the best move.")
        if attempt.loss < NEARLY_BEST:
            return Feedback(True, "Yes! That is nearly as good as the best.")
        self._wrong_try = attempt
        loss = counted(round(attempt.loss), "point")
        if self._was_played and attempt.loss < self.mistake.loss - 1:
            return Feedback(False, f"Better, but that still loses about {loss}.")
        return Feedback(False, f"That loses about {loss}.")

    def answer(self, voice: Voice, played_out: PlayOuts | None = None) -> Comparison:
        """Compares the best move with what was played: in the match, or else in the last try."""
        if self._was_played:
            return shown(self.mistake, voice, played_out)
        if self._wrong_try and self._wrong_try.has_reason:
            return shown(self._wrong_try, voice)
        comparison = shown(self.mistake, voice)
        rows = [row._replace(was_played=False) for row in comparison.rows]
        return comparison._replace(rows=rows)
