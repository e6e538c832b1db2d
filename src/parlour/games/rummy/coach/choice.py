"""Sets the options of one decision side by side, and says why the advised one is best."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from parlour.core.findings import NEARLY_BEST, Comparison, Fact, Hint, PlayOuts, Row
from parlour.core.text import capitalised, counted
from parlour.core.voice import Voice
from parlour.games.rummy.bots.expert import Option, is_basic_game, is_measured, options
from parlour.games.rummy.coach import facts, naming
from parlour.games.rummy.coach.contrast import Contrast
from parlour.games.rummy.coach.counting import count_facts
from parlour.games.rummy.coach.discards import why_it_is_no_slip, why_this_discard
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.outcome import Outcome, outcome_of
from parlour.games.rummy.coach.play_outs import play_out
from parlour.games.rummy.coach.reasons import going_out, how_the_stock_is_known, reason
from parlour.games.rummy.coach.weighing import CLOSE, best_reason, merit
from parlour.games.rummy.rules.view import RummyView

_MOST_ROWS = 4
_MATTERS_TO_THE_MATCH = 5.0
_FLATTERY = 3.0
"""Beyond the rule sheet, play-outs take up to this many points off a gap.

The expert's estimates are rougher there, and the best of many rough estimates is too high.
"""
_ABOUT_THE_DISCARD = (facts.THROWN, facts.USES)
"""Reasons that already say why the advised discard is the one."""
_AFTER_THE_DISCARD = (facts.LOOSE, facts.FINISHING, facts.HELPING, facts.LOOSE_POINTS)
"""Reasons for a draw that only hold once the turn has been played."""
_ABOUT_THE_ORDER = (facts.COMING, facts.LATER, facts.GIFTS)
"""Reasons that already say how the order of the stock is known."""


class Choice:
    """A decision's options, best first. Facts are counted only when they are asked for."""

    def __init__(
        self, view: RummyView, ranked: Sequence[Option], played: Option | None = None
    ) -> None:
        self.view = view
        self.ranked = ranked
        self.played = played

    def __reduce__(self) -> tuple[type["Choice"], tuple[object, ...]]:
        """Leaves the counted facts out of a pickle, since a server's tables wait while it loads."""
        return Choice, (self.view, self.ranked, self.played)

    def cost(self, option: Option) -> float:
        """Returns the points that an option loses beside the best.

        Near the end of a match the expert ranks by the chance of winning it. A move is then only
        charged with what it loses by both measures.
        """
        best = self.ranked[0]
        gap = max(min(best.value - option.value, best.points - option.points), 0.0)
        if not is_basic_game(self.view.rules):
            gap = gap * gap / (gap + _FLATTERY)
        return round(gap, 2)

    @cached_property
    def _known(self) -> Knowledge:
        return Knowledge(self.view)

    @cached_property
    def _distinct(self) -> list[Outcome]:
        """Each different move once: the advised one, its rival, and the rest from the best down."""
        advised, *others = (outcome_of(option, self._known) for option in self.ranked)
        if not advised.draw:
            # Whether to lay is the first question of a turn, however dear the wrong answer is.
            other_lays = [outcome for outcome in others if outcome.laid != advised.laid]
            others = [*other_lays[:1], *others]
        if self.played is not None:
            others.insert(0, outcome_of(self.played, self._known))
        by_identity = {advised.identity: advised}
        for outcome in others:
            by_identity.setdefault(outcome.identity, outcome)
        return list(by_identity.values())

    def _counted(self, outcome: Outcome) -> Outcome:
        if not outcome.figures:
            count_facts(outcome, self._known)
        return outcome

    @property
    def advised(self) -> Outcome:
        return self._counted(self._distinct[0])

    @cached_property
    def rival(self) -> Outcome | None:
        """The move that the advised one is compared with.

        That is the move played, if it was another. Otherwise it is the best of the next few that
        is worse for a reason, since a move that is about as good teaches nothing.
        """
        others = self._distinct[1:_MOST_ROWS]
        if not others:
            return None
        is_played = others[0].option is self.played
        is_about_laying = others[0].laid != self.advised.laid
        if not is_played and not is_about_laying:
            for other in others:
                if self._reason_against(other, self.cost(other.option)):
                    return other
        return self._counted(others[0])

    def _reason_against(self, other: Outcome, gap: float) -> Fact | None:
        return best_reason(self.advised, self._counted(other), gap, self._known)

    @cached_property
    def _other_discards(self) -> list[Outcome]:
        """If the rival lays other cards, the moves that differ only in the discard, best first."""
        table = frozenset(self.advised.after.table)
        alike = [it for it in self._distinct[1:] if frozenset(it.after.table) == table]
        if self.advised.draw or self.rival in alike:
            return []
        return sorted(alike, key=lambda other: self.cost(other.option))

    @property
    def _rivals_discard(self) -> Outcome | None:
        """The move that lays what the advised one does, but throws what the rival does."""
        thrown = self.rival.discard if self.rival else None
        return next((other for other in self._other_discards if other.discard == thrown), None)

    @cached_property
    def _other_discard(self) -> Outcome | None:
        """The discard with which to compare the advised one, when the rival lays other cards.

        That is the rival's own discard, or else the best that is worse for a reason.
        """
        if self._rivals_discard or not self._other_discards:
            return self._rivals_discard
        for other in self._other_discards[:_MOST_ROWS]:
            # Nobody needs to be told not to break up a meld.
            breaks_a_meld = other.loose.bit_count() > self.advised.loose.bit_count()
            if not breaks_a_meld and self._reason_against(other, self.cost(other.option)):
                return other
        return self._other_discards[0]

    @cached_property
    def reason(self) -> Fact | None:
        """The fact that explains why the advised move beats its rival."""
        if self.rival is None:
            return facts.OUT if self.advised.figures[facts.OUT] else None
        gap = self.cost(self.rival.option)
        share = None
        if gap and self._rivals_discard is not None:
            share = min(self.cost(self._rivals_discard.option) / gap, 1)
        return best_reason(self.advised, self.rival, gap, self._known, share)

    @property
    def is_clear(self) -> bool:
        """Whether every other move is too costly to count as a right answer."""
        return all(self.cost(outcome.option) >= NEARLY_BEST for outcome in self._distinct[1:])

    def name_the_played(self, voice: Voice) -> str:
        assert self.played is not None
        return naming.decision(outcome_of(self.played, self._known), self.view, voice)

    def play_out(self) -> PlayOuts:
        assert self.played is not None
        return play_out(self.view, self.ranked[0].actions, self.played.actions)

    def shown(self, voice: Voice, play_outs: PlayOuts | None = None) -> Comparison:
        others = self._others_shown()
        return Comparison(
            sentence=self._sentence(voice, play_outs),
            rows=[self._row(outcome, voice) for outcome in (self.advised, *others)],
            facts=self._telling_facts(others),
            named=self.reason,
            is_rough=not is_measured(self.view.rules),
        )

    def _others_shown(self) -> list[Outcome]:
        """Returns the table's other rows, best first. Every move that the words name is there."""
        wanted = [self.rival, self._other_discard, *self._distinct[1:]]
        others = list(dict.fromkeys(outcome for outcome in wanted if outcome is not None))
        shown = [self._counted(outcome) for outcome in others[: _MOST_ROWS - 1]]
        return sorted(shown, key=lambda outcome: self.cost(outcome.option))

    def _row(self, outcome: Outcome, voice: Voice) -> Row:
        played = self.played and outcome_of(self.played, self._known)
        return Row(
            actions=outcome.actions,
            then=outcome.option.then,
            move=capitalised(naming.decision(outcome, self.view, voice)),
            follow_up=naming.follow_up(outcome, self.view, voice),
            brief=naming.in_brief(outcome, self.view, voice),
            cost=self.cost(outcome.option),
            figures=outcome.figures,
            was_played=played is not None and played.identity == outcome.identity,
        )

    def _telling_facts(self, others: Sequence[Outcome]) -> list[Fact]:
        """Returns the facts in which the rows differ: the reason, and then the weightiest."""
        weights = {}
        for fact in facts.WORTH:
            merits = [abs(merit(fact, self.advised, other, self._known)) for other in others]
            if any(merits):
                weights[fact] = max(merits)
        return sorted(weights, key=lambda fact: (fact != self.reason, -weights[fact]))

    def _sentence(self, voice: Voice, play_outs: PlayOuts | None) -> str:
        advised = self.advised
        rival = self.rival
        move = capitalised(naming.decision(advised, self.view, voice))
        if rival is None:
            if self.reason is None:
                return f"{move}: there is no other sensible move."
            return f"{move}: {going_out(advised, self._known, voice)}."
        # Going rummy turns only on what is laid, so the rival's discard is beside the point.
        with_discard = self.reason != facts.RUMMY
        alternative = naming.alternative(
            rival, advised, self.view, voice, with_discard=with_discard
        )
        if self.reason in _AFTER_THE_DISCARD:
            move += self._discard_to_follow(advised, voice)
            alternative += self._discard_to_follow(rival, voice)
        if self.reason is not None:
            why = reason(self.reason, Contrast(advised, rival, self._known, voice))
        elif play_outs is not None:
            why = _how_they_fared(play_outs)
        else:
            why = self._without_a_reason(rival)
        sentences = [f"{move} rather than {alternative}: {why}.", self._aside(rival, voice)]
        return " ".join(filter(None, sentences))

    def _discard_to_follow(self, outcome: Outcome, voice: Voice) -> str:
        if outcome.draw and outcome.discard is not None:
            return f" (and throw the {voice.card(outcome.discard)})"
        return ""

    def _without_a_reason(self, rival: Outcome) -> str:
        cost = self.cost(rival.option)
        if cost >= CLOSE:
            return f"the coach rates it about {counted(round(cost), 'point')} better"
        if self.ranked[0].value - rival.option.value >= _MATTERS_TO_THE_MATCH:
            return "it gains little in this round, but suits the match score"
        return "the two are about as good"

    def _aside(self, rival: Outcome, voice: Voice) -> str:
        """Returns one more sentence, for whatever the reason leaves the player to wonder at."""
        advised = self.advised
        if advised.draw:
            return self._about_the_stock(rival, voice)
        if advised.discard is None or not advised.after.hand:
            return ""
        has_same_table = frozenset(advised.after.table) == frozenset(rival.after.table)
        if has_same_table and self.played is None and self.reason is None:
            # A hint between two equal discards should still say what makes a card spare.
            return why_this_discard(advised, None, 0.0, self._known, voice)
        if has_same_table or self._reason_covers_the_discard(advised.discard):
            return why_it_is_no_slip(advised, self._known, voice)
        if advised.discard == rival.discard and self.reason != facts.RUMMY:
            return ""
        other = self._other_discard
        if other and other.discard == rival.discard and self._has_the_same_reason(other):
            return ""
        gap = self.cost(other.option) if other else 0.0
        other = self._counted(other) if other else None
        return why_this_discard(advised, other, gap, self._known, voice)

    def _has_the_same_reason(self, other: Outcome) -> bool:
        return self.reason is not None and self._reason_against(other, CLOSE) == self.reason

    def _about_the_stock(self, rival: Outcome, voice: Voice) -> str:
        """Says how the stock's top card is known, when a reason may rest on it."""
        card = self._known.top_of_stock
        is_compared = self.advised.is_from_stock or rival.is_from_stock
        if card is None or not is_compared or self.reason in (None, *_ABOUT_THE_ORDER):
            return ""
        return f"{how_the_stock_is_known(card, self._known)}: the {voice.card(card)} is on top."

    def _reason_covers_the_discard(self, discard: int) -> bool:
        if self.reason == facts.WAITING:
            return bool(self.advised.cards[facts.WAITING] >> discard & 1)
        return self.reason in _ABOUT_THE_DISCARD


def _how_they_fared(play_outs: PlayOuts) -> str:
    advised = round(fmean(play_outs.advised))
    played = round(fmean(play_outs.played))
    if play_outs.gain > play_outs.margin:
        verdict = "which bears the coach out"
    elif play_outs.gain < -play_outs.margin:
        verdict = "so here the coach may be wrong"
    else:
        verdict = "a gap that luck could explain"
    return (
        f"with the round played out {play_outs.deals} times, this move averaged a lead of "
        f"{advised} and the other {played}, {verdict}"
    )


def hint(view: RummyView, voice: Voice) -> Hint:
    comparison = Choice(view, options(view)).shown(voice)
    return Hint(comparison.rows[0].actions[0], comparison.sentence, comparison)
