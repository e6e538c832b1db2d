from parlour.core.engine import Scorekeeping
from parlour.games.rummy.rules.moves import OUT, RUMMY

SCOREKEEPING = Scorekeeping(
    points_are_good=True,
    counts={
        "Rummies": lambda result, seat: result.how == RUMMY and seat in result.winners,
        "Plain wins": lambda result, seat: result.how == OUT and seat in result.winners,
    },
    trend_label="Points a round",
    trend=lambda result, seat: result.points[seat],
)
