"""A game that exists only here: each player shows one card, and the highest wins."""

from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.cards import DECK, members, rank_of, shuffled
from parlour.core.dealing import deal_hands, first_dealer
from parlour.core.engine import (
    Action,
    ActionLine,
    Deal,
    Engine,
    RoundResult,
    Scorekeeping,
    View,
    check_turn,
)
from parlour.core.house_rules import HouseRules
from parlour.core.manifest import LEVELS, Game, Parts, Preset
from parlour.plain.dialect import Dialect
from parlour.tui.match.board import Board
from parlour.tui.match.hand import Group


@dataclass(frozen=True)
class Show(Action):
    seat: int

    def line(self):
        return {"do": "show", "seat": self.seat}


class ShowLine(ActionLine):
    seat: int

    def action(self):
        return Show(self.seat)


class State(NamedTuple):
    seed: str
    rules: HouseRules
    dealer: int
    hands: tuple
    scores: tuple
    round: int = 0
    phase: str = "deal"
    to_act: int | None = None
    winners: tuple = ()


class Event(NamedTuple):
    action: Action
    seat: int
    card: int | None = None
    result: RoundResult | None = None


class HighCard(Engine):
    house_rules = HouseRules
    scorekeeping = Scorekeeping(True, {}, "Points", lambda result, seat: result.points[seat])
    lines = {"deal": ActionLine, "show": ShowLine}  # noqa: RUF012

    def start(self, seed, players, rules):
        return State(seed, rules, first_dealer(seed, players), (0,) * players, (0,) * players)

    def legal(self, state):
        return [Deal()] if state.to_act is None else [Show(state.to_act)]

    def apply(self, state, action):
        players = len(state.hands)
        if action == Deal():
            hands = deal_hands(
                shuffled(DECK, state.seed, "deal-1")[:players], state.dealer, players
            )
            return state._replace(round=1, phase="show", to_act=0, hands=hands), Event(
                action, state.dealer
            )
        check_turn(state, action.seat)
        event = Event(action, action.seat, members(state.hands[action.seat])[0])
        if action.seat + 1 < players:
            return state._replace(to_act=action.seat + 1), event
        ranks = [rank_of(members(hand)[0]) for hand in state.hands]
        scores = tuple(int(rank == max(ranks)) for rank in ranks)
        winners = tuple(seat for seat, score in enumerate(scores) if score)
        after = state._replace(phase="over", to_act=None, scores=scores, winners=winners)
        return after, event._replace(result=RoundResult("highest", winners, scores, scores))

    def hide(self, event, seat):
        return event

    def view(self, state, seat, history, *, all_hands=False):
        return View(**self.common_view(state, seat, history, all_hands), rules=state.rules)

    def own_position(self, state):
        return {}

    own_request = own_position

    def narrate(self, event, voice):
        return (
            "The cards are dealt."
            if event.card is None
            else f"{voice.who(event.seat)} showed a card."
        )

    def verdict(self, event, voice):
        return "The highest card takes it."

    def goal(self, rules):
        return "one card each"

    def explain(self, rules):
        return [("The aim", "Hold the highest card.")]


class HighCardBoard(Board):
    def show(self, view):
        self.view = view
        self.hand.hold(view.hand, lambda: [Group(members(view.hand))], None)

    def do_confirm(self):
        return Show(self.acting_seat())

    def prompt(self, scene):
        return "Show your card."

    def key_labels(self):
        return {"confirm": "show"}

    def target(self):
        return 1

    def score_row(self, result, voice):
        return voice.who(result.winners[0]), "+1", result.how

    def paint_table(self, canvas, area, scene, beats=0):
        canvas.centre(area, area.y + 1, f"You hold {scene.voice.cards(scene.view.hand)}")

    paint_hand = paint_summary = paint_table

    def point_at(self, action=None):
        return None

    flight = point_at


def bot(view):
    return view.legal[0]


DIALECT = Dialect(
    {"show": "show your card"},
    read=lambda verb, rest, view, voice: Show(view.seat) if verb == "show" else None,
    table=lambda view, voice: [],
    prompt=lambda view, voice: ["Type show."],
    inspection=lambda view, voice: [],
)

GAME = Game(
    name="high-card",
    title="High Card",
    players=range(2, 5),
    usual_players=2,
    parts=Parts(
        engine=f"{__name__}:HighCard",
        bots=dict.fromkeys(LEVELS, f"{__name__}:bot"),
        board=f"{__name__}:HighCardBoard",
        dialect=f"{__name__}:DIALECT",
    ),
    presets={"family": Preset("Family", "The only way.")},
    daily_rules={},
)
