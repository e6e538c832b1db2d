"""What the rules of every game provide: states, actions, events and views."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BeforeValidator, ConfigDict

from parlour.core.cards import Card, CardSet, code, codes, label, parse_card
from parlour.core.errors import ParlourError, Refusal
from parlour.core.house_rules import HouseRules
from parlour.core.text import quoted
from parlour.core.validation import Strict
from parlour.core.voice import Voice

Json = dict[str, Any]


class Action(ABC):
    """Something that can be done. Each game's actions are frozen dataclasses."""

    __slots__ = ()

    @abstractmethod
    def line(self) -> Json:
        """As a log line without outcomes."""


@dataclass(frozen=True, slots=True)
class Deal(Action):
    def line(self) -> Json:
        return {"do": "deal"}


@dataclass(frozen=True, slots=True)
class Finish(Action):
    """Ends the match early, between rounds. Only people choose it, so `legal` never lists it."""

    scores: tuple[int, ...] | None = None
    """The totals that the match ended on. The rules fill them in, for the event and the log."""

    def line(self) -> Json:
        if self.scores is None:
            return {"do": "finish"}
        return {"do": "finish", "scores": list(self.scores)}


FINISH_SENTENCE = "The match was finished here, before its end."


def _read_card(text: object) -> Card:
    if not isinstance(text, str):
        raise ValueError(f"{quoted(text)} is not a card; write one like Th")
    return parse_card(text)


CardText = Annotated[Card, BeforeValidator(_read_card)]


class ActionLine(Strict):
    """One kind of log line. Keys that it does not know end up in `model_extra`."""

    model_config = ConfigDict(extra="allow")

    do: str
    note: str | None = None
    by: str | None = None
    scores: list[int] | None = None

    def action(self) -> Action:
        return Deal()

    def recorded_card(self) -> Card | None:
        return None

    def check(self, event: Any) -> None:
        """Raises a ParlourError if the outcome that the line records is not what happened."""
        card = self.recorded_card()
        if card is not None and event.card is not None and card != event.card:
            raise ParlourError(
                f"the line records the card {code(card)}, "
                f"but the shuffle gives {code(event.card)}; "
                "the seed or an earlier line has been changed"
            )


class FinishLine(ActionLine):
    def action(self) -> Action:
        return Finish()

    def check(self, event: Any) -> None:
        scores = list(event.action.scores)
        if self.scores is not None and self.scores != scores:
            raise ParlourError(
                f"the line records the scores {quoted(self.scores)}, but they are {scores}"
            )


class RoundResult(NamedTuple):
    how: str
    """A word or two for the score sheet, such as "rummy ×2" or "blocked"."""
    winners: tuple[int, ...]
    points: tuple[int, ...]
    """What the round added to each seat's score."""
    scores: tuple[int, ...]


class CardsPutDown(NamedTuple):
    """A pair or a book, and the seat that made it."""

    seat: int
    cards: CardSet


Measure = Callable[[RoundResult, int], int]
"""What a round was worth to a seat."""


class Scorekeeping(NamedTuple):
    """What a game tells the records about its rounds."""

    points_are_good: bool
    counts: Mapping[str, Measure]
    """By the heading to show each total under."""
    trend_label: str
    trend: Measure
    """Averaged over the rounds of a match."""


class State(Protocol):
    """The whole truth of a position, hidden cards included."""

    @property
    def round(self) -> int: ...
    @property
    def dealer(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def hands(self) -> tuple[CardSet, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...


class Event(Protocol):
    """An action and what came of it."""

    @property
    def action(self) -> Action: ...
    @property
    def seat(self) -> int:
        """Who acted; for a deal, the dealer."""

    @property
    def card(self) -> Card | None:
        """The card that the action turned out to bring, where the log records one."""

    @property
    def result(self) -> RoundResult | None: ...


S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class View(Generic[E]):
    """All that one seat may know. Bots, hints and screens get this and never a State."""

    seat: int | None
    """None for a watcher."""
    rules: HouseRules
    round: int
    dealer: int
    phase: str
    to_act: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    hand: CardSet
    hand_sizes: tuple[int, ...]
    open_hands: tuple[CardSet, ...] | None
    """Every hand, once the round is over or in a replay that shows them all."""
    history: tuple[E, ...]
    """The round so far, from its deal, without the cards that this seat did not see."""
    legal: Sequence[Action]
    """Empty unless this seat is to act."""

    @property
    def result(self) -> RoundResult | None:
        return self.history[-1].result if self.history else None


V = TypeVar("V", bound=View[Any])


class Engine(ABC, Generic[S, E, V]):
    house_rules: ClassVar[type[HouseRules]]
    scorekeeping: ClassVar[Scorekeeping]
    lines: ClassVar[Mapping[str, type[ActionLine]]]
    """The model for each `do`."""

    @abstractmethod
    def start(self, seed: str, players: int, rules: Any) -> S:
        """The position before the first deal."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[Action]:
        """The sensible actions: never an undo or a misplay, though `apply` takes those too."""

    @abstractmethod
    def apply(self, state: S, action: Action) -> tuple[S, E]:
        """The next position and what happened, or a Refusal written for a player."""

    @abstractmethod
    def hide(self, event: E, seat: int | None) -> E:
        """The event as that seat saw it."""

    @abstractmethod
    def view(
        self, state: S, seat: int | None, history: Sequence[E], *, all_hands: bool = False
    ) -> V:
        """What a seat knows, given the true events of the round."""

    @abstractmethod
    def own_position(self, state: S) -> Json:
        """This game's keys of `parlour show --json`."""

    @abstractmethod
    def own_request(self, view: V) -> Json:
        """This game's keys of a request to an outside bot."""

    @abstractmethod
    def narrate(self, event: E, voice: Voice) -> str:
        """One sentence for the action."""

    @abstractmethod
    def verdict(self, event: E, voice: Voice) -> str:
        """How the round ended, for the event that ended it."""

    @abstractmethod
    def goal(self, rules: Any) -> str:
        """The length of the match in a few words, such as "first to 500"."""

    @abstractmethod
    def explain(self, rules: Any) -> list[tuple[str, str]]:
        """The rules in force, as headings and paragraphs."""

    def explain_in_pictures(self, rules: Any) -> list[tuple[str, str]]:
        """The same for a picture deck, whose cards have no ranks or suits to speak of."""
        return self.explain(rules)

    def sets_made(self, event: E) -> list[CardsPutDown]:
        """The sets of alike cards that the action put down, for a child's album."""
        return []

    def outcomes(self, event: E) -> Json:
        """What a log line records of how the action turned out."""
        return {} if event.card is None else {"card": code(event.card)}

    def line(self, event: E) -> Json:
        """The action as a log line with its outcomes."""
        scores = {} if event.result is None else {"scores": list(event.result.scores)}
        return {**event.action.line(), **self.outcomes(event), **scores}

    def position(self, state: S) -> Json:
        return {
            "round": state.round,
            "dealer": state.dealer,
            "phase": state.phase,
            "to_act": state.to_act,
            "hands": [codes(hand) for hand in state.hands],
            "scores": list(state.scores),
            "winners": list(state.winners),
            **self.own_position(state),
        }

    def common_view(
        self, state: S, seat: int | None, history: Sequence[E], all_hands: bool
    ) -> Json:
        """The fields that every View has, bar its rules.

        This is the one filter between the truth and what a seat may know.
        """
        return {
            "seat": seat,
            "round": state.round,
            "dealer": state.dealer,
            "phase": state.phase,
            "to_act": state.to_act,
            "scores": state.scores,
            "winners": state.winners,
            "hand": 0 if seat is None else state.hands[seat],
            "hand_sizes": tuple([hand.bit_count() for hand in state.hands]),
            "open_hands": state.hands if all_hands or state.to_act is None else None,
            "history": tuple(
                history if all_hands else [self.hide(event, seat) for event in history]
            ),
            "legal": self.legal(state) if seat is not None and seat == state.to_act else (),
        }


AnyEngine = Engine[Any, Any, Any]
AnyView = View[Any]


def check_deal(state: State) -> None:
    if state.phase == "over":
        raise Refusal("The match is over, so there is nothing more to deal.")
    if state.phase != "deal":
        raise Refusal("The round is still in play, so it is too early to deal.")


def check_finish(state: State) -> None:
    if state.phase == "over":
        raise Refusal("The match is over already.")
    if state.phase != "deal":
        raise Refusal("The round is still in play. A match can be finished between rounds.")
    if state.round == 0:
        raise Refusal("A match can be finished only after a round has been played.")


def seats_with(scores: Sequence[int], total: int) -> tuple[int, ...]:
    """The seats whose score is that total, such as the highest."""
    return tuple(seat for seat, score in enumerate(scores) if score == total)


def check_turn(state: State, seat: int) -> None:
    if seat == state.to_act:
        return
    if state.phase == "over":
        raise Refusal("The match is over.")
    if state.phase == "deal":
        raise Refusal("The cards have not been dealt yet.")
    if not 0 <= seat < len(state.hands):
        raise Refusal(
            f"There is no seat {quoted(seat)}: the seats are 0 to {len(state.hands) - 1}."
        )
    raise Refusal(f"That is out of turn: seat {state.to_act} is to play, not seat {seat}.")


def check_held(hand: CardSet, cards: Sequence[Card]) -> CardSet:
    """The cards as a set, once it is clear that the hand holds each of them."""
    if not cards:
        raise Refusal("No cards were chosen.")
    chosen = 0
    for card in cards:
        if chosen >> card & 1:
            raise Refusal(f"The {label(card)} cannot be played twice.")
        if not hand >> card & 1:
            raise Refusal(f"The {label(card)} is not in your hand.")
        chosen |= 1 << card
    return chosen


def with_hand(hands: tuple[CardSet, ...], seat: int, hand: CardSet) -> tuple[CardSet, ...]:
    return (*hands[:seat], hand, *hands[seat + 1 :])
