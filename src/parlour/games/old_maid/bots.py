"""Old Maid is pure chance, so every level pairs correctly and picks blindly."""

from random import Random

from parlour.core.engine import Action
from parlour.games.old_maid.rules.view import OldMaidView


def choose(view: OldMaidView) -> Action:
    if view.phase == "pair":
        return view.legal[0]
    # The fan is already mixed, so varying the pick is only for the look of it.
    share = Random(f"{view.round}/{len(view.history)}/{view.hand}").random()
    return view.legal[int(share * len(view.legal))]
