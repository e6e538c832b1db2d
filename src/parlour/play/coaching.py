"""Hints and the review, from whichever game's coach. A coach is imported only when it is asked."""

from __future__ import annotations

from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from parlour.core.engine import AnyView
from parlour.core.errors import ParlourError, Refusal
from parlour.core.manifest import LEVELS, Game
from parlour.core.match import Match
from parlour.core.voice import Voice

if TYPE_CHECKING:  # A table's first frame does not wait for these.
    from parlour.core.findings import Comparison, Hint, Hinter, Judge, Judgement, RoundReview
    from parlour.play.account import Account
    from parlour.play.playhead import Playhead


def hint(game: Game, view: AnyView, voice: Voice) -> Hint:
    """The expert's next action for the seat to act, and a sentence addressed to that seat."""
    if game.parts.hint is None:
        from parlour.core.findings import Hint

        return Hint(game.bot(LEVELS[-1])(view), "This is what the bot would do.")
    hinter: Hinter = resolve_name(game.parts.hint)
    return hinter(view, replace(voice, you=view.seat))


def can_review(game: Game) -> bool:
    return game.parts.judge is not None


def check_reviewable(match: Match) -> None:
    if not can_review(match.game):
        why = (
            "has no review"
            if match.game.has_levels
            else "is pure chance, so it has no decisions to review"
        )
        raise ParlourError(f"{match.game.title} {why}")


def review_round(match: Match, number: int) -> RoundReview:
    """Rounds count from 1."""
    return _judge(match).review_round(match, number)


async def review_for(account: Account, match: Match, number: int) -> RoundReview:
    """Little goes to the coach and little comes back: pickling and sweeping more would stall a server's tables."""
    return await account.coached(_review_with_marked_choices, match.only_round(number), number)


def _review_with_marked_choices(match: Match, number: int) -> RoundReview:
    review = review_round(match, number)
    return replace(
        review,
        judgements=[one if one.grade else replace(one, choice=None) for one in review.judgements],
    )


def judge_attempt(trial: Match, start: int) -> Judgement | None:
    return _judge(trial).judge_attempt(trial, start)


def is_rough(match: Match) -> bool:
    return _judge(match).is_rough(match)


def shown(judgement: Judgement, voice: Voice) -> Comparison:
    """Addressed to the seat that made the move."""
    assert judgement.choice is not None
    return judgement.choice.shown(replace(voice, you=judgement.seat))


def coached_seats(match: Match) -> list[int]:
    """Whose moves a review dwells on: the people's, or everyone's if only bots played."""
    return match.people or list(range(len(match.header.seats)))


def seats_in_review(head: Playhead) -> list[int]:
    """Only those whose hands may be seen, since a choice gives its cards away. Raises if there is nothing to review."""
    check_reviewable(head.match)
    if not head.rounds_to_review:
        raise Refusal("A round is reviewed once it is over.")
    if isinstance(head.viewpoint, int):
        return [head.viewpoint]
    is_revealed = head.is_revealed(head.match.deals[head.rounds_to_review[-1] - 1])
    return [seat for seat in coached_seats(head.match) if is_revealed or seat == head.own_seat]


def _judge(match: Match) -> Judge:
    check_reviewable(match)
    judge: Judge = resolve_name(str(match.game.parts.judge))
    return judge
