"""The expert's question, and why it is the one to ask."""

from parlour.core.findings import Hint
from parlour.core.voice import Voice
from parlour.games.go_fish.bots import Prospect, best_prospect
from parlour.games.go_fish.rules.view import GoFishView


def hint(view: GoFishView, voice: Voice) -> Hint:
    if view.phase == "fish":
        advice = "Take a card from the pond."
        if view.asked is not None:
            advice += f" If it is one of the {voice.plural(view.asked)}, you go again."
        return Hint(view.legal[0], advice)
    best = best_prospect(view)
    question = f"Ask {voice.whom(best.ask.of)} for {voice.plural(best.ask.rank)}"
    return Hint(best.ask, f"{question}: {_reason(best, view)}.")


def _reason(best: Prospect, view: GoFishView) -> str:
    if best.chance == 1 and view.open_hand(best.ask.of):
        return "you can see some there"
    if best.chance == 1:
        return "going by what has been asked, there will be some"
    if view.rules.book == 2 or not view.stock_size:
        return "from what has been asked, nothing is likelier"
    if not best.is_secret:
        return "everyone knows that you have some, so asking gives nothing away"
    if best.held == 3:
        return "you need just one more for a book"
    if best.held == 2:
        return "you need just two more for a book"
    return "asking gives away just one card"
