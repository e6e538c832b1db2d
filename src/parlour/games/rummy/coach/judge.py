"""Judges each decision from the view that its seat had at the time, never with hindsight."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.findings import Judgement, RoundReview, grade_of
from parlour.core.match import Match
from parlour.games.rummy.bots.expert import Option, is_measured, options, prospect, value_of
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.decisions import Decision, decisions
from parlour.games.rummy.coach.habits import habit_of
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.view import RummyView

_A_TIE = 0.005


def review_round(match: Match, number: int) -> RoundReview:
    steps = match.round_steps(number)
    seats = range(len(match.header.seats))
    fortunes = [prospect(_view(match, seat, steps[0])) for seat in seats]
    judgements = []
    expected_before_the_draw = 0.0
    for decision in decisions(match, steps):
        choice = _choice(match, decision)
        view = choice.view
        if view.drew_from_stock:
            fortunes[view.holding.seat] += choice.ranked[0].points - expected_before_the_draw
        expected_before_the_draw = _played(choice).points
        if len(view.legal) > 1:
            judgements.append(_judge(match, decision, choice))
    return RoundReview(judgements, _luck(fortunes))


def own_moves(match: Match, number: int, seat: int) -> list[Judgement]:
    judgements = []
    for decision in decisions(match, match.round_steps(number)):
        if match.states[decision.start].to_act == seat and _chooser(match, decision) is None:
            choice = _choice(match, decision)
            if len(choice.view.legal) > 1:
                judgements.append(_judge(match, decision, choice))
    return judgements


def _chooser(match: Match, decision: Decision) -> str | None:
    """Returns "hint" or a stand-in's label, if either chose any part of the decision."""
    choosers = (match.remark(step).by for step in decision.steps)
    return next((chooser for chooser in choosers if chooser is not None), None)


def _luck(fortunes: Sequence[float]) -> tuple[float, ...]:
    """Returns each fortune less the average of the others, since a good card hurts the rest."""
    others = len(fortunes) - 1
    return tuple(round(own - (sum(fortunes) - own) / others, 2) for own in fortunes)


def judge_attempt(trial: Match, start: int) -> Judgement | None:
    if trial.step == start:
        return None
    if isinstance(trial.events[-1].action, Draw):
        # A try ends with its draw, though in a real turn a pick-up could still be undone.
        complete = [Decision(start, [trial.step])]
    else:
        made = decisions(trial, trial.round_steps(trial.state.round))
        complete = [decision for decision in made if decision.start == start]
    if not complete:
        return None
    return _judge(trial, complete[0], _choice(trial, complete[0]))


def is_rough(match: Match) -> bool:
    return not is_measured(cast(RummyRules, match.rules))


def _view(match: Match, seat: int, step: int) -> RummyView:
    return cast(RummyView, match.view(seat, step))


def _played(choice: Choice) -> Option:
    assert choice.played is not None
    return choice.played


def _choice(match: Match, decision: Decision) -> Choice:
    events = [match.events[step - 1] for step in decision.steps]
    actions = tuple(event.action for event in events)
    view = _view(match, events[0].seat, decision.start)
    ranked = options(view)
    listed = (option for option in ranked if option.actions == actions)
    played = next(listed, None) or value_of(view, actions)
    if played.value > ranked[0].value - _A_TIE:
        ranked = [played, *ranked]
    return Choice(view, ranked, played)


def _judge(match: Match, decision: Decision, choice: Choice) -> Judgement:
    loss = choice.cost(_played(choice))
    is_graded = grade_of(loss) is not None
    fork = _fork(match, decision, choice)
    return Judgement(
        step=fork.step,
        start=decision.start,
        round=choice.view.round,
        seat=choice.view.holding.seat,
        loss=loss,
        best=(*fork.shared, *fork.rest),
        instead=fork.rest[0],
        choice=choice,
        habit=habit_of(choice) if is_graded else None,
        by=_chooser(match, decision),
        has_reason=is_graded and choice.reason is not None,
        is_clear=is_graded and choice.is_clear,
    )


class _Fork(NamedTuple):
    """Where the move played parts from the best play."""

    step: int
    shared: list[Action]
    """The actions of the best play that were played before that step, in the order played."""
    rest: list[Action]


def _fork(match: Match, decision: Decision, choice: Choice) -> _Fork:
    shared: list[Action] = []
    rest = list(choice.ranked[0].actions)
    for step in decision.steps[:-1]:
        action = match.events[step - 1].action
        others = [other for other in rest if other != action]
        if action not in rest or not others or not _is_legal(match, step, others):
            return _Fork(step, shared, rest)
        shared.append(action)
        rest = others
    return _Fork(decision.steps[-1], shared, rest)


def _is_legal(match: Match, step: int, line: Sequence[Action]) -> bool:
    """Whether the rest of the best play is still open, though its melds came in another order."""
    state = match.states[step]
    try:
        for action in line:
            state, _ = match.engine.apply(state, action)
    except Refusal:
        return False
    return True
