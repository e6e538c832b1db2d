"""The coach: hints, and the judgement of past moves. Each game's coach is imported only when it is asked."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from parlour.bots import LEVELS, bot_for
from parlour.errors import ParlourError
from parlour.game import Action, AnyView
from parlour.match import Match
from parlour.review.findings import Grade, Hint, Judgement, RoundReview, SeatSummary, seat_summaries
from parlour.voice import Voice

__all__ = [
    "Grade",
    "Hint",
    "Judgement",
    "RoundReview",
    "SeatSummary",
    "can_review",
    "check_reviewable",
    "hint",
    "judge_attempt",
    "review_round",
    "seat_summaries",
]


class _Coach(NamedTuple):
    hints: str
    judge: str | None


_COACHES = {
    "rummy": _Coach("parlour.review.rummy.hints", "parlour.review.rummy.judge"),
    "old-maid": _Coach("parlour.review.old_maid", None),
}


def hint(game_name: str, view: AnyView, voice: Voice) -> Hint:
    """The expert's next action for the seat to act, and a sentence addressed to that seat."""
    if game_name not in _COACHES:
        action = bot_for(game_name, LEVELS[-1])(view)
        return Hint(action, "This is what the bot would do.")
    found: Hint = import_module(_COACHES[game_name].hints).hint(view, replace(voice, you=view.seat))
    return found


def can_review(game_name: str) -> bool:
    return game_name in _COACHES and _COACHES[game_name].judge is not None


def check_reviewable(match: Match) -> None:
    if not can_review(match.game.name):
        raise ParlourError(f"{match.game.title} is pure chance, so it has no decisions to review")


def review_round(match: Match, number: int, voice: Voice | None = None) -> RoundReview:
    """Rounds count from 1. `voice` names the cards and players in the reasons."""
    review: RoundReview = _judge(match).review_round(match, number, voice or Voice(match.header.names))
    return review


def judge_attempt(match: Match, start: int, actions: Sequence[Action]) -> float | None:
    """The points lost by playing `actions` from `match.states[start]`, or None until they complete the decision."""
    loss: float | None = _judge(match).judge_attempt(match, start, actions)
    return loss


def _judge(match: Match) -> ModuleType:
    check_reviewable(match)
    return import_module(str(_COACHES[match.game.name].judge))
