"""The rules of Rummy, as pure functions from one position to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import DECK, JOKERS, Card, CardSet, card_set, label, members, shuffled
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
from parlour.games.rummy.rules.actions import (
    Discard,
    Draw,
    Laying,
    LayOff,
    Meld,
    Swap,
    Undo,
    cards_laid,
)
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import Table, TableMeld, cards_on
from parlour.games.rummy.rules.refusals import check_lay, why_it_is_owed, why_no_dig

# How a round can end. Code compares results with these, and the Scores page shows them as they are.
OUT = "went out"
RUMMY = "rummy ×2"
BLOCKED = "blocked"
DEAD = "blocked, dead"
NO_STOCK = "stock ran out"

# Actions are immutable, so the common ones are made once and not for every list of legal moves.
_DRAWS = [(Draw(seat, "stock"), Draw(seat, "discard")) for seat in range(6)]
_DISCARDS = [[Discard(seat, card) for card in DECK + JOKERS] for seat in range(6)]


class Turn(NamedTuple):
    """What has happened since the player to act drew."""

    drawn: Card
    """Of a dig, the deepest card."""
    from_stock: bool
    laid: bool = False
    undo: "tuple[RummyState, Action] | None" = None
    """The position that an undo returns to, and the action that it takes back."""
    must_lay: Card | None = None


class RummyState(NamedTuple):
    """A whole position. `_draw` and `_discard` fill it in order, so add a new field there too."""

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
    melds: Table = ()
    laid: tuple[CardSet, ...] = ()
    """By seat, the cards on the table that it put there."""
    laid_before: frozenset[int] = frozenset()
    """The seats that laid a card in an earlier turn, and so cannot go rummy."""
    idle_turns: int = 0
    turn_overs: int = 0
    """How often the discard pile has been turned over to make a new stock."""
    turn: Turn | None = None

    @property
    def must_lay(self) -> Card | None:
        return self.turn.must_lay if self.turn else None

    def holding(self, seat: int) -> Holding:
        return Holding(
            self.rules, seat, self.hands[seat], self.melds, self.laid[seat], self.must_lay
        )


class RummyEvent(NamedTuple):
    action: Action
    seat: int
    card: Card | None = None
    taken: tuple[Card, ...] = ()
    """For a draw from the discard pile, its cards, the deepest first."""
    turned_over: bool = False
    onto: TableMeld | None = None
    """For a lay-off or a swap, the meld as it was."""
    result: RoundResult | None = None
    upcard: Card | None = None
    undone: Action | None = None
    everyone_scores: bool = False
    """With a result: whether it is each seat's melds less its hand."""


Step = tuple[RummyState, RummyEvent]


def start(seed: str, players: int, rules: RummyRules) -> RummyState:
    nothing = (0,) * players
    return RummyState(
        seed, rules, 0, first_dealer(seed, players), "deal", None, nothing, nothing, laid=nothing
    )


def _changed(state: RummyState, from_phase_on: tuple[object, ...]) -> RummyState:
    """The state with every field from `phase` on replaced, in order.

    Draws and discards are most of any log, and `_replace` takes several times as long.
    """
    return RummyState._make(state[:4] + from_phase_on)


def discardable(rules: RummyRules, hand: CardSet, drawn: Card, from_stock: bool) -> CardSet:
    """The cards that may be discarded: all but the drawn one, unless it is the only one left."""
    if from_stock and rules.throw_back:
        return hand
    return (hand & ~(1 << drawn)) or hand


def legal(state: RummyState) -> Sequence[Action]:
    seat, turn, rules = state.to_act, state.turn, state.rules
    if seat is None:
        return (Deal(),) if state.phase == "deal" else ()
    if turn is None:
        return (
            (*_DRAWS[seat], *state.holding(seat).digs(state.discards))
            if rules.deep_draw
            else _DRAWS[seat]
        )
    hand = state.hands[seat]
    lays = Holding(rules, seat, hand, state.melds, state.laid[seat], turn.must_lay).lays()
    if turn.must_lay is not None:
        return lays
    discards = _DISCARDS[seat]
    return [
        *lays,
        *[
            discards[card]
            for card in members(discardable(rules, hand, turn.drawn, turn.from_stock))
        ],
    ]


def apply(state: RummyState, action: Action) -> Step:
    if type(action) is Draw:
        return _draw(state, action)
    if type(action) is Discard:
        return _discard(state, action)
    if isinstance(action, (Meld, LayOff, Swap)):
        return _lay(state, action)
    if type(action) is Undo:
        return _undo(state, action)
    if type(action) is Deal:
        return _deal(state, action)
    if type(action) is Finish:
        return _finish(state)
    raise Refusal("That is not a move in Rummy.")


def _finish(state: RummyState) -> Step:
    check_finish(state)
    after = state._replace(phase="over", winners=seats_with(state.scores, max(state.scores)))
    return after, RummyEvent(Finish(state.scores), state.dealer)


def _deal(state: RummyState, action: Deal) -> Step:
    check_deal(state)
    players, number = len(state.hands), state.round + 1
    dealer = next_dealer(state.dealer, state.round, players)
    cards = shuffled(state.rules.melding.deck, state.seed, f"deal-{number}")
    dealt = players * state.rules.hand_size
    hands = deal_hands(cards[:dealt], dealer, players)
    after = RummyState(
        seed=state.seed,
        rules=state.rules,
        round=number,
        dealer=dealer,
        phase="draw",
        to_act=(dealer + 1) % players,
        hands=hands,
        scores=state.scores,
        stock=tuple(cards[dealt + 1 :]),
        discards=(cards[dealt],),
        laid=(0,) * players,
    )
    return after, RummyEvent(action, dealer, upcard=cards[dealt])


def _draw(state: RummyState, action: Draw) -> Step:
    seat = action.seat
    check_turn(state, seat)
    if state.phase != "draw":
        raise Refusal("You have already drawn this turn. Discard a card to end it.")
    if action.count != 1:
        _check_dig(state, action)
    stock, discards, turn_overs = state.stock, state.discards, state.turn_overs
    if action.pile == "discard":
        taken, discards = discards[-action.count :], discards[: -action.count]
        card, gained = taken[0], card_set(taken)
        turn = Turn(card, False, False, (state, action), card if action.count > 1 else None)
    else:
        if not stock:
            if state.rules.empty_stock == "end":
                return _end_round(state, RummyEvent(action, seat), NO_STOCK)
            stock, discards, turn_overs = discards, (), turn_overs + 1
            if state.rules.reshuffle:
                stock = tuple(shuffled(stock, state.seed, f"stock-{state.round}-{turn_overs}"))
        card, stock, taken = stock[0], stock[1:], ()
        turn, gained = Turn(card, True), 1 << card
    hands = with_hand(state.hands, seat, state.hands[seat] | gained)
    rest = (state.melds, state.laid, state.laid_before, state.idle_turns, turn_overs, turn)
    after = _changed(state, ("play", seat, hands, state.scores, (), stock, discards, *rest))
    return after, RummyEvent(action, seat, card, taken, turn_overs > state.turn_overs)


def _check_dig(state: RummyState, action: Draw) -> None:
    if action.count < 1:
        raise Refusal(f"A draw takes at least one card, not {quoted(action.count)}.")
    if action.pile == "stock":
        raise Refusal("Only one card may be drawn from the stock.")
    if not state.rules.deep_draw:
        raise Refusal("Only the top card of the discard pile may be taken at this table.")
    if action.count > len(state.discards):
        raise Refusal(f"The discard pile has only {counted(len(state.discards), 'card')}.")
    held = state.holding(action.seat).after_taking(state.discards[-action.count :])
    if not held.can_meet_debt():
        raise Refusal(why_no_dig(held))


def _turn_of(state: RummyState, seat: int) -> Turn:
    check_turn(state, seat)
    if state.turn is None:
        raise Refusal("Draw first, from the stock or the discard pile.")
    return state.turn


def _lay(state: RummyState, action: Laying) -> Step:
    seat = action.seat
    turn = _turn_of(state, seat)
    held = state.holding(seat)
    check_lay(held, action, check_held(held.hand, cards_laid(action)))
    held, laid = held.after(action), state.laid
    if isinstance(action, Swap):
        laid = tuple(cards & ~(1 << action.joker) for cards in laid)
    after = state._replace(
        hands=with_hand(state.hands, seat, held.hand),
        melds=held.table,
        laid=with_hand(laid, seat, held.laid),
        turn=Turn(turn.drawn, turn.from_stock, True, (state, action)),
    )
    event = RummyEvent(
        action, seat, onto=None if isinstance(action, Meld) else state.melds[action.meld]
    )
    return (after, event) if held.hand else _go_out(after, event)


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
    if turn.must_lay is not None:
        raise Refusal(why_it_is_owed(turn.must_lay))
    if not card & discardable(state.rules, hand, turn.drawn, turn.from_stock):
        raise Refusal(f"You have just picked up the {label(action.card)}, so discard another card.")
    hands, discards = with_hand(state.hands, seat, hand ^ card), (*state.discards, action.card)
    laid_before = state.laid_before | {seat} if turn.laid and hand != card else state.laid_before
    rest = (
        state.melds,
        state.laid,
        laid_before,
        0 if turn.laid else state.idle_turns + 1,
        state.turn_overs,
        None,
    )
    after = _changed(
        state,
        ("draw", (seat + 1) % len(hands), hands, state.scores, (), state.stock, discards, *rest),
    )
    event = RummyEvent(action, seat)
    if hand == card:
        return _go_out(after, event)
    if hand.bit_count() == 2 and _is_dead(after):
        return _end_round(after, event, DEAD)
    if after.idle_turns >= state.rules.blocked_after:
        return _end_round(after, event, BLOCKED)
    return after, event


def _is_dead(state: RummyState) -> bool:
    if state.rules.deep_draw or any(hand.bit_count() != 1 for hand in state.hands):
        return False
    return not state.rules.melding.fits_any(state.melds) & ~cards_on(state.melds)


def _go_out(state: RummyState, event: RummyEvent) -> Step:
    """Ends the round for a player with no cards left. Where melds score, nobody goes rummy."""
    doubled = state.rules.scoring == "hands" and event.seat not in state.laid_before
    return _end_round(state, event, RUMMY if doubled else OUT, (event.seat,))


def _round_points(state: RummyState, how: str, winners: tuple[int, ...]) -> tuple[int, ...]:
    melding = state.rules.melding
    if state.rules.scoring == "melds":
        sides = zip(state.laid, state.hands, strict=True)
        return tuple(
            melding.points_on(state.melds, laid) - melding.points(hand) for laid, hand in sides
        )
    gained = melding.points(sum(state.hands)) * (2 if how == RUMMY else 1)
    return tuple(gained if seat in winners else 0 for seat in range(len(state.hands)))


def _end_round(
    state: RummyState, event: RummyEvent, how: str, winners: tuple[int, ...] = ()
) -> Step:
    added = _round_points(state, how, winners)
    scores = tuple(score + more for score, more in zip(state.scores, added, strict=True))
    over = max(scores) >= state.rules.target or state.round == state.rules.rounds
    after = state._replace(
        phase="over" if over else "deal",
        to_act=None,
        scores=scores,
        winners=seats_with(scores, max(scores)) if over else (),
        turn=None,
    )
    result = RoundResult(how, winners, added, scores)
    return after, event._replace(result=result, everyone_scores=state.rules.scoring == "melds")
