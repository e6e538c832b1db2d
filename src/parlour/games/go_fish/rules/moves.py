"""The rules of Go Fish, as pure functions from one position to the next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour.core.cards import (
    OF_RANK,
    Card,
    CardSet,
    card_set,
    members,
    rank_of,
    rank_plural,
    shuffled,
)
from parlour.core.dealing import deal_hands, first_dealer, next_dealer
from parlour.core.engine import (
    Action,
    Deal,
    Finish,
    RoundResult,
    check_deal,
    check_finish,
    check_turn,
    seats_with,
    with_hand,
)
from parlour.core.errors import Refusal
from parlour.core.text import quoted
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.house_rules import GoFishRules

ALL_DOWN = "all down"
BLOCKED = "blocked"
MOST_MISSES = 50


class Book(NamedTuple):
    seat: int
    rank: int
    cards: CardSet


class GoFishState(NamedTuple):
    seed: str
    rules: GoFishRules
    round: int
    dealer: int
    phase: str
    to_act: int | None
    hands: tuple[CardSet, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    stock: tuple[Card, ...] = ()
    """Top first."""
    books: tuple[Book, ...] = ()
    asked: int | None = None
    """The rank being fished for."""
    misses: int = 0
    """How many questions in a row have got nothing, with the stock empty."""


class GoFishEvent(NamedTuple):
    action: Action
    seat: int
    card: Card | None = None
    result: RoundResult | None = None
    got: CardSet = 0
    books: tuple[Book, ...] = ()
    """The books that went down because of the action."""
    asked: int | None = None
    """The rank that the player must now fish for, or has just fished for."""
    is_catch: bool = False
    """Whether the card fished was of that rank, so that everyone saw it."""


Step = tuple[GoFishState, GoFishEvent]


def ranks_in(cards: CardSet) -> list[int]:
    return [rank for rank, alike in enumerate(OF_RANK) if cards & alike]


def start(seed: str, players: int, rules: GoFishRules) -> GoFishState:
    return GoFishState(
        seed=seed,
        rules=rules,
        round=0,
        dealer=first_dealer(seed, players),
        phase="deal",
        to_act=None,
        hands=(0,) * players,
        scores=(0,) * players,
    )


def legal(state: GoFishState) -> Sequence[Action]:
    seat = state.to_act
    if seat is None:
        return (Deal(),) if state.phase == "deal" else ()
    if state.phase == "fish":
        return (Fish(seat),)
    others = [other for other, hand in enumerate(state.hands) if hand and other != seat]
    return [Ask(seat, other, rank) for rank in ranks_in(state.hands[seat]) for other in others]


def apply(state: GoFishState, action: Action) -> Step:
    if type(action) is Ask:
        return _ask(state, action)
    if type(action) is Fish:
        return _fish(state, action)
    if type(action) is Deal:
        return _deal(state, action)
    if type(action) is Finish:
        return _finish(state)
    raise Refusal("That is not a move in Go Fish.")


def _finish(state: GoFishState) -> Step:
    check_finish(state)
    after = state._replace(phase="over", winners=seats_with(state.scores, max(state.scores)))
    return after, GoFishEvent(Finish(state.scores), state.dealer)


def _deal(state: GoFishState, action: Deal) -> Step:
    check_deal(state)
    players = len(state.hands)
    number = state.round + 1
    dealer = next_dealer(state.dealer, state.round, players)
    pack = members(sum(OF_RANK[: state.rules.ranks]))
    cards = shuffled(pack, state.seed, f"deal-{number}")
    dealt = players * state.rules.hand_size
    after = state._replace(
        round=number,
        dealer=dealer,
        hands=deal_hands(cards[:dealt], dealer, players),
        stock=tuple(cards[dealt:]),
        books=(),
        misses=0,
    )
    after, event = _lay_books(after, GoFishEvent(action, dealer), range(players))
    return _move_on(after, event, dealer + 1)


def _check_ask(state: GoFishState, action: Ask) -> None:
    check_turn(state, action.seat)
    if state.phase == "fish":
        raise Refusal("Go fish! Take a card from the pond first.")
    if not 0 <= action.of < len(state.hands):
        last = len(state.hands) - 1
        raise Refusal(f"There is no seat {quoted(action.of)}: the seats are 0 to {last}.")
    if action.of == action.seat:
        raise Refusal("Ask another player, not yourself.")
    if not state.hands[action.of]:
        raise Refusal("That player has no cards, so ask someone else.")
    if not state.hands[action.seat] & OF_RANK[action.rank]:
        wanted = rank_plural(action.rank)
        raise Refusal(f"You have no {wanted}, and can only ask for what you hold.")


def _ask(state: GoFishState, action: Ask) -> Step:
    _check_ask(state, action)
    seat = action.seat
    got = state.hands[action.of] & OF_RANK[action.rank]
    event = GoFishEvent(action, seat, got=got)
    if got:
        hands = with_hand(state.hands, action.of, state.hands[action.of] & ~got)
        hands = with_hand(hands, seat, hands[seat] | got)
        after, event = _lay_books(state._replace(hands=hands, misses=0), event, [seat])
        return _move_on(after, event, seat)
    if state.stock:
        return state._replace(phase="fish", asked=action.rank), event._replace(asked=action.rank)
    return _move_on(state._replace(misses=state.misses + 1), event, seat + 1)


def _fish(state: GoFishState, action: Fish) -> Step:
    seat = action.seat
    check_turn(state, seat)
    if state.phase != "fish":
        raise Refusal("Ask someone for a card first.")
    card = state.stock[0]
    hand = state.hands[seat]
    is_catch = rank_of(card) == state.asked
    event = GoFishEvent(action, seat, card, asked=state.asked, is_catch=is_catch)
    hands = with_hand(state.hands, seat, hand | (1 << card))
    after = state._replace(hands=hands, stock=state.stock[1:], asked=None)
    after, event = _lay_books(after, event, [seat])
    goes_again = is_catch or not hand
    return _move_on(after, event, seat if goes_again else seat + 1)


def _lay_books(state: GoFishState, event: GoFishEvent, seats: Iterable[int]) -> Step:
    """Puts down every book that these seats hold, and adds them to the event."""
    hands = list(state.hands)
    size = state.rules.book
    books = []
    for seat in seats:
        for rank, alike in enumerate(OF_RANK):
            while (hands[seat] & alike).bit_count() >= size:
                cards = card_set(members(hands[seat] & alike)[:size])
                books.append(Book(seat, rank, cards))
                hands[seat] &= ~cards
    after = state._replace(hands=tuple(hands), books=(*state.books, *books))
    return after, event._replace(books=tuple(books))


def _move_on(state: GoFishState, event: GoFishEvent, first: int) -> Step:
    """Gives the turn to the first player who can go, from `first` round to the left."""
    hands = state.hands
    if state.misses >= MOST_MISSES:
        return _end_round(state, event, BLOCKED)
    for seat in (at % len(hands) for at in range(first, first + len(hands))):
        if hands[seat] or state.stock:
            others_cards = sum(hands) & ~hands[seat]
            can_ask = hands[seat] and others_cards
            return state._replace(phase="ask" if can_ask else "fish", to_act=seat), event
    return _end_round(state, event, ALL_DOWN)


def _end_round(state: GoFishState, event: GoFishEvent, how: str) -> Step:
    seats = range(len(state.hands))
    owners = [book.seat for book in state.books]
    points = tuple(owners.count(seat) for seat in seats)
    scores = tuple(state.scores[seat] + points[seat] for seat in seats)
    after = state._replace(phase="deal", to_act=None, scores=scores)
    if state.round >= state.rules.rounds:
        after = after._replace(phase="over", winners=seats_with(scores, max(scores)))
    best = () if how == BLOCKED else seats_with(points, max(points))
    return after, event._replace(result=RoundResult(how, best, points, scores))
