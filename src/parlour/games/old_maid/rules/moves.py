"""The rules of Old Maid, as pure functions from one position to the next."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, members, shuffled
from parlour.core.dealing import deal_hands, first_dealer, next_dealer
from parlour.core.engine import (
    Action,
    Deal,
    RoundResult,
    check_deal,
    check_held,
    check_turn,
    with_hand,
)
from parlour.core.errors import Refusal
from parlour.core.text import counted, quoted
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.pack import (
    matching,
    old_maids,
    pack,
    paired_ranks,
    split_into_pairs,
)

ODD_QUEEN, LAST_CARD, MISPLAY = "odd queen", "last card", "misplay"
_TAKES = [[Take(seat, index) for index in range(27)] for seat in range(8)]
"""A hand on offer holds no pair, so at most a red and a black card of each rank, and the joker."""


class OldMaidState(NamedTuple):
    seed: str
    rules: OldMaidRules
    round: int
    dealer: int
    phase: str
    to_act: int | None
    hands: tuple[CardSet, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    due_to_offer: int = 0
    takes: int = 0
    secret: Card | None = None

    @property
    def offering(self) -> int | None:
        if self.phase != "take":
            return None
        return next(_holders(self.hands, self.due_to_offer))


class OldMaidEvent(NamedTuple):
    action: Action
    seat: int
    card: Card | None = None
    result: RoundResult | None = None
    giver: int | None = None
    is_old_maid: bool = False
    """Whether those who saw the card taken could tell that it is the Old Maid."""
    pairs: tuple[CardSet, ...] = ()
    unpaired: CardSet = 0
    secret: Card | None = None
    """Turned up as the round ends."""


Step = tuple[OldMaidState, OldMaidEvent]


def start(seed: str, players: int, rules: OldMaidRules) -> OldMaidState:
    return OldMaidState(
        seed, rules, 0, first_dealer(seed, players), "deal", None, (0,) * players, (0,) * players
    )


def legal(state: OldMaidState) -> Sequence[Action]:
    seat, offering = state.to_act, state.offering
    if seat is None:
        return (Deal(),) if state.phase == "deal" else ()
    if offering is not None:
        return _TAKES[seat][: state.hands[offering].bit_count()]
    return [
        Pair(seat, pair)
        for alike in matching(state.hands[seat], state.rules)
        for pair in combinations(alike, 2)
    ]


def apply(state: OldMaidState, action: Action) -> Step:
    if type(action) is Take:
        return _take(state, action)
    if type(action) is Pair:
        return _pair(state, action)
    if type(action) is Deal:
        return _deal(state, action)
    raise Refusal("That is not a move in Old Maid.")


def _deal(state: OldMaidState, action: Deal) -> Step:
    check_deal(state)
    players, number = len(state.hands), state.round + 1
    dealer = next_dealer(state.dealer, state.round, players)
    cards = members(pack(state.rules))
    secret = (
        shuffled(cards, state.seed, f"secret-{number}")[0]
        if state.rules.odd_card == "secret"
        else None
    )
    dealt = shuffled((card for card in cards if card != secret), state.seed, f"deal-{number}")
    hands = deal_hands(dealt, dealer, players)
    after = state._replace(
        round=number, dealer=dealer, hands=hands, due_to_offer=dealer, takes=0, secret=secret
    )
    return _move_on(after, OldMaidEvent(action, dealer))


def _pair(state: OldMaidState, action: Pair) -> Step:
    seat = action.seat
    check_turn(state, seat)
    cards = check_held(state.hands[seat], action.cards)
    after = state._replace(hands=with_hand(state.hands, seat, state.hands[seat] ^ cards))
    pairs, unpaired = split_into_pairs(cards, state.rules)
    event = OldMaidEvent(action, seat, pairs=pairs, unpaired=unpaired)
    if not unpaired:
        return _move_on(after, event)
    if state.rules.misplays == "forfeit":
        return _end_round(after, event, MISPLAY, seat)
    if len(action.cards) % 2:
        raise Refusal("Pairs go two by two, so one of those needs a partner.")
    raise mismatch(state.rules)


def mismatch(rules: OldMaidRules) -> Refusal:
    return Refusal(
        f"Those do not match. Look for two that are alike{', in colour too' * (rules.pairs == 'colour')}."
    )


def _take(state: OldMaidState, action: Take) -> Step:
    seat, giver = action.seat, state.offering
    check_turn(state, seat)
    if giver is None:
        raise Refusal("Pairs come first: put yours down before you take a card.")
    fan = shuffled(members(state.hands[giver]), state.seed, f"fan-{state.round}-{state.takes + 1}")
    if not 0 <= action.index < len(fan):
        offered = counted(len(fan), "card")
        raise Refusal(
            f"There is no card {quoted(action.index)} in the fan: it has {offered}, counted from 0."
        )
    card = fan[action.index]
    hands = with_hand(state.hands, giver, state.hands[giver] ^ 1 << card)
    hands = with_hand(hands, seat, hands[seat] | 1 << card)
    after = state._replace(hands=hands, due_to_offer=seat, takes=state.takes + 1)
    is_old_maid = bool(old_maids(state.rules, ~sum(hands)) >> card & 1)
    return _move_on(after, OldMaidEvent(action, seat, card, giver=giver, is_old_maid=is_old_maid))


def _holders(hands: tuple[CardSet, ...], first: int) -> Iterator[int]:
    """The seats that still have cards, from `first` round to the left."""
    return (
        seat % len(hands) for seat in range(first, first + len(hands)) if hands[seat % len(hands)]
    )


def _move_on(state: OldMaidState, event: OldMaidEvent) -> Step:
    for seat in _holders(state.hands, state.dealer + 1):
        if paired_ranks(state.hands[seat], state.rules):
            return state._replace(phase="pair", to_act=seat), event
    offering, *takers = _holders(state.hands, state.due_to_offer)
    if takers:
        return state._replace(phase="take", to_act=takers[0]), event
    return _end_round(
        state, event, ODD_QUEEN if state.rules.odd_card == "queen" else LAST_CARD, offering
    )


def _end_round(state: OldMaidState, event: OldMaidEvent, how: str, old_maid: int) -> Step:
    seats = range(len(state.hands))
    added = tuple(int(seat == old_maid) for seat in seats)
    scores = tuple(state.scores[seat] + added[seat] for seat in seats)
    over = state.round >= state.rules.rounds
    after = state._replace(
        phase="over" if over else "deal",
        to_act=None,
        scores=scores,
        winners=tuple(seat for seat in seats if over and scores[seat] == min(scores)),
    )
    safe = tuple(seat for seat in seats if seat != old_maid)
    return after, event._replace(result=RoundResult(how, safe, added, scores), secret=state.secret)


def old_maid_of(result: RoundResult) -> int:
    return result.points.index(1)
