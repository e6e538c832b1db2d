"""Judges each decision from the view that its seat had at the time, never from hindsight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from parlour.core.cards import CardSet
from parlour.core.engine import Action
from parlour.core.findings import Judgement, RoundReview
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.games.rummy.bots.features import NO_CARD
from parlour.games.rummy.bots.network import BLOCKED, CONCEDED, GAINED, POINT_SCALE, fitted
from parlour.games.rummy.bots.position import position_of
from parlour.games.rummy.bots.search import Play, Valued, best_of, goes_out, search, survey, value_of_stock, value_plays
from parlour.games.rummy.bots.shapes import Lay
from parlour.games.rummy.bots.sheet_values import actions_of, better_pile, impatience_of, stakes_of, value_draws
from parlour.games.rummy.coach.decisions import Decision, decisions
from parlour.games.rummy.coach.draw_reasons import reason_to_draw
from parlour.games.rummy.coach.play_reasons import reason_to_play
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.moves import RummyState
from parlour.games.rummy.rules.view import RummyView


class _Verdict(NamedTuple):
    judgement: Judgement
    expected: float
    """In plain points: after the pile that was chosen, or before the rest of the turn."""


def review_round(match: Match, number: int, voice: Voice) -> RoundReview:
    steps, players = match.round_steps(number), len(match.header.seats)
    fortune = [_dealt_value(_view(match, seat, steps[0])) for seat in range(players)]
    judgements, hoped = [], None
    for decision in decisions(match, steps):
        judgement, expected = _judge(match, decision, voice)
        view = _view(match, judgement.seat, decision.start)
        if view.drew_from_stock and hoped is not None:
            fortune[judgement.seat] += expected - hoped
        hoped = expected
        if len(view.legal) > 1:
            judgements.append(judgement)
    # One player's good card is the others' bad luck.
    luck = tuple(round(own - (sum(fortune) - own) / (players - 1), 2) for own in fortune)
    losses = (sum(one.loss for one in judgements if one.seat == seat and one.by is None) for seat in range(players))
    return RoundReview(judgements, luck, tuple(round(float(loss), 2) for loss in losses))


def judge_attempt(match: Match, start: int, actions: Sequence[Action]) -> float | None:
    trial, voice = match.cut_short(start), Voice(match.header.names)
    for action in actions:
        trial.play(action)
        if match.states[start].phase == "draw" and type(action) is Draw:
            return _judge(trial, Decision(trial.step - 1, [trial.step]), voice).judgement.loss
        if type(action) is Discard or trial.state.to_act is None:
            *_, last = decisions(trial, trial.round_steps(trial.state.round))
            return _judge(trial, last, voice).judgement.loss
    return None


def _view(match: Match, seat: int, step: int) -> RummyView:
    return cast(RummyView, match.view(seat, step))


def _points(valued: Valued, view: RummyView) -> float:
    return POINT_SCALE * (valued.outcome[GAINED] - valued.outcome[CONCEDED] / (len(view.scores) - 1))


def _dealt_value(view: RummyView) -> float:
    return _points(value_of_stock(position_of(view), fitted(), stakes_of(view)), view)


def _judge(match: Match, decision: Decision, voice: Voice) -> _Verdict:
    seat = match.events[decision.steps[0] - 1].seat
    view, voice = _view(match, seat, decision.start), replace(voice, you=seat)
    judge = _judge_draw if view.phase == "draw" else _judge_play
    judgement, expected = judge(match, decision, view, voice)
    by = next((by for step in decision.steps if (by := match.remark(step).by) is not None), None)
    return _Verdict(replace(judgement, by=by), expected)


def _loss(best: Valued, played: Valued, view: RummyView) -> float:
    """The expert's impatience in a stalled round is good manners and not points, so it is left out."""
    manners = impatience_of(view) * (played.outcome[BLOCKED] - best.outcome[BLOCKED])
    gap = best.value - played.value
    return round(max(gap - manners, 0.0), 2) if gap > 0 else 0.0


def _judge_draw(match: Match, decision: Decision, view: RummyView, voice: Voice) -> _Verdict:
    step = decision.steps[0]
    played = cast(Draw, match.events[step - 1].action)
    draws = value_draws(view, fitted())
    best = Draw(played.seat, better_pile(draws))
    loss = _loss(draws[best.pile], draws[played.pile], view)
    reason = reason_to_draw(view, best.pile, draws["discard"].play, voice)
    judgement = Judgement(step, decision.start, played.seat, loss, (best,), best, reason)
    return _Verdict(judgement, _points(draws[played.pile], view))


def _judge_play(match: Match, decision: Decision, view: RummyView, voice: Voice) -> _Verdict:
    at, network, stakes = position_of(view), fitted(), stakes_of(view)
    ahead = survey(at, network)
    found = search(at, ahead, network, stakes)
    best = best_of(found)
    play = _as_played(match, decision)
    played = best._replace(play=play) if goes_out(play) else value_plays(at, ahead, [play], network, stakes)[0]
    loss = _loss(best, played, view)
    if not loss and goes_out(play) == goes_out(best.play):
        best = played
    step = next((step for step in decision.steps if not _leads_to(match, step, best.play)), decision.steps[-1])
    seat = match.events[step - 1].seat
    there = _view(match, seat, step - 1)
    onward = Play(
        Lay(best.play.lay.rest, _in_order([meld.cards for meld in there.melds], best.play.lay.table)), best.play.discard
    )
    line = [match.events[earlier - 1].action for earlier in decision.steps if earlier < step]
    ending = actions_of(there, onward)
    reason = reason_to_play(there, onward, voice, match.events[step - 1].action if loss else None)
    judgement = Judgement(step, decision.start, seat, loss, (*line, *ending), ending[0], reason)
    return _Verdict(judgement, _points(best, view))


def _as_played(match: Match, decision: Decision) -> Play:
    last = match.events[decision.steps[-1] - 1]
    after = cast(RummyState, match.states[decision.steps[-1]])
    if type(last.action) is Discard:
        return Play(
            Lay(after.hands[last.seat] | 1 << last.action.card, [meld.cards for meld in after.melds]), last.action.card
        )
    return Play(Lay(0, [meld.cards for meld in after.melds]), NO_CARD)


def _leads_to(match: Match, step: int, play: Play) -> bool:
    """Whether the play can still be reached after that meld or lay-off."""
    if type(match.events[step - 1].action) is Discard:
        return False
    melds = [meld.cards for meld in cast(RummyState, match.states[step]).melds]
    homes = [wanted for meld in melds for wanted in play.lay.table if meld & wanted == meld]
    return len(set(homes)) == len(melds)


def _in_order(melds: Sequence[CardSet], wanted: list[CardSet]) -> list[CardSet]:
    """The wanted melds, with those that are begun in their places on the table."""
    begun = [next(whole for whole in wanted if whole & meld) for meld in melds]
    return begun + [whole for whole in wanted if whole not in begun]
