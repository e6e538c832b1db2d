"""Plays marked moves out, to set measured losses beside predicted ones: python -m benchmarks.review_playouts

Needs numba and scipy. The judged seat goes on as the expert, and the others as the bots that they were.
"""

import argparse
from collections import Counter
from itertools import count
from random import Random
from statistics import correlation, mean, stdev
from typing import NamedTuple

from benchmarks.playing import play_match, player
from benchmarks.training import fast_expert
from parlour.core.cards import card_set, members
from parlour.core.findings import Judgement
from parlour.core.match import Match
from parlour.games.rummy.bots.stakes import plain_stakes
from parlour.games.rummy.coach.decisions import decisions
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.memory import remember
from parlour.play.coaching import review_round

TABLES = [
    ["random", "steady"],
    ["easy", "steady"],
    ["easy", "holding"],
    ["greedy", "holding"],
    ["steady", fast_expert.choose],
    ["easy", "steady", "holding"],
    ["easy", "steady", "greedy", fast_expert.choose],
]


class Case(NamedTuple):
    names: list
    match: Match
    judgement: Judgement

    def played(self):
        found = next(
            one for one in decisions(self.match, self.match.round_steps(1)) if one.start == self.judgement.start
        )
        return [self.match.events[step - 1].action for step in found.steps]

    def kind(self):
        actions = self.judgement.instead, self.match.events[self.judgement.step - 1].action
        if isinstance(actions[0], Draw):
            return "the wrong pile"
        if isinstance(actions[0], Discard):
            return "the wrong discard" if isinstance(actions[1], Discard) else "laying too soon"
        return "laying too little"


def sample(wanted, seed):
    """At most one move of each grade from a round, so that the cases of a grade are independent."""
    chance, cases, have, numbers = Random(seed), [], Counter(), count()
    while have != Counter(wanted):
        number = next(numbers)
        names = TABLES[number % len(TABLES)]
        match = play_match(names, f"{seed}-{number}", most_rounds=1)
        judgements = review_round(match, 1).judgements
        for grade, most in wanted.items():
            marked = [Case(names, match, one) for one in judgements if one.grade == grade]
            if marked and have[grade] < most:
                have[grade] += 1
                # Laying too soon is by far the commonest, and would otherwise crowd out the other kinds.
                kinds = Counter(case.kind() for case in cases if case.judgement.grade == grade)
                cases.append(min(chance.sample(marked, len(marked)), key=lambda case: kinds[case.kind()]))
    return cases


def redealt(case, chance, whole):
    """The position with its unseen cards dealt again: all of them, or only those that are in the stock."""
    state = case.match.states[case.judgement.start]
    unseen = remember(case.match.view(case.judgement.seat, case.judgement.start)).unseen
    loose = members(unseen if whole else unseen & card_set(state.stock))
    swap = dict(zip(loose, chance.sample(loose, len(loose)), strict=True))
    hands = tuple(card_set(swap.get(card, card) for card in members(hand)) for hand in state.hands)
    return state._replace(hands=hands, stock=tuple(swap.get(card, card) for card in state.stock))


def play_out(case, state, actions):
    seat, match = case.judgement.seat, case.match.cut_short(case.judgement.start)
    match.states[-1] = state
    players = [fast_expert.choose if at == seat else player(name, match) for at, name in enumerate(case.names)]
    for action in actions:
        match.play(action)
    while (to_act := match.state.to_act) is not None:
        match.play(players[to_act](match.view(to_act)))
    result, stakes = match.results[0], plain_stakes(len(players))
    own = result.points[seat]
    return own + stakes.conceded * (sum(result.points) - own) + stakes.blocked * (not result.winners)


def measured_loss(case, deals, chance, whole):
    states, played = [redealt(case, chance, whole) for _ in range(deals)], case.played()
    return mean(play_out(case, state, case.judgement.best) - play_out(case, state, played) for state in states)


def report(title, rows):
    if len(rows) > 2:
        predicted, *measured = zip(*rows, strict=True)
        figures = [f"{mean(losses):.1f} ± {1.96 * stdev(losses) / len(rows) ** 0.5:.1f}" for losses in measured]
        print(
            f"{title}: {len(rows)} moves, predicted {mean(predicted):.1f}, re-dealt {figures[0]},"
            f" true hands {figures[1]}, correlation {correlation(predicted, measured[0]):.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blunders", type=int, default=300, help="and half as many of each lesser grade")
    parser.add_argument("--deals", type=int, default=15, help="for each move, in each way of dealing")
    parser.add_argument("--seed", default="held-out")
    options = parser.parse_args()
    grades = {"blunder": options.blunders, "mistake": options.blunders // 2, "inaccuracy": options.blunders // 2}
    dealer, groups = Random(options.seed), {}
    for case in sample(grades, options.seed):
        row = (case.judgement.loss, *(measured_loss(case, options.deals, dealer, whole) for whole in (True, False)))
        titles = [case.judgement.grade]
        if case.judgement.grade == "blunder":
            titles += [f"blunder, {case.kind()}", f"blunder, {'2' if len(case.names) == 2 else '3 or 4'} players"]
        for title in titles:
            groups.setdefault(title, []).append(row)
    for title in sorted(groups):
        report(title, groups[title])
