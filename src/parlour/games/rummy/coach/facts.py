"""What a move leaves behind, counted as a player at the table could count it: from the seat's view alone."""

from dataclasses import dataclass, field

from parlour.core.cards import ANY_JOKER, Card, CardSet, card_set, members
from parlour.core.engine import Action
from parlour.core.findings import Fact
from parlour.games.rummy.bots.expert import Option
from parlour.games.rummy.bots.lays import lays, way_out
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.memory import Memory
from parlour.games.rummy.rules.view import RummyView

_LIVE = "A card is live if it may be in the stock: it is not face up, nor known to be in a hand."

OUT = Fact("goes_out", "goes out", "You go out this turn.")
RUMMY = Fact("rummy_open", "rummy still on", "You have laid nothing, so you could still go rummy, for double points.")
LOOSE = Fact("loose_cards", "loose cards", "Cards that you keep and that are in no meld, and fit none on the table.")
FINISHING = Fact("finishing_cards", "cards to go out", f"Live cards that would let you go out next turn. {_LIVE}")
HELPING = Fact("helping_cards", "cards that help", f"Live cards that would let you lay more cards. {_LIVE}")
COMING = Fact(
    "next_draw_helps", "next draw helps", "The stock's order is known, and your next card from it would help."
)
ROOM = Fact("room_to_build", "three cards kept", "You keep three cards or more, so a pair can wait for its third.")
ODDS = Fact("draw_helps", "% chance it helps", "The chance that what you draw lets you lay more cards.")
FEEDS = Fact("next_can_lay", "next can lay it", "From what you have seen, the next player could lay your discard.")
WANTED = Fact("next_may_want", "next may want it", "The next player holds a pick-up that goes with your discard.")
OPENINGS = Fact("openings", "lay-offs left open", f"Live cards that would fit a meld on the table. {_LIVE}")
HELD = Fact("points_held", "points in hand", "What your hand would count if somebody went out.")
SCORED = Fact("points_laid", "points laid", "What the cards that you lay this turn score.")
LOOSE_POINTS = Fact("loose_points", "loose points", "What your loose cards count.")
MELDABLE = Fact("points_to_lay", "points to lay", "What the cards that you could lay would count in your hand.")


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
    helping: CardSet = 0
    finishing: CardSet = 0
    of_use_with: CardSet = 0
    """What makes the discard useful to the next player: cards that they hold or can dig for, or a meld on the table."""
    figures: dict[Fact, int] = field(default_factory=dict)

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.option.actions

    @property
    def identity(self) -> object:
        """The same for every order of the same melds."""
        draws = [action for action in self.actions if isinstance(action, Draw)]
        return draws or (frozenset(self.after.table), self.discard)


def next_seat(view: RummyView) -> int:
    return (view.holding.seat + 1) % len(view.hand_sizes)


def own_next_draw(view: RummyView, memory: Memory) -> Card | None:
    """If the order of the stock is known, and everyone draws from it."""
    return next(iter((memory.stock or ())[len(view.hand_sizes) - 1 :]), None)


def outcome_of(option: Option, view: RummyView, memory: Memory) -> Outcome:
    outcome = Outcome(option, view.holding)
    for action in (*option.actions, *option.then):
        if isinstance(action, Draw):
            outcome.taken = view.discards[-action.count :] if action.pile == "discard" else _coming(view, memory)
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
    after, figures, melding = outcome.after, outcome.figures, view.rules.melding
    live = (memory.unseen | card_set(memory.stock or ())) & ~card_set(outcome.taken)
    best = _all_laid(after)
    outcome.melds = [meld for meld in best.table if meld not in view.melds]
    figures |= {OUT: not after.hand, LOOSE: best.hand.bit_count()}
    if after.hand:
        _count_live_cards(outcome, live)
    if view.phase == "draw":
        figures[LOOSE_POINTS] = melding.points(best.hand)
        if view.rules.scoring == "melds":
            figures[MELDABLE] = melding.points(best.laid & ~view.holding.laid)
        if outcome.taken:
            figures[ODDS] = 100 * _helps(view.holding, card_set(outcome.taken))
        elif view.stock_size:
            figures[ODDS] = round(100 * outcome.helping.bit_count() / live.bit_count())
        return
    figures[HELD] = melding.points(after.hand)
    if view.rules.scoring == "melds":
        figures[SCORED] = melding.points_on(after.table, outcome.laid)
    elif after.hand:
        figures[RUMMY] = not (after.seat in view.laid_before or view.laid_this_turn or outcome.laid)
    if after.hand and outcome.discard is not None:
        figures[ROOM] = after.hand.bit_count() >= 3
        if (card := own_next_draw(view, memory)) is not None:
            figures[COMING] = bool(outcome.helping >> card & 1)
        figures[OPENINGS] = (melding.fits_any(after.table) & live).bit_count()
        _count_the_discard(outcome, outcome.discard, view, memory)


def _all_laid(holding: Holding) -> Holding:
    """A meld is not loose merely because its last card would be wanted for a discard."""
    if holding.rules.last_discard:
        holding = holding._replace(rules=holding.rules.model_copy(update={"last_discard": False}))
    points = holding.rules.melding.points
    return min(lays(holding), key=lambda lay: (lay.rest.bit_count(), points(lay.rest))).played(holding)


def _helps(holding: Holding, cards: CardSet) -> bool:
    loose = _all_laid(holding._replace(hand=holding.hand | cards)).hand.bit_count()
    return loose < _all_laid(holding).hand.bit_count() + cards.bit_count()


def _count_live_cards(outcome: Outcome, live: CardSet) -> None:
    for card in members(live):
        drawn = outcome.after._replace(hand=outcome.after.hand | 1 << card)
        left = _all_laid(drawn).hand.bit_count()
        outcome.helping |= (left <= outcome.figures[LOOSE]) << card
        outcome.finishing |= (left <= 1 and way_out(drawn) is not None) << card
    outcome.figures |= {FINISHING: outcome.finishing.bit_count(), HELPING: outcome.helping.bit_count()}


def _count_the_discard(outcome: Outcome, card: Card, view: RummyView, memory: Memory) -> None:
    following, melding = next_seat(view), view.rules.melding
    held, buried = memory.held[following], card_set(view.discards) if view.rules.deep_draw else 0
    homes = [meld.cards ^ 1 << card for meld in melding.melds_with(card, held | buried | 1 << card)]
    if view.laid[following] or not view.rules.meld_first:
        homes += [meld.cards for meld in outcome.after.table if melding.fits_any((meld,)) >> card & 1]
    picked = members(card_set(memory.taken[following]) & held & ~ANY_JOKER)
    near = card_set(other for other in picked if melding.completions(1 << card | 1 << other))
    outcome.of_use_with = min(homes, key=int.bit_count, default=near)
    outcome.figures |= {FEEDS: bool(homes), WANTED: bool(near)}
