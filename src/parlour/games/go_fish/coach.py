"""The expert's question, and why it is the one to ask."""

from parlour.core.findings import Hint
from parlour.core.voice import Voice
from parlour.games.go_fish.bots import best_prospect
from parlour.games.go_fish.rules.view import GoFishView


def hint(view: GoFishView, voice: Voice) -> Hint:
    if view.phase == "fish":
        hope = (
            ""
            if view.asked is None
            else f" If it is one of the {voice.plural(view.asked)}, you go again."
        )
        return Hint(view.legal[0], f"Take a card from the pond.{hope}")
    best = best_prospect(view)
    if best.chance == 1:
        why = (
            "you can see some there"
            if view.open_hands
            else "going by what has been asked, there will be some"
        )
    elif view.rules.book == 2 or not view.stock_size:
        why = "from what has been asked, nothing is likelier"
    elif not best.is_secret:
        why = "everyone knows that you have some, so asking gives nothing away"
    elif best.held > 1:
        why = f"you need just {'one' if best.held == 3 else 'two'} more for a book"
    else:
        why = "asking gives away just one card"
    return Hint(
        best.ask, f"Ask {voice.whom(best.ask.of)} for {voice.plural(best.ask.rank)}: {why}."
    )
