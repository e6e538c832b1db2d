"""Old Maid's only advice is to notice a pair."""

from parlour.bots.old_maid import choose
from parlour.cards import rank_of
from parlour.games.old_maid.actions import Pair
from parlour.games.old_maid.view import OldMaidView
from parlour.review.findings import Hint
from parlour.voice import Voice


def hint(view: OldMaidView, voice: Voice) -> Hint:
    action = choose(view)
    if isinstance(action, Pair):
        one, other = map(voice.card, action.cards)
        cards = "these" if one == other else f"the {one} and the {other}"
        return Hint(action, f"Put down {cards}: two {voice.plural(rank_of(action.cards[0]))} make a pair.")
    assert view.offering is not None
    return Hint(action, f"Take any card from {voice.whom(view.offering)}: it is pure luck.")
