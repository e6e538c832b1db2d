"""What a move leaves behind, counted as a player at the table could count it: from the seat's view alone."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from parlour.core.cards import ANY_JOKER, JOKERS, Card, CardSet, card_set, members
from parlour.core.engine import Action
from parlour.core.findings import Fact
from parlour.games.rummy.bots.expert import Option
from parlour.games.rummy.bots.lays import lays, way_out
from parlour.games.rummy.bots.turn import is_out_whatever_comes
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.memory import Memory
from parlour.games.rummy.rules.view import RummyView

_LIVE = "A card is live if it may be in the stock: it is not face up, nor known to be in a hand."

OUT = Fact("goes_out", "goes out", "You go out this turn.")
RUMMY = Fact(
    "rummy_open",
    "rummy still on",
    "You have laid nothing, so you could still go rummy, for double points.",
)
LOOSE = Fact(
    "loose_cards",
    "loose cards",
    "Cards that you keep and that are in no meld, and fit none on the table.",
)
FINISHING = Fact(
    "finishing_cards", "cards to go out", f"Live cards that would let you go out next turn. {_LIVE}"
)
HELPING = Fact(
    "helping_cards", "cards that help", f"Live cards that would let you lay more cards. {_LIVE}"
)
COMING = Fact(
    "next_draw_helps",
    "next draw helps",
    "The stock's order is known, and your next card would help.",
)
ROOM = Fact(
    "room_to_build",
    "three cards kept",
    "You keep three cards or more, so a pair can wait for its third.",
)
ODDS = Fact(
    "draw_helps", "% chance it helps", "The chance that what you draw lets you lay more cards."
)
FEEDS = Fact(
    "next_can_lay",
    "next can lay it",
    "From what you have seen, the next player could lay your discard.",
)
WANTED = Fact(
    "next_may_want",
    "next may want it",
    "The next player holds a pick-up that goes with your discard.",
)
OPENINGS = Fact(
    "openings", "lay-offs left open", f"Live cards that would fit a meld on the table. {_LIVE}"
)
HELD = Fact("points_held", "points in hand", "What your hand would count if somebody went out.")
SCORED = Fact("points_laid", "points laid", "What the cards that you lay this turn score.")
LOOSE_POINTS = Fact("loose_points", "loose points", "What your loose cards count.")
MELDABLE = Fact(
    "points_to_lay", "points to lay", "What the cards that you could lay would count in your hand."
)
THROWN = Fact(
    "points_thrown",
    "points thrown",
    "What your discard would score. Early on, keep the high cards.",
)
TAKEN = Fact(
    "cards_taken",
    "cards taken",
    "How many cards the draw brings. Early on, each is a chance to score.",
)
WAITING = Fact(
    "can_dig_for",
    "you can dig for",
    "Cards left in the pile that you could take next turn, and lay.",
)
LEFT = Fact(
    "next_can_dig",
    "next can dig",
    "From what you have seen, the next player could lay a card of the pile.",
)
BAIT = Fact(
    "pile_openers",
    "cards to dig it",
    "Unseen cards that would make a meld with your discard and the pile.",
)

_FEW = 3


@dataclass
class Outcome:
    """A move with the rest of its turn. For a draw of an unknown card, that is the hand as it stands."""

    option: Option
    after: Holding
    taken: tuple[Card, ...] = ()
    laid: CardSet = 0
    discard: Card | None = None
    melds: list[TableMeld] = field(default_factory=list)
    """Those that it lays or could lay, or adds to, as they would then lie."""
    figures: dict[Fact, int] = field(default_factory=dict)
    cards: dict[Fact, CardSet] = field(default_factory=dict)
    """Those behind a figure."""

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.option.actions

    @property
    def identity(self) -> object:
        """The same for every order of the same melds."""
        draws = [action for action in self.actions if isinstance(action, Draw)]
        return draws or (frozenset(self.after.table), self.discard)

    def count(self, fact: Fact, cards: CardSet) -> None:
        self.figures[fact], self.cards[fact] = cards.bit_count(), cards

    def note(self, fact: Fact, cards: CardSet) -> None:
        self.figures[fact], self.cards[fact] = bool(cards), cards


def next_seat(view: RummyView) -> int:
    return (view.holding.seat + 1) % len(view.hand_sizes)


def _is_early(view: RummyView) -> bool:
    """Where melds score, a card in hand is a chance to score until the round's end comes in sight."""
    fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    is_ending = fewest <= _FEW or (view.rules.empty_stock == "end" and view.stock_size <= _FEW)
    return view.rules.scoring == "melds" and not is_ending


def outcome_of(option: Option, view: RummyView, memory: Memory) -> Outcome:
    outcome = Outcome(option, view.holding)
    for action in (*option.actions, *option.then):
        if isinstance(action, Draw):
            outcome.taken = (
                view.discards[-action.count :]
                if action.pile == "discard"
                else _coming(view, memory)
            )
            outcome.after = outcome.after.after_taking(outcome.taken)
        elif isinstance(action, Laying):
            outcome.after = outcome.after.after(action)
        elif isinstance(action, Discard):
            outcome.discard = action.card
            outcome.after = outcome.after._replace(hand=outcome.after.hand ^ 1 << action.card)
    outcome.laid = outcome.after.laid & ~view.holding.laid
    return outcome


def _coming(view: RummyView, memory: Memory) -> tuple[Card, ...]:
    """The next card of the stock, if the seat knows it."""
    if view.stock_size:
        return (memory.stock or ())[:1]
    return () if view.rules.reshuffle or view.rules.empty_stock == "end" else view.discards[:1]


def count_facts(outcome: Outcome, view: RummyView, memory: Memory) -> None:
    after, figures = outcome.after, outcome.figures
    live = (memory.unseen | card_set(memory.stock or ())) & ~card_set(outcome.taken)
    best = _all_laid(after)
    outcome.melds = [meld for meld in best.table if meld not in view.melds]
    figures |= {OUT: not after.hand, LOOSE: best.hand.bit_count()}
    if after.hand:
        _count_live_cards(outcome, live)
    if view.phase == "draw":
        _count_the_draw(outcome, best, view, memory, live)
    else:
        _count_the_turn(outcome, view, memory, live)


def _count_the_draw(
    outcome: Outcome, best: Holding, view: RummyView, memory: Memory, live: CardSet
) -> None:
    figures, melding = outcome.figures, view.rules.melding
    figures[OUT] |= not outcome.option.then and is_out_whatever_comes(view)
    if not _is_early(view):
        figures[LOOSE_POINTS] = melding.points(best.hand)
    if view.rules.scoring == "melds":
        figures[MELDABLE] = melding.points(best.laid & ~view.holding.laid)
    if outcome.taken:
        figures[ODDS] = 100 * _helps(view.holding, card_set(outcome.taken))
    elif view.stock_size:
        figures[ODDS] = round(100 * figures[HELPING] / live.bit_count())
    if view.rules.deep_draw and view.stock_size:
        pile, following = (
            tuple(card for card in view.discards if card not in outcome.taken),
            next_seat(view),
        )
        theirs = Holding(
            view.rules, following, memory.held[following], view.melds, view.laid[following]
        )
        outcome.note(LEFT, _diggable(theirs, pile))
        if _is_early(view):
            figures[TAKEN] = len(outcome.taken) or 1
            outcome.count(WAITING, _diggable(outcome.after, pile) & ~outcome.cards[LEFT])


def _count_the_turn(outcome: Outcome, view: RummyView, memory: Memory, live: CardSet) -> None:
    after, figures, melding = outcome.after, outcome.figures, view.rules.melding
    if not _is_early(view):
        figures[HELD] = melding.points(after.hand)
    if view.rules.scoring == "melds":
        figures[SCORED] = melding.points_on(after.table, outcome.laid)
    elif after.hand:
        figures[RUMMY] = not (after.seat in view.laid_before or view.laid_this_turn or outcome.laid)
    if after.hand and outcome.discard is not None:
        figures[ROOM] = after.hand.bit_count() >= 3
        if coming := card_set((memory.stock or ())[len(view.hand_sizes) - 1 :][:1]):
            outcome.note(COMING, coming & outcome.cards[HELPING])
        outcome.count(OPENINGS, melding.fits_any(after.table) & live)
        _count_the_discard(outcome, outcome.discard, view, memory)


def _plus(holding: Holding, cards: CardSet) -> Holding:
    return holding._replace(hand=holding.hand | cards)


def _diggable(holding: Holding, pile: tuple[Card, ...]) -> CardSet:
    digs = (
        _plus(holding, card_set(pile[at:]))._replace(must_lay=card) for at, card in enumerate(pile)
    )
    return card_set(card for card, dig in zip(pile, digs, strict=True) if dig.can_meet_debt())


def _all_laid(holding: Holding) -> Holding:
    """A meld is not loose merely because its last card would be wanted for a discard."""
    holding, points = holding.unbound(), holding.rules.melding.points
    return min(lays(holding), key=lambda lay: (lay.rest.bit_count(), points(lay.rest))).played(
        holding
    )


def _helps(holding: Holding, cards: CardSet) -> bool:
    loose = _all_laid(_plus(holding, cards)).hand.bit_count()
    return loose < _all_laid(holding).hand.bit_count() + cards.bit_count()


def _count_live_cards(outcome: Outcome, live: CardSet) -> None:
    left = {
        card: _all_laid(_plus(outcome.after, 1 << card)).hand.bit_count() for card in members(live)
    }
    outcome.count(HELPING, card_set(card for card in left if left[card] <= outcome.figures[LOOSE]))
    outcome.count(
        FINISHING,
        card_set(it for it in left if left[it] <= 1 and way_out(_plus(outcome.after, 1 << it))),
    )


def _count_the_discard(outcome: Outcome, card: Card, view: RummyView, memory: Memory) -> None:
    following, melding = next_seat(view), view.rules.melding
    held, buried = memory.held[following], card_set(view.discards) if view.rules.deep_draw else 0
    homes = [meld.cards ^ 1 << card for meld in melding.melds_with(card, held | buried | 1 << card)]
    if view.laid[following] or not view.rules.meld_first:
        homes += [
            meld.cards for meld in outcome.after.table if melding.fits_any((meld,)) >> card & 1
        ]
    picked = members(card_set(memory.taken[following]) & held & ~ANY_JOKER)
    outcome.note(FEEDS, min(homes, key=int.bit_count, default=0))
    outcome.note(
        WANTED, card_set(other for other in picked if melding.completions(1 << card | 1 << other))
    )
    if _is_early(view):
        outcome.figures[THROWN] = melding.worth[card]
    if view.rules.deep_draw:
        pairs = (
            1 << card | 1 << other for other in members(buried & ~ANY_JOKER) if card not in JOKERS
        )
        outcome.count(BAIT, reduce(or_, map(melding.completions, pairs), 0) & memory.unseen)
        outcome.count(WAITING, _diggable(outcome.after, (*view.discards, card)))
