"""The kinds of mistake. Each says no more than the reason for the mark bears out."""

from parlour.core.findings import Habit
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.outcome import Outcome

STAYED_IN = Habit(
    "stayed_in",
    "missed a way out",
    "Before you draw or discard, see whether everything would go down.",
)
PASSED_UP = Habit(
    "passed_up", "left useful cards in the pile", "Try the pile against your hand before you draw."
)
PICKED_UP = Habit(
    "picked_up",
    "took cards best left in the pile",
    "A card that makes no meld is seldom worth a draw.",
)
DUG_TOO_SOON = Habit(
    "dug_too_soon", "dug too soon", "A card that only you can use will wait, as the pile grows."
)
FORGOT_THE_ORDER = Habit(
    "forgot_the_order",
    "overlooked the stock's order",
    "The old pile comes back in the order thrown. Taking a discard shifts who gets each card.",
)
TOO_SOON = Habit(
    "too_soon",
    "laid too soon",
    "While you have laid nothing you can go rummy, and nobody can add to your melds.",
)
TOO_MUCH = Habit(
    "too_much", "laid too much", "Keep enough cards to build on, and leave others little to add to."
)
HELD_BACK = Habit(
    "held_back",
    "held cards back too long",
    "Lay what you can once another player is near to going out.",
)
FED = Habit(
    "fed",
    "fed the next player",
    "Before you throw a card, see whether it fits the table, or what the next player picked up.",
)
RISKED = Habit(
    "risked",
    "threw a risky card",
    "Keep back cards that go with what the next player picked up, or with the pile.",
)
BROKE_UP = Habit(
    "broke_up", "broke up a meld", "Group your melds first, and discard from what is left."
)
LOST_CHANCES = Habit(
    "lost_chances",
    "threw away a better chance",
    "Keep the cards whose partners can still come, and throw those whose partners have gone.",
)
NO_DIG = Habit(
    "no_dig",
    "gave up a later dig",
    "Keep cards that meld with one in the pile, and you can take the pile when it has grown.",
)
KEPT_POINTS = Habit(
    "kept_points", "kept high cards too long", "Throw high cards once somebody is nearly out."
)
THREW_HIGH = Habit(
    "threw_high",
    "threw a high card too soon",
    "Where melds score, keep high cards until somebody is nearly out.",
)
OTHER = Habit("other", "chose a weaker play", "These have no one cause, so look at each.")

_FOR_THE_DISCARD = {
    facts.FEEDS: FED,
    facts.WANTED: RISKED,
    facts.BAIT: RISKED,
    facts.THROWN: THREW_HIGH,
    facts.WAITING: NO_DIG,
    facts.LOOSE: BROKE_UP,
    facts.FINISHING: LOST_CHANCES,
    facts.HELPING: LOST_CHANCES,
    facts.COMING: LOST_CHANCES,
    facts.LATER: LOST_CHANCES,
    facts.SOON: LOST_CHANCES,
    facts.USES: LOST_CHANCES,
    facts.HELD: KEPT_POINTS,
}


def habit_of(choice: Choice) -> Habit:
    """Names the kind of mistake in a move that was played, and was not the advised one."""
    advised = choice.advised
    played = choice.rival
    assert played is not None
    if choice.reason == facts.OUT:
        return STAYED_IN
    if choice.reason == facts.RUMMY:
        return TOO_SOON
    if advised.draw and choice.reason in (facts.COMING, facts.LATER, facts.GIFTS):
        return FORGOT_THE_ORDER
    if advised.draw:
        if _cards_from_the_pile(advised) > _cards_from_the_pile(played):
            return PASSED_UP
        return DUG_TOO_SOON if choice.reason == facts.WAITING else PICKED_UP
    habit = _FOR_THE_DISCARD.get(choice.reason, OTHER) if choice.reason else OTHER
    more_laid = played.laid.bit_count() - advised.laid.bit_count()
    if habit in (FED, RISKED, NO_DIG, BROKE_UP, THREW_HIGH) or more_laid == 0:
        return habit
    return TOO_MUCH if more_laid > 0 else HELD_BACK


def _cards_from_the_pile(outcome: Outcome) -> int:
    return 0 if outcome.is_from_stock else len(outcome.taken)
