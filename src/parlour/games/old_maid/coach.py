"""Old Maid's only advice is to notice a pair."""

from parlour.core.cards import rank_of
from parlour.core.findings import Hint
from parlour.core.voice import Voice
from parlour.games.old_maid.bots import choose
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.view import OldMaidView


def hint(view: OldMaidView, voice: Voice) -> Hint:
    action = choose(view)
    if isinstance(action, Pair):
        one, other = map(voice.the, action.cards)
        cards = "these" if one == other else f"{one} and {other}"
        alike = voice.plural(rank_of(action.cards[0]))
        return Hint(action, f"Put down {cards}: two {alike} make a pair.")
    assert view.offering is not None
    return Hint(action, f"Take any card from {voice.whom(view.offering)}: it is pure luck.")
