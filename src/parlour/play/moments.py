"""The moments of a replay: the steps that are worth jumping to."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from parlour.core.engine import RoundResult
from parlour.core.errors import ParlourError
from parlour.core.findings import Judgement, marked
from parlour.core.highlights import highlighter_of, round_events
from parlour.core.match import Match, announce_winners
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.play.account import Account
from parlour.play.coaching import move_played, review_for, seats_in_review
from parlour.play.playhead import Playhead

BOOKMARK = "Bookmark"
NOTE = "Note"
ROUND_END = "Round end"
MATCH_END = "Match end"
NEW_LEADER = "New leader"
MISTAKE = "Mistake"

_WORST_MOVES = 10
"""How many of the marked moves are listed."""


class Moment(NamedTuple):
    step: int
    round: int
    kind: str
    """One of the headings above, or a game's own."""
    text: str
    move: Judgement | None = None
    """For a mistake, what the coach found. The step is then the position before the move."""

    @property
    def when(self) -> str:
        return f"Round {self.round}" if self.round else "Start"


def moments_in(match: Match, voice: Voice, bookmarks: Mapping[int, str]) -> list[Moment]:
    """Every moment but the mistakes, in order. None of them gives away a hidden card."""
    found = [
        *_highlights(match, voice),
        *_round_ends(match, voice),
        *_match_end(match, voice),
        *_notes(match),
    ]
    for step, comment in bookmarks.items():
        found.append(_moment(match, step, BOOKMARK, comment or f"Step {step:,}."))
    return sorted(found, key=lambda moment: moment.step)


def moments_of(head: Playhead, voice: Voice, bookmarks: Mapping[int, str]) -> list[Moment]:
    """Every moment in order, with the worst moves once every round has been reviewed."""
    found = moments_in(head.match, voice, bookmarks)
    if head.reviews and not rounds_left_to_review(head):
        worst = marked(head.reviews.values(), seats_in_review(head))[:_WORST_MOVES]
        found += [_mistake(head.match, move, voice) for move in worst]
    return sorted(found, key=lambda moment: moment.step)


def of_kind(moments: list[Moment], kind: str | None) -> list[Moment]:
    """The moments of one kind. With None it is all, but a step is not said twice in one way."""
    if kind is not None:
        return [moment for moment in moments if moment.kind == kind]
    distinct: dict[tuple[int, str], Moment] = {}
    for moment in moments:
        distinct.setdefault((moment.step, moment.text), moment)
    return list(distinct.values())


def kinds_among(moments: list[Moment]) -> list[str]:
    """The kinds that there are, the viewer's own first."""
    kinds = sorted({moment.kind for moment in moments} - {MATCH_END})
    return sorted(kinds, key=lambda kind: kind not in (BOOKMARK, MISTAKE))


def rounds_left_to_review(head: Playhead) -> list[int]:
    """The rounds whose mistakes are not known yet. Empty if the match has no review."""
    try:
        seats_in_review(head)
    except ParlourError:
        return []
    return [number for number in head.rounds_to_review if number not in head.reviews]


async def review_a_round(account: Account, head: Playhead, number: int) -> None:
    head.reviews[number] = await review_for(account, head.match, number)


def _moment(match: Match, step: int, kind: str, text: str) -> Moment:
    return Moment(step, match.states[step].round, kind, text)


def _highlights(match: Match, voice: Voice) -> Iterator[Moment]:
    highlighter = highlighter_of(match.game)
    for number, deal in enumerate(match.deals, 1):
        for highlight in highlighter.find(round_events(match, number), voice):
            yield _moment(match, deal + highlight.position, highlight.heading, highlight.text)


def _round_ends(match: Match, voice: Voice) -> Iterator[Moment]:
    """Each round's end, and with it any change of the lead."""
    leader = None
    for number, result in enumerate(match.results, 1):
        step = match.round_steps(number)[-1]
        yield _moment(match, step, ROUND_END, match.engine.verdict(match.events[step - 1], voice))
        new_leader = _sole_leader(match, result)
        if new_leader is None:
            continue
        if leader not in (None, new_leader):
            yield _moment(match, step, NEW_LEADER, _lead_taken(match, result, new_leader, voice))
        leader = new_leader


def _sole_leader(match: Match, result: RoundResult) -> int | None:
    is_more_better = match.engine.scorekeeping.points_are_good
    best = max(result.scores) if is_more_better else min(result.scores)
    return result.scores.index(best) if result.scores.count(best) == 1 else None


def _lead_taken(match: Match, result: RoundResult, leader: int, voice: Voice) -> str:
    took = f"{voice.who(leader)} took the lead"
    if not match.engine.scorekeeping.points_are_good:
        return f"{took}."
    first, second, *_ = sorted(result.scores, reverse=True)
    return f"{took}, {first:,} to {second:,}."


def _match_end(match: Match, voice: Voice) -> Iterator[Moment]:
    if match.is_finished_early:
        yield _moment(match, match.step, MATCH_END, match.engine.narrate(match.events[-1], voice))
    elif match.is_over:
        yield _moment(match, match.step, MATCH_END, announce_winners(match.state.winners, voice))


def _notes(match: Match) -> Iterator[Moment]:
    for step in range(1, match.step + 1):
        if match.remark(step).note and (note := match.note(step)):
            yield _moment(match, step, NOTE, note)


def _mistake(match: Match, move: Judgement, voice: Voice) -> Moment:
    loss = counted(round(move.loss), "point")
    text = f"About {loss}: {voice.whom(move.seat)} chose to {move_played(move, voice)}."
    return Moment(move.start, move.round, MISTAKE, text, move)
