"""One match of a plan, from its first deal to its outcome."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from parlour.arena.outside import OutsideBot
from parlour.arena.plan import Plan
from parlour.core.engine import Action, AnyView, Deal, Event, RoundResult
from parlour.core.errors import ParlourError
from parlour.games import game_named
from parlour.store.log import lines
from parlour.store.log.writer import write_new_log


class Outcome(NamedTuple):
    """The last three are by entrant, not by seat."""

    number: int
    actions: int
    rounds: int
    blocked: int
    won: list[bool]
    rounds_won: list[int]
    points: list[int]


class Bout:
    """Unlike a Match, it keeps only the latest position, since nobody will step back through it."""

    def __init__(self, plan: Plan, number: int) -> None:
        self._plan, self._number = plan, number
        self._header = header = plan.header(number)
        self._game = game_named(plan.game)
        self._state = self._game.engine.start(
            header.seed, len(header.seats), self._game.rules_for(header.rules, len(header.seats))
        )
        self._events: list[Event] = []
        self._results: list[RoundResult] = []
        self._dealt_at = 0

    def play(self, heed: Callable[[], None]) -> Outcome:
        """`heed` is called often, and may raise to abandon the match."""
        try:
            with ExitStack() as running:
                entrants = [self._plan.entrants[at] for at in self._plan.seating(self._number)]
                players = [
                    self._outsider(running.enter_context(OutsideBot(entrant, self._game, heed)), seat)
                    if entrant.command
                    else self._built_in(entrant.label, seat)
                    for seat, entrant in enumerate(entrants)
                ]
                while self._state.phase != "over":
                    heed()
                    self._apply(Deal() if self._state.to_act is None else players[self._state.to_act]())
        except ParlourError as error:
            self._keep_log()
            place = f"In match {self._number + 1:,}, round {max(self._state.round, 1):,}"
            raise ParlourError(f"{place}, {error}.") from None
        self._keep_log()
        return self._outcome()

    def _built_in(self, label: str, seat: int) -> Callable[[], Action]:
        bot = self._game.bot(label)
        return lambda: bot(self._view(seat))

    def _outsider(self, bot: OutsideBot, seat: int) -> Callable[[], Action]:
        told = 0

        def choose() -> Action:
            nonlocal told
            news, told = self._events[told:], len(self._events)
            return bot.choose(self._view(seat), news)

        return choose

    def _view(self, seat: int) -> AnyView:
        view: AnyView = self._game.engine.view(self._state, seat, self._events[self._dealt_at :])
        return view

    def _apply(self, action: Action) -> None:
        if len(self._events) >= lines.MAX_ACTIONS:
            raise ParlourError(
                f"the log reached its limit of {lines.MAX_ACTIONS:,} actions with no winner; "
                f"{self._blocked():,} of {len(self._results):,} rounds were blocked"
            )
        if type(action) is Deal:
            self._dealt_at = len(self._events)
        self._state, event = self._game.engine.apply(self._state, action)
        self._events.append(event)
        if event.result is not None:
            self._results.append(event.result)

    def _blocked(self) -> int:
        return sum(not result.winners for result in self._results)

    def _keep_log(self) -> None:
        if path := self._plan.log_path(self._number):
            actions = (lines.encode(self._game.engine.line(event)) for event in self._events)
            write_new_log(path, b"".join([lines.encode(self._header.line()), *actions]))

    def _outcome(self) -> Outcome:
        seating, state = self._plan.seating(self._number), self._state
        seats = [seating.index(entrant) for entrant in range(len(seating))]
        return Outcome(
            self._number,
            len(self._events),
            len(self._results),
            self._blocked(),
            won=[seat in state.winners for seat in seats],
            rounds_won=[sum(seat in result.winners for result in self._results) for seat in seats],
            points=[state.scores[seat] for seat in seats],
        )
