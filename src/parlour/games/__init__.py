"""The list of games."""

from parlour.errors import ParlourError, unknown
from parlour.game import AnyGame
from parlour.games.old_maid import OldMaid
from parlour.games.old_maid.scorekeeping import SCOREKEEPING as OLD_MAID_SCOREKEEPING
from parlour.games.rummy import Rummy
from parlour.games.rummy.scorekeeping import SCOREKEEPING as RUMMY_SCOREKEEPING

GAMES: dict[str, AnyGame] = {game.name: game for game in (Rummy(), OldMaid())}
SCOREKEEPING = {Rummy.name: RUMMY_SCOREKEEPING, OldMaid.name: OLD_MAID_SCOREKEEPING}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise ParlourError(unknown("game", name, GAMES))
    return GAMES[name]
