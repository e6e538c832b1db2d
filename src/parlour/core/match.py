"""A header and its actions, with every position that they lead to."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.core.engine import Action, AnyView, Deal, Event, Finish, Json, RoundResult, State
from parlour.core.header import Header, Origin, Seat, new_header
from parlour.core.manifest import DEFAULT_LEVEL, Game
from parlour.core.text import listed, printable
from parlour.core.voice import Voice


class Remark(NamedTuple):
    """What a log line says beyond its action."""

    note: str | None = None
    by: str | None = None
    unknown_keys: Json | None = None

    def keys(self) -> Json:
        said = {
            key: text for key, text in (("by", self.by), ("note", self.note)) if text is not None
        }
        return said | (self.unknown_keys or {})


NO_REMARK = Remark()
BY_HINT = "hint"
"""The `by` of a move that a person took from a hint. Any other `by` names a stand-in."""


class Match:
    """A whole match: its header, every event, and the position after each.

    Steps count actions. Step 0 is before the first deal, and `events[n - 1]` led to `states[n]`.
    """

    def __init__(self, game: Game, header: Header) -> None:
        self.game = game
        self.engine = game.engine
        self.rules = game.rules_for(header.rules, len(header.seats))
        self.header = header.model_copy(update={"rules": self.rules.written()})
        self.states: list[State] = [self.engine.start(header.seed, len(header.seats), self.rules)]
        self.events: list[Event] = []
        self.deals: list[int] = []
        """The step of each round's deal."""
        self.results: list[RoundResult] = []
        self._remarks: dict[int, Remark] = {}

    @property
    def step(self) -> int:
        return len(self.events)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def is_over(self) -> bool:
        return self.state.phase == "over"

    @property
    def is_finished_early(self) -> bool:
        """Whether the players ended the match by agreement, so that nobody won or lost it."""
        return bool(self.events) and type(self.events[-1].action) is Finish

    @property
    def last_step_of_play(self) -> int:
        """The latest step that is part of a round, which an early finish is not."""
        return self.step - 1 if self.is_finished_early else self.step

    @property
    def people(self) -> list[int]:
        return [at for at, seat in enumerate(self.header.seats) if seat.bot is None]

    def play(self, action: Action, remark: Remark = NO_REMARK) -> Event:
        state, event = self.engine.apply(self.state, action)
        self.record(state, event, remark)
        return self.events[-1]

    def record(self, state: State, event: Event, remark: Remark = NO_REMARK) -> None:
        """Adds what `game.apply` returned for the latest position."""
        self.states.append(state)
        self.events.append(event)
        if remark != NO_REMARK:
            self._remarks[self.step] = remark
        if type(event.action) is Deal:
            self.deals.append(self.step)
        if event.result is not None:
            self.results.append(event.result)

    def remark(self, step: int) -> Remark:
        return self._remarks.get(step, NO_REMARK)

    def note(self, step: int) -> str:
        """The step's note as one harmless paragraph, or nothing."""
        return printable(" ".join((self.remark(step).note or "").split()))

    def round_steps(self, number: int) -> range:
        """The steps of a round, from its deal to its last action so far."""
        is_latest = number == len(self.deals)
        stop = self.last_step_of_play + 1 if is_latest else self.deals[number]
        return range(self.deals[number - 1], stop)

    def results_at(self, step: int) -> list[RoundResult]:
        state = self.states[step]
        ended = state.round if state.to_act is None else state.round - 1
        return self.results[:ended]

    def view(
        self, seat: int | None, step: int | None = None, *, all_hands: bool = False
    ) -> AnyView:
        step = self.step if step is None else step
        dealt = bisect_right(self.deals, step)
        last = min(step, self.last_step_of_play)
        history = self.events[self.deals[dealt - 1] - 1 : last] if dealt else []
        view: AnyView = self.engine.view(self.states[step], seat, history, all_hands=all_hands)
        return view

    def position(self, step: int) -> dict[str, Any]:
        return {"game": self.game.name, "step": step, **self.engine.position(self.states[step])}

    def lines(self) -> Iterator[Json]:
        """The whole log."""
        yield self.header.line()
        for step, event in enumerate(self.events, 1):
            yield self.engine.line(event) | self.remark(step).keys()

    def cut_short(self, step: int, header: Header | None = None) -> "Match":
        """A new match of the first `step` actions, under a header with the same seed and rules."""
        part = Match(self.game, header or self.header)
        for at in range(1, step + 1):
            part.record(self.states[at], self.events[at - 1], self.remark(at))
        return part

    def only_round(self, number: int) -> "Match":
        """A copy that holds one round, and so is quick to send to another process.

        Earlier steps keep their numbers, but are blank.
        """
        part = Match(self.game, self.header)
        steps = self.round_steps(number)
        blanks: list[Any] = [None] * (steps.start - 1)
        part.states = blanks + self.states[len(blanks) : steps.stop]
        part.events = blanks + self.events[len(blanks) : steps[-1]]
        part.deals = self.deals[:number]
        part.results = self.results[:number]
        part._remarks = {step: self._remarks[step] for step in steps if step in self._remarks}
        return part

    def with_seat(self, at: int, seat: Seat) -> "Match":
        """The same match with a person in a bot's seat, and the bot's moves marked as its own."""
        seats = list(self.header.seats)
        level = seats[at].bot or DEFAULT_LEVEL
        seats[at] = seat
        copy = self.cut_short(self.step, self.header.model_copy(update={"seats": seats}))
        for step, event in enumerate(self.events, 1):
            if event.seat == at and type(event.action) is not Deal:
                copy._remarks[step] = self.remark(step)._replace(by=level)
        return copy


def new_match(
    game: Game,
    seats: Sequence[Seat],
    rules: Mapping[str, Any] | None = None,
    seed: str | None = None,
    origin: Origin | None = None,
) -> Match:
    return Match(game, new_header(game, seats, rules, seed, origin))


def announce_winners(winners: tuple[int, ...], voice: Voice) -> str:
    if len(winners) == 1:
        return f"{voice.does(winners[0], 'wins')} the match!"
    first, *others = sorted(winners, key=lambda seat: seat != voice.you)
    return f"{listed([voice.who(first), *map(voice.whom, others)])} win the match!"
