"""The rules of Old Maid, as pure functions from one position to the next."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, members, shuffled
from parlour.core.dealing import deal_hands, first_dealer, next_dealer
from parlour.core.engine import (
    Action,
    Deal,
    Finish,
    RoundResult,
    check_deal,
    check_finish,
    check_held,
    check_turn,
    seats_with,
    with_hand,
)
from parlour.core.errors import Refusal
from parlour.core.text import counted, quoted
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.pack import (
    known_old_maid,
    matching_groups,
    pack,
    ranks_with_a_pair,
    split_into_pairs,
)

ODD_QUEEN = "odd queen"
LAST_CARD = "last card"
MISPLAY = "misplay"
_MOST_SEATS = 8
_LARGEST_FAN = 27
"""A fan holds no pair, so at most a red and a black card of each rank, and the joker."""
_TAKES = [[Take(seat, index) for index in range(_LARGEST_FAN)] for seat in range(_MOST_SEATS)]
"""Every possible take, by seat. They are made once, so that `legal` only has to slice."""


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
    """The seat that offers next. If it has no cards, the first to its left that has does."""
    takes: int = 0
    """How many cards have been taken this round. It names the shuffle of the next fan."""
    secret: Card | None = None
    """The card that was set aside, if the odd card is a secret."""

    @property
    def offering(self) -> int | None:
        """The seat whose cards are on offer, in the phase "take"."""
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
    """The card that was set aside. Only the event that ends a round has it."""


Step = tuple[OldMaidState, OldMaidEvent]


def start(seed: str, players: int, rules: OldMaidRules) -> OldMaidState:
    return OldMaidState(
        seed=seed,
        rules=rules,
        round=0,
        dealer=first_dealer(seed, players),
        phase="deal",
        to_act=None,
        hands=(0,) * players,
        scores=(0,) * players,
    )


def legal(state: OldMaidState) -> Sequence[Action]:
    seat = state.to_act
    if seat is None:
        return (Deal(),) if state.phase == "deal" else ()
    offering = state.offering
    if offering is not None:
        return _TAKES[seat][: state.hands[offering].bit_count()]
    return [
        Pair(seat, pair)
        for alike in matching_groups(state.hands[seat], state.rules)
        for pair in combinations(alike, 2)
    ]


def apply(state: OldMaidState, action: Action) -> Step:
    if type(action) is Take:
        return _take(state, action)
    if type(action) is Pair:
        return _pair(state, action)
    if type(action) is Deal:
        return _deal(state, action)
    if type(action) is Finish:
        return _finish(state)
    raise Refusal("That is not a move in Old Maid.")


def _finish(state: OldMaidState) -> Step:
    check_finish(state)
    after = state._replace(phase="over", winners=seats_with(state.scores, min(state.scores)))
    return after, OldMaidEvent(Finish(state.scores), state.dealer)


def _deal(state: OldMaidState, action: Deal) -> Step:
    check_deal(state)
    players = len(state.hands)
    number = state.round + 1
    dealer = next_dealer(state.dealer, state.round, players)
    cards = members(pack(state.rules))
    secret = None
    if state.rules.odd_card == "secret":
        secret = shuffled(cards, state.seed, f"secret-{number}")[0]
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
    after = state._replace(hands=with_hand(state.hands, seat, state.hands[seat] & ~cards))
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
    """The refusal for two cards that are not a pair."""
    alike = "alike, in colour too" if rules.pairs == "colour" else "alike"
    return Refusal(f"Those do not match. Look for two that are {alike}.")


def _take(state: OldMaidState, action: Take) -> Step:
    seat = action.seat
    giver = state.offering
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
    taken = 1 << card
    hands = with_hand(state.hands, giver, state.hands[giver] & ~taken)
    hands = with_hand(hands, seat, hands[seat] | taken)
    after = state._replace(hands=hands, due_to_offer=seat, takes=state.takes + 1)
    in_no_hand = ~sum(hands)
    is_old_maid = taken == known_old_maid(state.rules, paired=in_no_hand)
    return _move_on(after, OldMaidEvent(action, seat, card, giver=giver, is_old_maid=is_old_maid))


def _holders(hands: tuple[CardSet, ...], first: int) -> Iterator[int]:
    """The seats that still have cards, from `first` round to the left."""
    return (
        seat % len(hands) for seat in range(first, first + len(hands)) if hands[seat % len(hands)]
    )


def _move_on(state: OldMaidState, event: OldMaidEvent) -> Step:
    """Goes on to whoever holds a pair, or else to the next take, or else ends the round."""
    for seat in _holders(state.hands, state.dealer + 1):
        if ranks_with_a_pair(state.hands[seat], state.rules):
            return state._replace(phase="pair", to_act=seat), event
    offering, *takers = _holders(state.hands, state.due_to_offer)
    if takers:
        return state._replace(phase="take", to_act=takers[0]), event
    how = ODD_QUEEN if state.rules.odd_card == "queen" else LAST_CARD
    return _end_round(state, event, how, offering)


def _end_round(state: OldMaidState, event: OldMaidEvent, how: str, old_maid: int) -> Step:
    seats = range(len(state.hands))
    added = tuple(1 if seat == old_maid else 0 for seat in seats)
    scores = tuple(state.scores[seat] + added[seat] for seat in seats)
    after = state._replace(phase="deal", to_act=None, scores=scores)
    if state.round >= state.rules.rounds:
        after = after._replace(phase="over", winners=seats_with(scores, min(scores)))
    safe = tuple(seat for seat in seats if seat != old_maid)
    return after, event._replace(result=RoundResult(how, safe, added, scores), secret=state.secret)


def old_maid_of(result: RoundResult) -> int:
    """The seat that lost the round."""
    return result.points.index(1)
