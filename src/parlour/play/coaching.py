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
    from parlour.core.findings import (
        Comparison,
        Hint,
        Hinter,
        Judge,
        Judgement,
        PlayOuts,
        RoundReview,
    )
    from parlour.play.account import Account
    from parlour.play.playhead import Playhead


def hint(game: Game, view: AnyView, voice: Voice) -> Hint:
    """Returns the expert's next action for the seat to act, with a reason addressed to it."""
    if game.parts.hint is None:
        from parlour.core.findings import Hint

        return Hint(game.bot(LEVELS[-1])(view), "This is what the bot would do.")
    hinter: Hinter = resolve_name(game.parts.hint)
    return hinter(view, replace(voice, you=view.seat))


def can_review(game: Game) -> bool:
    return game.parts.judge is not None


def check_reviewable(match: Match) -> None:
    """Raises a ParlourError that says why, if the match's game has no review."""
    game = match.game
    if can_review(game):
        return
    if game.has_levels:
        raise ParlourError(f"{game.title} has no review")
    raise ParlourError(f"{game.title} is pure chance, so it has no decisions to review")


def review_round(match: Match, number: int) -> RoundReview:
    """Judges every decision of a round. Rounds count from 1."""
    return _judge(match).review_round(match, number)


def own_moves(match: Match, number: int, seat: int) -> list[Judgement]:
    """Judges one seat's own moves in a round, which is quicker than a whole review."""
    return _judge(match).own_moves(match, number, seat)


async def review_for(account: Account, match: Match, number: int) -> RoundReview:
    """Reviews a round on the account's own worker, which may be another process.

    Only that round is sent, and only the marked moves come back whole, because pickling more
    would stall a server's tables.
    """
    return await account.coached(_review_with_marked_choices, match.only_round(number), number)


def _review_with_marked_choices(match: Match, number: int) -> RoundReview:
    review = review_round(match, number)
    moves = [move if move.grade else replace(move, choice=None) for move in review.judgements]
    return replace(review, judgements=moves)


def judge_attempt(trial: Match, start: int) -> Judgement | None:
    """Judges the decision that began at `start`. Returns None while it is not complete."""
    return _judge(trial).judge_attempt(trial, start)


def is_rough(match: Match) -> bool:
    """Whether the match's rules are not a preset's, on which the grades were measured best."""
    return _judge(match).is_rough(match)


def play_outs(judgement: Judgement) -> PlayOuts | None:
    """Plays out a marked move that has no reason, which takes a second or so. Others need none."""
    if not judgement.needs_play_outs:
        return None
    assert judgement.choice is not None
    return judgement.choice.play_out()


async def play_outs_for(account: Account, judgement: Judgement) -> PlayOuts | None:
    """Does as `play_outs` does, on the account's own worker."""
    return await account.coached(play_outs, judgement) if judgement.needs_play_outs else None


def shown(judgement: Judgement, voice: Voice, played_out: PlayOuts | None = None) -> Comparison:
    """Puts a judgement into words, addressed to the seat that made the move."""
    assert judgement.choice is not None
    return judgement.choice.shown(replace(voice, you=judgement.seat), played_out)


def move_played(judgement: Judgement, voice: Voice) -> str:
    """Names the move that was judged, for the middle of a sentence: "discard the 4♣"."""
    assert judgement.choice is not None
    return judgement.choice.name_the_played(voice)


def coached_seats(match: Match) -> list[int]:
    """Returns the seats that a review dwells on: the people's, or all if only bots played."""
    return match.people or list(range(len(match.header.seats)))


def seats_in_review(head: Playhead) -> list[int]:
    """Returns the coached seats whose hands may be seen, since a choice gives its cards away.

    Raises a ParlourError if there is nothing to review.
    """
    match = head.match
    check_reviewable(match)
    if not head.rounds_to_review:
        raise Refusal("A round is reviewed once it is over.")
    if isinstance(head.viewpoint, int):
        return [head.viewpoint]
    last_deal = match.deals[head.rounds_to_review[-1] - 1]
    if head.is_revealed(last_deal):
        return coached_seats(match)
    return [seat for seat in coached_seats(match) if seat == head.own_seat]


def _judge(match: Match) -> Judge:
    check_reviewable(match)
    judge: Judge = resolve_name(str(match.game.parts.judge))
    return judge
