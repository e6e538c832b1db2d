"""Has the coach go through a person's latest rounds at one preset, to work out their rating.

Like the rest of the coach's work it comes in short pieces, each of which starts from the files.
"""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from pydantic import Field

from parlour.core.match import Match
from parlour.core.text import listed, person
from parlour.core.validation import Strict
from parlour.games import GAMES
from parlour.play.coaching import can_review, own_moves
from parlour.play.progress import Pupil, RoundLoss
from parlour.play.rating import WINDOW, RatedRound, Rating, counted_loss, rating_of, scale_for
from parlour.store.index import Index, SavedFile
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.records import Appearance, appearances
from parlour.store.ruleset import Ruleset

_RATED_GAMES = listed([game.title for game in GAMES.values() if can_review(game)])
NO_RATING = f"A rating comes from rounds of {_RATED_GAMES} that are played by a preset's rules."
_ROUNDS_CHARTED = 5 * WINDOW
_SECONDS_A_PIECE = 0.25


class _Losses(Strict):
    """The rounds of one log that have been judged, by "seat/round"."""

    rounds: dict[str, RoundLoss] = Field(default_factory=dict)


class _Round(NamedTuple):
    appearance: Appearance
    number: int


class RatingSoFar(NamedTuple):
    rating: Rating | None
    """None until every round that the latest place rests on has been judged."""
    rounds_left: int
    """Those still to be judged. The older ones only add to the history."""


def has_rating(ruleset: Ruleset) -> bool:
    """Whether the bots have been measured at these rules."""
    return scale_for(ruleset.game, ruleset.preset) is not None


def rate_more(pupil: Pupil, name: str, ruleset: Ruleset) -> RatingSoFar:
    """Does a short piece of the work. Ask again until no rounds are left."""
    return _rate(pupil, name, ruleset, _ROUNDS_CHARTED, _SECONDS_A_PIECE)


def latest_rating(pupil: Pupil, name: str, ruleset: Ruleset) -> Rating | None:
    """The rating without its older history, all in one go. None if the rules have no rating."""
    return _rate(pupil, name, ruleset, WINDOW, inf).rating if has_rating(ruleset) else None


def _rate(pupil: Pupil, name: str, ruleset: Ruleset, most: int, seconds: float) -> RatingSoFar:
    scale = scale_for(ruleset.game, ruleset.preset)
    assert scale is not None
    everyone = appearances(*pupil.folders, guest=pupil.guest)
    wanted = list(islice(_newest_first(everyone, name, ruleset), most))
    index = Index(pupil.folders[0].cache / "ratings.json", _Losses)
    judged = []
    deadline = inf
    try:
        for appearance, number in wanted:
            file = appearance.saved.file
            losses = index.known(file) or _Losses()
            key = f"{appearance.share.seat}/{number}"
            if key not in losses.rounds:
                if time.monotonic() > deadline:
                    break
                # The clock starts with the first new round, so every piece gets something done.
                deadline = min(deadline, time.monotonic() + seconds)
                losses.rounds[key] = _judge(file, number, appearance.share.seat)
                index.put(file, losses)
            judged.append(_rated(appearance, losses.rounds[key]))
    finally:
        index.save([appearance.saved.file for appearance in everyone])
    is_ready = len(judged) >= min(len(wanted), WINDOW)
    rating = rating_of(judged[::-1], scale) if is_ready else None
    return RatingSoFar(rating, len(wanted) - len(judged))


def _newest_first(everyone: list[Appearance], name: str, ruleset: Ruleset) -> Iterator[_Round]:
    """The person's finished rounds at the same preset, at tables of any size."""
    for appearance in reversed(everyone):
        summary = appearance.summary
        is_alike = summary.game == ruleset.game and summary.ruleset.preset == ruleset.preset
        if is_alike and person(appearance.name) == person(name):
            finished = summary.round if summary.to_act is None else summary.round - 1
            yield from (_Round(appearance, number) for number in range(finished, 0, -1))


@lru_cache(maxsize=1)
def _read(file: SavedFile) -> Match | None:
    try:
        return read_log(file.path).match
    except BadLog:
        return None


def _judge(file: SavedFile, number: int, seat: int) -> RoundLoss:
    """A log that has been spoilt or removed since it was listed counts for nothing."""
    match = _read(file)
    if match is None or number > len(match.results):
        return RoundLoss(moves=0, loss=0.0)
    moves = own_moves(match, number, seat)
    return RoundLoss(moves=len(moves), loss=counted_loss(moves))


def _rated(appearance: Appearance, judged: RoundLoss) -> RatedRound:
    summary = appearance.summary
    return RatedRound(summary.created[:10], len(summary.seats), judged.moves, judged.loss)
