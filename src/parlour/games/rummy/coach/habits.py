"""The kinds of mistake."""

from parlour.core.findings import Habit
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.rules.actions import Draw

STAYED_IN = Habit(
    "stayed_in",
    "missed a way out",
    "Before you draw or discard, see whether everything would go down.",
)
PASSED_UP = Habit(
    "passed_up", "passed up a useful discard", "Try the pile against your hand before you draw."
)
PICKED_UP = Habit(
    "picked_up", "took too much from the pile", "A card that makes no meld is seldom worth a draw."
)
TOO_SOON = Habit(
    "too_soon",
    "laid too soon",
    "A meld in hand keeps rummy on, and gives others nothing to add to.",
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
    "fed", "fed the next player", "Watch what the next player picks up, and what fits the table."
)
BROKE_UP = Habit(
    "broke_up", "broke up a meld", "Group your melds first, and discard from what is left."
)
LOST_CHANCES = Habit(
    "lost_chances", "threw away live chances", "Keep the pairs whose third cards can still come."
)
KEPT_POINTS = Habit("kept_points", "kept dear cards", "Of two loose cards, let the dearer one go.")
DUG_TOO_SOON = Habit(
    "dug_too_soon", "dug too soon", "A card that only you can use will wait, as the pile grows."
)
THREW_HIGH = Habit(
    "threw_high",
    "threw high cards early",
    "Where melds score, keep them until someone is nearly out.",
)
OTHER = Habit("other", "chose a weaker play", "No one count explains these, so look at each.")

_BY_REASON = {
    facts.FEEDS: FED,
    facts.WANTED: FED,
    facts.BAIT: FED,
    facts.THROWN: THREW_HIGH,
    facts.WAITING: LOST_CHANCES,
    facts.LOOSE: BROKE_UP,
    facts.FINISHING: LOST_CHANCES,
    facts.HELPING: LOST_CHANCES,
    facts.COMING: LOST_CHANCES,
    facts.HELD: KEPT_POINTS,
    facts.RUMMY: TOO_SOON,
}


def habit_of(choice: Choice) -> Habit:
    """For a move that was played, and was not the advised one."""
    advised, played, *_ = choice.outcomes
    if choice.reason == facts.OUT:
        return STAYED_IN
    if isinstance(better := advised.actions[0], Draw) and isinstance(
        worse := played.actions[0], Draw
    ):
        too_much = DUG_TOO_SOON if choice.reason == facts.WAITING else PICKED_UP
        return PASSED_UP if _from_the_pile(better) > _from_the_pile(worse) else too_much
    habit = _BY_REASON.get(choice.reason, OTHER) if choice.reason else OTHER
    if habit in (FED, TOO_SOON) or played.laid.bit_count() == advised.laid.bit_count():
        return habit
    return TOO_MUCH if played.laid.bit_count() > advised.laid.bit_count() else HELD_BACK


def _from_the_pile(draw: Draw) -> int:
    return draw.count if draw.pile == "discard" else 0
