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
from parlour.core.engine import Action, Deal, RoundResult, check_deal, check_turn, with_hand
from parlour.core.errors import Refusal
from parlour.core.text import quoted
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.house_rules import GoFishRules

ALL_DOWN, BLOCKED = "all down", "blocked"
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
    """In a row, with the stock empty."""


class GoFishEvent(NamedTuple):
    action: Action
    seat: int
    card: Card | None = None
    result: RoundResult | None = None
    got: CardSet = 0
    books: tuple[Book, ...] = ()
    """Those that went down because of it."""
    asked: int | None = None
    """The rank that the player must now fish for, or has just fished for."""
    is_catch: bool = False
    """Whether the card fished was of that rank, so that everyone saw it."""


Step = tuple[GoFishState, GoFishEvent]


def ranks_in(cards: CardSet) -> list[int]:
    return [rank for rank, alike in enumerate(OF_RANK) if cards & alike]


def start(seed: str, players: int, rules: GoFishRules) -> GoFishState:
    return GoFishState(
        seed, rules, 0, first_dealer(seed, players), "deal", None, (0,) * players, (0,) * players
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
    raise Refusal("That is not a move in Go Fish.")


def _deal(state: GoFishState, action: Deal) -> Step:
    check_deal(state)
    players, number = len(state.hands), state.round + 1
    dealer, dealt = next_dealer(state.dealer, state.round, players), players * state.rules.hand_size
    cards = shuffled(members(sum(OF_RANK[: state.rules.ranks])), state.seed, f"deal-{number}")
    hands, stock = deal_hands(cards[:dealt], dealer, players), tuple(cards[dealt:])
    after = state._replace(
        round=number, dealer=dealer, hands=hands, stock=stock, books=(), misses=0
    )
    return _move_on(*_lay_books(after, GoFishEvent(action, dealer), range(players)), dealer + 1)


def _ask(state: GoFishState, action: Ask) -> Step:
    seat, other, alike = action.seat, action.of, OF_RANK[action.rank]
    check_turn(state, seat)
    if state.phase == "fish":
        raise Refusal("Go fish! Take a card from the pond first.")
    if not 0 <= other < len(state.hands):
        raise Refusal(
            f"There is no seat {quoted(other)}: the seats are 0 to {len(state.hands) - 1}."
        )
    if other == seat:
        raise Refusal("Ask another player, not yourself.")
    if not state.hands[other]:
        raise Refusal("That player has no cards, so ask someone else.")
    if not state.hands[seat] & alike:
        raise Refusal(
            f"You have no {rank_plural(action.rank)}, and can only ask for what you hold."
        )
    got = state.hands[other] & alike
    event = GoFishEvent(action, seat, got=got)
    if got:
        hands = with_hand(
            with_hand(state.hands, other, state.hands[other] ^ got), seat, state.hands[seat] | got
        )
        return _move_on(*_lay_books(state._replace(hands=hands, misses=0), event, [seat]), seat)
    if state.stock:
        return state._replace(phase="fish", asked=action.rank), event._replace(asked=action.rank)
    return _move_on(state._replace(misses=state.misses + 1), event, seat + 1)


def _fish(state: GoFishState, action: Fish) -> Step:
    seat = action.seat
    check_turn(state, seat)
    if state.phase != "fish":
        raise Refusal("Ask someone for a card first.")
    card, hand = state.stock[0], state.hands[seat]
    event = GoFishEvent(
        action, seat, card, asked=state.asked, is_catch=rank_of(card) == state.asked
    )
    after = state._replace(
        hands=with_hand(state.hands, seat, hand | 1 << card), stock=state.stock[1:], asked=None
    )
    return _move_on(
        *_lay_books(after, event, [seat]), seat if event.is_catch or not hand else seat + 1
    )


def _lay_books(state: GoFishState, event: GoFishEvent, seats: Iterable[int]) -> Step:
    hands, size, books = list(state.hands), state.rules.book, []
    for seat in seats:
        for rank, alike in enumerate(OF_RANK):
            while (hands[seat] & alike).bit_count() >= size:
                books.append(Book(seat, rank, card_set(members(hands[seat] & alike)[:size])))
                hands[seat] ^= books[-1].cards
    return state._replace(hands=tuple(hands), books=(*state.books, *books)), event._replace(
        books=tuple(books)
    )


def _move_on(state: GoFishState, event: GoFishEvent, first: int) -> Step:
    """To the first player who can go, from `first` round to the left."""
    hands = state.hands
    if state.misses >= MOST_MISSES:
        return _end_round(state, event, BLOCKED)
    for seat in (at % len(hands) for at in range(first, first + len(hands))):
        if hands[seat] or state.stock:
            can_ask = 0 < hands[seat] < sum(hands)
            return state._replace(phase="ask" if can_ask else "fish", to_act=seat), event
    return _end_round(state, event, ALL_DOWN)


def _end_round(state: GoFishState, event: GoFishEvent, how: str) -> Step:
    seats = range(len(state.hands))
    points = tuple(sum(book.seat == seat for book in state.books) for seat in seats)
    scores = tuple(state.scores[seat] + points[seat] for seat in seats)
    over = state.round >= state.rules.rounds
    after = state._replace(
        phase="over" if over else "deal",
        to_act=None,
        scores=scores,
        winners=tuple(seat for seat in seats if over and scores[seat] == max(scores)),
    )
    best = tuple(seat for seat in seats if how != BLOCKED and points[seat] == max(points))
    return after, event._replace(result=RoundResult(how, best, points, scores))
