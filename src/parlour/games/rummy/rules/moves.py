"""The rules of Rummy, as pure functions from one position to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import DECK, Card, CardSet, label, members, shuffled
from parlour.core.dealing import deal_hands, first_dealer, next_dealer
from parlour.core.engine import Action, Deal, RoundResult, check_deal, check_held, check_turn, with_hand
from parlour.core.errors import Refusal
from parlour.core.text import quoted
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Undo
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import (
    fits,
    fits_any,
    is_meld,
    melds_in,
    points,
    why_it_does_not_fit,
    why_not_a_meld,
)

OUT, RUMMY, BLOCKED, DEAD = "went out", "rummy ×2", "blocked", "blocked, dead"

# Actions are immutable, so the common ones are made once and not for every list of legal moves.
_DRAWS = [(Draw(seat, "stock"), Draw(seat, "discard")) for seat in range(6)]
_DISCARDS = [[Discard(seat, card) for card in DECK] for seat in range(6)]


class Turn(NamedTuple):
    """What has happened since the player to act drew."""

    drawn: Card
    from_stock: bool
    laid: bool = False
    undo: "tuple[RummyState, Action] | None" = None
    """The position that an undo returns to, and the action that it takes back."""


class RummyState(NamedTuple):
    seed: str
    rules: RummyRules
    round: int
    dealer: int
    phase: str
    to_act: int | None
    hands: tuple[CardSet, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    stock: tuple[Card, ...] = ()
    """Top first."""
    discards: tuple[Card, ...] = ()
    """Oldest first."""
    melds: tuple[CardSet, ...] = ()
    laid_before: frozenset[int] = frozenset()
    """The seats that laid a card in an earlier turn, and so cannot go rummy."""
    idle_turns: int = 0
    turn_overs: int = 0
    turn: Turn | None = None


class RummyEvent(NamedTuple):
    action: Action
    seat: int
    card: Card | None = None
    result: RoundResult | None = None
    onto: CardSet = 0
    """For a lay-off, the meld as it was."""
    upcard: Card | None = None
    turned_over: bool = False
    undone: Action | None = None


Step = tuple[RummyState, RummyEvent]


def start(seed: str, players: int, rules: RummyRules) -> RummyState:
    return RummyState(seed, rules, 0, first_dealer(seed, players), "deal", None, (0,) * players, (0,) * players)


def discardable(state: RummyState, hand: CardSet) -> CardSet:
    turn = state.turn
    assert turn is not None
    if turn.from_stock and state.rules.throw_back:
        return hand
    return hand & ~(1 << turn.drawn) or hand


def legal(state: RummyState) -> Sequence[Action]:
    seat = state.to_act
    if seat is None:
        return (Deal(),) if state.phase == "deal" else ()
    if state.phase == "draw":
        return _DRAWS[seat]
    hand, long_runs = state.hands[seat], state.rules.long_runs
    actions: list[Action] = [Meld.of(seat, meld) for meld in melds_in(hand, long_runs)]
    if hand & fits_any(state.melds, long_runs):
        for place, meld in enumerate(state.melds):
            actions += [LayOff(seat, card, place) for card in members(hand & fits(meld, long_runs))]
    discards = _DISCARDS[seat]
    return actions + [discards[card] for card in members(discardable(state, hand))]


def apply(state: RummyState, action: Action) -> Step:
    if type(action) is Draw:
        return _draw(state, action)
    if type(action) is Discard:
        return _discard(state, action)
    if type(action) is Meld:
        return _meld(state, action)
    if type(action) is LayOff:
        return _lay_off(state, action)
    if type(action) is Undo:
        return _undo(state, action)
    if type(action) is Deal:
        return _deal(state, action)
    raise Refusal("That is not a move in Rummy.")


def _deal(state: RummyState, action: Deal) -> Step:
    check_deal(state)
    players, number = len(state.hands), state.round + 1
    dealer = next_dealer(state.dealer, state.round, players)
    cards = shuffled(DECK, state.seed, f"deal-{number}")
    dealt = players * state.rules.hand_size
    hands = deal_hands(cards[:dealt], dealer, players)
    after = RummyState(
        *(state.seed, state.rules, number, dealer, "draw", (dealer + 1) % players, hands, state.scores),
        stock=tuple(cards[dealt + 1 :]),
        discards=(cards[dealt],),
    )
    return after, RummyEvent(action, dealer, upcard=cards[dealt])


def _draw(state: RummyState, action: Draw) -> Step:
    seat = action.seat
    check_turn(state, seat)
    if state.phase != "draw":
        raise Refusal("You have already drawn this turn. Discard a card to end it.")
    stock, discards, turn_overs = state.stock, state.discards, state.turn_overs
    if action.pile == "discard":
        card, discards = discards[-1], discards[:-1]
        turn = Turn(card, False, False, (state, action))
    else:
        if not stock:
            stock, discards, turn_overs = discards, (), turn_overs + 1
            if state.rules.reshuffle:
                stock = tuple(shuffled(stock, state.seed, f"stock-{state.round}-{turn_overs}"))
        card, stock = stock[0], stock[1:]
        turn = Turn(card, True)
    hands = with_hand(state.hands, seat, state.hands[seat] | 1 << card)
    after = state._replace(phase="play", hands=hands, stock=stock, discards=discards, turn_overs=turn_overs, turn=turn)
    return after, RummyEvent(action, seat, card, turned_over=turn_overs > state.turn_overs)


def _turn_of(state: RummyState, seat: int) -> Turn:
    check_turn(state, seat)
    if state.turn is None:
        raise Refusal("Draw first, from the stock or the discard pile.")
    return state.turn


def _meld(state: RummyState, action: Meld) -> Step:
    turn = _turn_of(state, action.seat)
    cards = check_held(state.hands[action.seat], action.cards)
    if not is_meld(cards, state.rules.long_runs):
        raise Refusal(why_not_a_meld(cards))
    return _lay(state, turn, cards, (*state.melds, cards), RummyEvent(action, action.seat))


def _lay_off(state: RummyState, action: LayOff) -> Step:
    turn = _turn_of(state, action.seat)
    card = check_held(state.hands[action.seat], (action.card,))
    place, melds = action.meld, state.melds
    if not 0 <= place < len(melds):
        raise Refusal(f"There is no meld {quoted(place)}: the table has {len(melds)}, counted from 0.")
    if not fits(melds[place], state.rules.long_runs) & card:
        raise Refusal(why_it_does_not_fit(action.card, melds[place], state.rules.long_runs))
    grown = (*melds[:place], melds[place] | card, *melds[place + 1 :])
    return _lay(state, turn, card, grown, RummyEvent(action, action.seat, onto=melds[place]))


def _lay(state: RummyState, turn: Turn, cards: CardSet, melds: tuple[CardSet, ...], event: RummyEvent) -> Step:
    hand = state.hands[event.seat] ^ cards
    after = state._replace(
        hands=with_hand(state.hands, event.seat, hand),
        melds=melds,
        turn=turn._replace(laid=True, undo=(state, event.action)),
    )
    return (after, event) if hand else _go_out(after, event)


def _undo(state: RummyState, action: Undo) -> Step:
    check_turn(state, action.seat)
    if state.turn is None:
        raise Refusal("There is nothing to undo: a discard is final.")
    if state.turn.undo is None:
        raise Refusal("There is nothing to undo: a draw from the stock is final.")
    before, undone = state.turn.undo
    return before, RummyEvent(action, action.seat, undone=undone)


def _discard(state: RummyState, action: Discard) -> Step:
    seat = action.seat
    turn = _turn_of(state, seat)
    hand = state.hands[seat]
    card = check_held(hand, (action.card,))
    if not card & discardable(state, hand):
        raise Refusal(f"You have just picked up the {label(action.card)}, so discard another card.")
    after = state._replace(
        phase="draw",
        to_act=(seat + 1) % len(state.hands),
        hands=with_hand(state.hands, seat, hand ^ card),
        discards=(*state.discards, action.card),
        laid_before=state.laid_before | {seat} if turn.laid and hand != card else state.laid_before,
        idle_turns=0 if turn.laid else state.idle_turns + 1,
        turn=None,
    )
    event = RummyEvent(action, seat)
    if hand == card:
        return _go_out(after, event)
    if hand.bit_count() == 2 and _is_dead(after):
        return _end_round(after, event, DEAD, (), 0)
    if after.idle_turns >= state.rules.blocked_after:
        return _end_round(after, event, BLOCKED, (), 0)
    return after, event


def _is_dead(state: RummyState) -> bool:
    on_table = sum(state.melds)
    one_each = all(hand.bit_count() == 1 for hand in state.hands)
    return one_each and not fits_any(state.melds, state.rules.long_runs) & ~on_table


def _go_out(state: RummyState, event: RummyEvent) -> Step:
    gained = points(sum(state.hands))
    if event.seat in state.laid_before:
        return _end_round(state, event, OUT, (event.seat,), gained)
    return _end_round(state, event, RUMMY, (event.seat,), 2 * gained)


def _end_round(state: RummyState, event: RummyEvent, how: str, winners: tuple[int, ...], gained: int) -> Step:
    added = tuple(gained if seat in winners else 0 for seat in range(len(state.hands)))
    scores = tuple(score + more for score, more in zip(state.scores, added, strict=True))
    over = max(scores) >= state.rules.target
    after = state._replace(
        phase="over" if over else "deal",
        to_act=None,
        scores=scores,
        winners=tuple(seat for seat, score in enumerate(scores) if over and score == max(scores)),
        turn=None,
    )
    return after, event._replace(result=RoundResult(how, winners, added, scores))
