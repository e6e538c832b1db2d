"""Sets the options of a decision side by side, and finds the fact that separates the advised one from its rival."""

from collections.abc import Sequence
from functools import cached_property

from parlour.core.findings import Comparison, Fact, Hint, Row
from parlour.core.voice import Voice
from parlour.games.rummy.bots.expert import Option, is_measured, is_sheet, options
from parlour.games.rummy.coach import facts, wording
from parlour.games.rummy.coach.facts import Outcome, count_facts, outcome_of
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

CLOSE = 1.0
"""Points between two moves that are too few to give a reason for."""
_MATTERS_TO_THE_MATCH = 5.0
_FLATTERY = 3.0
"""The best of many rough estimates is too high. Beyond the sheet's rules, play-outs take up to this much off a gap."""
_ROWS = 4
_LEAST_SHARE = 0.25
"""Of the gap between two moves, for a fact to be called the reason."""
_WIDEST_GAP = 40.0
"""A wider one comes from the stakes of a crowded table, and not from more reasons."""

WORTH: dict[Fact, tuple[float, float]] = {
    facts.OUT: (1000, 1000),
    facts.RUMMY: (20, 0),
    facts.LOOSE: (-4, -1),
    facts.FINISHING: (3, 3),
    facts.HELPING: (1.3, 0.5),
    facts.COMING: (6, 6),
    facts.ROOM: (4, 4),
    facts.ODDS: (0.1, 0.03),
    facts.FEEDS: (-6, -10),
    facts.WANTED: (-3.5, -5),
    facts.OPENINGS: (-3, -3.5),
    facts.HELD: (-0.2, -0.2),
    facts.SCORED: (0, 0.3),
    facts.LOOSE_POINTS: (-0.2, -0.2),
    facts.MELDABLE: (0, 0.35),
    facts.THROWN: (0, -0.6),
    facts.TAKEN: (0, 2.1),
    facts.WAITING: (3, 6),
    facts.LEFT: (-4, -5),
    facts.BAIT: (-0.7, -1.4),
}
"""Roughly the points that one more of each is worth, where hands score and where melds do. A sign never changes, so
no count is a merit on one turn and a fault on the next."""


class Choice:
    """Facts are counted only when they are asked for, as most decisions are never looked at."""

    def __init__(
        self, view: RummyView, ranked: Sequence[Option], played: Option | None = None
    ) -> None:
        self.view, self.ranked, self.played = view, ranked, played

    def cost(self, option: Option) -> float:
        """Near the end of a match the expert's values are no longer points, so a move must be worse by both."""
        best = self.ranked[0]
        gap = max(min(best.value - option.value, best.points - option.points), 0.0)
        return round(gap if is_sheet(self.view.rules) else gap * gap / (gap + _FLATTERY), 2)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The advised move, its rival, and the best of the rest."""
        memory = remember(self.view)
        advised, *others = (outcome_of(option, self.view, memory) for option in self.ranked)
        if self.view.phase == "play" and (
            other_lay := next((it for it in others if it.laid != advised.laid), None)
        ):
            # Whether to lay is the first question of a turn, however dear the wrong answer is.
            others.insert(0, other_lay)
        if self.played is not None:
            others.insert(0, outcome_of(self.played, self.view, memory))
        distinct = [advised]
        for outcome in others:
            if len(distinct) < _ROWS and all(
                outcome.identity != known.identity for known in distinct
            ):
                distinct.append(outcome)
        for outcome in distinct:
            count_facts(outcome, self.view, memory)
        return distinct

    def _merit(self, fact: Fact, one: Outcome, other: Outcome) -> float:
        if fact not in one.figures or fact not in other.figures:
            return 0.0
        return WORTH[fact][self.view.rules.scoring == "melds"] * (
            one.figures[fact] - other.figures[fact]
        )

    @cached_property
    def reason(self) -> Fact | None:
        if len(self.outcomes) < 2:
            return facts.OUT if self.outcomes[0].figures[facts.OUT] else None
        advised, rival, *_ = self.outcomes
        fact, gap = (
            max(WORTH, key=lambda it: self._merit(it, advised, rival)),
            self.cost(rival.option),
        )
        is_enough = self._merit(fact, advised, rival) > _LEAST_SHARE * min(gap, _WIDEST_GAP)
        return fact if is_enough and (gap >= CLOSE or fact == facts.OUT) else None

    def _no_fact(self, rival: Outcome | None) -> wording.NoFact:
        if rival is None or self.cost(rival.option) >= CLOSE:
            return wording.NoFact.NOT_SIMPLE
        is_for_the_match = self.ranked[0].value - rival.option.value >= _MATTERS_TO_THE_MATCH
        return wording.NoFact.FOR_THE_MATCH if is_for_the_match else wording.NoFact.CLOSE

    def shown(self, voice: Voice) -> Comparison:
        advised, *others = self.outcomes
        rival = others[0] if others else None
        played = next((it for it in self.outcomes if it.option is self.played), None)
        rows = [
            Row(
                it.actions,
                *wording.names(it, self.view, voice),
                self.cost(it.option),
                it.figures,
                it is played,
            )
            for it in (advised, *sorted(others, key=lambda it: self.cost(it.option)))
        ]
        spread = {
            fact: max((abs(self._merit(fact, advised, it)) for it in others), default=0)
            for fact in WORTH
        }
        telling = sorted(
            filter(spread.__getitem__, WORTH), key=lambda fact: (fact != self.reason, -spread[fact])
        )
        sentence = wording.sentence(
            advised, rival, self.reason or self._no_fact(rival), self.view, voice
        )
        return Comparison(sentence, rows, telling, self.reason, not is_measured(self.view.rules))


def hint(view: RummyView, voice: Voice) -> Hint:
    comparison = Choice(view, options(view)).shown(voice)
    return Hint(comparison.rows[0].actions[0], comparison.sentence, comparison)
