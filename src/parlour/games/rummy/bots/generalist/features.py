"""The numbers that the generalist's networks read about the end of a turn.

A change to any of them means training again. A test of each file's fingerprint enforces that.
"""

from parlour.games.rummy.bots.network import Floats  # isort: skip

import numpy as np

from parlour.games.rummy.bots.generalist.counting import COUNTING_FEATURES, count_melds
from parlour.games.rummy.bots.generalist.endings import Ending
from parlour.games.rummy.bots.generalist.outs import OUT_FEATURES, describe_outs
from parlour.games.rummy.bots.generalist.rivals import Rivals
from parlour.games.rummy.rules.view import RummyView

ALL_FEATURES = COUNTING_FEATURES + OUT_FEATURES


def describe(view: RummyView, rivals: Rivals, endings: list[Ending], width: int) -> Floats:
    """A row of `width` numbers for each ending. 500 Rum's networks read only the counting ones."""
    counts = count_melds(view, rivals, endings)
    if width == COUNTING_FEATURES:
        return counts
    outs = np.array(describe_outs(view, rivals, endings), np.float32)
    return np.hstack([counts, outs])
