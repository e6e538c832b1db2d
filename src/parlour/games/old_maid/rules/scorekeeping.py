from parlour.core.engine import Scorekeeping
from parlour.games.old_maid.rules.moves import MISPLAY, old_maid_of

SCOREKEEPING = Scorekeeping(
    points_are_good=False,
    counts={
        "Times the Old Maid": lambda result, seat: old_maid_of(result) == seat,
        "Misplays": lambda result, seat: result.how == MISPLAY and old_maid_of(result) == seat,
    },
    trend_label="Rounds safe, %",
    trend=lambda result, seat: 100 * (seat in result.winners),
)
