"""Judges each decision from the view that its seat had at the time, never from hindsight."""

from collections.abc import Sequence
from typing import cast

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import Judgement, RoundReview, grade_of
from parlour.core.match import Match
from parlour.games.rummy.bots.expert import Option, is_measured, options, prospect, value_of
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.decisions import Decision, decisions
from parlour.games.rummy.coach.habits import habit_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.view import RummyView

_A_TIE = 0.005


def review_round(match: Match, number: int) -> RoundReview:
    steps, players = match.round_steps(number), len(match.header.seats)
    fortune = [prospect(_view(match, seat, steps[0])) for seat in range(players)]
    judgements, hoped = [], 0.0
    for decision in decisions(match, steps):
        choice, played = _choice(match, decision)
        if choice.view.drew_from_stock:
            fortune[choice.view.holding.seat] += choice.ranked[0].points - hoped
        hoped = played.points
        if len(choice.view.legal) > 1:
            judgements.append(_judge(match, decision, choice, played))
    # One player's good card is the others' bad luck.
    return RoundReview(
        judgements, tuple(round(own - (sum(fortune) - own) / (players - 1), 2) for own in fortune)
    )


def judge_attempt(trial: Match, start: int) -> Judgement | None:
    if trial.step == start:
        return None
    decision: Decision | None = Decision(start, [trial.step])
    if not isinstance(trial.events[-1].action, Draw):
        decision = next(
            (
                it
                for it in decisions(trial, trial.round_steps(trial.state.round))
                if it.start == start
            ),
            None,
        )
    return decision and _judge(trial, decision, *_choice(trial, decision))


def is_rough(match: Match) -> bool:
    return not is_measured(cast(RummyRules, match.rules))


def _view(match: Match, seat: int, step: int) -> RummyView:
    return cast(RummyView, match.view(seat, step))


def _choice(match: Match, decision: Decision) -> tuple[Choice, Option]:
    view = _view(match, match.events[decision.steps[0] - 1].seat, decision.start)
    ranked, actions = options(view), tuple(match.events[step - 1].action for step in decision.steps)
    played = next((it for it in ranked if it.actions == actions), None) or value_of(view, actions)
    is_as_good = played.value > ranked[0].value - _A_TIE
    return Choice(view, [played, *ranked] if is_as_good else ranked, played), played


def _judge(match: Match, decision: Decision, choice: Choice, played: Option) -> Judgement:
    done: list[Action] = []
    rest = list(choice.ranked[0].actions)
    for step, action in zip(decision.steps, played.actions, strict=True):
        others = [other for other in rest if other != action]
        if step == decision.steps[-1] or not (
            others and others != rest and _is_legal(match, step, others)
        ):
            break
        done, rest = [*done, action], others
    loss, view = choice.cost(played), choice.view
    habit = habit_of(choice) if grade_of(loss) else None
    by = next((by for step in decision.steps if (by := match.remark(step).by) is not None), None)
    return Judgement(
        step,
        decision.start,
        view.round,
        seat_of(view),
        loss,
        (*done, *rest),
        rest[0],
        choice,
        habit,
        by,
    )


def _is_legal(match: Match, step: int, line: Sequence[Action]) -> bool:
    """Whether the rest of the best play is still open, though its melds have come in another order."""
    state = match.states[step]
    try:
        for action in line:
            state = match.engine.apply(state, action)[0]
    except Refusal:
        return False
    return True
