"""Hints and the review, from whichever game's coach. A coach is imported only when it is asked."""

from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name

from parlour.core.engine import Action, AnyView
from parlour.core.errors import ParlourError
from parlour.core.findings import Hint, Hinter, Judge, RoundReview
from parlour.core.manifest import LEVELS, Game
from parlour.core.match import Match
from parlour.core.voice import Voice


def hint(game: Game, view: AnyView, voice: Voice) -> Hint:
    """The expert's next action for the seat to act, and a sentence addressed to that seat."""
    if game.parts.hint is None:
        return Hint(game.bot(LEVELS[-1])(view), "This is what the bot would do.")
    hinter: Hinter = resolve_name(game.parts.hint)
    return hinter(view, replace(voice, you=view.seat))


def can_review(game: Game) -> bool:
    return game.parts.judge is not None


def check_reviewable(match: Match) -> None:
    if not can_review(match.game):
        why = "has no review" if match.game.has_levels else "is pure chance, so it has no decisions to review"
        raise ParlourError(f"{match.game.title} {why}")


def review_round(match: Match, number: int, voice: Voice | None = None) -> RoundReview:
    """Rounds count from 1. `voice` names the cards and players in the reasons."""
    return _judge(match).review_round(match, number, voice or Voice(match.header.names))


def judge_attempt(match: Match, start: int, actions: Sequence[Action]) -> float | None:
    return _judge(match).judge_attempt(match, start, actions)


def _judge(match: Match) -> Judge:
    check_reviewable(match)
    judge: Judge = resolve_name(str(match.game.parts.judge))
    return judge
